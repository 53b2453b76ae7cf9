"""The diary: every version of an agent's prompt, and the fixes that each put in or took out."""

from datetime import datetime

from sqlmodel import Session, func, select

from judge.errors import JudgeError
from judge.records.patch import Change
from judge.records.states import AttemptState
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow, DotRow
from judge.text import digest
from judge.tracking.following import follow
from judge.tracking.overtaken import withdraw
from judge.tracking.timeline import Timeline
from judge.wording import in_english

JUDGE, PERSON = in_english("the judge"), in_english("a person")


def enter(
    db: Session, agent: str, prompt: str, at: datetime, author: str, reason: str, attempt_id: int | None = None
) -> DiaryRow:
    entry = DiaryRow(
        agent=agent, at=at, version=digest(prompt), prompt=prompt, author=author, reason=reason, attempt_id=attempt_id
    )
    db.add(entry)
    db.flush()
    for defect in queries.defects(db, agent):
        if not defect.fix or defect.fix.kept_in(prompt) != defect.fix_removed:
            continue
        if attempt_id is None and defect.fix_removed:
            record_fix(db, defect, entry, defect.fix, at)
            withdraw(db, defect)
            continue
        if attempt_id is None:
            # A person who takes a fix out again has overruled it, and what was asked for before.
            defect.needs_approval = True
            defect.repair = "declined" if defect.repair == "declined" else "if_serious"
        _watch_afresh(db, defect, at)
    return entry


def observe(db: Session, agent: str, live: str, at: datetime) -> DiaryRow:
    """The entry for the live prompt, which is new if someone has edited it."""
    entries = queries.diary(db, agent)
    if entries and entries[-1].prompt == live:
        return entries[-1]
    # That change is the judge's own, and settling the publish enters it.
    if any(attempt.candidate == live for attempt in queries.attempts(db, agent, AttemptState.PUBLISHING)):
        raise JudgeError(f"a publish is still open for {agent}; the next round settles it")
    entry = enter(
        db, agent, live, at, PERSON, in_english("edited outside the judge") if entries else in_english("as first seen")
    )
    entry.explained = False
    return entry


def record_fix(db: Session, defect: DefectRow, entry: DiaryRow, change: Change, now: datetime) -> None:
    """A fix that is put back is not one more."""
    defect.fixes += change != defect.fix
    defect.fix_entry_id, defect.fix = entry.id, change
    defect.repair = "asked" if defect.repair == "again" else defect.repair
    entry.fixed = [*dict.fromkeys([*entry.fixed, defect.id])]
    _watch_afresh(db, defect, now)


def _watch_afresh(db: Session, defect: DefectRow, now: datetime) -> None:
    defect.watched_from = db.exec(select(func.max(DotRow.round_id)).filter_by(defect_id=defect.id)).one() or 0
    defect.not_live_since = None
    follow(db, defect, Timeline(db, defect.agent), now)
