"""Times of day, as minutes after midnight. "6:30" reads as morning or evening until the text says which."""

import re
from collections.abc import Hashable, Iterator
from dataclasses import dataclass
from datetime import timedelta

from boundaries.values.prices import CURRENCY
from boundaries.values.spelled import in_digits
from boundaries.values.value import DATE, UNIT, Value, blank

_NOON = r"noon|midday|mezzogiorno|mediod[ií]a|(?<!-)midi|meio[- ]dia"
_MIDNIGHT = r"midnight|mezzanotte|medianoche|minuit|mitternacht|meia[- ]noite"
_MORNING = r"morning|mattin[ao]|(?<=la )mañana|madrugada|matin|morgens|früh|vormittags?|manhã"
_LATER = r"afternoon|evening|pomeriggio|(?:sta)?sera|tarde|après-midi|soir|abends?|nachmittags?|mittags?|tonight"
_NIGHT = r"night|notte|noche|nuit|nachts?|noite"
_DAY_PART = rf"(?:(?P<am>{_MORNING})|(?P<pm>{_LATER})|(?P<night>{_NIGHT}))\b"
_PART_AFTER = re.compile(
    r" ?(?:(?P<a>a\.m\b\.?|am\b(?! (?:\d|\w+tag\b|mittwoch|abend|\w*mittag|morgen)))|(?P<p>p\.? ?m\b))"
    rf"|(?: (?:in the|at|this|del|di|della|de la|por la|du|de l'|da|de|am))? ?{_DAY_PART}",
    re.IGNORECASE,
)
_PART_BEFORE = re.compile(rf"\b{_DAY_PART},?(?: (?:at|alle|a las?|à|um|às))? $", re.IGNORECASE)

_HOUR = rf"(?P<hour>2[0-4]|[01]?\d|{_NOON}|{_MIDNIGHT})(?!\d)"
_AT = r"(?:at|alle(?: ore)?|dalle|ore|all'|l'|le|las?|à|vers|dès|um|gegen|ab|às|das|as|pelas)"
_FRACTION = r"(?:(?:a|1|le) )?(?P<part>half|mezz[ao]|media|demie?|meia|[qc]uart(?:er|o)?|viertel|3 quarti|[0-5]?\d)"
_MINUTES = r"(?: minut\w+)?"
_HOURS = r"(?: ?(?:heures?|horas?|h)\b)"
_FRACTIONS = {"h": 30, "m": 30, "d": 30, "q": 15, "c": 15, "v": 15}


@dataclass(frozen=True)
class _Form:
    pattern: re.Pattern[str]
    sign: int = 1
    shift: int = 0
    loose: bool = False
    """It may be no time at all, so the agent is held to it only when a part of the day follows."""


def _form(pattern: str, sign: int = 1, shift: int = 0, loose: bool = False) -> _Form:
    return _Form(re.compile(rf"(?<![^\WT])(?<!\d[.,:]){pattern}", re.IGNORECASE), sign, shift, loose)


