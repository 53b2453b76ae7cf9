"""What the models cost, as the owner has written it. No price is built in."""

from decimal import Decimal
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from boundaries.settings import Settings, Text
from judge.records.bills import KINDS, UNREPORTED, Bill
from judge.records.money import Amount, Money

_MILLION, _SMALLEST = 1_000_000, Decimal("1e-8")


def _number(written: object) -> object:
    if isinstance(written, str) and not written.strip().replace(".", "", 1).isdecimal():
        raise ValueError(f"cannot be {written!r}; write a number with a point and no currency, such as 2.50")
    return written


Sum = Annotated[Amount, BeforeValidator(_number), Field(ge=0, le=10**9)]


class Price(Settings):
    """For a million tokens."""

    input: Sum
    cached_input: Sum
    output: Sum
    cache_write: Sum | None = None
    """For input that is put in the cache, where that costs more than other input."""

    @model_validator(mode="before")
    @classmethod
    def _name_is_quoted(cls, table: Any) -> Any:
        if isinstance(table, dict) and any(isinstance(value, dict) for value in table.values()):
            raise ValueError('a model\'s name with a dot needs quotes, as in "gpt-4.1" = { ... }')
        return table

    def of(self, kind: str) -> Decimal:
        price: Decimal | None = getattr(self, kind)
        return self.input if price is None else price


class Prices(Settings):
    currency: Annotated[Text, Field(max_length=10)] | None = None
    models: dict[Text, Price] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_clear(self) -> Self:
        if self.models and not self.currency:
            raise ValueError('currency: missing; add the one that all prices are in, such as "USD"')
        if len({name.lower() for name in self.models}) < len(self.models):
            raise ValueError("models: two names differ only in their capitals; keep one")
        return self

    def price(self, model: str) -> Price | None:
        return next((price for name, price in self.models.items() if name.lower() == model.lower()), None)

    def of(self, bill: Bill, times: Decimal = Decimal(1)) -> Money:
        """Every figure in money comes from here."""
        known, unpriced, uncounted = Decimal(0), set(), False
        for (model, kind), count in (+bill).items():
            price = self.price(model)
            if price and kind in KINDS:
                known += price.of(kind) * count / _MILLION
            elif model and not price:
                unpriced.add(model)
            uncounted |= kind not in KINDS
        known = (known * times).quantize(_SMALLEST)
        return Money(
            amount=None if unpriced or uncounted else known,
            at_least=known,
            currency=self.currency,
            unpriced_models=sorted(unpriced),
            uncounted=uncounted,
        )

    def against_cap(self, bill: Bill) -> Decimal:
        """Tokens that cannot be priced must not escape a cap, so they count at the dearest price that may be theirs."""
        total = self.of(bill).at_least
        for (model, kind), count in bill.items():
            price = self.price(model)
            if kind != UNREPORTED and not (price and kind in KINDS):
                possible = (one.of(kind) for one in ([price] if price else self.models.values()) for kind in KINDS)
                total += max(possible, default=Decimal(0)) * count / _MILLION
        return total
