"""Hiding personal details from the model. Detectors run before this, on the real text."""

import re
from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from boundaries.values import addresses, cards, personal, phones
from boundaries.values.value import Value
from connectors.protocols import Answer, Model, Question

_FINDERS: dict[str, Callable[[str], Iterator[Value]]] = {
    "card": personal.cards,
    "email": addresses.stated_emails,
    "address": personal.street_addresses,
    "phone": lambda line: phones.stated(line, asked="phone"),
}
_MASK = re.compile(rf"\[(?:{'|'.join(_FINDERS)}) [\d.]+\]")
# Our own labels would mislead the finders: "3 customer: 415 555 0132" reads as a customer number.
_LABEL = re.compile(r'^[ "]*\d+ (?=agent|customer|staff)|customer(?="?[:=])|\\n')
_NOTE = "\nDetails are masked. [phone 1] and [phone 1.2] are one value in two notations. Copy masks as they are."
_Details = list[tuple[str, Value]]


def _details(text: str) -> _Details:
    # First those that run over several lines, or have unusual gaps.
    written_cards = (text[start:end] for start, end in cards.spans(text))
    details: _Details = [
        ("card", Value(card, frozenset({re.sub(r"\D", "", card) or card})))
        for card in written_cards
        if not any(value.quote == card for value in personal.cards(card)) or "\n" in card
    ]
    for written in text.split("\n"):
        line = _LABEL.sub(" ¦ ", written.replace('\\"', '"'))
        for kind, find in _FINDERS.items():
            for value in sorted(find(line), key=lambda value: -len(value.quote)):
                details.append((kind, value))
                line = line.replace(value.quote, "¦")
    return details


_fixed_details = lru_cache(maxsize=16)(_details)


class _Masks:
    """One value gets one number, so the model can still tell a given value from an invented one."""

    def __init__(self) -> None:
        self._masks: dict[str, str] = {}
        self._hidden: dict[str, str] = {}
        self._numbers: dict[Hashable, int] = {}
        self._notations: list[int] = []

    def hide(self, text: str, details: _Details) -> str:
        """A detail that is recognised in one place is hidden in all, also where nothing around it gives it away."""
        for kind, value in details:
            self._add(kind, value)
        for quote in sorted(self._masks, key=len, reverse=True):
            text = text.replace(quote, self._masks[quote])
        return text

    def _add(self, kind: str, value: Value) -> None:
        if value.quote not in self._masks:
            known = [self._numbers[reading] for reading in value.readings if reading in self._numbers]
            number = min(known, default=len(self._notations))
            if not known:
                self._notations.append(0)
            self._numbers |= dict.fromkeys(phones.given(value.quote) if kind == "phone" else value.readings, number)
            self._notations[number] += 1
            notation = f".{self._notations[number]}" if known else ""
            self._masks[value.quote] = f"[{kind} {number + 1}{notation}]"
            self._hidden[self._masks[value.quote]] = value.quote

    def reveal(self, content: Any) -> Any:
        if isinstance(content, str):
            return _MASK.sub(lambda mask: self._hidden.get(mask[0], mask[0]), content)
        if isinstance(content, dict):
            return {key: self.reveal(item) for key, item in content.items()}
        return [self.reveal(item) for item in content] if isinstance(content, list) else content


def personal_details(text: str) -> list[str]:
    return [value.quote for _, value in _details(text)]


def masked(text: str) -> str:
    return _Masks().hide(text, _details(text))


@dataclass(frozen=True)
class Masked:
    model: Model

    @property
    def name(self) -> str:
        return self.model.name

    def ask(self, question: Question) -> Answer:
        masks = _Masks()
        fixed = masks.hide(question.fixed, _fixed_details(question.fixed)) + _NOTE
        answer = self.model.ask(replace(question, fixed=fixed, data=masks.hide(question.data, _details(question.data))))
        return replace(answer, content=masks.reveal(answer.content))
