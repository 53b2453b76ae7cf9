"""Tokens by model and by the price that they go at. `Prices.of` turns them into money."""

from collections import Counter
from collections.abc import Iterable

from connectors.protocols import Usage

KINDS = ("input", "cached_input", "cache_write", "output")
UNSPLIT = "unsplit"
"""Tokens of which nobody knows the kind."""
UNREPORTED = "unreported"
"""Not tokens, but replies that came with no count."""

Bill = Counter[tuple[str, str]]
"""By model and kind. A model that is not known is ""."""


def bill_of(model: str, tokens: int, usage: Iterable[Usage]) -> Bill:
    """What `usage` leaves of `tokens` is put down to `model`."""
    bill = Bill()
    for one in usage:
        bill.update({(one.model, kind): getattr(one, kind) for kind in KINDS})
    bill[model, UNSPLIT] = tokens - bill.total()
    return +bill


def tokens_in(bill: Bill) -> int:
    return sum(count for (_, kind), count in bill.items() if kind != UNREPORTED)
