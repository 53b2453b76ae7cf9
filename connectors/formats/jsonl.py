"""The plain log format: JSON Lines, one conversation a line."""

import contextlib
import hashlib
import json
import re
from collections.abc import Iterator
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, Literal

from pydantic import TypeAdapter

from connectors.conversation import Conversation
from connectors.formats.lines import read_lines
from connectors.formats.openai_chat import FormatError, as_text, fields, read_messages
from connectors.formats.reader import LogFile, Piece
from connectors.protocols import Problem

MAX_MESSAGES = 20_000

_TIME = TypeAdapter(datetime)
_FIRST_LINE = re.compile(rb'(?i)(?:\xef\xbb\xbf)?\s*\{[^\r\n]*?"messages" ?: ?\[ ?\{ ?"(?:role|content)"')


def recognises(head: bytes) -> bool:
    """Webhook bodies have "messages" too, but no "role" opens them."""
    return bool(_FIRST_LINE.match(head))


def read(file: LogFile) -> Iterator[Piece]:
    return read_lines(file, _read_line)


def _read_line(text: str, where: str) -> tuple[Conversation | Problem, ...]:
    line = fields(json.loads(text, strict=False), "a line")
    messages = line.get("messages") or []
    if not isinstance(messages, list) or not line.keys() & {"id", "messages"}:
        raise FormatError('"messages" must be a list of chat messages')
    if len(messages) > MAX_MESSAGES:
        raise FormatError(f"more than {MAX_MESSAGES:,} messages; split the conversation")
    prompt, turns = read_messages(messages)
    started_at = _time(line.get("started_at"))
    conversation = Conversation(
        id=as_text(line.get("id")).strip() or hashlib.sha256(text.encode()).hexdigest()[:12],
        turns=turns,
        prompt=prompt,
        variables=_variables(line.get("variables") or {}),
        tools=_tools(line.get("tools") or []),
        started_at=started_at,
        channel=as_text(line.get("channel")).strip().lower() or None,
        customer=as_text(line.get("customer")).strip() or None,
    )
    if line.get("started_at") and not started_at:
        written = as_text(line["started_at"])[:40]
        message = f'"started_at" is {written!r}, so the file\'s time was used; write it as 2026-03-17T10:30:00Z'
        return conversation, Problem(where, message, "none")
    return (conversation,)


def _time(value: object) -> datetime | None:
    """ISO 8601, Unix time or a mail date. A time with no zone is UTC."""
    for parse in (_TIME.validate_python, parsedate_to_datetime):
        with contextlib.suppress(ValueError, OverflowError):
            time = parse(as_text(value).strip())
            return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    return None


def _variables(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise FormatError('"variables" must be a JSON object')
    return {as_text(key): as_text(item) for key, item in value.items() if not key.startswith("secret__")}


def _tools(value: object) -> tuple[dict[str, Any], ...]:
    if not isinstance(value, list) or not all(isinstance(tool, dict) for tool in value):
        raise FormatError('"tools" must be a list of tool definitions')
    tools = json.loads(as_text(value))
    return tuple(
        tool
        if "function" in tool or "custom" in tool
        else {"type": "function", "function": {key: item for key, item in tool.items() if key != "type"}}
        for tool in tools
    )


def why_not_a_log(head: bytes) -> tuple[str, Literal["lost", "none"]] | None:
    """Judge a file by its first bytes: the one cause behind all its lines, and whether it hides conversations."""
    if b"\0" in head[:4]:
        return "not UTF-8 text; save the file as UTF-8", "lost"
    if re.match(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*\{|\{\s*\n\s*")', head):
        return "one JSON document, not JSON Lines; write one conversation a line, as `jq -c '.[]'` does", "lost"
    if head.count(b"}\n") + head.count(b"}\r") > 2 and not re.search(rb'(?i)"(?:messages|role)"', head):
        return 'skipped, because its lines have no "messages"', "none"
    return None
