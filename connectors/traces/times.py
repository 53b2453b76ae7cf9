"""Times in traces."""

from contextlib import suppress
from datetime import UTC, datetime, timedelta

from connectors.formats.openai_chat import FormatError, as_text
from connectors.formats.plain import read_time
from connectors.traces.values import Table

EPOCH = datetime(1970, 1, 1, tzinfo=UTC)


def time_in(fields: Table, *keys: str) -> datetime | None:
    """A time that cannot be read is refused, since it decides the order of the turns."""
    key = next((key for key in keys if fields.get(key) not in (None, "", 0, "0")), None)
    if key is None:
        return None
    written = as_text(fields[key]).strip()
    with suppress(ValueError, OverflowError):
        in_nanoseconds = key.endswith("nano") or (written.isdecimal() and len(written) > 17)
        time = EPOCH + timedelta(microseconds=int(written) // 1000) if in_nanoseconds else read_time(written)
        if time and 1970 <= time.year < 2200:
            return time
    raise FormatError(f"the time {written[:40]!r} cannot be read; write it as 2026-03-17T10:30:00Z")
