"""What rulings mean for a defect, its cases and its patches. This needs the agent's lock, which a ruling does not."""

from contextlib import suppress

from sqlmodel import Session, col, select, update

from judge.checking import rulings
from judge.checking.checker import Checker
from judge.errors import JudgeError
from judge.job import Job
from judge.records.cases import Case
from judge.records.states import UNDER_WAY, AttemptState, DecisionState
from judge.records.subjects import Subject
from judge.store import frozen, queries, suite
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, DefectRow, FindingRow
from judge.store.tables.suite import SuiteCaseRow
from judge.tracking.following import follow_all
from judge.tracking.overtaken import overtake

_SEARCHED = 200


def apply_rulings(job: Job, checker: Checker) -> None:
    boundaries = {boundary.id: boundary for boundary in checker.boundaries}
    with job.begin() as db:
        pending = rulings.unapplied(db, job.agent)
        for ruling in pending:
            # Again, for what a check that was under way has stored since.
            if ruling.boundary in boundaries:
                rulings.apply(db, ruling, boundaries[ruling.boundary], checker.facts)
            _follow_in_suite(db, ruling)
            if ruling.scope != "turn" and not ruling.undone_at:
                _retry_what_it_blocked(db, ruling)
            as_read = col(RulingRow.id) == ruling.id, col(RulingRow.undone_at) == ruling.undone_at
            db.exec(update(RulingRow).where(*as_read).values(applied=True))
        if pending:
            follow_all(db, job.agent, checker.boundaries, job.now())
        for name in {ruling.boundary for ruling in pending}:
            if defect := queries.defect_of(db, job.agent, Subject(name)):
                _drop_patches_on_dismissed(db, defect)


def _follow_in_suite(db: Session, ruling: RulingRow) -> None:
    """A case that a fix left in the suite is retired with its finding, and comes back with it."""
    finding = db.get(FindingRow, ruling.finding_id) if ruling.finding_id else None
    if not finding or ruling.kind == "confirmed" or ruling.scope != "turn":
        return
    conversation = queries.conversation_in(db.get_one(ConversationRow, finding.conversation_id))
    others = select(FindingRow.turn).filter_by(conversation_id=finding.conversation_id, boundary=ruling.boundary)
    standing = db.exec(others.where(FindingRow.status != "dismissed")).all()
    for row in db.exec(
        select(SuiteCaseRow).filter_by(agent=ruling.agent, boundary=ruling.boundary, origin="fix")
    ).all():
        if not (case := _case(db, row.agent, row.case_digest)) or not case.covers(conversation, finding.turn):
            continue
        if not row.retired_at and not any(case.covers(conversation, turn) for turn in standing):
            row.retired_at, row.retired_by = ruling.at, ruling.by
        elif finding.status != "dismissed" and row.retired_at == ruling.at:
            row.retired_at = row.retired_by = None


def _retry_what_it_blocked(db: Session, ruling: RulingRow) -> None:
    """A patch that was refused for breaking this boundary may pass now, so its defect's attempts count afresh."""
    for attempt in reversed(queries.attempts(db, ruling.agent, AttemptState.REFUSED)):
        _, broken = (attempt.verdict and attempt.verdict.blocked) or (None, None)
        defect = db.get_one(DefectRow, attempt.defect_id) if broken == ruling.boundary else None
        if defect and defect.is_open and attempt.id > defect.counted_from:
            defect.counted_from = attempt.id
            for decision in queries.decisions(db, ruling.agent):
                if decision.defect_id == defect.id and not decision.attempt_id:
                    decision.move(DecisionState.WITHDRAWN)


def _drop_patches_on_dismissed(db: Session, defect: DefectRow) -> None:
    """A proof that rests on a dismissed finding is made again without it."""
    pending = queries.attempts(db, defect.agent, *UNDER_WAY)
    for attempt in (attempt for attempt in pending if attempt.defect_id == defect.id):
        query = select(FindingRow.turn, ConversationRow).join(ConversationRow)
        query = query.where(FindingRow.agent == defect.agent, FindingRow.boundary == defect.boundary)
        query = query.where(FindingRow.status == "confirmed").order_by(col(FindingRow.at).desc()).limit(_SEARCHED)
        standing = [(queries.conversation_in(row), turn) for turn, row in db.exec(query)]
        in_suite = {row.case_digest for row in suite.rows(db, defect.agent)}
        cases = (_case(db, defect.agent, digest) for digest in attempt.plan.cases if digest not in in_suite)
        if not all(case and any(case.covers(*finding) for finding in standing) for case in cases):
            overtake(db, attempt)


def _case(db: Session, agent: str, digest: str) -> Case | None:
    """A damaged one is reported where it is replayed."""
    with suppress(JudgeError):
        return frozen.load_one(db, agent, digest)[0]
    return None
