"""Shares of the caps, so that neither one long conversation nor several can use them up."""

import threading
from collections import defaultdict
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from sqlmodel import Session, col, delete, func, insert, select, update

from connectors.conversation import Conversation
from connectors.protocols import Model, ModelError, Question
from judge.checking.ledger import Ledger
from judge.checking.results import Unchecked
from judge.job import Job
from judge.records.bills import Bill, bill_of
from judge.store.tables.core import ConversationRow
from judge.store.tables.verdicts import VerdictRow

_DAY = timedelta(days=1)
_ADD = insert(VerdictRow)
_ALWAYS = 2
"""Requests a day that a conversation gets under any cap: a screening and a review."""
_ORDINARY_REQUESTS, _ORDINARY_TURNS = 6, 100
_ONE, _ALL_EXTRA = 0.1, 0.25
"""Of each cap: for one conversation, and for all requests past the ordinary ones."""
_LATER = Unchecked("it is long, so the others go first; it goes on next round", put_off=True)
_SPENT = Unchecked("it has had its share of the caps; its verdicts are kept, and it goes on later", put_off=True)


class Shares:
    """For one pass over the queue."""

    def __init__(self, job: Job) -> None:
        self.job, self.lock = job, threading.Lock()
        self.others_wait = True
        """Until each conversation has had an ordinary check's worth."""
        self.this_round: defaultdict[int, int] = defaultdict(int)
        # Either way, because the clock may be set back.
        old = (col(VerdictRow.at) <= job.now() - _DAY) | (col(VerdictRow.at) >= job.now() + _DAY)
        with job.begin() as db:
            db.exec(delete(VerdictRow).filter_by(agent=job.agent).where(old, col(VerdictRow.content).is_(None)))
            today = db.exec(select(func.sum(VerdictRow.tokens)).filter_by(agent=job.agent, extra=True).where(~old))
            self.extra_left = min(job.meter.per_round * _ALL_EXTRA, job.meter.per_day * _ALL_EXTRA - (today.one() or 0))
            extras = db.exec(select(VerdictRow).filter_by(agent=job.agent, extra=True).where(~old))
            purse = job.meter.purse
            self.extra_money_left = purse.share(_ALL_EXTRA) - sum(purse.count(row.bill) for row in extras)

    def bought(self, page: Sequence[ConversationRow]) -> Mapping[int, list[VerdictRow]]:
        found = defaultdict(list)
        query = select(VerdictRow).where(col(VerdictRow.conversation_id).in_([row.id for row in page]))
        with self.job.begin() as db:
            for row in db.exec(query.order_by(col(VerdictRow.id))):
                found[row.conversation_id].append(row)
        return found


def close(db: Session, conversations: Sequence[int]) -> None:
    """Their findings now say all that the verdicts did."""
    db.exec(update(VerdictRow).where(col(VerdictRow.conversation_id).in_(conversations)).values(content=None))


class Share(Ledger):
    """Each verdict is stored as it comes, so a cap or a kill loses none."""

    def __init__(self, shares: Shares, number: int, conversation: Conversation, bought: Sequence[VerdictRow]) -> None:
        kept = [row.content for row in bought if row.content is not None]
        super().__init__(conversation, kept)
        self._shares, self._job, self._number = shares, shares.job, number
        today = [row for row in bought if abs(self._job.now() - row.at) < _DAY]
        self._today = [row.tokens for row in today]
        self._money = sum(self._job.meter.purse.count(row.bill) for row in today)
        self._requests = len(kept)
        self._unsaved: dict[str, Any] | None = None
        """The values of a VerdictRow."""

    def refusal(self) -> Unchecked | None:
        shares, meter = self._shares, self._job.meter
        is_extra = self._requests >= _ORDINARY_REQUESTS
        if meter.stopped:
            return Unchecked(str(meter.stopped))
        if self._job.stopping.is_set():
            return Unchecked("the round was stopped early; the next one goes on from here")
        if shares.others_wait and (is_extra or len(self._conversation.turns) > _ORDINARY_TURNS):
            return _LATER
        had_enough = (
            sum(self._today) >= meter.per_day * _ONE
            or shares.this_round[self._number] >= meter.per_round * _ONE
            or self._money >= meter.purse.share(_ONE)
        )
        no_extra = shares.extra_left <= 0 or shares.extra_money_left <= 0
        if len(self._today) >= _ALWAYS and (had_enough or (is_extra and no_extra)):
            return _SPENT
        return None

    def ask(self, model: Model, question: Question) -> Mapping[str, Any]:
        self.save()
        try:
            answer = model.ask(question)
        except ModelError as error:
            if error.tokens:
                self._charge(bill_of(model.name, error.tokens, error.usage))
            raise
        self._charge(bill_of(model.name, answer.tokens, answer.usage))
        return answer.content

    def _charge(self, bill: Bill) -> None:
        tokens, money = bill.total(), self._job.meter.purse.count(bill)
        job, extra = self._job, self._requests >= _ORDINARY_REQUESTS
        cost = {"tokens": tokens, "bill": bill if money else None, "extra": extra}
        self._unsaved = {"agent": job.agent, "conversation_id": self._number, "at": job.now(), "content": {}} | cost
        self._requests += 1
        self._money += money
        self._today.append(tokens)
        with self._shares.lock:
            self._shares.this_round[self._number] += tokens
            self._shares.extra_left -= tokens * extra
            self._shares.extra_money_left -= money * extra

    def keep(self, key: str, **verdict: object) -> None:
        assert self._unsaved
        self._unsaved["content"] = {"key": key, **verdict}
        self.save()

    def save(self) -> None:
        if self._unsaved:
            with self._shares.lock:
                with self._job.begin() as db:
                    db.connection().execute(_ADD, self._unsaved)
                    self._job.save_spend(db)
                self._job.pulse()
            self._unsaved = None
