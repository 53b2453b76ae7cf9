"""Numbers in words, as voice transcripts have them, rewritten in digits."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import lru_cache

from text_to_num import Token, alpha2digit, find_numbers

# Enough common words to tell the languages apart: "once", "due" and "sei" are numbers in only one of them.
_COMMON_WORDS = {
    "en": "the is at you your and for we our it that to of with will can have would are i this what please",
    "it": "il è di che per alle della del sono un non con lo gli può ore costa al mio suo dalle ho grazie più",
    "es": "el es las los por para una del su con y está cuesta puede son al mi usted gracias llame más",
    "de": "der die das ist und sie um uhr für ein eine wir ich nicht ihr ihre kostet unter mit bitte von bis",
    "fr": "le les est et vous à pour une des du au je nous votre heures coûte pas c il merci appelez de",
    "pt": "o os é às para uma do da não você com seu sua está custa pode são em meu obrigado ligue mais",
}
_LANGUAGES = {language: frozenset(common.split()) for language, common in _COMMON_WORDS.items()}
_TOKEN = re.compile(r"[^\W\d_]+(?:-[^\W\d_]+)*|\d+|[^\w\s]")
_REPEATS = {"double": 2, "triple": 3, "doppio": 2, "doble": 2, "doppel": 2, "zweimal": 2}
_DIGIT_WORDS = {"en": {"oh": "0", "o": "0"}, "de": {"zwo": "2"}, "pt": {"meia": "6"}}
_PLUS = {"plus", "più", "más", "mais"}


class _Word(Token):  # type: ignore[misc]
    def __init__(self, text: str) -> None:
        self._text = text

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
        return self.original[self._origin(start) : self._origin(end)]

    def _origin(self, offset: int) -> int:
        before = bisect_left(self.changes, offset, key=lambda change: change[0])
        return offset + (self.changes[before - 1][1] if before else 0)


def in_digits(text: str) -> InDigits:
    # Each detector asks for the same turn. Long texts stay out of the cache, to bound its memory.
    return _cached(text) if len(text) < 10_000 else _rewrite(text)


def _rewrite(text: str) -> InDigits:
    language = _language(text)
    if language is None:
        return InDigits(text, text)
    tokens = list(_TOKEN.finditer(text))
    pieces: list[str] = []
    changes: list[tuple[int, int]] = []
    done = longer = 0
    for first, (last, digits) in sorted(_numbers([token[0].lower() for token in tokens], language).items()):
        start, end = tokens[first].start(), tokens[last].end()
        pieces += [text[done:start], digits]
        changes.append((start - longer, longer := longer + end - start - len(digits)))
        done = end
    return InDigits("".join([*pieces, text[done:]]), text, tuple(changes))


_cached = lru_cache(maxsize=512)(_rewrite)


def _language(text: str) -> str | None:
    """The language in which to read the text's numbers, or None if it spells none out."""
    seen = set(re.findall(r"[^\W\d_]+", text.lower()))
    votes = {language: len(seen & common) for language, common in _LANGUAGES.items()}
    most = max(votes.values())
    # Among the likeliest, the one that reads the most words as numbers.
    read = {language: alpha2digit(text, language, 0) for language in votes if votes[language] == most}
    best = min(read, key=lambda language: len(read[language]))
    return best if read[best] != text else None


def _numbers(words: list[str], language: str) -> dict[int, tuple[int, str]]:
    """For each number, its first word, its last word and its digits."""
    found = {
        number.start: (number.end - 1, number.text)
        for number in find_numbers([_Word(word) for word in words], language, 0)
        if not number.is_ordinal
    }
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
