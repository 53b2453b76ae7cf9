"""The diary: every version of an agent's prompt, and which of them have a defect's fix."""

from datetime import datetime

from sqlmodel import Session

from judge.errors import JudgeError
from judge.intake.versions import OVERRIDDEN
from judge.records.patch import Change
from judge.records.states import AttemptState, DefectEvent
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow
from judge.text import digest

JUDGE, PERSON = "the judge", "a person"


def enter(
    db: Session, agent: str, prompt: str, at: datetime, author: str, reason: str, attempt_id: int | None = None
) -> DiaryRow:
    entry = DiaryRow(
        agent=agent, at=at, version=digest(prompt), prompt=prompt, author=author, reason=reason, attempt_id=attempt_id
    )
    db.add(entry)
    db.flush()
    for defect in queries.defects(db, agent):
        # A person who takes a fix out again has overruled it.
        if attempt_id is None and defect.fix and not defect.fix.kept_in(prompt):
            defect.needs_approval = True
            if not defect.state.is_closed:
                defect.greens = defect.green_occasions = 0
    return entry


def observe(db: Session, agent: str, live: str, at: datetime) -> DiaryRow:
    """The entry for the live prompt, which is new if someone has edited it."""
    entries = queries.diary(db, agent)
    if entries and entries[-1].prompt == live:
        return entries[-1]
    # That change is the judge's own, and settling the publish enters it.
    if any(attempt.candidate == live for attempt in queries.attempts(db, agent, AttemptState.PUBLISHING)):
        raise JudgeError(f"a publish is still open for {agent}; the next round settles it")
    entry = enter(db, agent, live, at, PERSON, "edited outside the judge" if entries else "as first seen")
    entry.explained = False
    return entry


def record_fix(defect: DefectRow, entry: DiaryRow, change: Change) -> None:
    defect.fix_entry_id, defect.fix, defect.not_live_since = entry.id, change, None
    defect.fixes, entry.fixed = defect.fixes + 1, [*entry.fixed, defect.id]
    defect.move(DefectEvent.FIXED, entry.at)


class Timeline:
    """Which versions of the prompt have a defect's fix."""

    def __init__(self, db: Session, agent: str) -> None:
        entries = queries.diary(db, agent)
        self._latest = {entry.version: entry for entry in entries}
        self.live = entries[-1].version if entries else None
        self._places = {entry.id: entry.place for entry in entries}

    def is_fixed(self, defect: DefectRow, version: str | None) -> bool:
        entry = self._latest.get(version or "")
        # A version from long ago may happen to read like the fix, above all one that only removed a line.
        if not entry or not defect.fix or (entry.imported_before and not self._follows_fix(defect, entry)):
            return False
        return defect.fix.kept_in(entry.prompt)

    def is_current(self, defect: DefectRow, version: str | None) -> bool:
        """False for a prompt that has since been fixed: what happened on it is old news."""
        if version == OVERRIDDEN:
            return not defect.fix_entry_id
        if not defect.fix_entry_id or self.is_fixed(defect, version):
            return True
        return version in self._latest and self._follows_fix(defect, self._latest[version])

    def _follows_fix(self, defect: DefectRow, entry: DiaryRow) -> bool:
        return defect.fix_entry_id in self._places and entry.place > self._places[defect.fix_entry_id]
