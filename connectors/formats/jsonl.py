"""The plain log format: JSON Lines, one conversation a line."""

import contextlib
import hashlib
import io
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime
from typing import Any, BinaryIO, Literal

from pydantic import TypeAdapter

from connectors.conversation import Conversation
from connectors.formats.openai_chat import FormatError, as_text, fields, read_messages
from connectors.protocols import Problem

MAX_LINE_CHARACTERS = 16_000_000
MAX_MESSAGES = 20_000

_TIME = TypeAdapter(datetime)


@dataclass(frozen=True)
class Line:
    number: int
    end: int
    """The offset just after the line."""
    found: tuple[Conversation | Problem, ...]
    complete: bool = True
    """False for a last line that may still be being written."""


def read_lines(file: BinaryIO, name: str, offset: int = 0, lines_before: int = 0) -> Iterator[Line]:
    """Read from `offset`. A broken line becomes a problem, and the next ones are still read."""
    file.seek(offset)
    # Bad bytes are kept, so that they spoil only their own line and offsets stay exact.
    text = io.TextIOWrapper(file, encoding="utf-8", errors="surrogateescape", newline="")
    number = lines_before
    try:
        while line := text.readline(MAX_LINE_CHARACTERS):
            number += 1
            where, raw = f"{name}, line {number}", line.encode(errors="surrogateescape")
            offset += len(raw)
            if len(line) == MAX_LINE_CHARACTERS:
                while line and not line.endswith(("\n", "\r")):
                    line = text.readline(MAX_LINE_CHARACTERS)
                    offset += len(line.encode(errors="surrogateescape"))
                message = f"longer than {MAX_LINE_CHARACTERS:,} characters; write one conversation a line"
                yield Line(number, offset, (Problem(where, message),))
                continue
            ended = line.endswith(("\n", "\r"))
            try:
                yield Line(number, offset, _read_line(raw, where))
            except (json.JSONDecodeError, UnicodeDecodeError) as error:
                message = _explain(error) if ended else "incomplete, so it was left for the next run"
                yield Line(number, offset, (Problem(where, message, "lost" if ended else "later"),), complete=ended)
            except RecursionError:
                yield Line(number, offset, (Problem(where, "nested too deeply to be a conversation"),))
            except ValueError as error:
                yield Line(number, offset, (Problem(where, str(error)),))
            if not ended:
                return
    finally:
        text.detach()


def _explain(error: json.JSONDecodeError | UnicodeDecodeError) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "not UTF-8 text; save the file as UTF-8"
    return f"not valid JSON ({error.msg}, column {error.pos + 1}); write one whole conversation a line"


def _read_line(raw: bytes, where: str) -> tuple[Conversation | Problem, ...]:
    text = raw.decode("utf-8-sig").strip()
    if not text:
        return ()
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
