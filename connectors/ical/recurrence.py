"""When events start: once, or by a rule with its exceptions."""

from collections.abc import Sequence
from datetime import UTC, date, datetime, time, tzinfo
from typing import Any

import recurring_ical_events
from icalendar import Calendar, Component

RECURRING = ("RRULE", "RDATE", "RECURRENCE-ID")
_TIMES = ("DTSTART", "RECURRENCE-ID", "EXDATE", "RDATE")
_YEARS = range(1900, 2200)


def values(event: Component, name: str) -> list[Any]:
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def starts(
    series: Sequence[Component], zone: tzinfo, since: datetime, until: datetime
) -> list[tuple[Component, datetime | None]]:
    """Of the events that share a UID. A rule is followed from `since` to `until`. None if a start cannot be read."""
    try:
        for event in series:
            if "RRULE" in event and not any(values(event, "RRULE")):
                del event["RRULE"]  # Some writers give a single event an empty one.
            _check(event)
            _include_last_day(event)
        if any(name in event for event in series for name in RECURRING):
            calendar = Calendar()
            calendar.subcomponents = list(series)
            series = recurring_ical_events.of(calendar).between(since, until)
        return [(event, _start(event, zone)) for event in series]
    except Exception:  # The libraries fail in many ways on a damaged event, which must not stop the others.
        return [(event, None) for event in series]


def _check(event: Component) -> None:
    if any(name in (None, "RRULE", *_TIMES) for name, _ in event.errors) or _start(event, UTC).year not in _YEARS:
        raise ValueError("a line that may hold a time is damaged")
    for value in (value for name in _TIMES for value in values(event, name)):
        moments = [one.dt for one in getattr(value, "dts", [value])]
        # The library would read it as a local time.
        if "TZID" in value.params and any(isinstance(at, datetime) and not at.tzinfo for at in moments):
            raise ValueError("an unknown time zone")
    if len(rules := values(event, "RRULE")) > 2:
        raise ValueError("too many rules")
    for rule in rules:
        often = any(len(rule.get(part, ())) > 1 for part in ("BYHOUR", "BYMINUTE", "BYSECOND"))
        # These may match no day at all, and the library would look for one until the year 9999.
        sparse = rule["FREQ"][0] in ("DAILY", "WEEKLY") and rule.keys() & {"BYMONTHDAY", "BYYEARDAY", "BYSETPOS"}
        if often or sparse or rule["FREQ"][0] in ("HOURLY", "MINUTELY", "SECONDLY") or rule.get("INTERVAL", [1])[0] < 1:
            raise ValueError("no booking repeats like this")


def _include_last_day(event: Component) -> None:
    """The library would end a rule at the start of the day that UNTIL names."""
    start = values(event, "DTSTART")[0].dt
    for rule in values(event, "RRULE"):
        last = rule.get("UNTIL", [None])[0]
        if isinstance(start, datetime) and last and not isinstance(last, datetime) and last.year in _YEARS:
            end = datetime.combine(last, time(23, 59, 59), start.tzinfo)
            rule["UNTIL"] = [end.astimezone(UTC) if end.tzinfo else end]


def _start(event: Component, zone: tzinfo) -> datetime:
    at: date = values(event, "DTSTART")[0].dt
    if not isinstance(at, datetime):
        return datetime.combine(at, time(), zone)
    # Outlook writes a whole day as its midnight in the writer's zone.
    if str(event.get("X-MICROSOFT-CDO-ALLDAYEVENT")).upper() == "TRUE" and at.time() == time():
        return datetime.combine(at, time(), zone)
    return (at if at.tzinfo else at.replace(tzinfo=zone)).astimezone(UTC)
