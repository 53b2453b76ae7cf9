"""The chat memory of LangChain and n8n: a row for each message, or a document for each session."""

from datetime import datetime

from connectors.conversation import UNSTATED
from connectors.formats.openai_chat import FormatError
from connectors.traces import langchain
from connectors.traces.entries import Recent, session_of
from connectors.traces.items import is_item, read_items
from connectors.traces.span import Span
from connectors.traces.values import Table, decoded, fingerprint, first, label, listed, shallow, table, time_in

_CELLS = ("message", "history", "event", "event_data", "item")
_STATES = ("values", "channel_values")


def is_message(cell: object) -> bool:
    """One of an unknown type is a message too, and leaves its conversation unchecked."""
    message = table(decoded(cell))
    return is_item(message) or ("type" in message and bool(message.keys() & {"additional_kwargs", "data"}))


def is_row(record: Table) -> bool:
    message = decoded(first(record, *_CELLS))
    return isinstance(message, dict) and bool((session_of(record) and is_message(message)) or _is_langchains(message))


def _is_langchains(message: object) -> bool:
    return "role" not in table(message) and langchain.as_chat(message) is not None


def history_in(record: Table) -> list[object] | None:
    """The messages of a whole session, or of a LangGraph state."""
    state = table(first(table(record.get("checkpoint")) or record, *_STATES)) or record
    messages = decoded(first(state, "messages", "history", "chat_history", "chathistory"))
    is_history = isinstance(messages, list) and any(map(_is_langchains, messages[:1]))
    return messages if is_history and not record.keys() & {"response", "completion", "request"} else None


def name_of(record: Table) -> str:
    settings = table(table(record.get("config")).get("configurable"))
    return session_of(record) or session_of(settings) or label(record, "id")


class Memory:
    def __init__(self) -> None:
        self._alike: Recent[int] = Recent()

    def read_record(self, record: Table) -> Span:
        at = time_in(record, "created_at", "createdat", "timestamp", zone=UNSTATED)
        return self.read(session_of(record), label(record, "id"), first(record, *_CELLS), at)

    def read(self, session: str, row: str, message: object, at: datetime | None) -> Span:
        """The same row is the same entry in a table and in each of its exports. Raises FormatError."""
        if not session:
            raise FormatError('it belongs to no conversation; keep the column "session_id"')
        if not is_message(message):
            raise FormatError("its message is not a LangChain message in JSON; export the cell whole")
        content = read_items(listed(shallow(decoded(message))))
        name = fingerprint(session, row or str(at), content.model_dump_json(exclude_defaults=True))
        if not row:
            # People say "Yes" twice.
            name += f" {self._alike.put(name, (self._alike.get(name) or 0) + 1)}"
        order = int(row) if row.isdecimal() and len(row) < 19 else 0
        return Span(trace=session, group=session, id=name, kind="entry", start=at, order=order, given=content)
