"""Retell's variables: those of its clock, and those that a state's change or a tool sets."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo

from connectors import variables
from connectors.conversation import Turn
from connectors.formats.openai_chat import as_text
from connectors.hosted.shapes import Table
from connectors.retell.agents import Version

STATE, PREVIOUS_STATE = "current_agent_state", "previous_agent_state"
_CLOCK = re.compile(r"current_(time|hour|calendar)(?:_([\w/+-]+))?")
_CALENDAR_DAYS = 14


def clock(version: Version, texts: Iterable[str], now: datetime) -> dict[str, str]:
    """Those that `texts` use, such as `current_time_Europe/Rome`."""
    values = {}
    for found in filter(None, map(_CLOCK.fullmatch, sorted(variables.names("\n".join(texts))))):
        with suppress(KeyError, ValueError, OSError):
            local = now.astimezone(ZoneInfo(found[2] or version.agent.get("timezone") or "America/Los_Angeles"))
            days = (f"{local + timedelta(days=ahead):%A, %B %-d, %Y %Z}" for ahead in range(_CALENDAR_DAYS))
            values[found[0]] = {
                "time": f"{local:%A, %B %-d, %Y at %-I:%M %p %Z}",
                "hour": f"{local.hour + local.minute / 60:.4g}",
                "calendar": "\n".join(days).replace("\n", " (Today)\n", 1),
            }[found[1]]
    return values


def arguments_of(text: str) -> dict[str, str]:
    found = _parsed(text)
    pairs = found.items() if isinstance(found, dict) else ()
    return {as_text(name): as_text(value) for name, value in pairs if value is not None}


def set_by_tools(turns: Sequence[Turn], tools: Sequence[Table]) -> Iterator[tuple[str, str]]:
    named = {tool.get("name"): tool for tool in tools}
    for turn in turns:
        tool = named.get(turn.name, {}) if turn.role == "tool" else {}
        if tool.get("type") == "extract_dynamic_variable":
            yield from arguments_of(turn.arguments).items()
        for name, path in (tool.get("response_variables") or {}).items():
            if (value := _at(_parsed(turn.text), path)) is not None:
                yield name, as_text(value)


def _at(value: Any, path: str) -> Any:
    """Such as `data.items[0].name`."""
    for step in re.findall(r"[^.\[\]$]+", path):
        value = (
            dict(enumerate(value)).get(int(step)) if isinstance(value, list) and step.isdecimal() else _key(value, step)
        )
    return value


def _key(value: object, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None
