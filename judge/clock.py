"""The clock is passed in, so that no test waits."""

from collections.abc import Callable
from datetime import UTC, date, datetime, tzinfo
from functools import lru_cache

from babel.dates import format_date

from judge.wording import say, spoken

Clock = Callable[[], datetime]


def now() -> datetime:
    return datetime.now(UTC)


def written(at: date, zone: tzinfo, now: datetime | None = None) -> str:
    """A day or a time, as pages and mail write it. Given `now`, for a page, it leaves out this year and the zone."""
    at = at.astimezone(zone) if isinstance(at, datetime) else at
    has_year = not now or at.year != now.astimezone(zone).year
    day = _day(date(at.year, at.month, at.day), has_year, spoken())
    return f"{day}, {at:%H:%M}" + f" {at:%Z}" * (not now) if isinstance(at, datetime) else day


@lru_cache(maxsize=1024)
def _day(day: date, has_year: bool, language: str) -> str:
    """A page writes the same few days hundreds of times. The patterns are CLDR's, and a catalogue may give others."""
    return format_date(day, say("d MMM y") if has_year else say("d MMM"), language)
