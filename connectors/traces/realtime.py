"""The events of a voice session: OpenAI's Realtime server, its Agents SDKs, and LiveKit."""

import re
from collections import deque
from collections.abc import Iterator

from connectors.conversation import UNSTATED
from connectors.traces.contents import prompt_in, tools_in
from connectors.traces.entries import SESSION, Recent, session_of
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
_ADDED = ("buffer.committed", "item.added", "item.created")
_OVERLAP = "session that began beside one with another prompt (give each event a session_id)"
_AT_ONCE = 1000
_RANDOM_ID = 16
"""An id of this length is taken to be unique beyond its session."""


def is_event(record: Table) -> bool:
    kind = _kind(record)
    is_known = _TYPES.fullmatch(kind) or _ASIDES.fullmatch(kind) or (kind == "error" and "event_id" in record)
    # The Responses API streams under some of the same names.
    return bool(is_known) and "sequence_number" not in record


def _kind(event: Table) -> str:
    """JavaScript's SDK hands over its history with no type, each time that it changes."""
    if "history" not in event or not session_of(event) or not event.keys() <= {"history", "timestamp", *SESSION}:
        return label(event, "type")
    return "history_updated" if all("itemid" in camel(item) for item in listed(event["history"])[:1]) else ""


class Sessions:
    """Only a session's first event names it. So an item is in the session of the item before it, or in the latest."""

    def __init__(self, log: str) -> None:
        self._log, self._latest = log, ""
        self._names_conversations = self._has_every_item = False
        self._of_item: Recent[str] = Recent()
        self._setups: Recent[Content] = Recent()
        self._asides: Recent[bool] = Recent()
        self._silent: deque[str] = deque(maxlen=_AT_ONCE)

    def read(self, record: Table) -> Iterator[Span]:
        event, named = camel(record), session_of(record)
        kind, at = _kind(record), time_in(event, "timestamp", "createdat", zone=UNSTATED)
        if kind.startswith("session."):
            self._latest = label(table(event.get("session")), "id") or self._latest
            self._silent += [self._latest] * (kind == "session.created" and bool(self._latest))
        elif kind == "history_updated":
            opening = camel(next(iter(listed(event.get("history"))), None))
            self._latest = self._named_after(label(opening, "itemid", "id")) if opening else self._latest
        self._has_every_item |= kind.endswith(_ADDED[1:])
        if self._is_aside(event):
            return
        for name, item, follows, content in _entries(kind, event):
            keys = [key for key in (item, name, name.replace("result ", "call ", 1), follows) if _is_unique(key)]
            session = named or next(filter(None, map(self._of_item.get, keys)), "")
            if not session and _is_unique(item) and kind.endswith(_ADDED):
                session = self._session_from(item, event)
                yield from self._doubts(session, follows)
            if not (session := session or self._latest):
                session = self._latest = self._named_after(name)
            for key in filter(_is_unique, (item, name)):
                self._of_item.put(key, session)
            if name.startswith("setup "):
                self._setups.put(session, content)
            yield Span(trace=session, group=session, id=name, follows=follows, kind="entry", start=at, given=content)

    def _session_from(self, item: str, event: Table) -> str:
        """For an item that follows none that is known. Empty if the log may simply lack that one."""
        if (previous := event.get("previousitemid", "")) is None:
            # Python's SDK also writes null where the server named none.
            return self._silent.pop() if self._silent else "" if self._setups.get(self._latest) else item
        return item if _is_unique(str(previous)) and (self._has_every_item or not self._latest) else ""

    def _doubts(self, session: str, follows: str) -> Iterator[Span]:
        setup, other = self._setups.get(session), self._setups.get(self._latest)
        if session and follows:  # The call began in another file.
            unseen = Content(items=(Item(kind="user", answered=False),))
            yield Span(trace=session, group=session, id=follows, kind="entry", given=unseen)
        elif setup and other and setup != other:  # Two calls began together, and each may have the other's prompt.
            for each in (session, self._latest):
                yield Span(trace=each, group=each, id="overlap", kind="entry", given=Content(skipped=(_OVERLAP,)))
        if not other:
            self._latest = session or self._latest

    def _is_aside(self, event: Table) -> bool:
        """Text that the application asked for outside the conversation, such as a topic or a guardrail's verdict."""
        response = camel(event.get("response"))
        if label(event, "type") == "response.created":
            self._names_conversations |= bool(response.get("conversationid"))
            is_apart = response.get("conversationid", "") is None and (
                self._names_conversations or response.get("metadata")
            )
            if is_apart and first(response, "outputmodalities", "modalities") == ["text"]:
                self._asides.put(label(response, "id"), True)
        name = label(event, "responseid") or label(response, "id")
        return bool(name and self._asides.get(name))

    def _named_after(self, item: str) -> str:
        return item if _is_unique(item) else fingerprint(self._log, item)


def _is_unique(name: str) -> bool:
    return len(name) >= _RANDOM_ID and name.startswith(("item", "call call_"))


def _entries(kind: str, event: Table) -> Iterator[tuple[str, str, str, Content]]:
    """Each with its name, its item's id and that of the item before. An item is reported several times, as it fills."""
    item, previous = label(event, "itemid"), label(event, "previousitemid")
    if kind.startswith("session."):
        session = table(event.get("session"))
        setup = Content(prompt=prompt_in(session.get("instructions")), tools=tools_in(session))
        yield f"setup {fingerprint(kind, setup.model_dump_json())}", "", "", setup
    elif kind.endswith(_TRANSCRIPTS):
        text = words(first(event, "transcript", "text"))
        said = Item(kind="agent" if kind.startswith("response.") else "user", text=text, answered=bool(text))
        yield item, item, "", Content(items=(said,))
    elif kind == "input_audio_buffer.committed" or kind.endswith("transcription.failed"):
        yield item, item, previous, Content(items=(Item(kind="user", answered=False),))
    elif kind == "response.function_call_arguments.done":
        yield f"call {label(event, 'callid')}", item, "", read_items([_call_in(event)])
    elif kind == "conversation.item.truncated":
        yield f"cut {item}", item, item, Content(items=(INTERRUPTED,))
    elif kind == "error":
        yield f"error {label(event, 'eventid')}", "", "", read_items([event])
    elif kind != "response.output_item.added":  # It is still empty, and does not say where it belongs.
        lists = (event.get(key) for key in ("item", "history", "functioncalls", "functioncalloutputs"))
        for raw in (raw for each in (*lists, table(event.get("response")).get("output")) for raw in listed(each)):
            own = camel(raw)
            # What a client sends with no id comes back with one.
            if name := _name(own) or ("" if kind.endswith(".create") or not raw else fingerprint(raw)):
                follows = previous or label(own, "previousitemid")
                yield name, label(own, "itemid", "id"), follows, read_items([raw], "agent")


def _call_in(event: Table) -> Table:
    return {key: event.get(key) for key in ("callid", "name", "arguments")} | {"type": "function_call"}


def _name(item: Table) -> str:
    if call := label(item, "callid"):
        return f"{'result' if label(item, 'type').endswith('output') else 'call'} {call}"
    return label(item, "itemid", "id")
