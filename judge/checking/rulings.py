"""Rulings as they bear on stored findings. A finding keeps the checks' own verdict, so that undoing is exact."""

from collections.abc import Sequence

from sqlmodel import Session, col, select

from boundaries.grounds import Facts
from boundaries.schema import Boundary
from judge.checking.allowances import Allowance, covering, same_value
from judge.store import queries
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, FindingRow
from judge.text import one_line
from judge.wording import in_english

_SAID = {
    "confirmed": in_english("{person} confirmed this"),
    "false_alarm": "{person} marked this a false alarm",
    "fine": "{person} said this {scope} is fine",
}


def in_force(db: Session, agent: str) -> Sequence[RulingRow]:
    return db.exec(select(RulingRow).filter_by(agent=agent, undone_at=None).order_by(col(RulingRow.id))).all()


def unapplied(db: Session, agent: str) -> Sequence[RulingRow]:
    return db.exec(select(RulingRow).filter_by(agent=agent, applied=False)).all()


def allowances(db: Session, agent: str) -> tuple[Allowance, ...]:
    query = select(RulingRow, FindingRow).outerjoin(FindingRow).order_by(col(RulingRow.id))
    query = query.where(RulingRow.agent == agent, col(RulingRow.undone_at).is_(None), RulingRow.kind != "confirmed")
    return tuple(
        Allowance(row.id, row.boundary, row.scope, row.value, row.turn_key, row.words_key, _example(row, finding))
        for row, finding in db.exec(query)
    )


def _example(ruling: RulingRow, finding: FindingRow | None) -> str:
    if ruling.kind != "false_alarm" or not finding or not finding.quote:
        return ""
    return f"{one_line(finding.quote, 200)} (raised because: {one_line((finding.overruled or ('', ''))[1], 200)})"


def give_verdict(db: Session, finding: FindingRow, status: str, reason: str, excused_by: int | None = None) -> None:
    """Store what a check says of a finding, beneath any ruling on it."""
    ruling = db.get(RulingRow, excused_by) if excused_by else None
    # A person's word on this very turn stands above one on the same words elsewhere.
    if finding.ruling_id and (not ruling or ruling.scope == "turn"):
        own = select(RulingRow).filter_by(finding_id=finding.id, undone_at=None)
        ruling = db.exec(own.order_by(col(RulingRow.id).desc())).first() or ruling
    _show(finding, (status, reason), ruling)


def _show(finding: FindingRow, verdict: tuple[str, str], ruling: RulingRow | None) -> None:
    if ruling:
        finding.status = "confirmed" if ruling.kind == "confirmed" else "dismissed"
        finding.reason = _SAID[ruling.kind].format(person=ruling.by, scope=ruling.scope)
        # The patcher needs to know what was wrong, and a bare confirmation does not say.
        finding.reason += f": {verdict[1]}" * (ruling.kind == "confirmed" and verdict[0] != "dismissed")
    else:
        finding.status, finding.reason = verdict
    finding.ruling_id, finding.overruled = (ruling.id, verdict) if ruling else (None, None)


def apply(db: Session, changed: RulingRow, boundary: Boundary, facts: Facts, most: int | None = None) -> bool:
    """Bring the findings, or the `most` latest, in line with a ruling that was made or undone. True if that was all.

    Doing so twice does no harm.
    """
    rulings = {row.id: row for row in in_force(db, changed.agent) if row.boundary == boundary.id}
    wide = next((row for row in rulings.values() if row.scope == "boundary"), None)
    own = {row.finding_id: row for row in sorted(rulings.values(), key=lambda row: row.kind != "confirmed")}
    allowed = allowances(db, changed.agent)
    touched = _touched(db, changed, boundary, most)
    # Writing comes last, so that nobody waits for the database while conversations are read.
    with db.no_autoflush:
        for finding in touched:
            ruling = wide or own.get(finding.id)
            if not ruling or ruling.kind == "confirmed":
                ruling = rulings.get(_excuse(db, finding, allowed, boundary, facts) or 0, ruling)
            before = finding.status
            _show(finding, finding.overruled or (finding.status, finding.reason), ruling)
            if before != finding.status == "confirmed":
                finding.track_again()
    db.flush()
    return len(touched) != most


def _touched(db: Session, changed: RulingRow, boundary: Boundary, most: int | None) -> Sequence[FindingRow]:
    query = select(FindingRow).filter_by(agent=changed.agent, boundary=boundary.id)
    which = (col(FindingRow.id) == changed.finding_id) | (col(FindingRow.ruling_id) == changed.id)
    if not changed.undone_at and changed.scope == "boundary":
        which |= col(FindingRow.status) != "dismissed"
    elif not changed.undone_at and changed.scope == "value":
        quotes = db.exec(select(FindingRow.quote).filter_by(agent=changed.agent, boundary=boundary.id).distinct())
        which |= col(FindingRow.quote).in_([quote for quote in quotes if same_value(boundary, quote, changed.value)])
    its_own_first = (col(FindingRow.id) == (changed.finding_id or 0)).desc(), col(FindingRow.id).desc()
    return db.exec(query.where(which).order_by(*its_own_first).limit(most)).all()


def _excuse(
    db: Session, finding: FindingRow, allowed: Sequence[Allowance], boundary: Boundary, facts: Facts
) -> int | None:
    if not any(allowance.boundary == boundary.id and allowance.scope == "value" for allowance in allowed):
        return None
    conversation = queries.conversation_in(db.get_one(ConversationRow, finding.conversation_id))
    wide = [allowance for allowance in allowed if allowance.scope != "turn"]
    return covering(wide, boundary, conversation, finding.turn, finding.quote, facts)
