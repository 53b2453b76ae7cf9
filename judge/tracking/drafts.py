"""What the owner's word on a drafted boundary means for its defect. This needs the agent's lock; the word does not."""

from sqlmodel import Session, col, update

from judge.checking.policy import drafts
from judge.config import Config
from judge.job import Job
from judge.records.states import DefectEvent, DefectState, DraftState
from judge.records.subjects import Subject
from judge.store import queries
from judge.store.tables.core import FindingRow
from judge.store.tables.policy import DraftRow
from judge.tracking.overtaken import withdraw


def follow_drafts(job: Job, config: Config) -> None:
    """One that the owner has put in a file is accepted. Nothing stays open for one that is no longer in use."""
    with job.begin() as db:
        rows = drafts(db, job.agent)
        written = config.written_for(config.agent(job.agent)) if rows else {}
        defects = {defect.boundary: defect for defect in queries.defects(db, job.agent)} if rows else {}
        for row in rows:
            if row.boundary in written and row.state is not DraftState.ACCEPTED:
                count_again(db, row)
                row.state, row.decided_by = DraftState.ACCEPTED, None
            elif not row.is_in_use and row.boundary not in written and (defect := defects.get(row.boundary)):
                withdraw(db, defect)
                defect.move(DefectEvent.DISMISSED, job.now())


def count_again(db: Session, row: DraftRow) -> None:
    """For one that comes back into use. The next round opens its defect again, if its findings still stand."""
    if not row.is_in_use:
        count_findings_again(db, row.agent, row.boundary)


def count_findings_again(db: Session, agent: str, boundary: str) -> None:
    defect = queries.defect_of(db, agent, Subject(boundary))
    if defect and defect.state is DefectState.DISMISSED:
        own = update(FindingRow).filter_by(agent=agent, boundary=boundary, backfilled=False)
        db.exec(own.where(col(FindingRow.status) != "dismissed").values(round_id=None))
