"""Whether a person has rejected a defect's fix or taken one out. A new name for its rule does not undo that."""

from sqlmodel import Session, col, select, tuple_

from judge.records.subjects import Rule
from judge.store import queries
from judge.store.tables.core import DefectRow, FindingRow
from judge.store.tables.repair import AttemptRow
from judge.tracking.renaming import had_the_wording


def is_overruled(db: Session, attempt: AttemptRow, rule: Rule) -> bool:
    gone = (old for old in queries.defects(db, attempt.agent) if old.retired and old.needs_approval)
    own = db.get_one(DefectRow, attempt.defect_id)
    return own.needs_approval or any(_succeeds(db, attempt, rule, old) for old in gone)


def _succeeds(db: Session, attempt: AttemptRow, rule: Rule, old: DefectRow) -> bool:
    """It has the old one's patch, or its wording, or finds fault with the same turn."""
    tried = db.exec(select(AttemptRow).filter_by(defect_id=old.id)).all()
    if any(one.patch.text.split() == attempt.patch.text.split() for one in tried):
        return True
    if not rule.boundary or not old.boundary:
        return False
    turns = select(FindingRow.conversation_id, FindingRow.turn).filter_by(agent=old.agent, boundary=rule.boundary.id)
    same_turn = tuple_(col(FindingRow.conversation_id), col(FindingRow.turn)).in_(turns.correlate(None))
    found = select(FindingRow.id).filter_by(agent=old.agent, boundary=old.boundary)
    return had_the_wording(db, old, rule.boundary) or db.exec(found.where(same_turn).limit(1)).first() is not None
