"""An amount of money, which may be known only in part."""

from decimal import ROUND_DOWN, ROUND_HALF_UP, Decimal
from typing import Annotated

from pydantic import PlainSerializer

from connectors.conversation import Record
from judge.wording import say

Amount = Annotated[Decimal, PlainSerializer(lambda amount: f"{amount.normalize():f}", return_type=str)]
"""A string in JSON, so that no reader rounds it."""
_CENT = Decimal("0.01")


def in_cents(amount: Decimal, currency: str | None, rounding: str = ROUND_HALF_UP) -> str:
    """Below a cent it keeps two digits, so that something never reads as nothing."""
    step = Decimal(1).scaleb(amount.adjusted() - 1) if 0 < amount < _CENT else _CENT
    return say("{amount:,f} {currency}", amount=amount.quantize(step, rounding), currency=currency or "").rstrip()


class Money(Record):
    amount: Amount | None
    """None unless all of it is known."""
    at_least: Amount
    """The part that is known."""
    currency: str | None
    unpriced_models: list[str]
    uncounted: bool
    """Some work came without a count of input and output tokens, or was stored before that was kept."""

    def __str__(self) -> str:
        if self.amount is not None:
            return in_cents(self.amount, self.currency)
        if self.at_least:
            return say("at least {amount}, the rest unknown", amount=in_cents(self.at_least, self.currency, ROUND_DOWN))
        return say("unknown")

    def after(self, tokens: object) -> str:
        return say("{tokens} (in money: {amount})", tokens=tokens, amount=self)

    def beside(self, cap: Decimal) -> str:
        return in_cents(cap, self.currency)

    @property
    def why_unknown(self) -> str:
        reasons = [f"the config has no price for {', '.join(self.unpriced_models)}"] * bool(self.unpriced_models)
        return ", and ".join(reasons + ["some work has no count of input and output tokens"] * self.uncounted)

    @property
    def told(self) -> str:
        return f"{self} ({self.why_unknown})" if self.amount is None else str(self)
