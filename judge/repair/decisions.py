"""Opening what waits for a person, and telling whether it still holds."""

from dataclasses import replace
from datetime import datetime

import structlog
from sqlmodel import Session

from judge.notices import news
from judge.records.patch import Change
from judge.records.states import AttemptState, DecisionState
from judge.records.subjects import Rule
from judge.replay.runner import Runner
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow, DecisionRow

log = structlog.get_logger()


def ask_owner(db: Session, defect: DefectRow, rule: Rule, question: str, now: datetime) -> None:
    decision = DecisionRow(agent=defect.agent, defect_id=defect.id, opened_at=now, question=question)
    db.add(decision)
    db.flush()
    news.question(db, rule, decision)
    log.info("waiting for an answer", boundary=str(rule.subject), decision=decision.id)


def ask_about(db: Session, attempt: AttemptRow, question: str, now: datetime, by_hand: bool = False) -> DecisionRow:
    """A number stands for one change to one prompt, with one verdict. Only that again keeps it, and is not mailed.

    A patch to apply `by_hand` cannot be approved, so it keeps its number on any prompt.
    """
    db.add(attempt)
    for decision in queries.decisions(db, attempt.agent, DecisionState.WITHDRAWN):
        earlier = db.get(AttemptRow, decision.attempt_id) if decision.attempt_id else None
        if (
            not earlier
            or decision.closed_by
            or (earlier.defect_id, earlier.patch) != (attempt.defect_id, attempt.patch)
        ):
            continue
        if decision.question == question and (by_hand or earlier.candidate == attempt.candidate):
            decision.move(DecisionState.OPEN)
            break
    else:
        decision = DecisionRow(agent=attempt.agent, defect_id=attempt.defect_id, opened_at=now)
    decision.attempt_id, decision.question = attempt.id, question
    attempt.move(AttemptState.WAITING)
    db.add(decision)
    db.flush()
    return decision


def still_stands(db: Session, runner: Runner, attempt: AttemptRow) -> bool:
    """Whether its verdict's conditions hold. For a patch that a person reads, a later answer does not count."""
    if attempt.conditions == runner.conditions:
        return True
    if attempt.state is not AttemptState.WAITING and not attempt.approved_by:
        return False
    texts = list(reversed(runner.checker.facts.texts))
    for one in queries.decisions(db, attempt.agent, DecisionState.ANSWERED):
        if one.last_attempt >= attempt.id and one.answer in texts:
            texts.remove(str(one.answer))
    as_tested = replace(runner.checker, facts=replace(runner.checker.facts, texts=tuple(reversed(texts))))
    return attempt.conditions == runner.conditions_with(as_tested)


def is_live(db: Session, attempt: AttemptRow) -> bool:
    """As far as the diary knows."""
    entries = queries.diary(db, attempt.agent)
    return bool(entries) and Change.between(attempt.base, attempt.candidate).kept_in(entries[-1].prompt)
