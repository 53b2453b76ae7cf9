"""Removing rows that hold words, without leaving anything that would trip a later round."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import datetime

from sqlmodel import Session, col, delete, select, update

from connectors.chunks import chunks
from judge.records.patch import Patch
from judge.records.states import UNDER_WAY, AttemptState, Origin
from judge.store import queries
from judge.store.tables.diagnosis import DiagnosisRow
from judge.store.tables.goals import GoalRow
from judge.store.tables.messages import LinkRow, MessageRow
from judge.store.tables.repair import AttemptRow, CaseRow, ReplayRow
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow
from judge.tracking.following import retire
from judge.tracking.overtaken import overtake

GONE = "(erased with the conversation that it came from)"


@dataclass
class Lost:
    cases: int = 0
    """Those that showed a defect, or were in the suite."""
    guards: int = 0
    replays: int = 0
    suite_cases: tuple[str, ...] = ()
    attempts_set_aside: tuple[int, ...] = ()
    goals: tuple[int, ...] = ()


def empty_threads(db: Session, agent: str, threads: Iterable[int]) -> int:
    """Each message keeps only its key. A later one starts a new conversation."""
    emptied = 0
    for some in chunks(set(threads) - {0}):
        db.exec(delete(LinkRow).filter_by(agent=agent).where(col(LinkRow.thread).in_(some)))
        messages = update(MessageRow).filter_by(agent=agent).where(col(MessageRow.thread).in_(some))
        emptied += db.exec(messages.values(body="", thread=0, changed=False, conversation_id=None)).rowcount
    return emptied


def pinned_by(goal: GoalRow) -> set[str]:
    return {case["hash"] for case in goal.terms["cases"]}


def may_quote(attempt: AttemptRow, digests: set[str]) -> bool:
    """A model wrote its patch after reading one of these cases. One that a person let go live is history."""
    is_live = attempt.state in (AttemptState.PUBLISHING, AttemptState.PUBLISHED, AttemptState.APPLIED)
    return (
        attempt.origin is Origin.MODEL_WITH_CONVERSATIONS
        and not is_live
        and not digests.isdisjoint((*attempt.plan.cases, *attempt.plan.dropped))
    )


def drop_cases(db: Session, agent: str, digests: set[str], now: datetime) -> Lost:
    """With their varied openings, replays, results and diagnoses, and their places in attempts, the suite and goals."""
    lost = Lost()
    if not digests:
        return lost
    showed, guarded = _leave_attempts(db, agent, digests, lost)
    for entry in db.exec(select(SuiteCaseRow).filter_by(agent=agent).order_by(col(SuiteCaseRow.id))).all():
        if entry.case_digest in digests:
            _leave_suite(db, entry, now)
            showed.add(entry.case_digest)
            lost.suite_cases += (entry.name,) * (not entry.retired_at)
    for goal in db.exec(select(GoalRow).filter_by(agent=agent).order_by(col(GoalRow.id))).all():
        if pinned_by(goal) & digests:
            lost.goals += (goal.id,)
            db.delete(goal)
    for some in chunks(digests):
        lost.replays += db.exec(
            delete(ReplayRow).filter_by(agent=agent).where(col(ReplayRow.case_digest).in_(some))
        ).rowcount
        db.exec(delete(SuiteResultRow).filter_by(agent=agent).where(col(SuiteResultRow.case_digest).in_(some)))
        db.exec(delete(CaseRow).filter_by(agent=agent).where(col(CaseRow.digest).in_(some)))
    lost.guards = len(guarded - showed)
    lost.cases = len(digests) - lost.guards
    return lost


def _leave_attempts(db: Session, agent: str, digests: set[str], lost: Lost) -> tuple[set[str], set[str]]:
    """Of the digests, those that were a defect's cases, and those that were guards."""
    showed, guarded = set[str](), set[str]()
    for attempt in db.exec(select(AttemptRow).filter_by(agent=agent).order_by(col(AttemptRow.id))).all():
        plan = attempt.plan
        if digests.isdisjoint((*plan.all_cases, *plan.dropped)):
            continue
        showed |= digests & {*plan.cases, *plan.dropped, *plan.earlier}
        guarded |= digests & {*plan.guards}
        if may_quote(attempt, digests):
            attempt.patch, attempt.candidate = Patch(text=GONE), attempt.base
            db.exec(delete(ReplayRow).filter_by(attempt_id=attempt.id, baseline=None))
        attempt.plan = plan.without(digests)
        if attempt.state in UNDER_WAY:
            overtake(db, attempt)
            lost.attempts_set_aside += (attempt.id,)
    return showed, guarded


def _leave_suite(db: Session, entry: SuiteCaseRow, now: datetime) -> None:
    if not entry.boundary and (defect := queries.defect_of(db, entry.agent, entry.subject)):
        retire(db, defect, now)
    of_the_case = col(DiagnosisRow.failure).startswith(f"case {entry.case_digest} ")
    db.exec(delete(DiagnosisRow).filter_by(agent=entry.agent).where(of_the_case))
    db.delete(entry)
