"""A calendar as bookings: who, when, and how far the calendar can be trusted to be whole."""

import re
import time
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta, tzinfo
from urllib.parse import unquote

from icalendar import Component

from connectors.ical.feed import Copy
from connectors.ical.parsing import events_in
from connectors.ical.recurrence import RECURRING, starts, values
from connectors.protocols import ConnectorError

MAX_BOOKINGS = 200_000
MAX_EXPANDING_SECONDS = 60
_BACK, _AHEAD = timedelta(days=30), timedelta(days=400)
_SURELY_PUBLISHED = timedelta(days=90)
"""Some feeds leave out what is far ahead."""
_CLOCKS_DIFFER = timedelta(minutes=10)
_NOTES = ("SUMMARY", "DESCRIPTION", "LOCATION", "CONTACT", "COMMENT")
_CHARACTERS_READ = 10_000
_CANCELLED = re.compile(r"cancell?ed:", re.IGNORECASE)
"""Outlook and Calendly keep the event, and put this before its title."""


@dataclass(frozen=True)
class Event:
    guests: Sequence[str]
    notes: str
    start: datetime | None
    changed_at: datetime | None
    cancelled: bool


@dataclass(frozen=True)
class Diary:
    events: Sequence[Event]
    written_at: datetime
    """Nothing shows that it knows of anything later."""
    first: datetime
    last: datetime
    """It may leave out what starts outside these two."""


def read_diary(copy: Copy, zone: tzinfo, now: datetime) -> Diary:
    written = events_in(copy.name, copy.content)
    by_uid: defaultdict[str, list[Component]] = defaultdict(list)
    for number, event in enumerate(written):
        by_uid[str(event.get("UID") or number)].append(event)
    events: list[Event] = []
    single: list[datetime] = []
    deadline = time.monotonic() + MAX_EXPANDING_SECONDS
    for series in by_uid.values():
        found = starts(series, zone, now - _BACK, now + _AHEAD)
        changed_at = max(filter(None, (_changed_at(event, now) for event in series)), default=None)
        events += [Event(*_people(event), start, changed_at, _is_cancelled(event)) for event, start in found]
        if not any(name in event for event in series for name in RECURRING):
            single += [start for _, start in found if start]
        if len(events) > MAX_BOOKINGS or time.monotonic() > deadline:
            limit = f"over {MAX_BOOKINGS:,} bookings or {MAX_EXPANDING_SECONDS} seconds"
            raise ConnectorError(f"{copy.name}: its events come to {limit}; give the bookings a calendar of their own")
    if events and not any(event.start for event in events):
        raise ConnectorError(f"{copy.name}: no event has a start and a time zone that can be read; export it anew")
    # A stale copy can be saved or served anew, so its own newest stamp counts too.
    stamps = [at for event in written for name in ("DTSTAMP", "LAST-MODIFIED") if (at := _stamp(event, name, now))]
    first = max(now - _BACK, min([now, *single]))
    last = min(now + _AHEAD, max([now + _SURELY_PUBLISHED, *single]))
    return Diary(events, min(copy.made_at, max(stamps, default=now)), first, last)


def _stamp(event: Component, name: str, now: datetime) -> datetime | None:
    """Some writers stamp an event with its start, which says nothing of when it was written."""
    try:
        at: datetime = values(event, name)[0].dt
        at = at if at.tzinfo else at.replace(tzinfo=UTC)
        return at if at <= now + _CLOCKS_DIFFER else None
    except (IndexError, AttributeError, ValueError):
        return None


def _is_cancelled(event: Component) -> bool:
    return str(event.get("STATUS")).upper() == "CANCELLED" or bool(_CANCELLED.match(str(event.get("SUMMARY"))))


def _changed_at(event: Component, now: datetime) -> datetime | None:
    """The latest that it can have been moved or cancelled. None if it never was."""
    created, modified = _stamp(event, "CREATED", now), _stamp(event, "LAST-MODIFIED", now)
    revised = str(event.get("SEQUENCE", 0)) != "0" or "EXDATE" in event or "RECURRENCE-ID" in event
    if revised or _is_cancelled(event) or (created and modified and modified - created > timedelta(minutes=1)):
        return modified or _stamp(event, "DTSTAMP", now) or now
    return None


def _people(event: Component) -> tuple[list[str], str]:
    """Its guests, and all else that may name the customer. A guest is surely not the business itself."""
    host = next((_address(organizer) for organizer in values(event, "ORGANIZER")), "")
    domain = "@" + host.partition("@")[2]
    guests, notes = [], [host]
    for attendee in values(event, "ATTENDEE"):
        address, about = _address(attendee), getattr(attendee, "params", {})
        is_person = str(about.get("CUTYPE", "INDIVIDUAL")).upper() == "INDIVIDUAL"
        # A shared Google calendar organises its events itself, and then staff look like any guest.
        is_guest = host and is_person and not address.endswith(domain) and not host.endswith(".calendar.google.com")
        guests += [address] if is_guest else []
        notes += [address, *(str(about.get(name, "")) for name in ("CN", "EMAIL"))]
    return guests, "\n".join([*notes, *_notes(event)])


def _address(person: object) -> str:
    address = re.sub(r"^(?:mailto|tel|sms):", "", unquote(str(person)).strip().lower())
    # Cal.com makes up an address for a guest who gave only a number.
    return address.removesuffix("@sms.cal.com")


def _notes(event: Component) -> Iterator[str]:
    for name in _NOTES:
        for value in values(event, name):
            yield unicodedata.normalize("NFKC", str(value)[:_CHARACTERS_READ])
