"""Questions about an agent's suite: its cases, and their results so far."""

from collections.abc import Iterator, Sequence

from sqlmodel import Session, col, select

from judge.errors import JudgeError
from judge.records.cases import Case, Entry, Failure
from judge.records.results import Status, Try, agents_side
from judge.records.subjects import Subject
from judge.store import frozen, queries
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow


def rows(db: Session, agent: str, retired: bool = False) -> Sequence[SuiteCaseRow]:
    """With `retired`, those too."""
    own = select(SuiteCaseRow).filter_by(agent=agent).order_by(col(SuiteCaseRow.id))
    return db.exec(own if retired else own.filter_by(retired_at=None)).all()


def entry(db: Session, row: SuiteCaseRow) -> Entry:
    case, _ = frozen.load_one(db, row.agent, row.case_digest)
    return Entry(row.name, case, case.history.started_at or row.added_at)


def entries(db: Session, agent: str, retired: bool = False) -> tuple[list[Entry], dict[str, str]]:
    """The cases that are whole, and for each other one's name, what is wrong with it."""
    whole, broken = [], {}
    for row in rows(db, agent, retired):
        try:
            whole.append(entry(db, row))
        except JudgeError as error:
            broken[row.name] = str(error)
    return whole, broken


def latest(db: Session, case: SuiteCaseRow, *statuses: Status) -> SuiteResultRow | None:
    """On a live prompt, and with one of the statuses if any is given."""
    query = select(SuiteResultRow).filter_by(agent=case.agent, case_digest=case.case_digest, side="live")
    query = query.where(col(SuiteResultRow.status).in_(statuses)) if statuses else query
    return db.exec(query.order_by(col(SuiteResultRow.id).desc()).limit(1)).first()


def failures(db: Session, agent: str, subject: Subject, on_live: bool = True) -> Iterator[tuple[str, Failure]]:
    """The subject's cases that fail on the live prompt, or that ever failed, each with its name."""
    live = [entry.version for entry in queries.diary(db, agent)[-1:]]
    for row in (row for row in rows(db, agent) if row.subject == subject):
        result = latest(db, row, "failed", "passed", "set_aside") if on_live else latest(db, row, "failed")
        if result and result.status == "failed" and (result.prompt_version in live or not on_live):
            case, _ = frozen.load_one(db, agent, row.case_digest)
            yield row.name, _failure(case, next(one for one in result.tries if one.status == "failed"))


def _failure(case: Case, failed: Try) -> Failure:
    """The patcher may read it, and a patch that had seen a simulated customer could be fitted to them."""
    if failed.real == failed.reply:
        return Failure(case, failed.said, failed.reason)
    missed = "; ".join(str(case.expect[place]) for place in failed.missed)
    reason = f"it fell short of this: {missed}" if missed else failed.reason
    return Failure(case, f"{agents_side(failed.real)} [goes on with a simulated customer]", reason)


def passing(db: Session, agent: str) -> list[str]:
    """The digests of the cases with a defect of their own that passed their last run, the newest first."""
    own = (row for row in reversed(rows(db, agent)) if not row.boundary)
    return [row.case_digest for row in own if (result := latest(db, row)) and result.status == "passed"]