_AFTER_AT = rf"{_AT} ?(?P<start>)"
_ENDS = rf"(?![.,:]?\d| ?(?:{UNIT}|{CURRENCY}))"
_CLAUSE_ENDS = (
    r"(?= ?(?:[.,;!?)](?!\d)|$)| (?:on|tomorrow|today|next|sharp|or|and|di|del|domani|oggi|o|e|el|de|mañana|hoy|y"
    r"|oder|und|am|ou|amanhã|hoje|na|no|alle|a las|às|bis)\b)"
)
# In order: each form covers its text, so that "half past 6" is not also read as 6.
_FORMS = (
    _form(rf"{_HOUR}:(?P<part>[0-5]\d)(?::[0-5]\d(?:\.\d+)?)?(?!\d)(?:Z|(?<=:\d\d:\d\d)[+-]\d\d:\d\d)?(?: uhr\b|h\b)?"),
    _form(rf"(?P<part>[1-9]|10) (?:minuten )?vor halb {_HOUR}", -1, -30),
    _form(rf"(?P<part>[1-9]|10) (?:minuten )?nach halb {_HOUR}", 1, -30),
    _form(rf"halb {_HOUR}", shift=-30),
    _form(rf"(?:dreiviertel|3 viertel) {_HOUR}", shift=-15),
    _form(rf"{_FRACTION}{_MINUTES} (?:past|after|nach) {_HOUR}{_ENDS}(?: o['’\" ]?clock| uhr)?"),
    _form(rf"half {_HOUR}{_ENDS}", shift=30),
    _form(rf"(?=\D|\d+ minut|\d+ vor){_FRACTION}{_MINUTES} (?:to|till|before|vor|alle|para las?) {_HOUR}", -1),
    _form(rf"(?:(?<=at )(?=\d+ to)|(?=\w+ para [aà]s?)){_FRACTION} (?:to|para [aà]s?) {_HOUR}", -1),
    _form(rf"{_HOUR}{_HOURS}? (?:meno|menos|moins) {_FRACTION}\b{_ENDS}", -1),
    _form(rf"{_AFTER_AT}{_HOUR}{_HOURS}? (?:e|y|et|con) {_FRACTION}\b{_MINUTES}{_ENDS}"),
    _form(rf"{_HOUR}{_HOURS}? (?:e|y|et) {_FRACTION}\b{_ENDS}", loose=True),
    _form(rf"{_HOUR}(?:\.(?P<part>[0-5]\d))? ?uhr\b(?: (?P<more>[0-5]?\d)\b(?!\.? ?\w*\d|\. \w))?"),
    _form(rf"{_HOUR} ?o['’\" ]?clock\b"),
    _form(rf"(?:{_AT}|de|et|entre|jusqu'à) (?P<start>){_HOUR} ?(?:heures?|horas?|h)(?: ?(?P<part>[0-5]\d))?\b"),
    _form(rf"(?<!dure )(?<!dans )(?<!en )(?<!dura ){_HOUR}h(?P<part>[0-5]\d)\b"),
    _form(rf"{_HOUR} ?(?:heures?|h)(?: ?(?P<part>[0-5]\d))?\b", loose=True),
    _form(rf"{_AFTER_AT}{_HOUR}[. ](?P<part>[0-5]\d|0 \d)(?! \d| \w+ (?:street|road|avenue)){_ENDS}(?!\.? ?\d)"),
    _form(rf"{_HOUR}[. -]?(?P<part>[0-5]\d|0 \d)(?!\d)", loose=True),
    _form(rf"(?=\D){_HOUR}\b(?: (?P<part>[0-5]\d)\b)?"),
    _form(rf"(?!(?:le|las?|as|à|das|l') ?\d)(?:a las?|{_AT}) ?(?P<start>){_HOUR}{_CLAUSE_ENDS}"),
    _form(_HOUR + r"(?![.,:]?\d)", loose=True),
)
_NOT_A_TIME = re.compile(
    rf"{DATE}|{CURRENCY} ?\d[\d.,]{{0,20}}|(?<![\d.,])\d[\d.,]{{0,20}} ?{CURRENCY}|\b24 ?(?:/7|h\b)", re.IGNORECASE
)
_MAY_HOLD_A_TIME = re.compile(rf"\d|{_NOON}|{_MIDNIGHT}", re.IGNORECASE)
_USES_24_HOURS = re.compile(r"^\s*[\[{]|\b(?:0\d|1[3-9]|2[0-3]):[0-5]\d")
_INTRODUCES_AN_HOUR = re.compile(
    rf"(?:^|[-–]|\b(?:{_AT}|from|to|until|till|about|around|by|after|before|between|and|or|say|make it|de|a|e|y|bis"
    r"|von)) ?$",
    re.IGNORECASE,
)
_OPENS_A_RANGE = re.compile(r" ?(?:[-–]|to|bis|à|a) ?\d")
_COUNTS_SOMETHING = re.compile(rf" ?(?!h\b|[ap]\.?m|uhr|heure|hora){UNIT}|\w", re.IGNORECASE)


