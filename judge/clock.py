"""The clock is passed in, so that no test waits."""

from collections.abc import Callable
from datetime import UTC, date, datetime, tzinfo

Clock = Callable[[], datetime]


def now() -> datetime:
    return datetime.now(UTC)


def written(at: date, zone: tzinfo, now: datetime | None = None) -> str:
    """A day or a time, as pages and mail write it. Given `now`, for a page, it leaves out this year and the zone."""
    at = at.astimezone(zone) if isinstance(at, datetime) else at
    day = f"{at.day} {at:%b}" + f" {at.year}" * (not now or at.year != now.astimezone(zone).year)
    return f"{day}, {at:%H:%M}" + f" {at:%Z}" * (not now) if isinstance(at, datetime) else day
