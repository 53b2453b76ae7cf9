"""The budget in tokens and money, checked before each call, and the stop for a model that cannot answer."""

import math
import threading
from collections import defaultdict
from dataclasses import dataclass
from decimal import Decimal

from connectors.protocols import Answer, Model, ModelDown, ModelError, ModelUnavailable, Question, Usage
from judge.models.purse import CAP, Purse
from judge.records.bills import Bill, bill_of
from judge.records.money import Money
from judge.wording import in_english

_FAILURES_IN_A_ROW = 8
_ANSWER_TOKENS = 300


class OverBudget(ModelUnavailable):
    """The next call might pass a cap."""


class Meter:
    """One for all of an agent's models, for one round."""

    def __init__(
        self,
        allowance: float = math.inf,
        cap: str = "",
        per_round: float = math.inf,
        per_day: float = math.inf,
        purse: Purse | None = None,
    ) -> None:
        self.per_round, self.per_day = per_round, per_day
        """The whole caps, of which shares are given."""
        self._allowance, self._cap = allowance, cap
        self._changed = threading.Condition()
        self._reserved = self._failures = 0
        self.purse, self._money_reserved = purse or Purse(), Decimal(0)
        self.bill = Bill()
        """With the agent's replays, which `used` leaves out. It is replaced and never changed, so it can be kept."""
        self._unsaved: defaultdict[tuple[str, str], Bill] = defaultdict(Bill)
        self.used = self.requests = self.answers = 0
        self._useless: dict[str, ModelError | None] = {}
        """By model: its last failure, or None once it has given an answer of the right form."""
        self.stopped: ModelError | None = None
        """Why no more calls are made in this round."""

    @property
    def outage(self) -> ModelError | None:
        """Why a model was of no use, if it was asked. Odd answers among good ones, or a spent cap, are no outage."""
        if self.stopped and not isinstance(self.stopped, OverBudget):
            return self.stopped
        return next(filter(None, self._useless.values()), None)

    @property
    def left(self) -> float:
        return self._allowance - self.used

    @property
    def money(self) -> Money:
        return self.purse.prices.of(self.bill)

    def limit(self, allowance: float, cap: str) -> None:
        self._allowance, self._cap = min((self._allowance, self._cap), (allowance, cap))

    def ask(self, model: Model, question: Question) -> Answer:
        likely = Usage(model.name, input=(len(question.fixed) + len(question.data)) // 3, output=_ANSWER_TOKENS)
        estimate, money = likely.tokens, self.purse.count(bill_of(model.name, likely.tokens, [likely]))
        self._reserve(estimate, money)
        tokens, failure = 0, None
        usage: tuple[Usage, ...] = ()
        try:
            answer = model.ask(question)
            tokens, usage = answer.tokens, answer.usage
            if not _has_form(answer, question):
                failure = ModelError(in_english("the model's answers lack what it was asked for"))
            return answer
        except ModelError as error:
            tokens, usage, failure = error.tokens, error.usage, error
            raise
        finally:
            with self._changed:
                self._reserved -= estimate
                self._money_reserved -= money
                self.used, self.requests = self.used + tokens, self.requests + 1
                self.answers += not failure
                if self._useless.get(model.name, True):
                    self._useless[model.name] = failure
                self.charge(question.purpose, bill_of(model.name, tokens, usage))
                self._failures = self._failures + 1 if isinstance(failure, ModelDown) else 0
                if isinstance(failure, ModelUnavailable) or self._failures >= _FAILURES_IN_A_ROW:
                    self.stopped = self.stopped or failure
                self._changed.notify_all()

    def charge(self, purpose: str, bill: Bill) -> None:
        with self._changed:
            self.bill = self.bill + bill
            self.purse.spent += self.purse.count(bill)
            for (model, kind), count in bill.items():
                self._unsaved[purpose, model][model, kind] += count

    def _reserve(self, estimate: int, money: Decimal) -> None:
        def has_room() -> bool:
            in_tokens = self.used + self._reserved + estimate <= self._allowance
            return in_tokens and self._money_reserved + money <= self.purse.left

        with self._changed:
            # Calls under way may cost less than was set aside for them, so near the cap we wait and see.
            self._changed.wait_for(lambda: not self._reserved or has_room())
            if not self.stopped and not has_room():
                cap = self._cap if self.used + estimate > self._allowance else CAP
                self.stopped = OverBudget(in_english("`{cap}` is spent; the rest stays queued", cap=cap))
            if self.stopped:
                raise ModelUnavailable(str(self.stopped))
            self._reserved += estimate
            self._money_reserved += money

    def take_unsaved(self) -> dict[tuple[str, str], Bill]:
        """By purpose and model since this was last called."""
        with self._changed:
            unsaved, self._unsaved = self._unsaved, defaultdict(Bill)
        return unsaved


def _has_form(answer: Answer, question: Question) -> bool:
    """Roughly, to tell a model that works from one that does not. Whoever asked reads the answer strictly."""
    given = [
        (answer.content[key], form)
        for key, form in question.schema.get("properties", {}).items()
        if key in answer.content
    ]
    return bool(given) and all(
        (value or not form.get("minItems")) and ("enum" not in form or str(value).lower() in str(form["enum"]).lower())
        for value, form in given
    )


@dataclass(frozen=True)
class Metered:
    model: Model
    meter: Meter

    @property
    def name(self) -> str:
        return self.model.name

    def ask(self, question: Question) -> Answer:
        return self.meter.ask(self.model, question)
