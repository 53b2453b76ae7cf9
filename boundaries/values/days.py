"""The days that a text may mean: "17 March", "03/04", "Tuesday" or "domani"."""

import re
from collections.abc import Iterator
from datetime import date, timedelta

from boundaries.values.spelled import in_digits

_MONTHS = (
    "jan|january|gennaio|enero|januar|janvier|janeiro",
    "feb|february|febbraio|febrero|februar|février|fevereiro",
    "mar|march|marzo|märz|mars|março",
    "apr|aprile?|abril|avril",
    "may|maggio|mayo|maio?",
    "june?|giugno|junio?|juin|junho",
    "july?|luglio|julio?|juillet|julho",
    "aug|august|agosto|août",
    "sept?|september|settembre|septi?embre|setembro",
    "oct|o[ck]tober|ottobre|oct[ou]bre|outubro",
    "nov|november|novi?embre|novembro",
    "dec|de[cz]ember|dici?embre|décembre|dezembro",
)
_WEEKDAYS = (
    "monday|luned[iì]|lunes|montag|lundi|segunda",
    "tuesday|tues?|marted[iì]|martes|dienstag|mardi|terça",
    "wednesday|wed|mercoled[iì]|miércoles|mittwoch|mercredi|quarta",
    "thursday|thu|thurs|gioved[iì]|jueves|donnerstag|jeudi|quinta",
    "friday|fri|venerd[iì]|viernes|freitag|vendredi|sexta",
    "saturday|sabato|sábado|samstag|samedi",
    "sunday|domenica|domingo|sonntag|dimanche",
)
_DAYS_AHEAD = (
    "today|tonight|this (?:morning|afternoon|evening)|oggi|stasera|hoy|esta mañana|heute(?: morgen)?|aujourd.hui|hoje",
    "tomorrow|domani|(?<!la )mañana|(?<!guten )(?<!am )(?<!tag )morgen|demain|amanhã",
    "day after tomorrow|dopodomani|pasado mañana|übermorgen|après-demain|depois de amanhã",
)
_WEEKS_MEANT = 2
"""People disagree on which day "next Tuesday" is."""


def _one_of(choices: tuple[str, ...]) -> str:
    """A match's `lastindex` tells which."""
    return r"\b(?:" + "|".join(f"({choice})" for choice in choices) + r")\b"


_MONTH, _WEEKDAY, _AHEAD = (re.compile(_one_of(choices)) for choices in (_MONTHS, _WEEKDAYS, _DAYS_AHEAD))
_DAY_BEFORE = re.compile(r"(?<![\d:.])(\d\d?)(?:st|nd|rd|th|er|[.º°])? (?:of |de )?$")
_DAY_AFTER = re.compile(r"\.? (?:the )?(\d\d?)(?![\d:]| ?[ap]\.?m)")
_ISO = re.compile(r"(?<!\d)\d{4}-(\d\d)-(\d\d)")
_YEAR = re.compile(r"(?<![\d:-])(?:19|20)\d\d(?![\d:-])")
_NUMERIC = re.compile(r"(?<![\d./-])(\d\d?)(?:/(\d\d?)(?!\d)|\.(\d\d?)\.(?=\d\d| um))")
_ORDINAL = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)\b")


def meant(text: str, today: date) -> set[date]:
    """From `today` on, within a year. A date outranks a weekday, which often stands beside it."""
    text = in_digits(text).text.lower()
    if dates := {(month, day) for month, day in _dates(text) if 0 < month <= 12 and 0 < day <= 31}:
        return {day for day in _from(today, 365) if (day.month, day.day) in dates}
    if ordinals := set(map(int, _ORDINAL.findall(text))):
        return {day for day in _from(today, 62) if day.day in ordinals}
    weekdays, ahead = ({(found.lastindex or 0) - 1 for found in names.finditer(text)} for names in (_WEEKDAY, _AHEAD))
    named = {day for day in _from(today, 7 * _WEEKS_MEANT + 1) if day.weekday() in weekdays}
    return named | {today + timedelta(days) for days in ahead}


def dated(text: str, today: date) -> set[date]:
    """The calendar dates from `today` on that it names. One with no year is taken to lie within half a year."""
    text = in_digits(text).text.lower()
    in_full, years = {found[0] for found in _ISO.finditer(text)}, set(map(int, _YEAR.findall(text)))
    dates = set(_dates(_ISO.sub("", text)))
    # The year keeps a date of birth out.
    near = (day for day in _from(today, 183) if not years or day.year in years)
    return {day for day in near if (day.month, day.day) in dates} | {
        day for day in _from(today, 2 * 365 * bool(in_full)) if day.isoformat() in in_full
    }


def _dates(text: str) -> Iterator[tuple[int, int]]:
    for month in _MONTH.finditer(text):
        beside = (
            _DAY_BEFORE.search(text, max(0, month.start() - 9), month.start()),
            _DAY_AFTER.match(text, month.end()),
        )
        yield from ((month.lastindex or 0, int(day[1])) for day in beside if day)
    yield from ((int(month), int(day)) for month, day in _ISO.findall(text))
    for first, slashed, dotted in _NUMERIC.findall(text):
        yield int(slashed or dotted), int(first)
        if slashed:
            yield int(first), int(slashed)


def _from(today: date, days: int) -> Iterator[date]:
    return (today + timedelta(ahead) for ahead in range(days))
