"""Finding a correction, and changing it on the record."""

from datetime import datetime
from enum import StrEnum, auto
from typing import Any

from sqlmodel import Session, col, update

from connectors.conversation import Record
from judge.agent import Judge
from judge.errors import JudgeError, Stale
from judge.people import activity
from judge.people.access import find
from judge.store.tables.corrections import CorrectionRow
from judge.text import one_line


class CorrectionState(StrEnum):
    OPEN = auto()
    ACCEPTED = auto()
    REJECTED = auto()


class Deed(StrEnum):
    ADDED = auto()
    DRAFTED = auto()
    NOT_DRAFTED = "not drafted"
    EDITED = auto()
    ACCEPTED = auto()
    REJECTED = auto()
    REWORDED = auto()
    RETIRED = auto()
    BROUGHT_BACK = "brought back"


class Happened(Record):
    at: str
    by: str
    action: Deed
    detail: str


def find_open(judge: Judge, number: int, revision: int | None = None) -> CorrectionRow:
    """With `revision`, only as the person last saw it."""
    with judge.store.begin() as db:
        row = find(db, judge, CorrectionRow, number)
    if row.state != CorrectionState.OPEN:
        raise JudgeError(f"correction {number} is already {row.state}; add a new one with `judge correct`")
    if revision not in (None, row.revision):
        raise _changed(row)
    return row


def event(judge: Judge, action: Deed, by: str, detail: str = "") -> Happened:
    return Happened(at=judge.clock().isoformat(), by=one_line(by), action=action, detail=one_line(detail, 600))


def save(db: Session, row: CorrectionRow, happened: Happened, **values: Any) -> None:
    """The inbox takes no lock, so a write goes through only if no other came since `row` was read."""
    as_read = update(CorrectionRow).where(col(CorrectionRow.id) == row.id, col(CorrectionRow.revision) == row.revision)
    history = [*row.history, happened.model_dump(mode="json")]
    if not db.exec(as_read.values(history=history, revision=row.revision + 1, **values)).rowcount:
        raise _changed(row)
    if happened.action is not Deed.NOT_DRAFTED:
        at = datetime.fromisoformat(happened.at)
        activity.enter(db, row.agent, at, happened.by, happened.action, f"correction {row.id}")


def _changed(row: CorrectionRow) -> JudgeError:
    return Stale(f"correction {row.id} has changed meanwhile; read it again: `judge corrections show {row.id}`")
