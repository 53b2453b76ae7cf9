"""Saved Vapi calls, chats and webhook bodies."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace

from connectors.formats.reader import Hints, LogFile, Piece
from connectors.hosted import saved
from connectors.hosted.shapes import Misshapen, Table, dig, folded
from connectors.protocols import Found, Problem
from connectors.traces.values import fingerprint
from connectors.vapi.conversations import read_call, read_chats
from connectors.vapi.records import Call, Chat, Run

_SIGN = re.compile(rb'(?i)"(?:org_?id|ended_?reason|seconds_?from_?start|artifact|assistant_?id)"\s*:')
_CALL_TYPES = ("inboundPhoneCall", "outboundPhoneCall", "webCall", "vapi.websocketCall")
_REPORT = "end-of-call-report"
_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_SAVE = "save the answer of GET /call/ID once the call has ended, or use a source of kind `vapi`"


def recognises(head: bytes) -> bool:
    return bool(_SIGN.search(head)) and saved.opens_with(
        head, lambda one: bool(_event(one)) or _is_call(one) or _is_chat(one)
    )


def read(file: LogFile) -> Iterator[Piece]:
    chats = _Threads()
    for piece in saved.read(file, lambda record, where: _read_record(record, where, file.hints, chats)):
        # A later chat may go on from these, so a file that has any is read from its start when it grows.
        yield replace(piece, end=0, line=0) if chats.every else piece
    for thread in chats.joined():
        yield Piece(saved.found(read_chats(thread), f"{file.path}, chat {thread[0].id}", "save it again"))


def _event(record: object) -> Table | None:
    event = inner if isinstance(inner := dig(record, "message"), dict) else record
    if not isinstance(event, dict) or not isinstance(kind := event.get("type"), str):
        return None
    is_about_a_call = dig(event, "call", "orgId") or dig(event, "call", "type") in _CALL_TYPES
    return event if kind == _REPORT or is_about_a_call or dig(event, "chat", "orgId") else None


def _is_call(record: object) -> bool:
    entries = dig(record, "artifact", "messages") or dig(record, "messages")
    if isinstance(entries, list) and any(dig(entry, "secondsFromStart") is not None for entry in entries[:3]):
        return True
    has_artifact = dig(record, "artifact", "messages") or dig(record, "artifact", "messagesOpenAIFormatted")
    return bool(has_artifact) or (dig(record, "type") in _CALL_TYPES and bool(dig(record, "orgId") or not entries))


def _is_chat(record: object) -> bool:
    has_owner = dig(record, "orgId") and any(dig(record, key) for key in ("assistantId", "squadId", "assistant"))
    return bool(has_owner and dig(record, "input") and isinstance(dig(record, "output"), list))


class _Threads:
    def __init__(self) -> None:
        self.every: dict[str, Chat] = {}

    def joined(self) -> Iterator[list[Chat]]:
        threads: defaultdict[str, list[Chat]] = defaultdict(list)
        roots: dict[str, str] = {}
        for chat in sorted(self.every.values(), key=lambda one: one.created_at.timestamp() if one.created_at else 0):
            roots[chat.id] = chat.session_id or roots.get(chat.previous_chat_id, chat.id)
            threads[roots[chat.id]].append(chat)
        return iter(threads.values())


def _read_record(record: object, where: str, hints: Hints, chats: _Threads) -> list[Found]:
    if event := _event(record):
        if event["type"] != _REPORT and not dig(event, "chat", "output"):
            return [Problem(where, f"skipped, because only an {_REPORT} holds the whole call", "none")]
        record = _reported(event) if event["type"] == _REPORT else event["chat"]
    elif not _is_call(record) and not _is_chat(record):
        raise Misshapen(f"not a Vapi call, chat or webhook body; {_SAVE}")
    run: Run = Chat.of(record) if _is_chat(record) else Call.of(_named(record))
    # A source's `agent` may also hold names that are meant for other formats.
    wanted = {name for name in hints.agent if _ID.fullmatch(name)}
    if wanted and not wanted & {run.assistant_id, run.squad_id}:
        return [Problem(where, "skipped, because `agent` lacks its assistant", "none")]
    if isinstance(run, Call):
        return saved.found(read_call(run), where, _SAVE)
    assert isinstance(run, Chat)
    chats.every[run.id] = run
    return []


def _reported(event: Table) -> Table:
    """The report's own `call` is as it stood when the call began."""
    parts = (dig(event, "call"), event)
    call = {folded(key): value for part in parts if isinstance(part, dict) for key, value in part.items() if value}
    return call | {"status": "ended", "type": dig(event, "call", "type")}


def _named(call: object) -> object:
    return {**call, "id": fingerprint(call)} if isinstance(call, dict) and not dig(call, "id") else call
