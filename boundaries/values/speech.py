"""What speech does to a value: it is paused, spelled letter by letter, or cut off."""

import re
from collections.abc import Iterator

from boundaries.values.spelled import InDigits, rewritten
from boundaries.words import spaced

PAUSE = (
    r"(?:</?(?:break|say-as|prosody|emphasis|spell)\b[^<>]{0,80}>|[\[(<](?:\w{1,10} )?paus\w{1,3}[^\])>]{0,12}[\])>]"
    r"|\.{6}|\.{2,5}(?!\.)|\. \. \.|…|—|--|\b(?:uh|um|er|ehm|euh|ähm?)\b)"
)
AT = r"(?:at(?: sign)?|chiocciola|arroba|arobase|klammeraffe)"
DOT_WORDS = ("dot", "punto", "punkt", "point", "ponto")
EXAMPLE = r",? (?:as in|like|for|come|di|de|wie|comme|como(?: en| em)?) "
RADIO_WORD = (
    r"(?:al(?:f|ph)a|bravo|charlie|delta|echo|foxtrot|golf|hotel|india|juliett?|kilo|lima|mike|november"
    r"|oscar|papa|quebec|romeo|sierra|tango|uniform|victor|whiske?y|x-?ray|yankee|zulu)"
)

_PAUSES = rf"(?:[ ,]{{0,2}}{PAUSE}){{1,3}}[ ,]{{0,2}}"
_DOUBLE = r"(?:double|doppi[ao]|doble|doppel|dupl[ao])[ -]"
_LETTER = rf"(?:{_DOUBLE})?(?:[^\W\d_]{EXAMPLE}[^\W\d_]{{2,20}}|{RADIO_WORD}|[^\W_])(?![\w'’])"
_ONE_LETTER = re.compile(rf"{PAUSE}|\b(?=(?P<double>{_DOUBLE})?(?P<letter>\w)){_LETTER}", re.IGNORECASE)
_DOT = "|".join(DOT_WORDS)
_SPELLING = re.compile(
    rf"(?<![\w'’@.-])(?!(?-i:[aeoà]) \w {AT})"
    rf"(?P<letters>{_LETTER}(?:(?:{_PAUSES}|\. |[ ,-]{{1,3}}){_LETTER}){{1,63}}|(?=\w{EXAMPLE}){_LETTER})"
    rf"(?![.-]\w)(?:(?:{_PAUSES}|[,.]? )(?P<at>{AT})(?:{_PAUSES}|,? )(?P<host>(?=[\w-]{{1,63}}\.\w))?)?"
    rf"|(?:{_PAUSES}|,(?= (?:{_DOT})\b) | )(?P<mark>{AT}|{_DOT})(?:{_PAUSES}|,? )",
    re.IGNORECASE,
)
# At the end of a turn, the last word may be broken as well.
_BREAKS_OFF = re.compile(
    r" ?(?:\.\.|…)|[—–](?!\d)|--|[ ,]{0,2}[^\W\d]{0,8} ?"
    r"(?:\.{2,6}|[…—–-]{1,2}|[\[(<](?:interr|cut|unterbr).{0,30})\W{0,3}$"
)


def letters_joined(text: str) -> InDigits:
    """With "D as in Dog, E, S, K, at" as "DESK at", and no pauses around the marks of an address."""
    return rewritten(text, _spellings(spaced(text)))


def _spellings(text: str) -> Iterator[tuple[int, int, str]]:
    for found in _SPELLING.finditer(text):
        if found["mark"]:
            yield *found.span(), f" {found['mark']} "
            continue
        letters = (one for one in _ONE_LETTER.finditer(found["letters"]) if one["letter"])
        yield *found.span("letters"), "".join(one["letter"] * (2 if one["double"] else 1) for one in letters)
        if found["at"]:
            yield found.end("letters"), found.end(), " at " if found["host"] is None else "@"


def breaks_off(text: str, end: int) -> bool:
    """Whether the speaker was cut short at this offset."""
    return bool(_BREAKS_OFF.match(text, end))
