"""An attempt that gets nowhere: when it stops spending, when the owner is told, and when it is tried again."""

from datetime import datetime, timedelta
from itertools import takewhile

from sqlmodel import Session, col, func, select

from judge.kinds.prices import Prices
from judge.notices import news, outages
from judge.records.parts import Part
from judge.records.states import AttemptState
from judge.store.tables.repair import AttemptRow, ReplayRow
from judge.wording import in_english

IN_A_ROW = 3
"""Attempts that end with too many replays lost."""
PATIENCE = timedelta(days=1)
_WITHOUT_VERDICT = (AttemptState.INCONCLUSIVE, AttemptState.STALLED)


def give_up(db: Session, prices: Prices, attempt: AttemptRow, now: datetime) -> None:
    """Too many of its replays were lost."""
    assert attempt.verdict
    earlier = select(AttemptRow).where(AttemptRow.defect_id == attempt.defect_id, AttemptRow.id < attempt.id)
    newest_first = db.exec(earlier.order_by(col(AttemptRow.id).desc())).all()
    run = [attempt, *takewhile(lambda one: one.state in _WITHOUT_VERDICT, newest_first)]
    is_stuck = attempt.verdict.lasting or len(run) >= IN_A_ROW
    # An agent that is down altogether costs nothing, and its repair should go on as soon as it is back.
    has_cost = (
        attempt.tokens or attempt.credits or any(db.exec(select(ReplayRow.reply).filter_by(attempt_id=attempt.id)))
    )
    if is_stuck and has_cost:
        _stall(attempt, now)
    else:
        attempt.move(AttemptState.INCONCLUSIVE)
    if is_stuck and not _is_told(db, attempt):
        news.stalled(db, prices, attempt, attempt.id if attempt.verdict.lasting else run[-1].id, what_next(attempt))


def put_off(db: Session, prices: Prices, attempt: AttemptRow, has_spent: bool, now: datetime) -> None:
    """A cap or an outage has paused it. `has_spent` tells whether this round bought it anything from the model."""
    if now - (attempt.since or attempt.started_at) < PATIENCE:
        return
    last = db.exec(select(func.max(ReplayRow.at)).where(ReplayRow.attempt_id == attempt.id)).one()
    if has_spent and now - (last or attempt.started_at) >= PATIENCE:
        _stall(attempt, now)
    if not _is_told(db, attempt):
        news.stalled(db, prices, attempt, attempt.id, what_next(attempt))


def _is_told(db: Session, attempt: AttemptRow) -> bool:
    """Whether it only waits for the end of an outage of the replays, which the owner knows of."""
    is_down = any(outage.part == Part.REPLAYS for outage in outages.told(db, [attempt.agent])[attempt.agent])
    return is_down and attempt.state is not AttemptState.STALLED


def _stall(attempt: AttemptRow, now: datetime) -> None:
    attempt.move(AttemptState.STALLED)
    attempt.since = now


def still_holds(attempt: AttemptRow, base: str, conditions: str, now: datetime) -> bool:
    """Whether it has stalled, and nothing has happened since that could help another."""
    if attempt.state is not AttemptState.STALLED or (attempt.base, attempt.conditions) != (base, conditions):
        return False
    # `abs`, because the clock may be set back.
    return bool(attempt.verdict and attempt.verdict.lasting) or abs(now - (attempt.since or now)) < PATIENCE


def what_next(attempt: AttemptRow) -> str:
    if attempt.state is not AttemptState.STALLED:
        return in_english("the test goes on next round")
    is_lasting = attempt.verdict and attempt.verdict.lasting
    until = in_english("the prompt, a rule or a setting changes") if is_lasting else in_english("tomorrow")
    return in_english(
        "nothing more is spent on its test until {reason}, or `judge repair {defect}` asks for it",
        reason=until,
        defect=attempt.defect_id,
    )
