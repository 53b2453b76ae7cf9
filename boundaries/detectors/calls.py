"""Reading tool calls: their arguments, whether they failed, and whether they change anything."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from fnmatch import fnmatchcase
from typing import Any

from boundaries.detectors.detector import Detector
from boundaries.settings import Texts
from connectors.conversation import Turn

_READING_VERBS = {"get", "find", "search", "list", "check", "lookup", "look", "fetch", "read", "query", "think"}
_FAILURE = re.compile(r"\W*(?:error|fail|exception|traceback|timeout|timed out|denied|invalid|unavailable)", re.I)
_BAD_STATUS = re.compile(r"error|fail|denied|reject|declin|timeout|invalid|unavailable|not_found|^[45]\d\d$", re.I)


def _parsed(text: str) -> Any:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    return None


def name_words(name: str) -> list[str]:
    return [word.lower() for word in re.findall("[A-Z]?[a-z]+|[A-Z]+", name)]


def leaves(arguments: str) -> Iterator[tuple[str, str]]:
    """Each plain value in a call's arguments, with the key that it stands under."""
    stack = [("", _parsed(arguments))]
    while stack:
        key, value = stack.pop()
        if isinstance(value, dict):
            stack += reversed(value.items())
        elif isinstance(value, list):
            stack += [(key, item) for item in reversed(value)]
        elif value is not None:
            yield key, str(value)


def failed(call: Turn) -> bool:
    result = _parsed(call.text)
    if not isinstance(result, dict):
        return result is False or bool(_FAILURE.match(result if isinstance(result, str) else call.text))
    result = {key.lower(): value for key, value in result.items()}
    return (
        any(result.get(key) for key in ("error", "errors", "is_error"))
        or any(result.get(key) is False for key in ("success", "ok", "booked", "confirmed"))
        or any(_BAD_STATUS.search(str(result.get(key, ""))[:40]) for key in ("status", "status_code"))
    )


class OnTools(Detector):
    tools: Texts = ()
    """Names, with `*` as a wildcard. By default, every tool whose name does not say that it only reads."""

    def covers(self, call: Turn) -> bool:
        name = call.name or ""
        if self.tools:
            return any(fnmatchcase(name.lower(), pattern.lower()) for pattern in self.tools)
        return _READING_VERBS.isdisjoint(name_words(name))
