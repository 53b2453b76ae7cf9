"""A boundary that has only changed its id keeps its fix."""

from collections.abc import Iterable

from sqlmodel import Session, select

from boundaries.schema import Boundary
from judge.records.subjects import Rule
from judge.store.tables.core import DefectRow, DiaryRow, FindingRow


def had_the_wording(db: Session, old: DefectRow, boundary: Boundary) -> bool:
    found = select(FindingRow.id).filter_by(agent=old.agent, boundary=old.boundary).limit(1)
    return db.exec(found.filter_by(boundary_version=boundary.version_as(old.boundary or ""))).first() is not None


def was_told(db: Session, rule: Rule, gone: Iterable[DefectRow]) -> bool:
    """Its first critical finding, under its old id."""
    return any(old.severity == "critical" and rule.boundary and had_the_wording(db, old, rule.boundary) for old in gone)


def carry_over(db: Session, new: DefectRow, boundary: Boundary, gone: Iterable[DefectRow]) -> None:
    """Otherwise conversations from before the fix, checked again under the new id, would call for another."""
    fixed = (old for old in gone if old.fix_entry_id and had_the_wording(db, old, boundary))
    if old := max(fixed, key=lambda old: old.id, default=None):
        new.fix, new.fix_entry_id, new.fixes = old.fix, old.fix_entry_id, old.fixes
        new.needs_approval = old.needs_approval
        db.add(new)
        db.flush()
        entry = db.get_one(DiaryRow, old.fix_entry_id)
        entry.fixed = [*entry.fixed, new.id]
