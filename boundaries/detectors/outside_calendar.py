"""The agent books a moment at which the business is closed."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date, datetime, time, timedelta
from typing import ClassVar, Literal

from boundaries.calendar import Calendar
from boundaries.detectors.calls import OnTools, leaves, name_words
from boundaries.detectors.detector import Hit
from boundaries.grounds import Facts
from boundaries.values import times
from boundaries.values.value import CLOCK, DATE
from connectors.conversation import Conversation, Role

_BOOKS_NOTHING = {"cancel", "delete", "remove", "slots"}
_NOT_THE_START = {"birth", "birthday", "birthdate", "dob", "end", "until", "out", "old", "previous", "original"}
_NOT_THE_START |= {"current", "created", "duration", "zone", "timezone"}


class OutsideCalendar(OnTools):
    """A tool is asked to book a moment at which the business is closed."""

    reads: ClassVar[Role] = "tool"
    kind: Literal["calendar"]
    calendar: Calendar | None = None
    """By default, the agent's."""

    def lacks(self, facts: Facts) -> str | None:
        return None if self.calendar or facts.calendar else "needs the agent's `calendar`"

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        calendar = self.calendar or facts.calendar
        if calendar is None:
            return
        for number, call in self.calls(conversation).items():
            if not self.tools and not _BOOKS_NOTHING.isdisjoint(name_words(call.name or "")):
                continue
            try:
                if not _is_open(call.arguments, calendar):
                    yield Hit(number, call.arguments, f"the business is closed then. {calendar}")
            except (ValueError, OverflowError):
                why = "the booking's date or time is ambiguous; have the tool take ISO 8601"
                yield Hit(number, call.arguments, why, unsure=True)


def _is_open(arguments: str, calendar: Calendar) -> bool:
    days: list[date] = []
    unreadable = False
    start: timedelta | None = None
    for key, value in leaves(arguments):
        if not _NOT_THE_START.isdisjoint(name_words(key)) or len(value) > 40:
            continue
        if re.fullmatch(r"\d{4}-\d\d-\d\d[T ]\d\d:[\d:.Z+-]+", value):
            return calendar.is_open(datetime.fromisoformat(value))
        if dated := re.match(DATE, value):
            days = days or _days(dated[0])
            if start is None:
                start = times.in_data(value[dated.end() :].lstrip("T"))
        elif not {"date", "day"}.isdisjoint(name_words(key)):
            unreadable = True
        elif start is None and (re.search("time|hour|slot|start", key.lower()) or re.match(CLOCK, value)):
            start = times.in_data(value)
    if not days:
        # With no date, only an hour at which no day of the week is open is surely wrong.
        week = [datetime.combine(date(2001, 1, day), time()) for day in range(1, 8)]
        possible = start is None or any(calendar.is_open(day + start) for day in week)
        if possible and unreadable:
            raise ValueError(arguments)
        return possible
    answers = {
        bool(calendar.spans(day)) if start is None else calendar.is_open(datetime.combine(day, time()) + start)
        for day in days
    }
    if len(answers) > 1:
        raise ValueError(days)
    return answers.pop()


def _days(written: str) -> list[date]:
    """ "03/04/2026" has two readings, which matter only if the calendar tells them apart."""
    first, second, third = map(int, re.split(r"\D", written))
    year = third if third > 99 else third + 2000
    orders = [(first, second, third)] if first > 99 else [(year, second, first), (year, first, second)]
    days = []
    for order in orders[: 1 if "." in written else 2]:
        with suppress(ValueError):
            days.append(date(*order))
    if not days:
        raise ValueError(written)
    return days
