"""Taking values out of JSON that many programs write, each in its own way."""

import hashlib
import json
import unicodedata
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Any

from connectors.formats.openai_chat import FormatError, as_text
from connectors.formats.plain import read_time
from connectors.tables.moments import moment

MAX_DEPTH = 150
TOO_DEEP = f"nested too deeply: more than {MAX_DEPTH} levels"

Table = dict[str, Any]
EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def shallow(value: Any) -> Any:
    """The value itself, unless it is nested too deeply to be stored."""
    level = [value]
    for _ in range(MAX_DEPTH + 1):
        if not (nested := [item for item in level if isinstance(item, dict | list)]):
            return value
        level = [child for item in nested for child in (item.values() if isinstance(item, dict) else item)]
    raise FormatError(TOO_DEEP)


def fingerprint(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def table(value: object) -> Table:
    """A JSON object with its keys in lower case. Anything else is an empty one."""
    return {key.strip().lower(): item for key, item in value.items()} if isinstance(value, dict) else {}


def camel(value: object) -> Table:
    """The same without underscores, so that Python's `call_id` and JavaScript's `callId` are one key."""
    return {key.replace("_", ""): item for key, item in table(value).items()}


def listed(value: object) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]


def first(fields: Table, *keys: str) -> Any:
    return next((fields[key] for key in keys if fields.get(key) is not None), None)


def label(fields: Table, *keys: str) -> str:
    """A name or an id: the first of these keys that holds one."""
    given = (fields.get(key) for key in keys)
    # A spreadsheet or a data frame writes 12 as 12.0.
    found = (int(item) if isinstance(item, float) and item.is_integer() else item for item in given)
    return next((as_text(item).strip() for item in found if isinstance(item, str | int) and item != ""), "")


def words(value: object) -> str:
    """macOS may store an accent apart from its letter, where no phrase would match it."""
    return unicodedata.normalize("NFC", as_text(value))


def is_true(value: object) -> bool:
    return as_text(value).strip().lower() in ("true", "t", "yes", "1")


def decoded(value: object) -> Any:
    """What a string holds, if it is a JSON list or object. Some exports encode it twice."""
    inner = value
    with suppress(ValueError, RecursionError):
        for _ in range(2):
            if isinstance(inner, str) and inner.lstrip().startswith(("[", "{", '"')):
                inner = json.loads(inner, strict=False)
    return inner


def error_text(error: object) -> str:
    """Empty when there was no error."""
    if not error:
        return ""
    fields = table(error)
    detail = label(table(fields.get("data")), "error")
    return ": ".join(filter(None, (label(fields, "message"), detail))) or ("error" if error is True else as_text(error))


def time_in(fields: Table, *keys: str, zone: tzinfo = UTC) -> datetime | None:
    """A time that cannot be read is refused, since it decides the order of the turns."""
    key = next((key for key in keys if fields.get(key) not in (None, "", 0, "0")), None)
    if key is None:
        return None
    written = as_text(fields[key]).strip()
    with suppress(ValueError, OverflowError):
        in_nanoseconds = key.endswith("nano") or (written.isdecimal() and len(written) > 17)
        time = EPOCH + timedelta(microseconds=int(written) // 1000) if in_nanoseconds else read_time(written, zone)
        time = time or moment(written, zone, None)  # As a database writes it.
        if time and 1970 <= time.year < 2200:
            return time
    raise FormatError(f"the time {written[:40]!r} cannot be read; write it as 2026-03-17T10:30:00Z")
