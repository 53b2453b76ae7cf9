"""When a business is open: its hours, its time zone and its closed dates."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo

from pydantic import Field, field_validator

from boundaries.settings import Settings, Texts

_DAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_SPAN = re.compile(r"(\d\d?)(?:[:.]([0-5]\d))? ?[-–] ?(\d\d?)(?:[:.]([0-5]\d))?")


def _weekdays(written: str) -> list[int]:
    names = [name.strip().lower() for name in re.split("[-–]", written)]
    ends = [day for name in names for day in range(7) if len(name) > 2 and _DAYS[day].startswith(name)]
    if len(ends) != len(names) or len(names) > 2:
        raise ValueError(f'{written!r} is not a day; write "mon" or "mon-fri"')
    return [(ends[0] + step) % 7 for step in range((ends[-1] - ends[0]) % 7 + 1)]


def _minutes(written: str) -> tuple[int, int]:
    """Opening and closing, in minutes from the day's start. Closing may fall on the next day."""
    found = _SPAN.fullmatch(written)
    if not found or max(int(found[1]), int(found[3])) > 24:
        raise ValueError(f'{written!r} is not a span of hours; write "09:00-18:00"')
    opens, closes = (int(found[at]) * 60 + int(found[at + 1] or 0) for at in (1, 3))
    if closes <= opens and len(found[3]) == 1:
        raise ValueError(f'{written!r} is ambiguous; use 24 hours, as in "09:00-17:00" or "20:00-02:00"')
    return opens, closes if closes > opens else closes + 1440


class Calendar(Settings):
    timezone: ZoneInfo
    """Such as "Europe/Rome". A booking with no offset of its own is read in it."""
    hours: Annotated[dict[str, Texts], Field(min_length=1)]
    """Such as { mon-fri = ["09:00-13:00", "14:00-18:00"], sat = "09:00-12:00" }. Other days are closed."""
    closed: tuple[date, ...] = ()

    @field_validator("hours")
    @classmethod
    def _readable(cls, hours: dict[str, tuple[str, ...]]) -> dict[str, tuple[str, ...]]:
        for days, spans in hours.items():
            _weekdays(days)
            for span in spans:
                _minutes(span)
        return hours

    def spans(self, day: date) -> list[tuple[int, int]]:
        if day in self.closed:
            return []
        listed = (spans for days, spans in self.hours.items() if day.weekday() in _weekdays(days))
        return [_minutes(span) for spans in listed for span in spans]

    def is_open(self, moment: datetime) -> bool:
        """Whether something may start then. At closing time it may not."""
        local = moment.astimezone(self.timezone) if moment.tzinfo else moment
        minute = local.hour * 60 + local.minute
        return any(
            opens <= minute + 1440 * back < closes
            for back in (0, 1)
            for opens, closes in self.spans(local.date() - timedelta(back))
        )

    def __str__(self) -> str:
        hours = "; ".join(f"{days} {', '.join(spans)}" for days, spans in self.hours.items())
        closed = f" Closed on {', '.join(map(str, self.closed))}." if self.closed else ""
        return f"Opening hours ({self.timezone}): {hours}.{closed}"
