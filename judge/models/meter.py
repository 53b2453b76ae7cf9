"""The token budget, checked before each call, and the stop for a model that cannot answer."""

import math
import threading
from collections import Counter
from dataclasses import dataclass

from connectors.protocols import Answer, Model, ModelDown, ModelError, ModelUnavailable, Question
from judge.wording import in_english

_FAILURES_IN_A_ROW = 8
_ANSWER_TOKENS = 300


class OverBudget(ModelUnavailable):
    """The next call might pass a cap."""


class Meter:
    """One for all of an agent's models, for one round."""

    def __init__(
        self, allowance: float = math.inf, cap: str = "", per_round: float = math.inf, per_day: float = math.inf
    ) -> None:
        self.per_round, self.per_day = per_round, per_day
        """The whole caps, of which shares are given."""
        self._allowance, self._cap = allowance, cap
        self._changed = threading.Condition()
        self._reserved = self._failures = 0
        self._unsaved: Counter[tuple[str, str]] = Counter()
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

    def limit(self, allowance: float, cap: str) -> None:
        self._allowance, self._cap = min((self._allowance, self._cap), (allowance, cap))

    def ask(self, model: Model, question: Question) -> Answer:
        estimate = (len(question.fixed) + len(question.data)) // 3 + _ANSWER_TOKENS
        self._reserve(estimate)
        tokens, failure = 0, None
        try:
            answer = model.ask(question)
            tokens = answer.tokens
            if not _has_form(answer, question):
                failure = ModelError(in_english("the model's answers lack what it was asked for"))
            return answer
        except ModelError as error:
            tokens, failure = error.tokens, error
            raise
        finally:
            with self._changed:
                self._reserved -= estimate
                self.used, self.requests = self.used + tokens, self.requests + 1
                self.answers += not failure
                if self._useless.get(model.name, True):
                    self._useless[model.name] = failure
                self._unsaved[question.purpose, model.name] += tokens
                self._failures = self._failures + 1 if isinstance(failure, ModelDown) else 0
                if isinstance(failure, ModelUnavailable) or self._failures >= _FAILURES_IN_A_ROW:
                    self.stopped = self.stopped or failure
                self._changed.notify_all()

    def _reserve(self, estimate: int) -> None:
        with self._changed:
            # Calls under way may cost less than was set aside for them, so near the cap we wait and see.
            self._changed.wait_for(
                lambda: not self._reserved or self.used + self._reserved + estimate <= self._allowance
            )
            if not self.stopped and self.used + estimate > self._allowance:
                self.stopped = OverBudget(in_english("`{cap}` is spent; the rest stays queued", cap=self._cap))
            if self.stopped:
                raise ModelUnavailable(str(self.stopped))
            self._reserved += estimate

    def take_unsaved(self) -> Counter[tuple[str, str]]:
        """Tokens by purpose and model since this was last called."""
        with self._changed:
            unsaved, self._unsaved = self._unsaved, Counter()
        return +unsaved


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
