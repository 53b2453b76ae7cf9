"""The kinds of value that code can compare, whatever their notation."""

from collections.abc import Callable, Hashable, Iterator
from dataclasses import dataclass
from typing import Literal

from boundaries.values import addresses, phones, prices, times
from boundaries.values.value import Value

KindName = Literal["phone", "price", "time", "link", "email"]


@dataclass(frozen=True)
class Kind:
    noun: str
    stated: Callable[[str, str], Iterator[Value]]
    """The values surely in a text, given the question that it answers. Strict, so as to raise no false alarm."""
    given: Callable[[str], set[Hashable]]
    """All that a text may be taken to supply. Generous, for the same reason."""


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
