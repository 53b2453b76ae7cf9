"""The clock is passed in, so that no test waits."""

from collections.abc import Callable
from datetime import UTC, date, datetime, tzinfo

from babel.dates import format_date

from judge.wording import say, spoken

Clock = Callable[[], datetime]


def now() -> datetime:
    return datetime.now(UTC)


def written(at: date, zone: tzinfo, now: datetime | None = None) -> str:
    """A day or a time, as pages and mail write it. Given `now`, for a page, it leaves out this year and the zone."""
    at = at.astimezone(zone) if isinstance(at, datetime) else at
    has_year = not now or at.year != now.astimezone(zone).year
    # The patterns are CLDR's, and a catalogue may give others.
    day = format_date(at, say("d MMM y") if has_year else say("d MMM"), spoken())
    return f"{day}, {at:%H:%M}" + f" {at:%Z}" * (not now) if isinstance(at, datetime) else day
