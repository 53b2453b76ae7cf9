"""The events of a voice session: OpenAI's Realtime server, its Agents SDKs, and LiveKit."""

import re
from collections.abc import Iterator

from connectors.traces.contents import prompt_in, tools_in
from connectors.traces.entries import Recent, session_of
from connectors.traces.items import INTERRUPTED, read_items
from connectors.traces.span import Content, Item, Span
from connectors.traces.values import Table, camel, fingerprint, first, label, listed, table, time_in, words

_TYPES = re.compile(
    r"(?:session|conversation|response|(?:in|out)put_audio_buffer|rate_limits|mcp_list_tools)\.[a-z_.]+"
    r"|history_(?:added|updated)|conversation_item_added|function_tools_executed"
)
# The SDKs' other events. Their words and calls are in the history too.
_ASIDES = re.compile(
    r"(?:agent|tool|audio)_(?:tool_)?(?:start|end|stopped|interrupted)|(?:agent|user)_state_changed|raw_model_event"
    r"|user_input_transcribed|speech_created|metrics_collected|session_usage_updated|agent_false_interruption|close"
)
_TRANSCRIPTS = ("transcription.completed", "audio_transcript.done", "text.done")
_RANDOM_ID = 16
"""An id of this length is taken to be unique beyond its session."""


def is_event(record: Table) -> bool:
    kind = label(record, "type")
    is_known = _TYPES.fullmatch(kind) or _ASIDES.fullmatch(kind) or (kind == "error" and "event_id" in record)
    # The Responses API streams under some of the same names.
    return bool(is_known) and "sequence_number" not in record


class Sessions:
    """Only a session's first event names it. So an item is in the session of the item before it, or in the latest."""

    def __init__(self, log: str) -> None:
        self._log, self._latest = log, ""
        self._of_item: Recent[str] = Recent()

    def read(self, record: Table) -> Iterator[Span]:
        event, named = camel(record), session_of(record)
        kind, at = label(event, "type"), time_in(event, "timestamp", "createdat")
        if kind.startswith("session."):
            self._latest = label(table(event.get("session")), "id") or self._latest
        elif kind == "history_updated":
            opening = camel(next(iter(listed(event.get("history"))), None))
            self._latest = self._named_after(label(opening, "itemid", "id")) if opening else self._latest
        for name, follows, content in _entries(kind, event):
            session = named or self._of_item.get(name) or self._of_item.get(follows) or self._latest
            if not session:
                session = self._latest = self._named_after(name)
            if len(name) >= _RANDOM_ID and name.startswith("item"):
                self._of_item.put(name, session)
            yield Span(trace=session, group=session, id=name, follows=follows, kind="entry", start=at, given=content)

    def _named_after(self, item: str) -> str:
        return item if len(item) >= _RANDOM_ID and item.startswith("item") else fingerprint(self._log, item)


def _entries(kind: str, event: Table) -> Iterator[tuple[str, str, Content]]:
    """Each with its id and that of the entry before it. An item is reported several times, as it fills."""
    item, previous = label(event, "itemid"), label(event, "previousitemid")
    if kind.startswith("session."):
        session = table(event.get("session"))
        setup = Content(prompt=prompt_in(session.get("instructions")), tools=tools_in(session))
        yield f"setup {fingerprint(kind, setup.model_dump_json())}", "", setup
    elif kind.endswith(_TRANSCRIPTS):
        text = words(first(event, "transcript", "text"))
        said = Item(kind="agent" if kind.startswith("response.") else "user", text=text, answered=bool(text))
        yield item, "", Content(items=(said,))
    elif kind == "input_audio_buffer.committed" or kind.endswith("transcription.failed"):
        yield item, previous, Content(items=(Item(kind="user", answered=False),))
    elif kind == "response.function_call_arguments.done":
        yield f"call {label(event, 'callid')}", "", read_items([_call_in(event)])
    elif kind == "conversation.item.truncated":
        yield f"cut {item}", item, Content(items=(INTERRUPTED,))
    elif kind == "error":
        yield f"error {label(event, 'eventid')}", "", read_items([event])
    else:
        lists = (event.get(key) for key in ("item", "history", "functioncalls", "functioncalloutputs"))
        for raw in (raw for each in (*lists, table(event.get("response")).get("output")) for raw in listed(each)):
            # What a client sends with no id comes back with one.
            if name := _name(camel(raw)) or ("" if kind.endswith(".create") or not raw else fingerprint(raw)):
                yield name, previous or label(camel(raw), "previousitemid"), read_items([raw], "agent")


def _call_in(event: Table) -> Table:
    return {key: event.get(key) for key in ("callid", "name", "arguments")} | {"type": "function_call"}


def _name(item: Table) -> str:
    if call := label(item, "callid"):
        return f"{'result' if label(item, 'type').endswith('output') else 'call'} {call}"
    return label(item, "itemid", "id")