def stated(text: str, asked: str = "") -> Iterator[Value]:
    spoken = in_digits(text)
    for start, end, readings, sure in _read(spoken.text, exact=False):
        if sure:
            yield Value(spoken.quote(start, end), frozenset(readings), str(min(readings) % 720))


def given(text: str) -> set[Hashable]:
    """People are brief with times ("6 would do", "open 9-18"), so more counts here than in the agent's mouth."""
    text = in_digits(text).text
    keys: set[Hashable] = set()
    for start, end, readings, sure in _read(text, exact=bool(_USES_24_HOURS.search(text))):
        introduced = _INTRODUCES_AN_HOUR.search(text[max(0, start - 12) : start]) or _OPENS_A_RANGE.match(text, end)
        more_than_a_number = not text[start:end].isdigit() and not text.lstrip().startswith(("{", "["))
        if sure or more_than_a_number or (introduced and not _COUNTS_SOMETHING.match(text, end)):
            keys |= readings
    # "10 to 6" was read above as a range. It may also be 5:50.
    for minutes, hour in re.findall(r"\b(5|10|20|25) to (1[0-2]|[1-9])\b", text):
        keys |= {(int(hour) * 60 - int(minutes) + half) % 1440 for half in (0, 720)}
    return keys


def in_data(text: str) -> timedelta | None:
    """The time in a field that a program reads, where "10:30" with no "pm" means the morning."""
    found = _read(text, exact=True)
    return timedelta(minutes=min(found[0][2])) if found else None


def _read(text: str, exact: bool) -> list[tuple[int, int, set[int], bool]]:
    """Each time in the text: its span, its readings, and whether it surely is one."""
    if not _MAY_HOLD_A_TIME.search(text):
        return []
    times = []
    rest = blank(_NOT_A_TIME, text)
    for form in _FORMS:
        matches = list(form.pattern.finditer(rest))
        for found in matches:
            start = found.start("start") if "start" in form.pattern.groupindex else found.start()
            after = _PART_AFTER.match(text, found.end())
            part = after or _PART_BEFORE.search(text, max(0, start - 24), start)
            readings = _readings(found, form, part.lastgroup if part else None, exact)
            counted = after and after.lastgroup not in ("a", "p") and after[0].lower().strip() in ("night", "noche")
            sure = not form.loose or bool(after and not counted)
            times.append((start, after.end() if after else found.end(), readings, sure))
        rest = blank(form.pattern, rest) if matches else rest
        if matches and not _MAY_HOLD_A_TIME.search(rest):
            break
    return sorted(times, key=lambda time: time[0])


def _readings(found: re.Match[str], form: _Form, part_of_day: str | None, exact: bool) -> set[int]:
    groups = found.groupdict()
    written, part = groups["hour"], (groups.get("part") or groups.get("more") or "0").lower()
    minutes = 45 if "quarti" in part else _FRACTIONS.get(part[0]) or int(part.replace(" ", ""))
    if not written.isdigit():
        hours = [12 if re.fullmatch(_NOON, written, re.IGNORECASE) else 0]
    elif not 0 < (hour := int(written)) <= 12:
        hours = [hour]
    elif part_of_day:
        early = part_of_day in ("a", "am") or (part_of_day == "night" and hour % 12 < 5)
        hours = [hour % 12 + (0 if early else 12)]
    elif written.startswith("0") or (exact and len(written) == 2) or (exact and hour > 6):
        hours = [hour]
    else:
        hours = [hour, hour + 12]
    return {(hour * 60 + form.sign * minutes + form.shift) % 1440 for hour in hours}
