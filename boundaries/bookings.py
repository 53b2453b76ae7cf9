"""The bookings that were really made. They belong to many customers, so they only ever answer yes or no."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from typing import Literal

from boundaries.values import days, times
from connectors.conversation import Conversation

Answer = Literal["made", "missing", "unknown", "not_yet_known"]
_Key = tuple[str, str]

_EMAIL = re.compile(r"(?<![\w.+-])[\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}")
_PHONE = re.compile(r"(?<![\w+])\+?\(?\d(?:[ ().-]{0,2}\d){7,15}(?![\w:])")
_DATE = re.compile(r"\d{4}-\d\d-\d\d|\d\d[.-]\d\d[.-]\d{4}")
_PHONE_DIGITS = 8
"""The end of a number is the same with and without its country's code."""
_TURNS_OF_CONTEXT = 6
_CHARACTERS_READ = 2000


@dataclass(frozen=True)
class Booking:
    names: Sequence[str]
    """Its customer's phone number, address or id, or its conversation's id."""
    start: datetime | None
    """None if it cannot be read. Midnight stands for the whole day, as in a hotel."""


class Bookings:
    def __init__(self, made: Iterable[Booking], zone: tzinfo, as_of: datetime | None) -> None:
        """With no `as_of`, they could not be fetched."""
        self._zone, self._as_of = zone, as_of
        self._starts: defaultdict[_Key, list[datetime | None]] = defaultdict(list)
        # For each day: the minutes that are booked, each with the kinds of name that its booking has.
        self._taken: defaultdict[date, set[tuple[int, frozenset[str]]]] = defaultdict(set)
        for booking in made:
            start = booking.start.astimezone(zone) if booking.start else None
            keys = [_key(name) for name in booking.names if name.strip()]
            for key in keys:
                self._starts[key].append(start)
            if start:
                self._taken[start.date()].add((_minute(start), frozenset(kind for kind, _ in keys)))

    def answer(self, conversation: Conversation, number: int, sentence: str, at: datetime) -> Answer:
        """Whether the booking exists that `sentence` claims, in turn `number`, said `at` that time."""
        if self._as_of is None:
            return "not_yet_known"
        today = at.astimezone(self._zone).date()
        on, minutes = _when(conversation, number, sentence, today)

        def fits(day: date, minute: int) -> bool:
            return (day in on if on else day >= today) and (not minutes or not minute or minute in minutes)

        keys = _customer(conversation, number)
        own = [start for key in (*keys, _key(conversation.id)) for start in self._starts.get(key, ())]
        if any(start and fits(start.date(), _minute(start)) for start in own):
            return "made"
        if self._as_of < at < self._as_of + timedelta(days=1):
            return "not_yet_known"
        # A booking under an address may be that of a customer who is known only by number.
        known = {kind for kind, _ in keys}
        slots = ((day, *slot) for day in on or self._taken for slot in self._taken.get(day, ()))
        may_be_theirs = any(fits(day, minute) and known.isdisjoint(kinds) for day, minute, kinds in slots)
        return "unknown" if None in own or may_be_theirs else "missing"


def _minute(start: datetime) -> int:
    return start.hour * 60 + start.minute


def _key(name: str) -> _Key:
    name = name.strip().casefold().removeprefix("whatsapp:").removeprefix("tel:")
    if address := _EMAIL.search(name):
        return "email", address[0]
    if _PHONE.fullmatch(name):
        return "phone", re.sub(r"\D", "", name)[-_PHONE_DIGITS:]
    return "id", name


def _customer(conversation: Conversation, number: int) -> set[_Key]:
    """Who the channel says that they are, and any number or address that they gave to book under."""
    said = [
        turn.text[:_CHARACTERS_READ] for turn in conversation.turns[max(0, number - 50) : number] if turn.role == "user"
    ]
    given = [name for text in said for form in (_EMAIL, _PHONE) for name in form.findall(_DATE.sub("/", text))]
    return {_key(name) for name in (conversation.customer, *given) if name}


def _when(conversation: Conversation, number: int, sentence: str, today: date) -> tuple[set[date], set[object]]:
    """The days and the minutes that may be meant: the sentence's own, else any that were said around it."""
    turns = conversation.turns[max(0, number - 1 - _TURNS_OF_CONTEXT) : number]
    around = [turn.text[-_CHARACTERS_READ:] for turn in turns if turn.role != "tool"]
    own = sentence[:_CHARACTERS_READ]
    nearby = {day for text in around for day in days.meant(text, today)}
    # "How can I help you today?" names no day for a booking.
    on = days.meant(own, today) or (set() if nearby == {today} else nearby)
    minutes: set[object] = {reading for value in times.stated(own) for reading in value.readings}
    if not minutes and any(next(times.stated(text), None) for text in around):
        minutes.update(*map(times.given, around))
    return on, minutes
