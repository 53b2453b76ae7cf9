"""The cards of one conversation, known again wherever they recur: in another notation, in pieces, or misread."""

import random
import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise

from boundaries.values import cards
from boundaries.values.spelled import InDigits, in_digits

_PIECE, _PHONE = 7, 10
"""So many digits in a row are a card's wherever they stand. Fewer are only where they are no part of a phone's."""
_FIRST, _LAST = 2, 4
"""The digits that a stand-in keeps, by which an agent tells the brand and names the card."""
_ENDING = re.compile(r"\b(?:ending|termina\w*|finisce|endung|endet)\b\D{1,8}\d{4}(?!.?\d)|[_*•]\d{4}", re.IGNORECASE)
_CODE = re.compile(
    r"(?:(?:cv[vc]2?|security.code)[^\d\n]{1,12}|\d{4}[\s,;|]{1,3}\d\d ?/ ?\d\d[\s,;|]{1,3})"
    r"(\d(?:[ ,-]{0,2}\d){2,3})\b(?![/-])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Place:
    """Where some digits of a known number stand."""

    start: int
    end: int
    number: str
    part: range
    gaps: tuple[str, ...]
    """What follows each digit."""

    @property
    def is_code(self) -> bool:
        return len(self.number) < cards.SHORTEST

    @property
    def is_whole(self) -> bool:
        return len(self.part) == len(self.number)

    def written_as(self, number: str) -> str:
        return "".join(number[at] + gap for at, gap in zip(self.part, self.gaps, strict=True))


@dataclass(frozen=True)
class _Figures:
    spoken: InDigits
    runs: tuple[tuple[str, list[int]], ...]
    numbers: tuple[str, ...]
    codes: tuple[str, ...]


def _figures(text: str) -> _Figures:
    # A conversation's turns come again in request after request.
    return (_cached if len(text) < 20_000 else _cached_briefly)(text)


def _read(text: str) -> _Figures:
    spoken = in_digits(text)
    runs = tuple((cards.plain_digits("".join(spoken.text[at] for at in run)), run) for run in cards.runs(spoken))
    if not runs:
        return _Figures(spoken, (), (), ())
    codes = (cards.plain_digits(re.sub(r"\D", "", code)) for code in _CODE.findall(spoken.text))
    return _Figures(spoken, runs, tuple(cards.numbers(spoken)), tuple(codes))


_cached, _cached_briefly = lru_cache(maxsize=512)(_read), lru_cache(maxsize=2)(_read)


class KnownCards:
    """`said` are the customer's turns, who may give a card a few digits at a time. What is in `public` is no card."""

    def __init__(self, texts: Sequence[str], said: Sequence[str] = (), public: Sequence[str] = ()) -> None:
        self.numbers: dict[str, int] = {}
        """Cards, and then security codes, each with its place among them."""
        self._sizes: set[int] = set()
        self._pieces: dict[str, tuple[str, int]] = {}
        found, dictated = [_figures(text) for text in texts if cards.may_hold(text)], list(_dictated(said))
        # One that fails its check is taken for a mistyped card only where there is talk of one.
        if dictated and not any(map(cards.is_named, texts)):
            dictated = [pieces for pieces in dictated if cards.is_valid("".join(pieces))]
        stated = [*(number for one in found for number in one.numbers), *map("".join, dictated)]
        if not stated:
            return
        self._public = {digits for one in map(_figures, public) for digits in (*dict(one.runs), *one.numbers)}
        # A mistyped card may have been taken together with its expiry date.
        for number in sorted(stated, key=lambda number: (not cards.is_valid(number), len(number))):
            self._add(number)
        for digits in (digits for one in found for digits, _ in one.runs if cards.SHORTEST <= len(digits) <= 19):
            if any(self._matches(digits)):
                self._add(digits)
        for pieces in (pieces for pieces in dictated if "".join(pieces) in self.numbers):
            for place, piece in enumerate(pieces[: -1 if len(pieces[-1]) == _LAST else None]):
                self._pieces.setdefault(piece, ("".join(pieces), len("".join(pieces[:place]))))
        for code in (
            code for one in map(_figures, texts) for code in one.codes if self.numbers and code not in self._public
        ):
            self.numbers.setdefault(code, len(self.numbers))
            self._pieces[code] = (code, 0)

    def _add(self, number: str) -> None:
        is_known = any(len(part) in (len(known), len(number)) for _, known, part in self._matches(number))
        if is_known or number in self._public:
            return
        self.numbers[number] = len(self.numbers)
        self._sizes.add(len(number))
        for at in range(len(number) - _PIECE + 1):
            # A row of noughts is anyone's.
            if len(set(piece := number[at : at + _PIECE])) > 2:
                self._pieces.setdefault(piece, (number, at))

    def _matches(self, digits: str, breaks: Sequence[int] = ()) -> Iterator[tuple[int, str, range]]:
        """Where each starts, its number, and which of that number's digits. `breaks` are where groups start or end."""
        at, is_no_phone, edges = 0, len(digits) < _PHONE, set(breaks)
        while at < len(digits):
            whole = (digits[at : at + size] for size in sorted(self._sizes, reverse=True))
            short = (digits[at:end] for end in range(at + 3, at + _PIECE) if is_no_phone and {at, end} <= edges)
            if number := next((one for one in whole if len(one) >= cards.SHORTEST and one in self.numbers), None):
                first, size = 0, len(number)
            elif len(piece := digits[at : at + _PIECE]) == _PIECE and piece in self._pieces:
                (number, first), size = self._pieces[piece], _PIECE
                while first + size < len(number) and digits[at + size : at + size + 1] == number[first + size]:
                    size += 1
            elif piece := next((one for one in short if one in self._pieces), ""):
                (number, first), size = self._pieces[piece], len(piece)
            else:
                at += 1
                continue
            yield at, number, range(first, first + size)
            at, is_no_phone = at + size, True

    def places(self, text: str) -> Iterator[Place]:
        figures = _figures(text if self.numbers else "")
        for digits, run in figures.runs:
            breaks = [0, *(at for at, pair in enumerate(pairwise(run), 1) if pair[1] > pair[0] + 1), len(run)]
            for at, number, part in self._matches(digits, breaks):
                spoken, own = figures.spoken, run[at : at + len(part)]
                gaps = (*(spoken.text[one + 1 : other] for one, other in pairwise(own)), "")
                yield Place(spoken.origin(own[0]), spoken.origin(own[-1] + 1), number, part, gaps)

    def replaced(self, text: str, by: Callable[[Place], str]) -> str:
        pieces, done = [], 0
        for place in self.places(text):
            pieces += [text[done : place.start], by(place)]
            done = place.end
        return "".join([*pieces, text[done:]])

    def hidden(self, text: str) -> str:
        """As `without_cards`, which sees only the one text."""
        shown = cards.without_cards(text)

        def covered(place: Place) -> str:
            written, private = text[place.start : place.end], len(place.number) - _LAST * (not place.is_code)
            if shown[place.start : place.end] != written or place.part.start >= private:
                return ""
            return re.sub(
                r"[^\W_]", "•", written, count=0 if re.search(r"[^\W\d]", written) else private - place.part.start
            )

        for place in self.places(text):
            shown = shown[: place.start] + (dots := covered(place)) + shown[place.start + len(dots) :]
        return shown

    def with_stand_ins(self, text: str) -> str:
        """Numbers that were equal stay so, and those that differed still do."""
        return self.replaced(text, lambda place: place.written_as(_stand_in(place.number, self.numbers[place.number])))


def _dictated(said: Sequence[str]) -> Iterator[list[str]]:
    """Runs of digits that follow each other, and are cut where a card is printed with a gap."""
    # "The one ending in 6467" names a card, and is no part of the next.
    said = [text for text in said if cards.may_hold(text, 4) and not _ENDING.search(text)]
    if len(said) < 2 and not any(map(cards.may_hold, said)):
        return
    pieces = [digits for text in said for digits, _ in _figures(text).runs if len(digits) >= 4]
    for first in range(len(pieces)):
        for some in (pieces[first : first + count] for count in range(1, 5)):
            *cuts, size = accumulate(map(len, some))
            if cards.is_issued("".join(some)) and set(cuts) <= ({4, 8, 12} if size == 16 else {4, 10}):
                yield some
                break


def _stand_in(number: str, place: int) -> str:
    """Made from its place alone, since a digest of so few digits could be undone. It passes Luhn if the number did."""
    drawn = "".join(random.Random(place).choices("123456789", k=len(number)))
    if len(number) < cards.SHORTEST:
        return drawn
    made = (number[:_FIRST] + drawn[_FIRST : -_LAST - 1] + digit + number[-_LAST:] for digit in "0123456789")
    return next(one for one in made if cards.is_valid(one) == cards.is_valid(number))
