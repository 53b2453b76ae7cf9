"""Hiding details from the model: long numbers that may be cards always, and the rest if asked to.

Detectors run before this, on the real text.
"""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache, partial
from typing import Any

from boundaries.values import addresses, personal, phones
from boundaries.values.cards import may_hold
from boundaries.values.known_cards import KnownCards, Place
from boundaries.values.value import Value
from connectors.protocols import Answer, Model, Question

_FINDERS: dict[str, Callable[[str], Iterator[Value]]] = {
    "email": addresses.stated_emails,
    "address": personal.street_addresses,
    "phone": lambda line: phones.stated(line, asked="phone"),
}
_MASK = re.compile(rf"\[((?:{'|'.join(_FINDERS)}|number) \d+(?:\.\d+)?)(?::[^\[\]]{{0,60}})?\]")
# Our own labels would mislead the finders: "3 customer: 415 555 0132" reads as a customer number.
_LABEL = re.compile(r'^[ "]*\d+ (?=agent|customer|staff)|customer(?="?[:=])|\\n')
# Each turn is read by itself: in its own language, and without the number of the next.
_BETWEEN_TURNS = re.compile(r'(\n(?=\D|\d+ (?:agent|customer|staff))|", "|": \[")')
_CUSTOMERS = re.compile(r'[ "]*(?:\d+ )?customer: ')
_NOTE = "\nDetails are masked. [phone 1] and [phone 1.2] are one value in two notations. Copy masks as they are."
_NOTE_ON_NUMBERS = (
    "\nThe conversation had real digits where you see [number 1: ...]. They may be a card's, or an order's or any "
    "other. [number 1] and [number 1.2] are the same number, and [number 2] is another. Copy masks as they are."
)
_Details = list[tuple[str, Value]]


def _details(text: str) -> _Details:
    details: _Details = []
    for written in text.split("\n"):
        line = _LABEL.sub(" ¦ ", written.replace('\\"', '"'))
        for kind, find in _FINDERS.items():
            for value in sorted(find(line), key=lambda value: -len(value.quote)):
                details.append((kind, value))
                line = line.replace(value.quote, "¦")
    return details


_fixed_details = lru_cache(maxsize=16)(_details)
_fixed_may_hold = lru_cache(maxsize=16)(may_hold)


def _cards_in(fixed: str, data: str) -> KnownCards:
    turns = _BETWEEN_TURNS.split(data)[::2]
    said = turns if data.startswith('{"messages"') else list(filter(_CUSTOMERS.match, turns))
    return KnownCards([fixed, *turns] if _fixed_may_hold(fixed) else turns, said)


class _Masks:
    """One value gets one number, so the model can still tell a given value from an invented one."""

    def __init__(self, everything: bool) -> None:
        self._everything = everything
        self._masks: dict[str, str] = {}
        self._hidden: dict[str, str] = {}
        self._numbers: dict[Hashable, int] = {}
        self._notations: list[int] = []

    def hide(self, fixed: str, data: str) -> tuple[str, str]:
        if (cards := _cards_in(fixed, data)).numbers:
            fixed = self._without(cards, fixed) + _NOTE_ON_NUMBERS
            data = "".join(map(partial(self._without, cards), _BETWEEN_TURNS.split(data)))
        if self._everything:
            fixed = self._without_details(fixed, _fixed_details(fixed)) + _NOTE
            data = self._without_details(data, _details(data))
        return fixed, data

    def _without(self, cards: KnownCards, text: str) -> str:
        return cards.replaced(text, lambda place: self._for_digits(text[place.start : place.end], place))

    def _for_digits(self, quote: str, place: Place) -> str:
        """It does not say "card", which an order's number that passes the same check is not."""
        told = f"{len(place.number)} digits"
        if not place.is_whole:
            told = f"digits {place.part.start + 1} to {place.part.stop} of {len(place.number)}"
        if not (place.is_code or self._everything):
            # By these the agent tells the brand, and names the card.
            told += f", starts {place.number[0]}" * (place.part.start == 0)
            told += f", ends {place.number[-4:]}" * (place.part.stop == len(place.number))
        told += ", in words" * (not any(map(str.isdecimal, quote)))
        return f"[{self._name('number', Value(quote, frozenset({('number', place.number)})))}: {told}]"

    def _without_details(self, text: str, details: _Details) -> str:
        """A detail that is recognised in one place is hidden in all, also where nothing around it gives it away."""
        for kind, value in details:
            self._name(kind, value)
        for quote in sorted(self._masks, key=len, reverse=True):
            if not self._masks[quote].startswith("number"):
                text = text.replace(quote, f"[{self._masks[quote]}]")
        return text

    def _name(self, kind: str, value: Value) -> str:
        if value.quote not in self._masks:
            known = [self._numbers[reading] for reading in value.readings if reading in self._numbers]
            number = min(known, default=len(self._notations))
            if not known:
                self._notations.append(0)
            self._numbers |= dict.fromkeys(phones.given(value.quote) if kind == "phone" else value.readings, number)
            self._notations[number] += 1
            notation = f".{self._notations[number]}" if known else ""
            self._masks[value.quote] = f"{kind} {number + 1}{notation}"
            self._hidden[self._masks[value.quote]] = value.quote
        return self._masks[value.quote]

    def reveal(self, content: Any) -> Any:
        if isinstance(content, str):
            return _MASK.sub(lambda mask: self._hidden.get(mask[1], mask[0]), content)
        if isinstance(content, dict):
            return {key: self.reveal(item) for key, item in content.items()}
        return [self.reveal(item) for item in content] if isinstance(content, list) else content


def personal_details(text: str) -> list[str]:
    cards = KnownCards([text])
    numbers = (text[place.start : place.end] for place in cards.places(text) if place.is_whole and not place.is_code)
    return [*numbers, *(value.quote for _, value in _details(cards.replaced(text, lambda _: "¦")))]


def has_mask(text: str) -> bool:
    """One that is left in an answer was made up, and stands for nothing."""
    return bool(_MASK.search(text))


def masked(text: str, everything: bool) -> str:
    return _Masks(everything).hide("", text)[1]


@dataclass(frozen=True)
class Masked:
    model: Model
    everything: bool

    @property
    def name(self) -> str:
        return self.model.name

    def ask(self, question: Question) -> Answer:
        masks = _Masks(self.everything)
        fixed, data = masks.hide(question.fixed, question.data)
        answer = self.model.ask(replace(question, fixed=fixed, data=data))
        return replace(answer, content=masks.reveal(answer.content))
