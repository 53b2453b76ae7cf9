"""A round's signs of life, by which a long one is told from one that hangs."""

from datetime import timedelta

from sqlmodel import update

from judge.agent import Judge
from judge.store.tables.core import RoundRow

_AT_MOST_EVERY = timedelta(seconds=30)


class Pulse:
    def __init__(self, judge: Judge, this_round: RoundRow) -> None:
        self._judge, self._round, self._last = judge, this_round, this_round.started_at
        self._every = min(_AT_MOST_EVERY, judge.config.judge.stalled_after / 4)

    def __call__(self) -> None:
        """Call it outside a transaction."""
        # `abs`, because the clock may be set back.
        if abs((now := self._judge.clock()) - self._last) >= self._every:
            self._last = now
            with self._judge.store.begin() as db:
                db.exec(update(RoundRow).filter_by(id=self._round.id).values(progress_at=now))
