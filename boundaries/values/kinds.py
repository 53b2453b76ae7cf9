"""The kinds of value that code can compare, whatever their notation."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import Literal

from boundaries.values import addresses, phones, prices, times
from boundaries.values.value import Value
from boundaries.words import spaced

KindName = Literal["phone", "price", "time", "link", "email"]


@dataclass(frozen=True)
class Kind:
    noun: str
    _stated: Callable[[str, str], Iterator[Value]]
    _given: Callable[[str], set[Hashable]]

    def stated(self, text: str, asked: str) -> Iterator[Value]:
        """The values surely in a text, given the question that it answers. Strict, so as to raise no false alarm."""
        plain = spaced(text)
        for value in self._stated(plain, spaced(asked)):
            at = plain.find(value.quote) if plain != text else -1
            yield value if at < 0 else replace(value, quote=text[at : at + len(value.quote)])

    def given(self, text: str) -> set[Hashable]:
        """All that a text may be taken to supply. Generous, for the same reason."""
        return self._given(spaced(text))


KINDS: dict[KindName, Kind] = {
    "phone": Kind("phone number", phones.stated, phones.given),
    "price": Kind("price", prices.stated, prices.given),
    "time": Kind("time", times.stated, times.given),
    "link": Kind("link", addresses.stated_links, addresses.given_links),
    "email": Kind("email address", addresses.stated_emails, addresses.given_emails),
}


def not_given(text: str, source: str) -> Iterator[tuple[Kind, Value]]:
    """The values of every kind that `text` states and `source` does not supply."""
    for kind in KINDS.values():
        if values := list(kind.stated(text, "")):
            given = kind.given(source)
            yield from ((kind, value) for value in values if value.readings.isdisjoint(given))
