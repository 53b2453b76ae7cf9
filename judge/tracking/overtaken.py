"""Letting go of the attempts and decisions that events have overtaken."""

from sqlmodel import Session, select

from judge.records.states import UNDER_WAY, AttemptState, DecisionState
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow, DecisionRow


def withdraw(db: Session, defect: DefectRow) -> None:
    """Nothing waits or is tested for this defect any longer."""
    for attempt in queries.attempts(db, defect.agent, *UNDER_WAY):
        if attempt.defect_id == defect.id:
            attempt.move(AttemptState.SUPERSEDED)
    for decision in queries.decisions(db, defect.agent):
        if decision.defect_id == defect.id:
            decision.move(DecisionState.WITHDRAWN)


def overtake(db: Session, attempt: AttemptRow, to: AttemptState = AttemptState.SUPERSEDED) -> None:
    """Nobody is asked about this attempt any longer, and an approval of it has lapsed."""
    attempt.move(to)
    db.add(attempt)
    for decision in db.exec(select(DecisionRow).filter_by(agent=attempt.agent, attempt_id=attempt.id)).all():
        if decision.state in (DecisionState.OPEN, DecisionState.APPROVED):
            decision.move(DecisionState.WITHDRAWN)
