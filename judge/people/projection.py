"""What a month of checks would cost, at the pace of the conversations that a dry run saw."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from decimal import Decimal

from connectors.conversation import Record
from judge.kinds.prices import Prices
from judge.records.bills import Bill, tokens_in
from judge.records.money import Money

DAYS = 30
_FEWEST, _SHORTEST = 10, timedelta(days=1)
"""Less than a day would take the busy hours for the night's too."""


class Month(Record):
    """Of screening and review alone."""

    first: datetime
    last: datetime
    seen: int
    conversations: int
    tokens: int
    money: Money


def why_unknown(times: Sequence[datetime | None], checked: int) -> str | None:
    known = [at for at in times if at]
    if checked < _FEWEST:
        return f"fewer than {_FEWEST} conversations were checked"
    if len(known) < len(times):
        return "some conversations do not say when they happened"
    return "the conversations span less than a day" if max(known) - min(known) < _SHORTEST else None


def month(times: Sequence[datetime], checked: int, bill: Bill, prices: Prices) -> Month:
    """`bill` is that of the `checked` ones, which stand for any that a cap left out."""
    first, last = min(times), max(times)
    # The span holds one gap fewer than it does conversations.
    conversations = round((len(times) - 1) * (timedelta(days=DAYS) / (last - first)))
    scale = Decimal(conversations) / checked
    return Month(
        first=first,
        last=last,
        seen=len(times),
        conversations=conversations,
        tokens=round(tokens_in(bill) * scale),
        money=prices.of(bill, scale),
    )
