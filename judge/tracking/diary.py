"""The diary: every version of an agent's prompt, and which one a conversation ran on."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from sqlmodel import Session

from connectors import variables
from judge.repair.patch import Change
from judge.store import queries
from judge.store.tables import DefectRow, DiaryRow
from judge.text import digest

JUDGE, PERSON = "the judge", "a person"
OVERRIDDEN = "overridden"
"""In place of a version, for a conversation that ran on a prompt of its own."""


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
        if attempt_id is None and defect.fix and not Change(**defect.fix).kept_in(prompt):
            defect.needs_approval = True
            if not defect.solved_at:
                defect.greens = defect.green_occasions = 0
    return entry


def observe(db: Session, agent: str, live: str, at: datetime) -> DiaryRow:
    """The entry for the live prompt, which is new if someone has edited it."""
    entries = queries.diary(db, agent)
    if entries and entries[-1].prompt == live:
        return entries[-1]
    return enter(db, agent, live, at, PERSON, "edited outside the judge" if entries else "as first seen")


def record_fix(defect: DefectRow, entry: DiaryRow, change: Change) -> None:
    defect.fix_entry_id, defect.fix = entry.id, change.model_dump(mode="json")
    defect.fixes += 1
    defect.greens = defect.green_occasions = 0
    defect.unfixed, defect.solved_at = False, None


class Timeline:
    def __init__(self, entries: Sequence[DiaryRow]) -> None:
        self._entries = entries
        self._latest = {entry.version: entry for entry in entries}
        self._added = {new.id: Change.between(old.prompt, new.prompt).added for old, new in pairwise(entries)}

    def prompt(self, version: str | None) -> str | None:
        return self._latest[version].prompt if version in self._latest else None

    def ran_on(self, logged: str | None, at: datetime) -> tuple[str | None, dict[str, str]]:
        """The version behind a conversation, and the variables that its logged prompt gives away."""
        for entry in reversed(self._entries) if logged else ():
            if (values := variables.match(entry.prompt, logged or "")) is not None:
                return entry.version, values
        # Applications add text around the prompt, so a version is ruled out only by a line of its own that is missing.
        for entry in reversed(self._entries):
            lines = (f"{{{{a}}}}{line}{{{{b}}}}" for line in self._added.get(entry.id, ()))
            fits = not logged or all(variables.match(line, logged) is not None for line in lines)
            if fits and (entry.at <= at or entry is self._entries[0]):
                return entry.version, {}
        return None, {}

    def is_fixed(self, defect: DefectRow, version: str | None) -> bool:
        prompt = self.prompt(version)
        return bool(defect.fix and prompt is not None and Change(**defect.fix).kept_in(prompt))

    def is_current(self, defect: DefectRow, version: str | None) -> bool:
        """False for a prompt that has since been fixed: what happened on it is old news."""
        if version == OVERRIDDEN:
            return not defect.fix_entry_id
        if not defect.fix_entry_id or self.is_fixed(defect, version):
            return True
        return version in self._latest and self._latest[version].id > defect.fix_entry_id
