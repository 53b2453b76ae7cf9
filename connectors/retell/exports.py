"""Saved Retell calls, chats and webhook bodies."""

import re
from collections.abc import Iterator

from connectors.formats.reader import Hints, LogFile, Piece
from connectors.hosted import saved
from connectors.hosted.shapes import Misshapen, dig
from connectors.protocols import Found, Problem
from connectors.retell.conversations import read_session
from connectors.retell.records import Session
from connectors.traces.values import fingerprint

_SIGN = re.compile(
    rb'(?i)"(?:(?:call|chat)_?status|transcript_?object|\w+_?with_?tool_?calls|call_?id|call_inbound)"\s*:'
)
_TRANSCRIPTS = ("transcript_with_tool_calls", "scrubbed_transcript_with_tool_calls", "message_with_tool_calls")
_MIDWAY = re.compile(r"(call|chat)_(started|inbound)|(transcript|transfer)_\w+")
_SAVE = "save the answer of GET /v2/get-call/ID once the call has ended, or use a source of kind `retell`"


def recognises(head: bytes) -> bool:
    return bool(_SIGN.search(head)) and saved.opens_with(head, lambda record: _is_session(_unwrapped(record)))


def read(file: LogFile) -> Iterator[Piece]:
    return saved.read(file, lambda record, where: _read_record(record, where, file.hints))


def _unwrapped(record: object) -> object:
    inner = (dig(record, key) for key in ("call", "chat", "data"))
    return next((one for one in inner if isinstance(one, dict)), record)


def _is_session(record: object) -> bool:
    if any(isinstance(dig(record, key), list) for key in (*_TRANSCRIPTS, "transcript_object")):
        return True
    is_named = dig(record, "agent_id") and (dig(record, "call_id") or dig(record, "chat_id"))
    return bool(is_named and (dig(record, "call_status") or dig(record, "chat_status")) and not dig(record, "messages"))


def _read_record(record: object, where: str, hints: Hints) -> list[Found]:
    if _MIDWAY.fullmatch(event := str(dig(record, "event"))):
        return [Problem(where, f"skipped, because a {event[:40]} event does not hold the whole call", "none")]
    if not _is_session(record := _unwrapped(record)):
        raise Misshapen(f"not a Retell call, chat or webhook body; {_SAVE}")
    session = Session.of(record)
    # A source's `agent` may also hold names that are meant for other formats.
    if (wanted := [name for name in hints.agent if name.startswith("agent_")]) and session.agent_id not in wanted:
        return [Problem(where, "skipped, because `agent` lacks its agent", "none")]
    session = session if session.id else session.model_copy(update={"call_id": fingerprint(record)})
    return saved.found(read_session(session), where, _SAVE)
