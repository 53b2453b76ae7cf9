"""Numbers in words, as voice transcripts have them, rewritten in digits."""

import re
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import Token, find_numbers

from boundaries.words import lowered, spaced

# Enough common words to tell the languages apart: "once", "due" and "sei" are numbers in only one of them.
_COMMON_WORDS = {
    "en": "the is at you your and for we our it that to of with will can have would are i this what please yes my",
    "it": "il è di che per alle della del sono un non con lo gli può ore costa al mio suo dalle ho grazie più all e",
    "es": "el es las los por para una del su con y está cuesta puede son al mi usted gracias llame más la le de",
    "de": "der die das ist und sie um uhr für ein eine wir ich nicht ihr ihre kostet unter mit bitte von bis halb",
    "fr": "le les est et vous à pour une des du au je nous votre heure heures coûte pas c il merci appelez de la",
    "pt": "o os é às para uma do da não você com seu sua está custa pode são em meu obrigado ligue mais e de",
}
_COMMON = {language: frozenset(common.split()) for language, common in _COMMON_WORDS.items()}
COMMON_WORDS = frozenset[str]().union(*_COMMON.values())
_SPELLINGS = {"veintiún": "veintiuno", "veintiuna": "veintiuno", "zwo": "zwei"}
# These stand for a digit only beside another number.
_DIGIT_WORDS = {"en": {"oh": "0", "o": "0"}, "pt": {"meia": "6"}}
_REPEATS = {"double": 2, "triple": 3, "doppio": 2, "doble": 2, "doppel": 2, "zweimal": 2}
_PLUS = {"plus", "più", "más", "mais"}

_WORD = re.compile(r"[^\W\d_]+")
# Not the parts of a name such as "amount_cents".
_WHOLE_WORD = re.compile(r"\b[^\W\d_]+\b")
# Punctuation ends a number, except in "one thousand, four hundred".
_PHRASE = re.compile(r"[^\W\d_]+(?:(?:[ \-‐‑]|(?<=thousand), )[^\W\d_]+)*")
_O_CLOCK = re.compile(r"o['’\" ]clock")
_ROUND = re.compile(r"100+")
_LONGEST_WORD = 60


class _Word(Token):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        self._text = _SPELLINGS.get(text, text)

    def text(self) -> str:
        return self._text


@dataclass(frozen=True)
class InDigits:
    text: str
    original: str
    changes: tuple[tuple[int, int], ...] = ()
    """For each number rewritten: where it starts in `text`, and how much longer `original` is by its end."""

    def quote(self, start: int, end: int) -> str:
        """The original words behind a span of `text`."""
        return self.original[self.origin(start) : self.origin(end)]

    def is_spelled(self, start: int, end: int) -> bool:
        return spaced(self.quote(start, end)) != self.text[start:end]

    def origin(self, offset: int) -> int:
        before = bisect_left(self.changes, offset, key=lambda change: change[0])
        return offset + (self.changes[before - 1][1] if before else 0)


def in_digits(text: str) -> InDigits:
    # Each detector asks for the same turn. Long texts stay out of the cache, to bound its memory.
    return _cached(text) if len(text) < 10_000 else _rewrite(text)


def _rewrite(original: str) -> InDigits:
    return rewritten(original, _spelled_numbers(lowered(spaced(original))))


def rewritten(original: str, spans: Iterable[tuple[int, int, str]]) -> InDigits:
    """With each span replaced, so that the original can still be quoted."""
    text = spaced(original)
    pieces: list[str] = []
    changes: list[tuple[int, int]] = []
    done = longer = 0
    for start, end, digits in spans:
        pieces += [text[done:start], digits]
        changes.append((start - longer, longer := longer + end - start - len(digits)))
        done = end
    return InDigits("".join([*pieces, text[done:]]), original, tuple(changes))


_cached = lru_cache(maxsize=512)(_rewrite)


@lru_cache(maxsize=32_768)
def _is_a_number_in(word: str) -> tuple[str, ...]:
    return tuple(
        language
        for language in _COMMON
        if any(not number.is_ordinal for number in find_numbers([_Word(word)], language, 0))
    )


def may_be_in_a_number(word: str) -> bool:
    """For a word in small letters, whatever its language."""
    beside = word in _REPEATS or any(word in slang for slang in _DIGIT_WORDS.values())
    return beside or (len(word) <= _LONGEST_WORD and bool(_is_a_number_in(word)))


def _spelled_numbers(text: str) -> Iterator[tuple[int, int, str]]:
    """The span and the digits of each number. The parser is slow, so it sees only the phrases that hold one."""
    seen = set(_WHOLE_WORD.findall(text))
    numerals = {word for word in seen if len(word) <= _LONGEST_WORD and _is_a_number_in(word)}
    if not numerals:
        return
    language = _language(seen, numerals)
    numerals = {word for word in numerals if language in _is_a_number_in(word)}
    decimal_end = -2
    for phrase in _PHRASE.finditer(text) if numerals else ():
        if numerals.isdisjoint(_WORD.findall(phrase[0])):
            continue
        tokens = list(_WORD.finditer(text, *phrase.span()))
        words = ["" if _O_CLOCK.match(text, token.start()) else token[0] for token in tokens]
        for first, (last, digits) in sorted(_numbers(words, language).items()):
            start, end = tokens[first].start(), tokens[last].end()
            # In "1.2 million" and "two point five million", the last word scales the figure before it.
            after_a_figure = start == decimal_end + 1 or text[max(0, start - 2) : start].strip().isdigit()
            if not (after_a_figure and first == last and _ROUND.fullmatch(digits)):
                yield start, end, digits
            if "." in digits or "," in digits:
                decimal_end = end


def _language(words: set[str], numerals: set[str]) -> str:
    read = Counter(language for word in numerals for language in _is_a_number_in(word))
    votes = {language: len(words & common) for language, common in _COMMON.items()}
    return max(votes, key=lambda language: (votes[language] + read[language], votes[language]))


def _numbers(words: list[str], language: str) -> dict[int, tuple[int, str]]:
    """For each number, its first word, its last word and its digits."""
    found = {
        number.start: (number.end - 1, number.text)
        for number in find_numbers([_Word(word) for word in words], language, 0)
        if not number.is_ordinal
    }
    for first, (last, digits) in list(found.items()):
        # "Eight hundred five five five" is 800 555.
        if last > first and words[last - 1] == "hundred" and last + 1 in found and digits[-2:-1] == "0":
            found[first], found[last] = (last - 1, digits[:-1] + "0"), (last, digits[-1])
    ends = {last for last, _ in found.values()}
    slang = _DIGIT_WORDS.get(language, {})
    for index in [*range(len(words)), *reversed(range(len(words)))]:
        if words[index] in slang and (index - 1 in ends or index + 1 in found):
            found[index] = (index, slang[words[index]])
            ends.add(index)
    for index in reversed(range(len(words) - 1)):
        if index + 1 in found and (words[index] in _REPEATS or words[index] in _PLUS):
            last, digits = found.pop(index + 1)
            lead = "+" if words[index] in _PLUS else digits[0] * (_REPEATS[words[index]] - 1)
            found[index] = (last, lead + digits)
    return found
