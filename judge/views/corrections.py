"""The inbox of corrections."""

from datetime import datetime

from sqlmodel import col, select

from connectors.conversation import Conversation
from judge.agent import Judge
from judge.people import marks
from judge.people.access import find
from judge.people.corrections.draft import Draft
from judge.people.corrections.records import CorrectionState, Happened
from judge.store.tables.corrections import AcceptedRuleRow, CorrectionRow
from judge.views.common import Numbered, Page, of_agents, paged

_WITH_BOUNDARY = select(CorrectionRow, AcceptedRuleRow).outerjoin(AcceptedRuleRow)
_IS_OPEN = col(CorrectionRow.state) == CorrectionState.OPEN


class Correction(Draft, Numbered):
    at: datetime
    state: CorrectionState
    revision: int
    conversation: str | None
    conversation_id: int | None
    turn: int
    task: str
    reply: str
    correction: str
    problem: str
    history: list[Happened]
    boundary: str | None
    mark: str | None
    """Of its boundary's wording."""
    retired: bool
    cases: list[str]


def inbox(judge: Judge, closed_too: bool = False) -> list[Correction]:
    """Oldest first."""
    query = _WITH_BOUNDARY.where(of_agents(judge, CorrectionRow)).order_by(col(CorrectionRow.id))
    with judge.store.begin() as db:
        return [_correction(*found) for found in db.exec(query if closed_too else query.where(_IS_OPEN))]


def corrections(judge: Judge, closed: bool = False, page: int = 1) -> Page[Correction]:
    query = _WITH_BOUNDARY.where(of_agents(judge, CorrectionRow), ~_IS_OPEN if closed else _IS_OPEN)
    with judge.store.begin() as db:
        rows = paged(db, query.order_by(col(CorrectionRow.id).desc()), page)
    return Page[Correction].build(rows, items=[_correction(*found) for found in rows.items])


def correction(judge: Judge, number: int) -> Correction:
    with judge.store.begin() as db:
        row = find(db, judge, CorrectionRow, number)
        return _correction(row, db.exec(select(AcceptedRuleRow).filter_by(correction_id=row.id)).first())


def _correction(row: CorrectionRow, rule: AcceptedRuleRow | None) -> Correction:
    conversation = Conversation.model_validate_json(row.body)
    turn = conversation.turns[row.turn - 1]
    return Correction.build(
        row,
        conversation=conversation.id if row.conversation_id else None,
        task=conversation.last_customer_text(row.turn),
        reply=f"calls {turn.name} {turn.arguments}" if turn.role == "tool" else turn.text,
        correction=row.text,
        boundary=rule and rule.boundary,
        mark=rule and marks.of_rule(rule),
        retired=bool(rule and rule.retired_at),
        **row.draft,
    )
