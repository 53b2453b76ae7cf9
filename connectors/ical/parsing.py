"""A whole iCalendar document as its events. Anything less is refused, as the missing part may hold the booking."""

import re
import threading

from icalendar import Calendar, Component
from icalendar.timezone import tzp

from connectors.protocols import ConnectorError

_ZONES = threading.Lock()
_ZONE = re.compile(r"^BEGIN:(?:STANDARD|DAYLIGHT)$(?:\n(?!END:|BEGIN:).*)*", re.IGNORECASE | re.MULTILINE)
_OFTEN = re.compile(r"FREQ=(?!YEARLY)|INTERVAL=0+\b|BY(?:HOUR|MINUTE|SECOND)=\d+,", re.IGNORECASE)


def events_in(name: str, content: bytes) -> list[Component]:
    """No error quotes the document, which names customers."""
    # A fold may fall inside a character, so the lines are joined first.
    joined = re.sub(rb"\n[ \t]", b"", re.sub(rb"[\r\n]+", b"\n", content).strip())
    text = "\n".join(filter(None, map(str.rstrip, joined.decode("utf-8-sig", "replace").split("\n"))))
    # Some caches sign their copy after its end.
    text = re.sub(r"\nX-[^\n]*\Z", "", text)
    if text.startswith("<"):
        raise ConnectorError(f"{name} is a web page, such as a login; use the calendar's iCal (.ics) address")
    if text[:15].upper() != "BEGIN:VCALENDAR":
        raise ConnectorError(f"{name} does not begin with BEGIN:VCALENDAR; give an iCalendar (.ics) file in UTF-8")
    if text[-13:].upper() != "END:VCALENDAR":
        raise ConnectorError(f"{name} is cut short, with no END:VCALENDAR; the next round tries again")
    if any(map(_OFTEN.search, _ZONE.findall(text))):
        raise ConnectorError(f"{name} has a time zone that does not change yearly; export it anew")
    try:
        with _ZONES:
            # The library remembers zones by name, and Outlook calls many different ones "Customized Time Zone".
            tzp.use(tzp.name)
            calendars = Calendar.from_ical(text.encode(), multiple=True)
        events = [event for calendar in calendars for event in calendar.subcomponents if event.name == "VEVENT"]
    except Exception:  # The library fails in many ways on a damaged document.
        events = None
    if events is None or len(events) != len(re.findall(r"(?im)^BEGIN:VEVENT$", text)):
        raise ConnectorError(f"{name} is not valid iCalendar; export it anew")
    if not events:
        raise ConnectorError(f"{name} holds no event; check that it is the calendar with the bookings")
    return list(events)
