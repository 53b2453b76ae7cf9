"""Blanking a secret where it is echoed. A short one could be any word or figure, so it goes only where it is alone."""

import json
import re
from collections.abc import Iterable
from functools import lru_cache

from connectors.secret_values import spellings

LONG = 8
"""From this length on, a value is no part of anything else."""
BLANK = "[secret]"

_SHORTEST = 3
_NO_SECRET = {"true", "false", "null", "none", "undefined", "yes", "off", "n/a"}
_CREDENTIAL = re.compile(
    r"(?i)(?:(?<![a-z])pin|passw(?:or)?d|secret|auth(?:orization)?|(?:^|api|access|auth)[-_]?(?:key|token))$"
)
_DIGITS = [
    "zero|oh|cero|null|zéro",
    "one|uno|eins|un|um",
    "two|due|dos|zwei|zwo|deux|dois",
    "three|tre|tres|drei|trois|três",
    "four|quattro|cuatro|vier|quatre|quatro",
    "five|cinque|cinco|fünf|cinq",
    "six|sei|seis|sechs|meia",
    "seven|sette|siete|sieben|sept|sete",
    "eight|otto|ocho|acht|huit|oito",
    "nine|nove|nueve|neun|neuf",
]
# Neither an amount, nor part of a date, a time or a longer number.
_BEFORE = r"(?<![$€£])(?<![$€£] )(?<!\d[.:/-])(?<!\d{3} )"
_AFTER = r"(?![.:/-]\d|,\d\d\b| \d{3}| ?(?:[$€£%](?![\dA-F]{2})|(?:euros?|dollars?|pounds?|EUR|USD|GBP)\b))"
_START = r"(?:(?<!\w)|(?<=\\[nrt])|(?<=%[0-9A-F]{2}))"
_JSON_VALUE = re.compile(r'(?P<text>"(?:[^"\\]|\\.)*")|-?\d[\d.eE+-]*')


def may_be_a_credential(name: str, value: str) -> bool:
    """For what only its name gives away. "basic" or "1" is a setting, as is a short `max_tokens`."""
    return len(value) >= LONG or (len(value) > _SHORTEST and not value.isalpha() and bool(_CREDENTIAL.search(name)))


def blanked(text: str, values: Iterable[str]) -> str:
    for value in sorted(values, key=lambda value: (-len(value), value)):
        text = (
            without(text, value, BLANK)
            if len(value) < LONG or value in _NO_SECRET
            else _anywhere(value).sub(BLANK, text)
        )
    return text


def without(text: str, value: str, blank: str, in_figures: bool = False) -> str:
    """Where `value` stands alone. With `in_figures`, also as an amount or beside other digits. JSON stays JSON."""
    value = value.strip()
    if len(value) < _SHORTEST or value.lower() in _NO_SECRET:
        return text
    pattern = _alone(value, in_figures)
    if not pattern.search(text):
        return text
    if not (value.isdecimal() and _is_json(text)):
        return pattern.sub(lambda _: blank, text)

    def clean(token: re.Match[str]) -> str:
        if token["text"]:
            return pattern.sub(lambda _: blank, token[0])
        return json.dumps(blank) if token[0] == value else token[0]

    return _JSON_VALUE.sub(clean, text)


def has(text: str, value: str) -> bool:
    return value in text and bool(_alone(value, True).search(text))


def _is_json(text: str) -> bool:
    try:
        return isinstance(json.loads(text), dict | list)
    except (ValueError, RecursionError):
        return False


@lru_cache(maxsize=256)
def _anywhere(value: str) -> re.Pattern[str]:
    return re.compile("|".join(map(re.escape, sorted(spellings(value), key=len, reverse=True))))


@lru_cache(maxsize=256)
def _alone(value: str, in_figures: bool) -> re.Pattern[str]:
    written = sorted(spellings(value) | {value.casefold()}, key=len, reverse=True)
    forms = [r"\s+".join(map(re.escape, form.split())) for form in written]
    if len(value) < LONG and value.isascii() and value.isalnum() and not value.isalpha():
        # As a voice agent says it: "4 8 2 1", or "four, eight, two, one".
        said = (f"(?:{sign}|{_DIGITS[int(sign)]})" if sign.isdecimal() else sign for sign in value)
        forms.append(rf"(?<!\d )(?i:{value}|{'(?:[,.-]? |-)'.join(said)})(?! \d\b)")
    guarded = value.isdecimal() and not in_figures
    return re.compile(rf"{_START}{_BEFORE * guarded}(?:{'|'.join(forms)})(?!\w){_AFTER * guarded}")
