"""Writing calendars, and asking one about a claim."""

from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

from connectors.conversation import Conversation, Turn
from judge.kinds.ical import IcalSettings
from judge.kinds.kind import Context

SAID = datetime(2026, 3, 16, 9, tzinfo=UTC)
NOW = SAID + timedelta(hours=7)
PHONE, EMAIL = "+393331234567", "maria@example.com"
HERS, AT_THREE = "DESCRIPTION:Phone: 333 123 4567", "DTSTART:20260317T140000Z"
CLAIM = "You are booked for 17 March at 3 pm."


def event(*lines, uid="a", stamp="20260316T155900Z"):
    return "\n".join(["BEGIN:VEVENT", f"UID:{uid}", *([f"DTSTAMP:{stamp}"] if stamp else []), *lines, "END:VEVENT"])


def calendar(*parts, stamp="20260316T155900Z"):
    """With one old event, as a calendar in use has."""
    old = event("DTSTART:20260105T090000Z", uid="old", stamp=stamp)
    return "\n".join(["BEGIN:VCALENDAR", "VERSION:2.0", *parts, old, "END:VCALENDAR\n"]).replace("\n", "\r\n").encode()


def answer(claim=CLAIM, customer=PHONE, now=NOW, **keys):
    bookings = IcalSettings(kind="ical", **keys).fetch(ZoneInfo("Europe/Rome"), Context("reception", lambda: now))
    conversation = Conversation(id="c", turns=(Turn(role="agent", text=claim),), customer=customer)
    return bookings.answer(conversation, 1, claim, SAID)
