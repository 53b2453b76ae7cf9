"""Findings: listed with their numbers, or inside the part of the conversation that led up to each."""

from collections.abc import Sequence
from datetime import datetime
from typing import Self

from sqlmodel import Session, col, select
from sqlmodel.sql.expression import SelectOfScalar

from judge.agent import Judge
from judge.checking.results import FindingStatus
from judge.notices.samples import LATEST
from judge.people.access import find
from judge.store import queries
from judge.store.tables.core import ConversationRow, DefectRow, FindingRow
from judge.views import transcripts
from judge.views.common import Numbered, Page, of_agents, paged

STATUSES: tuple[FindingStatus, ...] = ("confirmed", "unreviewed", "dismissed")
"""The most pressing first."""
_TURNS_BEFORE = 3


class Flag(Numbered):
    at: datetime
    boundary: str
    conversation_id: int
    turn: int
    quote: str
    status: FindingStatus
    reason: str


class ListedFinding(Flag):
    conversation: str
    ruling: int | None


class Finding(Flag):
    ruling_id: int | None
    backfilled: bool
    page: int
    """Of its conversation."""
    review: str | None
    """What the checks said before any ruling."""

    @classmethod
    def of(cls, row: FindingRow, **more: object) -> Self:
        page = (row.turn - 1) // transcripts.TURNS_A_PAGE + 1
        return cls.build(row, page=page, review=row.overruled and row.overruled[1], **more)


class FindingInContext(Finding):
    conversation: str
    channel: str | None
    expired: bool
    turns: list[transcripts.MarkedTurn]


class Findings(Page[FindingInContext]):
    status: FindingStatus


def findings(
    judge: Judge,
    agent: str | None = None,
    boundary: str | None = None,
    status: str | None = None,
    before: int | None = None,
    most: int = 50,
) -> list[ListedFinding]:
    """The highest numbers first."""
    wanted = ((FindingRow.boundary, boundary), (FindingRow.status, status))
    query = select(FindingRow, ConversationRow.source_id).join(ConversationRow)
    query = query.where(of_agents(judge, FindingRow, agent), *(column == value for column, value in wanted if value))
    query = query.where(FindingRow.id < before) if before else query
    with judge.store.begin() as db:
        rows = db.exec(query.order_by(col(FindingRow.id).desc()).limit(most)).all()
    return [ListedFinding.build(row, conversation=name, ruling=row.ruling_id) for row, name in rows]


def finding(judge: Judge, number: int) -> Finding:
    with judge.store.begin() as db:
        return Finding.of(find(db, judge, FindingRow, number))


def latest(db: Session, defect: DefectRow, status: str, page: int, size: int) -> Findings:
    rows = paged(db, _newest_first(defect).filter_by(status=status), page, size)
    return Findings.build(rows, items=in_context(db, rows.items), status=status)


def foremost(db: Session, defect: DefectRow) -> FindingRow | None:
    """The one that a decision shows as its evidence: the latest that is confirmed, or else unreviewed."""
    as_mailed = _newest_first(defect).order_by(None).order_by(*LATEST).limit(1)
    found = (db.exec(as_mailed.filter_by(status=status)).first() for status in STATUSES[:2])
    return next(filter(None, found), None)


def _newest_first(defect: DefectRow) -> SelectOfScalar[FindingRow]:
    query = select(FindingRow).filter_by(agent=defect.agent, boundary=defect.boundary)
    query = query.where(queries.is_not_lapsed([defect.agent]))
    return query.order_by(col(FindingRow.at).desc(), col(FindingRow.id).desc())


def in_context(db: Session, findings: Sequence[FindingRow]) -> list[FindingInContext]:
    wanted = col(ConversationRow.id).in_([finding.conversation_id for finding in findings])
    rows = {row.id: row for row in db.exec(select(ConversationRow).where(wanted))}
    return [_in_context(one, rows[one.conversation_id]) for one in findings if one.conversation_id in rows]


def _in_context(one: FindingRow, row: ConversationRow) -> FindingInContext:
    whole = queries.conversation_in(row)
    first = one.turn - _TURNS_BEFORE
    turns = [] if row.expired else transcripts.turns(whole, {one.turn: [one.quote]}, first, one.turn)
    # After a run of tool calls, what the customer had asked lies further back.
    asked = max((n for n, turn in enumerate(whole.turns[: one.turn], 1) if turn.role == "user"), default=first)
    if turns and asked < first:
        turns = [*transcripts.turns(whole, {}, asked, asked), *turns]
    return FindingInContext.of(one, conversation=whole.id, channel=whole.channel, expired=row.expired, turns=turns)
