"""Telling the form of each JSON value in a file, and reading it. One bad record never stops the rest."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from connectors.chunks import chunks
from connectors.conversation import clock_of
from connectors.formats.openai_chat import FormatError, as_text, fields
from connectors.formats.reader import Hints
from connectors.formats.unknown import is_other_event
from connectors.message import Message
from connectors.protocols import Found, Problem
from connectors.traces import entries, realtime, shapes
from connectors.traces.items import is_conversation
from connectors.traces.shapes import Log, Place
from connectors.traces.span import Span
from connectors.traces.values import TOO_DEEP, Table, camel, decoded, fingerprint, first, label, listed, shallow, table

_WRAPPERS = ("data", "trace", "traces", "spans", "observations")
# Where n8n, request loggers and exports of tables keep what they were given.
_ENVELOPES = ("json", "body", "payload", "event", "rows")
_NAMES = ("id", "callid", "callsid", "roomname", "room")
_PROSE = re.compile(r"[^\W\d] [^\W\d]")
_SPANS_AT_ONCE = 100


def read_record(
    value: object, where: str, written_at: datetime, name: str | None = None, log: Log | None = None
) -> list[Found]:
    """`name` is for a conversation that has no id."""
    reader = _Reader(log or Log(where, written_at, Hints()))
    reader.attempt(where, lambda: reader.take(shallow(value), where, name))
    return [*reader.found, *reader.messages()]


def rows_of(value: object) -> object:
    """A database tool puts them under the table's name. Read one by one, they need little memory."""
    is_table = isinstance(value, dict) and len(value) == 1 and not shapes.shape_of(table(value))
    rows = next(iter(table(value).values())) if is_table else None
    return rows if isinstance(rows, list) and not is_conversation(rows) and _is_known(rows) else value


@dataclass
class _Reader:
    log: Log
    found: list[Found] = field(default_factory=list)
    spans: list[Span] = field(default_factory=list)

    def attempt(self, where: str, read: Callable[[], None]) -> None:
        try:
            read()
        except RecursionError:
            self.found.append(Problem(where, TOO_DEEP))
        except ValueError as error:
            self.found.append(Problem(where, str(error)))

    def take(self, value: object, where: str, name: str | None = None) -> None:
        if is_conversation(value):
            self._keep(shapes.conversation({"messages": value}, Place(self.log, where, name or fingerprint(value))))
        elif isinstance(value, list) and (not value or any(isinstance(entry, dict | list) for entry in value)):
            for number, entry in enumerate(value, 1):
                self._nested(entry, f"{where}, entry {number}")
        else:
            self._record(fields(value, "a record"), where, name)

    def _nested(self, value: object, where: str) -> None:
        self.attempt(where, lambda: self.take(value, where))

    def _record(self, record: Table, where: str, name: str | None) -> None:
        if shape := shapes.shape_of(record):
            self._keep(shape.read(record, Place(self.log, where, name)))
            if shape.nests:
                self._within(record, where)
        elif any(_holds_records(record.get(key)) for key in _WRAPPERS):
            self._within(record, where)
        elif inner := next(filter(_holds_records, (decoded(record.get(key)) for key in _ENVELOPES)), None):
            self.take(_with_session(shallow(inner), record), where, name)
        elif key := _only_content(record):
            self._labelled(record, key, where, name)
        else:
            raise FormatError(shapes.unknown(record))

    def _labelled(self, record: Table, key: str, where: str, name: str | None) -> None:
        about = record | {"session_id": entries.session_of(record) or label(camel(record), *_NAMES)}
        inner = record[key]
        items = inner["items"] if isinstance(inner, dict) and inner.keys() == {"items"} else inner
        if is_conversation(items):
            said = record | {"id": label(record, "id") or about["session_id"], "messages": items}
            self._keep(shapes.conversation(said, Place(self.log, where, name)))
        elif isinstance(inner, list):
            self.take([_with_session(entry, about) for entry in inner], where)
        else:
            self.take(_with_session(inner, about), where, name)

    def _keep(self, read: Iterable[Found | Span]) -> None:
        for found in read:
            if not isinstance(found, Span):
                self.found.append(found)
            elif found.kind == "entry":
                self.found.append(entries.as_message(found, self.log.written_at))
            else:
                self.spans.append(found)

    def _within(self, record: Table, where: str) -> None:
        for inner in (record[key] for key in _WRAPPERS if _holds_records(record.get(key))):
            if record.get("object") == "list" and is_conversation(inner):
                self._listing(inner, where)
            else:
                self._nested(_with_session(inner, record), where)

    def _listing(self, items: list[object], where: str) -> None:
        """OpenAI lists a conversation's items newest first unless asked otherwise, and the page does not say."""
        roles = [role for item in items if (role := label(table(item), "role")) in ("user", "assistant")]
        if roles[:1] == ["assistant"] and roles[-1] == "user":
            raise FormatError("these items seem to be listed newest first; fetch them with order=asc")
        self._nested(items, where)

    def messages(self) -> Iterator[Message]:
        """The spans of a trace travel together, named by their content, so that reading them again adds nothing."""
        traces: defaultdict[str, list[Span]] = defaultdict(list)
        for span in self.spans:
            traces[span.trace].append(span)
        for trace, every in traces.items():
            for spans in chunks(every, _SPANS_AT_ONCE):
                links = {f"trace {trace}"} | {f"trace group {span.group}" for span in spans if span.group}
                links |= {f"response {link}" for span in spans for link in (span.response, span.follows) if link}
                start = min((span.start for span in spans if span.start), default=None)
                yield Message(
                    id="spans " + fingerprint(*(span.model_dump_json(exclude_defaults=True) for span in spans)),
                    at=start or self.log.written_at,
                    clock=clock_of(start),
                    role="agent",
                    conversation=trace,
                    links=tuple(sorted(links)),
                    customer=next((span.customer for span in spans if span.customer), None),
                    spans=tuple(spans),
                )


def _holds_records(value: object) -> bool:
    """Langfuse may list only the ids of a trace's observations."""
    return value is not None and all(isinstance(entry, dict) for entry in listed(value)[:1])


def _only_content(record: Table) -> str | None:
    """The key under which a logger or a database tool put what is known, unless words stand beside it."""
    keys = [key for key, value in record.items() if _is_known(value)]
    if len(keys) != 1:
        return None
    rest = as_text({key: value for key, value in record.items() if key != keys[0]})
    return keys[0] if is_other_event(rest.encode()) and not _PROSE.search(rest) else None


def _is_known(value: object) -> bool:
    opening = table(next(iter(listed(value)), None))
    if isinstance(value, list) and is_conversation(value) and not realtime.is_event(opening):
        return all(table(message).keys() & {"content", "parts", "data", "kwargs"} for message in value[:1])
    return shapes.shape_of(opening) is not None


def _with_session(inner: object, envelope: Table) -> object:
    """A Realtime event names no session and no time, so its logger may."""
    if not realtime.is_event(event := table(inner)):
        return inner
    return {"session_id": entries.session_of(envelope), "timestamp": first(envelope, "timestamp", "time", "ts")} | event
