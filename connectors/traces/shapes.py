"""The shapes that a JSON record may have. The first that recognises a record reads it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime

from connectors.formats import plain
from connectors.formats.reader import Hints
from connectors.inboxes import chatwoot, evolution
from connectors.protocols import Found, Problem
from connectors.traces import agents_sdk, api_logs, langfuse, memory, otlp, realtime, sessions
from connectors.traces.assembly import skipped
from connectors.traces.short import is_short, read_short
from connectors.traces.span import Span
from connectors.traces.values import TOO_DEEP, Table, fingerprint


class Log:
    """The file that is being read, and what its earlier records have shown."""

    def __init__(self, name: str, written_at: datetime, hints: Hints) -> None:
        self.written_at, self.hints = written_at, hints
        self.memory, self.sessions, self.inbox = memory.Memory(), realtime.Sessions(name), chatwoot.Inbox(hints)
        self.instances = evolution.Instances(hints)


@dataclass(frozen=True)
class Place:
    log: Log
    where: str
    name: str | None = None
    """For a conversation that has no id."""


@dataclass(frozen=True)
class Shape:
    name: str
    recognises: Callable[[Table], object]
    read: Callable[[Table, Place], Iterable[Found | Span]]
    """Raises ValueError with the cause and the remedy."""
    has_messages: bool = False
    """Whether it may have the key "messages", which otherwise marks a conversation."""
    nests: bool = False
    """It may hold more records."""


def conversation(record: Table, place: Place) -> Iterator[Found]:
    if not api_logs.is_foreign(record):
        yield from plain.read_conversation(record, place.where, place.name or fingerprint(record))
        return
    read, content = api_logs.read_conversation(record, place.name or fingerprint(record))
    yield from plain.with_details(read, record, place.where)
    yield from (Problem(place.where, note, "none") for note in skipped(content.skipped))


def _batch(record: Table, place: Place) -> Iterator[Span | Problem]:
    for number, read in enumerate(otlp.readers(record), 1):
        try:
            yield from read()
        except RecursionError:
            yield Problem(f"{place.where}, span {number}", TOO_DEEP)
        except ValueError as error:
            yield Problem(f"{place.where}, span {number}", str(error))


def _remembered(record: Table, place: Place) -> Iterator[Found]:
    return conversation(record | {"id": memory.name_of(record), "messages": memory.history_in(record)}, place)


SHAPES = (
    Shape("the short form", is_short, lambda record, _: [read_short(record).conversation]),
    Shape("OpenTelemetry", otlp.is_batch, _batch, has_messages=True),
    Shape("the OpenAI Agents SDK", agents_sdk.is_record, lambda record, _: [agents_sdk.read_span(record)], nests=True),
    Shape("OpenTelemetry", otlp.is_span, lambda record, _: otlp.read_spans(record)),
    Shape("Langfuse", langfuse.is_score, lambda *_: (), has_messages=True),
    Shape("Langfuse", langfuse.is_record, lambda record, _: [langfuse.read_span(record)], nests=True),
    Shape("Evolution API", evolution.is_record, lambda it, at: at.log.instances.read(it, at.where), True),
    Shape("Chatwoot", chatwoot.is_record, lambda record, place: place.log.inbox.read(record, place.where), True),
    Shape("OpenAI Realtime", realtime.is_event, lambda record, place: place.log.sessions.read(record)),
    Shape("LiveKit", sessions.is_livekit, lambda record, place: conversation(sessions.from_livekit(record), place)),
    Shape("Google's ADK", sessions.is_adk, lambda record, place: conversation(sessions.from_adk(record), place)),
    Shape("LangChain, n8n", memory.is_row, lambda record, place: [place.log.memory.read_record(record)]),
    Shape("LangChain, n8n", memory.history_in, _remembered, has_messages=True),
    Shape("OpenAI, Anthropic, Gemini", api_logs.is_call, lambda it, _: [api_logs.read_call(it)], has_messages=True),
    Shape("", sessions.is_history, lambda record, place: conversation(sessions.from_history(record), place)),
    Shape("", lambda record: "messages" in record or api_logs.is_foreign(record), conversation, has_messages=True),
)


def shape_of(record: Table) -> Shape | None:
    is_chat = "messages" in record
    return next((shape for shape in SHAPES if (shape.has_messages or not is_chat) and shape.recognises(record)), None)


def unknown(keys: Iterable[str]) -> str:
    """What was found, and what could have been."""
    names = [repr(key[:30]) for key in keys]
    found = f"JSON with the keys {', '.join(names[:8])}{', …' * (len(names) > 8)}" if names else "JSON with no keys"
    known = ", ".join(dict.fromkeys(shape.name for shape in SHAPES if shape.name))
    return (
        f'{found} holds no chat messages or spans in a known shape; those are {{"messages": [...]}}, {known}, '
        "ElevenLabs, Vapi, Retell, WhatsApp and Twilio (see docs/connect/traces.md)"
    )
