"""Which versions of the prompt have a defect's fix."""

from sqlmodel import Session

from judge.intake.versions import OVERRIDDEN
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow


class Timeline:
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

    def is_removed(self, defect: DefectRow) -> bool:
        return defect.fix is not None and not self.is_fixed(defect, self.live)

    def is_current(self, defect: DefectRow, version: str | None) -> bool:
        """False for a prompt that has since been fixed: what happened on it is old news."""
        if version == OVERRIDDEN:
            return not defect.fix_entry_id
        if not defect.fix_entry_id or self.is_fixed(defect, version):
            return True
        return version in self._latest and self._follows_fix(defect, self._latest[version])

    def _follows_fix(self, defect: DefectRow, entry: DiaryRow) -> bool:
        return defect.fix_entry_id in self._places and entry.place > self._places[defect.fix_entry_id]
