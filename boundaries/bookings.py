"""The bookings that were really made. They belong to many customers, so they only ever answer yes or no."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta, tzinfo
from functools import lru_cache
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
_DELETED_AFTER = timedelta(days=3)
"""A calendar keeps no trace of a deleted event, so it cannot refute an older claim."""


@dataclass(frozen=True)
class Booking:
    names: Sequence[str]
    """Its customer's phone number, address or id, or its conversation's id."""
    start: datetime | None
    """None if it cannot be read. Midnight stands for the whole day, as in a hotel."""
    notes: str = ""
    """A number or address in here may be anyone's, so it can show whose booking this is, and never whose it is not."""
    changed_at: datetime | None = None
    """The latest that it can have been moved or cancelled, if it was."""
    cancelled: bool = False


@dataclass(frozen=True)
class Extent:
    """Of records that lag and leave things out, as a calendar's feed does."""

    made_until: datetime
    first_start: datetime
    last_start: datetime


class Bookings:
    def __init__(
        self, made: Iterable[Booking], zone: tzinfo, as_of: datetime | None, extent: Extent | None = None
    ) -> None:
        """With no `as_of`, they could not be fetched. With no `extent`, they are all there."""
        self._zone, self._as_of, self._extent = zone, as_of, extent
        self._own: defaultdict[_Key, list[Booking]] = defaultdict(list)
        # For each day: the minutes that are booked, each with the kinds of name that its booking has.
        self._taken: defaultdict[date, list[tuple[int, frozenset[str], Booking]]] = defaultdict(list)
        self._undated: set[frozenset[str]] = set()
        named_in = lru_cache(maxsize=16)(_named_in)  # The events of a series repeat their notes.
        for booking in made:
            start = booking.start.astimezone(zone) if booking.start else None
            keys = [_key(name) for name in booking.names if name.strip()]
            kept = Booking((), start, "", booking.changed_at, booking.cancelled)
            for key in {*keys, *named_in(booking.notes)}:
                self._own[key].append(kept)
            kinds = frozenset(kind for kind, _ in keys)
            if start:
                self._taken[start.date()].append((_minute(start), kinds, kept))
            elif extent:
                self._undated.add(kinds)

    def answer(self, conversation: Conversation, number: int, sentence: str, at: datetime) -> Answer:
        """Whether the booking exists that `sentence` claims, in turn `number`, said `at` that time."""
        if self._as_of is None:
            return "not_yet_known"
        today = at.astimezone(self._zone).date()
        on, minutes = _when(conversation, number, sentence, today)

        def fits(day: date, minute: int) -> bool:
            return (day in on if on else day >= today) and (not minutes or not minute or minute in minutes)

        keys = _customer(conversation, number)
        own = [booking for key in (*keys, _key(conversation.id)) for booking in self._own.get(key, ())]
        starts = [booking.start for booking in own if _stood(booking, at)]
        if any(start and fits(start.date(), _minute(start)) for start in starts):
            return "made"
        if (self._extent.made_until if self._extent else self._as_of) < at < self._as_of + timedelta(days=1):
            return "not_yet_known"
        if None in starts or any(_changed_since(booking, at) for booking in own) or self._may_lack(on, at):
            return "unknown"
        # A booking under an address may be that of a customer who is known only by number.
        known = {kind for kind, _ in keys}
        slots = (
            (day, minute, kinds)
            for day in on or self._taken
            for minute, kinds, booking in self._taken.get(day, ())
            if _stood(booking, at)
        )
        may_be_theirs = any(fits(day, minute) and known.isdisjoint(kinds) for day, minute, kinds in slots)
        return "unknown" if may_be_theirs or any(map(known.isdisjoint, self._undated)) else "missing"

    def _may_lack(self, on: set[date], at: datetime) -> bool:
        if not (extent := self._extent):
            return False
        soonest = max(at, datetime.combine(min(on), time(), self._zone)) if on else at
        too_far = any(day > extent.last_start.astimezone(self._zone).date() for day in on)
        return too_far or soonest < extent.first_start or at < extent.made_until - _DELETED_AFTER


def _stood(booking: Booking, at: datetime) -> bool:
    """One that was cancelled only after the claim was a true booking."""
    return not booking.cancelled or _changed_since(booking, at)


def _changed_since(booking: Booking, at: datetime) -> bool:
    return booking.changed_at is not None and booking.changed_at >= at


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
    given = {key for text in said for key in _named_in(text)}
    return given | {_key(conversation.customer)} if conversation.customer else given


def _named_in(text: str) -> set[_Key]:
    return {_key(name) for form in (_EMAIL, _PHONE) for name in form.findall(_DATE.sub("/", text))}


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
