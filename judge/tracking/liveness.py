"""Whether a fix has reached the customers. An agent that never reloads its prompt goes on with the old one."""

from datetime import datetime, timedelta
from itertools import takewhile

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select

from judge.records.states import DefectState
from judge.store.tables.core import ConversationRow, DefectRow, DiaryRow, FindingRow
from judge.tracking.timeline import Timeline

PATIENCE = timedelta(minutes=45)
"""For a deployment to end, and for late logs to come in."""
_NEWEST = 200


def follow_liveness(db: Session, defect: DefectRow, timeline: Timeline, now: datetime) -> bool:
    """Whether the newest conversations that show their prompt lack the fix. If that lasts, the defect is marked."""
    stale = _without_fix(db, defect, timeline)
    # Many conversations say as much as a long wait does.
    has_lasted = bool(stale) and (now - stale[-1] >= PATIENCE or len(stale) == _NEWEST)
    defect.not_live_since = (defect.not_live_since or (stale[-1] if has_lasted else None)) if stale else None
    return bool(stale)


def _without_fix(db: Session, defect: DefectRow, timeline: Timeline) -> list[datetime]:
    """When each began, newest first, back to the last one that had it."""
    if not defect.fix_entry_id or defect.state is DefectState.DISMISSED or not timeline.is_fixed(defect, timeline.live):
        return []
    at, fixed_at = col(ConversationRow.shown_at), db.get_one(DiaryRow, defect.fix_entry_id).at
    query = select(ConversationRow.shown_version, at).filter_by(agent=defect.agent, backfilled_to=None)
    shown = db.exec(query.where(at > fixed_at).order_by(at.desc(), col(ConversationRow.id).desc()).limit(_NEWEST)).all()
    stale = list(takewhile(lambda one: not timeline.is_fixed(defect, one[0]), shown))
    # Once the fix has been seen, a single one is a straggler.
    return [] if len(stale) == 1 < len(shown) else [began for _, began in stale if began]


def shows_its_prompt() -> ColumnElement[bool]:
    """Of a finding: its conversation does."""
    own = select(ConversationRow.id).where(ConversationRow.id == FindingRow.conversation_id).correlate(FindingRow)
    return own.where(col(ConversationRow.shown_version).is_not(None)).exists()
