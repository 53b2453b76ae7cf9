"""The line that opens a message in a phone export, such as `16/03/2026, 13:01 - Name: text`."""

import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime

DIRECTION_MARKS = "\u200e\u200f\u202a\u202b\u202c\u202d\u202e\u2066\u2067\u2068\u2069\ufeff"
_UNMARKED = dict.fromkeys(map(ord, DIRECTION_MARKS))

_MORNING = r"a\.?\s?m\.?|vorm\.|vormittags|morgens|da\smanhã|da\smadrugada|de\sla\smañana|de\sla\smadrugada"
_AFTERNOON = r"p\.?\s?m\.?|nachm\.|nachmittags|mittags|abends|da\starde|de\sla\starde|meio-dia"
_NIGHT = r"nachts|da\snoite|de\sla\snoche|meia-noite"
_HEADER = re.compile(
    rf"""(?P<marks>[{DIRECTION_MARKS}]{{0,3}})(?P<bracket>\[)?
    (?P<first>\d{{4}}|\d\d?)(?P<slash>[/.-])(?P<second>\d\d?)(?P=slash)(?P<third>\d{{4}}|\d\d?)
    (?P<comma>,?\s(?:(?:à|às|um)\s)?)
    (?P<hour>\d\d?)(?P<colon>[:.]|\sh\s)(?P<minute>\d\d)(?:[:.](?P<seconds>\d\d))?
    (?:\s?(?:(?P<morning>{_MORNING})|(?P<afternoon>{_AFTERNOON})|(?P<night>{_NIGHT})))?
    (?(bracket)\]|\s[-–])\s
    (?:(?P<author>.{{1,120}}?):(?:\s|$))?""",
    re.VERBOSE | re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Header:
    shape: tuple[object, ...]
    """A phone writes every header of one file alike."""
    bracketed: bool
    """As iOS writes it."""
    media: bool
    """iOS marks the header of a photo, a voice note and the like."""
    date: tuple[int, int, int]
    """In the order written."""
    time: tuple[int, int, int]
    author: str | None
    text: str

    def at(self, day_first: bool) -> datetime | None:
        """On the phone's clock, whose zone the export does not give. None if there is no such time."""
        first, second, third = self.date
        day, month = (first, second) if day_first else (second, first)
        date = self.date if first > 999 else (third + 2000 * (third < 100), month, day)
        try:
            return datetime(*date, *self.time) if 2000 <= date[0] < 2200 else None  # noqa: DTZ001
        except ValueError:
            return None


def header_of(line: str) -> Header | None:
    if not (found := _HEADER.match(line)):
        return None
    hour, twelve_hours = int(found["hour"]), bool(found["morning"] or found["afternoon"] or found["night"])
    if twelve_hours and hour <= 12:
        hour = hour % 12 + 12 * bool(found["afternoon"] or (found["night"] and 6 <= hour < 12))
    long_year = (len(found["first"]) == 4, len(found["third"]) == 4)
    marks = (found["bracket"], found["slash"], found["comma"].strip(), found["colon"].strip())
    return Header(
        shape=(*marks, long_year, bool(found["seconds"]), twelve_hours),
        bracketed=bool(found["bracket"]),
        media="\u200e" in found["marks"],
        date=(int(found["first"]), int(found["second"]), int(found["third"])),
        time=(hour, int(found["minute"]), int(found["seconds"] or 0)),
        author=plain_name(found["author"] or "") or None,
        text=line[found.end() :],
    )


def unmarked(text: str) -> str:
    return text.translate(_UNMARKED)


def plain_name(name: str) -> str:
    """Without what the phone adds: direction marks, odd spaces, and the `~` of someone who is no contact."""
    return " ".join(unicodedata.normalize("NFC", unmarked(name)).strip().removeprefix("~").split())


def person(name: str) -> str:
    """The same for each way to type one name or number."""
    name = plain_name(name).casefold().replace("’", "'")
    return re.sub(r"\D", "", name) if re.fullmatch(r"\+?[\d ().\u2010-\u2013-]{7,}", name) else name
