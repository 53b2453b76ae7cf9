"""The daily cap in money, which the judge's models and the agent's replays share."""

from dataclasses import dataclass, field
from decimal import Decimal

from judge.kinds.prices import Prices
from judge.records.bills import Bill

CAP = "money_per_day"
_NO_CAP = Decimal("Infinity")


@dataclass
class Purse:
    prices: Prices = field(default_factory=Prices)
    per_day: Decimal | None = None
    spent: Decimal = Decimal(0)
    """In the last day, as the cap counts it."""
    usable: float = 1
    """The share of the cap that the work in hand may reach."""

    def count(self, bill: Bill | None) -> Decimal:
        return self.prices.against_cap(bill) if bill and self.per_day is not None else Decimal(0)

    def share(self, share: float) -> Decimal:
        return _NO_CAP if self.per_day is None else self.per_day * Decimal(str(share))

    @property
    def left(self) -> Decimal:
        return self.share(self.usable) - self.spent
