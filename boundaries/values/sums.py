"""Totals and differences that the agent works out in front of the customer."""

import re
from collections.abc import Iterator, Sequence
from decimal import Decimal
from itertools import combinations

from boundaries.values.value import Value

_WORKS_IT_OUT = re.compile(r"=|total|togeth|in all|diff?[eé]ren|gesamt|zusammen", re.IGNORECASE)
# With more neighbours than this on each side, chance alone would explain too many amounts.
_REACH = 4


def not_worked_out(text: str, prices: Sequence[Value], grounded: Sequence[bool]) -> Iterator[Value]:
    """The ungrounded prices in a turn that are no sum or difference of the grounded prices beside them."""
    reach = _REACH if _WORKS_IT_OUT.search(text) else 0
    for at, price in enumerate(prices):
        if not grounded[at]:
            near = range(max(0, at - reach), min(len(prices), at + reach + 1))
            terms = [Decimal(prices[other].name) for other in near if grounded[other]]
            results = {sum(some) for size in (2, 3, len(terms)) for some in combinations(terms, size)}
            results |= {abs(first - second) for first, second in combinations(terms, 2)}
            if Decimal(price.name) not in results:
                yield price
