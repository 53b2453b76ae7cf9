"""A conversation of the plain log: OpenAI chat messages, and what else is known of it."""

import contextlib
import hashlib
import json
from datetime import UTC, datetime, tzinfo
from email.utils import parsedate_to_datetime
from typing import Any

from pydantic import TypeAdapter

from connectors.conversation import UNSTATED, Conversation, clock_of, in_utc
from connectors.formats.openai_chat import MAX_MESSAGES, FormatError, as_text, read_messages
from connectors.formats.tools import own_tools
from connectors.nested import rewritten
from connectors.protocols import Problem
from connectors.secret_values import is_secret

_TIME = TypeAdapter(datetime)


def read_conversation(line: dict[str, Any], where: str, name: str) -> tuple[Conversation | Problem, ...]:
    """`name` is for one that has no id."""
    messages = line.get("messages") or []
    if not isinstance(messages, list):
        found = "an object" if isinstance(messages, dict) else "text" if isinstance(messages, str) else "a number"
        raise FormatError(f'"messages" holds {found}, but must be a list, as in [{{"role": "user", "content": "Hi"}}]')
    if len(messages) > MAX_MESSAGES:
        raise FormatError(f"more than {MAX_MESSAGES:,} messages; split the conversation")
    prompt, turns = read_messages(messages)
    conversation = Conversation(id=name, turns=turns, prompt=prompt, tools=_tools(line.get("tools") or []))
    return with_details(conversation, line, where)


def with_details(conversation: Conversation, line: dict[str, Any], where: str) -> tuple[Conversation | Problem, ...]:
    started_at, name = read_time(line.get("started_at"), UNSTATED), as_text(line.get("id")).strip()
    details = {
        "id": name or conversation.id,
        "variables": _secrets(line) | _variables(line.get("variables") or {}),
        "nameless": not name,
        "record": "" if name else digest_of(line),
        "started_at": started_at,
        "clock": clock_of(started_at) if started_at else "zoned",
        "channel": as_text(line.get("channel")).strip().lower() or None,
        "customer": as_text(line.get("customer")).strip() or None,
    }
    conversation = conversation.model_copy(update=details)
    if line.get("started_at") and not conversation.started_at:
        written = as_text(line["started_at"])[:40]
        message = f'"started_at" is {written!r}, so the file\'s time was used; write it as 2026-03-17T10:30:00Z'
        return conversation, Problem(where, message, "none")
    return (conversation,)


def digest_of(value: object) -> str:
    """The same after any program has loaded the JSON and saved it again."""
    return hashlib.sha256(json.dumps(_bare(value), sort_keys=True).encode()).hexdigest()[:16]


def _bare(value: object) -> object:
    """A data frame fills missing keys with null, and writes 12 as 12.0."""
    if isinstance(value, dict):
        return {key: _bare(item) for key, item in value.items() if item is not None}
    if isinstance(value, list):
        return [_bare(item) for item in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def read_time(value: object, zone: tzinfo = UTC) -> datetime | None:
    """ISO 8601, Unix time or a mail date. Given in UTC. One with no zone of its own is in `zone`."""
    for parse in (_TIME.validate_python, parsedate_to_datetime):
        with contextlib.suppress(ValueError, OverflowError):
            text = as_text(value).strip()
            # In a mail's date, -0000 stands for UTC.
            return in_utc(parse(text), UTC if text.endswith("-0000") else zone)
    return None


def _variables(value: object) -> dict[str, str]:
    if not isinstance(value, dict):
        raise FormatError('"variables" must be a JSON object')
    return {as_text(key): as_text(item) for key, item in value.items()}


def _secrets(line: dict[str, Any]) -> dict[str, str]:
    """Under whatever key the line has them, so that they are taken out of its prompt and turns."""
    found = {}

    def note(text: str, key: str) -> str:
        if is_secret(key):
            found[as_text(key)] = as_text(text)
        return text

    rewritten({key: value for key, value in line.items() if key not in ("messages", "tools")}, note)
    return found


def _tools(value: object) -> tuple[dict[str, Any], ...]:
    if not isinstance(value, list) or not all(isinstance(tool, dict) for tool in value):
        raise FormatError('"tools" must be a list of tool definitions')
    return own_tools(json.loads(as_text(value)))
