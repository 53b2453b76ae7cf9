"""Which versions of the prompt have a defect's fix."""

from sqlmodel import Session

from judge.intake.versions import OVERRIDDEN, range_in
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow


class Timeline:
    def __init__(self, db: Session, agent: str) -> None:
        self._entries = entries = queries.diary(db, agent)
        self._latest = {entry.version: entry for entry in entries}
        self.live = entries[-1].version if entries else None
        self._places = {entry.id: entry.place for entry in entries}

    def is_fixed(self, defect: DefectRow, version: str | None) -> bool:
        if among := self._among(version):
            return all(self.is_fixed(defect, one) for one in among)
        entry = self._latest.get(version or "")
        # A version from long ago may happen to read like the fix, above all one that only removed a line.
        if not entry or not defect.fix or (entry.imported_before and not self._follows_fix(defect, entry)):
            return False
        return defect.fix.kept_in(entry.prompt)

    def is_removed(self, defect: DefectRow) -> bool:
        return defect.fix is not None and not self.is_fixed(defect, self.live)

    def is_current(self, defect: DefectRow, version: str | None) -> bool:
        """False for a prompt that has since been fixed: what happened on it is old news."""
        if among := self._among(version):
            return all(self.is_current(defect, one) for one in among)
        if version == OVERRIDDEN:
            return not defect.fix_entry_id
        if not defect.fix_entry_id or self.is_fixed(defect, version):
            return True
        return version in self._latest and self._follows_fix(defect, self._latest[version])

    def is_in_doubt(self, defect: DefectRow, version: str | None) -> bool:
        """It may have run with the fix, or without."""
        return len({self.is_fixed(defect, one) for one in self._among(version)}) > 1

    def _among(self, version: str | None) -> set[str]:
        ends = [self._places[number] for number in range_in(version)]
        return {entry.version for entry in self._entries if ends[0] <= entry.place <= ends[1]} if ends else set()

    def _follows_fix(self, defect: DefectRow, entry: DiaryRow) -> bool:
        return defect.fix_entry_id in self._places and entry.place > self._places[defect.fix_entry_id]
