"""Opening and withdrawing what waits for a person."""

import structlog
from sqlmodel import Session

from judge.agent import Agent
from judge.mail import notices
from judge.store import queries
from judge.store.tables import AttemptRow, DecisionRow, DefectRow

log = structlog.get_logger()


def ask_owner(db: Session, agent: Agent, defect: DefectRow, question: str) -> None:
    decision = DecisionRow(agent=agent.name, defect_id=defect.id, opened_at=agent.clock(), question=question)
    db.add(decision)
    db.flush()
    notices.question(db, agent, defect, decision)
    log.info("waiting for an answer", boundary=defect.boundary, decision=decision.id)


def ask_approval(db: Session, agent: Agent, attempt: AttemptRow, why: str) -> None:
    """A patch that was only tested again keeps its number, and is not mailed twice."""
    same = (
        decision
        for decision in queries.decisions(db, agent.name, "withdrawn")
        if decision.attempt_id and decision.defect_id == attempt.defect_id
        if db.get_one(AttemptRow, decision.attempt_id).patch == attempt.patch
    )
    decision = next(same, None) or DecisionRow(agent=agent.name, defect_id=attempt.defect_id, opened_at=agent.clock())
    decision.attempt_id, decision.state, decision.question = (
        attempt.id,
        "open",
        f"Publish this patch? It waits because {why}.",
    )
    attempt.state = "waiting"
    db.add_all([decision, attempt])
    db.flush()
    notices.waiting(db, agent, attempt, decision, why)
    log.info("waiting for approval", decision=decision.id, because=why)


def supersede(db: Session, attempt: AttemptRow) -> None:
    attempt.state = "superseded"
    db.add(attempt)
    for decision in queries.decisions(db, attempt.agent):
        if decision.attempt_id == attempt.id:
            decision.state = "withdrawn"
