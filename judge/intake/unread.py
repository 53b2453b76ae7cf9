"""What a source holds that was not read. It counts in every round, until it is read or gone."""

from dataclasses import dataclass

from sqlmodel import Session, col, select, update

from connectors.protocols import Batch
from judge.job import Job
from judge.kinds.files import FilesSettings
from judge.kinds.kind import SourceSettings
from judge.records.parts import Part
from judge.store.tables.core import PositionRow
from judge.text import counted

PROBLEMS_KEPT = 20


@dataclass
class Arrivals:
    """What one round saw of one source."""

    readable: bool = False
    half_written: bool = False
    lost: bool = False


def note(row: PositionRow, batch: Batch, arrivals: Arrivals) -> None:
    """Enter a batch's problems in its part's row."""
    is_readable = bool(batch.conversations or batch.messages)
    if batch.from_start:
        row.lost, row.problems, row.has_read, row.lost_in_a_row = 0, [], False, 0
    lost = [str(problem) for problem in batch.problems if problem.effect == "lost"]
    notes = [str(problem) for problem in batch.problems if problem.effect in ("passed", "later")]
    row.has_read |= is_readable
    if row.lost or lost:
        row.problems = [*(row.problems if row.lost else ()), *lost][:PROBLEMS_KEPT]
    elif notes or row.has_read:
        row.problems = notes[:PROBLEMS_KEPT]
    row.lost += len(lost)
    row.lost_in_a_row += len(lost)
    arrivals.lost |= bool(lost)
    arrivals.readable |= is_readable
    arrivals.half_written |= any(problem.effect == "later" for problem in batch.problems)


def report(job: Job, source: SourceSettings, arrivals: Arrivals) -> bool:
    """Name what fails as a whole, and say whether anything does."""
    with job.begin() as db:
        if arrivals.readable:
            own = update(PositionRow).filter_by(agent=job.agent, source=source.identity)
            db.exec(own.where(col(PositionRow.lost_in_a_row) > 0).values(lost_in_a_row=0))
        failure = _failure(db, job.agent, source, arrivals)
    if failure:
        job.problem(*failure)
    return bool(failure)


def _failure(db: Session, agent: str, source: SourceSettings, arrivals: Arrivals) -> tuple[str, str] | None:
    rows = select(PositionRow).filter_by(agent=agent, source=source.identity).order_by(col(PositionRow.id))
    whole = Part.SOURCE.key(source.kind)
    stuck = db.exec(rows.where(col(PositionRow.lost_in_a_row) > 0)).all()
    # One broken line and then quiet is no outage, unless it is all that its file ever held.
    if stuck and (arrivals.lost or sum(row.lost_in_a_row for row in stuck) > 1 or not stuck[0].has_read):
        return stuck[0].problems[-1], whole
    if not isinstance(source, FilesSettings):
        return None
    unread = db.exec(rows.filter_by(has_read=False)).all()
    if lost := [row for row in unread if row.lost]:
        others = f" (and {counted(len(lost) - 1, 'other file')})" * (len(lost) > 1)
        return lost[0].problems[0] + others, Part.UNREAD.key(source.path.name)
    only_notes = unread and all(row.problems for row in unread) and not arrivals.half_written
    if only_notes and not db.exec(rows.filter_by(has_read=True)).first():
        return f"{source.path}: holds files, but no conversation; {unread[0].problems[0]}", whole
    return None
