"""Times as tables hold them: a database's own types, Unix time, and what spreadsheets write in six languages."""

import re
from contextlib import suppress
from datetime import UTC, date, datetime, time, timedelta, timezone, tzinfo

from connectors.conversation import in_utc

_MONTHS = (
    "january gennaio enero januar jänner janvier janeiro",
    "february febbraio febrero februar février fevereiro",
    "march marzo märz mrz mars março",
    "april aprile abril avril",
    "may maggio mayo maio",
    "june giugno junio juni juin junho",
    "july luglio julio juli juillet julho",
    "august agosto août",
    "september settembre septiembre septembre setembro",
    "october ottobre octubre oktober octobre outubro",
    "november novembre noviembre novembro",
    "december dicembre diciembre dezember décembre dezembro",
)
_ISO = re.compile(r"\d{4}-\d\d-\d\d|(?:19|20)\d{6}(?:T|$)")
_NUMBER = re.compile(r"\d{5,19}(?:[.,]\d+)?")
_CLOCK = re.compile(
    r"(?<![\d.])(?P<hour>\d\d?)(?:[:h](?P<minute>\d\d)(?::(?P<second>\d\d(?:[.,]\d+)?))?|(?= ?[ap]\.? ?m\b))"
    r" ?(?:(?P<half>[ap])\.? ?m\b\.?)?(?: ?uhr)? ?(?P<zone>z\b|utc|gmt|ces?t|bst|[ecmp][sd]t)?"
    r" ?(?:(?P<sign>[+-])(?P<hours>\d\d?):?(?P<minutes>\d\d)?\b)?"
)
_DOTTED_CLOCK = re.compile(r"(?<=\d{2}[ ,]) ?(\d\d?)\.(\d\d)(?:\.(\d\d))?$")
_NUMERIC = re.compile(r"(\d{1,4})([-./ ]) ?(\d\d?)\2 ?(\d{4}|\d\d?)(?!\d)")
_ZONES = {"cet": 1, "cest": 2, "bst": 1, "est": -5, "edt": -4, "cst": -6, "cdt": -5, "mst": -7, "mdt": -6}
_ZONES |= {"pst": -8, "pdt": -7, "z": 0, "utc": 0, "gmt": 0}
_SPREADSHEET_DAY_ZERO = datetime.combine(date(1899, 12, 30), time())
_LONGEST = 80


class AmbiguousDate(ValueError):
    def __init__(self, written: str) -> None:
        super().__init__(
            f"{written!r} may have its day or its month first; "
            "set `day_first` to true or false (--day-first or --month-first on the command line)"
        )


def moment(value: object, zone: tzinfo, day_first: bool | None) -> datetime:
    """In UTC. A time with no zone of its own is in `zone`. Raises ValueError with the cause and the remedy."""
    written = " ".join(str(value).split())
    try:
        if len(written) > _LONGEST:
            raise ValueError(written)
        found = value if isinstance(value, datetime) else _read(written, day_first)
        if not 1970 <= found.year < 2200:
            raise ValueError(written)
        return in_utc(found, zone)
    except AmbiguousDate:
        raise AmbiguousDate(written) from None
    except (ValueError, OverflowError, OSError):
        raise ValueError(f"{written[:40]!r} is not a date and time; write it as 2026-03-17 10:30:00") from None


def shows_day_first(value: object) -> bool | None:
    """What one date proves about the order of all that stand beside it."""
    found = _NUMERIC.search(str(value)[:_LONGEST])
    if not found or len(found[1]) > 2:
        return None
    return True if int(found[1]) > 12 else False if int(found[3]) > 12 else None


def per_second(number: float) -> int:
    """Unix time comes in seconds, or in thousandths of the unit before."""
    return next((1000**power for power in range(3) if number < 1e11 * 1000**power), 1000**3)


def _read(written: str, day_first: bool | None) -> datetime:
    if _ISO.match(written):
        with suppress(ValueError):
            return datetime.fromisoformat(written)
    if _NUMBER.fullmatch(written):
        number = float(written.replace(",", "."))
        if 30_000 < number < 80_000:
            return _SPREADSHEET_DAY_ZERO + timedelta(seconds=round(number * 86400))
        if number < 1e8:
            raise ValueError(written)
        return datetime.fromtimestamp(number / per_second(number), UTC)
    text = _DOTTED_CLOCK.sub(lambda found: f"{found[1]}:{found[2]}:{found[3] or '00'}", written.lower())
    clock = _CLOCK.search(text)
    rest = f"{text[: clock.start()]} {text[clock.end() :]}" if clock else text
    return datetime.combine(_day(rest, day_first), _time(clock) if clock else time())


def _time(clock: re.Match[str]) -> time:
    hour, second = int(clock["hour"]), float((clock["second"] or "0").replace(",", "."))
    if clock["half"] and hour <= 12:
        hour = hour % 12 + 12 * (clock["half"] == "p")
    zone = timezone(timedelta(hours=_ZONES[clock["zone"]])) if clock["zone"] else None
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        zone = timezone(-offset if clock["sign"] == "-" else offset)
    return time(hour, int(clock["minute"] or 0), int(second), int(second % 1 * 1e6), zone)


def _day(text: str, day_first: bool | None) -> date:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 3 and (found := _NUMERIC.search(text)):
        first, second, third = map(int, numbers)
        if len(found[1]) == 4:
            return date(first, second, third)
        # No locale puts the month first between dots.
        order = next((o for o in (day_first, shows_day_first(text), found[2] == "." or None) if o is not None), None)
        if order is None and first != second:
            raise AmbiguousDate(text)
        return date(_year(third), second, first) if order else date(_year(third), first, second)
    # The last, because "mar" is also a Tuesday.
    month = next(filter(None, map(_month, reversed(re.findall(r"[^\W\d]{3,}", text)))), None)
    if not month or len(numbers) != 2:
        raise ValueError(text)
    day, year = reversed(numbers) if len(numbers[0]) == 4 else numbers
    return date(_year(int(year)), month, int(day))


def _month(word: str) -> int | None:
    return next((number for number, names in enumerate(_MONTHS, 1) if f" {word}" in f" {names}"), None)


def _year(written: int) -> int:
    return written + 2000 if written < 100 else written
