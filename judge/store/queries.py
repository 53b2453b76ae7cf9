"""Questions that several steps ask of the database."""

from collections.abc import Collection, Sequence
from datetime import datetime, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement
from sqlalchemy.orm import Mapped
from sqlmodel import Session, col, func, select

from connectors.conversation import Conversation
from judge.records.bills import KINDS, UNREPORTED, UNSPLIT, Bill, tokens_in
from judge.records.parts import Part
from judge.records.states import AttemptState, DecisionState, RequestState
from judge.records.subjects import Subject
from judge.store.agents import rows_of
from judge.store.tables.actions import PauseRow
from judge.store.tables.core import ConversationRow, DefectRow, DiaryRow, FindingRow, SpendRow
from judge.store.tables.mail import OutageRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.store.tables.requests import RequestRow

DAY = timedelta(hours=24)


def is_backfilled() -> ColumnElement[bool]:
    """Of a conversation: a backfill brought it, and nothing has been said in it since."""
    return col(ConversationRow.backfilled_to).is_not(None) & (ConversationRow.at <= col(ConversationRow.backfilled_to))


def has_transcript() -> ColumnElement[bool]:
    """Of a finding: its conversation has not expired."""
    own = select(ConversationRow.id).where(ConversationRow.id == FindingRow.conversation_id).correlate(FindingRow)
    return own.where(~col(ConversationRow.expired)).exists()


def is_not_lapsed(agents: Collection[str]) -> ColumnElement[bool]:
    """Of a finding. One that expired unreviewed can never be ruled on, so it no longer waits for a look."""
    expired = select(ConversationRow.id).filter_by(expired=True).where(col(ConversationRow.agent).in_(agents))
    return (col(FindingRow.status) != "unreviewed") | col(FindingRow.conversation_id).not_in(expired)


def conversation_in(row: ConversationRow) -> Conversation:
    """Once the row has expired, its turns have no words."""
    return Conversation.model_validate_json(row.body)


def diary(db: Session, agent: str) -> Sequence[DiaryRow]:
    """Oldest first, so the last is live. That is not the order of their ids, once some were imported."""
    return sorted(db.exec(select(DiaryRow).where(DiaryRow.agent == agent)), key=lambda entry: entry.place)


def defects(db: Session, agent: str) -> Sequence[DefectRow]:
    return db.exec(select(DefectRow).where(DefectRow.agent == agent).order_by(col(DefectRow.id))).all()


def defect_of(db: Session, agent: str, subject: Subject) -> DefectRow | None:
    column = DefectRow.case_name if subject.kind == "case" else DefectRow.boundary
    return db.exec(select(DefectRow).where(DefectRow.agent == agent, column == subject.name)).first()


def attempts(db: Session, agent: str, *states: AttemptState) -> Sequence[AttemptRow]:
    query = select(AttemptRow).where(AttemptRow.agent == agent, col(AttemptRow.state).in_(states))
    return db.exec(query.order_by(col(AttemptRow.id))).all()


def requests(db: Session, agent: str, *states: RequestState) -> Sequence[RequestRow]:
    query = select(RequestRow).where(RequestRow.agent == agent, col(RequestRow.state).in_(states))
    return db.exec(query.order_by(col(RequestRow.id))).all()


def in_review(db: Session, agent: str) -> list[RequestRow]:
    return in_review_by_agent(db, [agent])[agent]


def in_review_by_agent(db: Session, agents: Collection[str]) -> dict[str, list[RequestRow]]:
    """The requests that a person can open and accept."""
    return rows_of(db, RequestRow, agents, RequestRow.state == RequestState.OPEN, RequestRow.url != "")


def decisions(db: Session, agent: str, state: DecisionState = DecisionState.OPEN) -> Sequence[DecisionRow]:
    query = select(DecisionRow).where(DecisionRow.agent == agent, DecisionRow.state == state)
    return db.exec(query.order_by(col(DecisionRow.id))).all()


def pause(db: Session, agent: str) -> PauseRow | None:
    return db.exec(select(PauseRow).filter_by(agent=agent)).first()


class Spent(NamedTuple):
    tokens: int
    """The judge's."""
    replays: int
    credits: int
    agent_requests: int
    agent_tokens: int


def is_today(at: Mapped[datetime], now: datetime) -> ColumnElement[bool]:
    """A clock that is set back a little frees no cap, and one that ran a year ahead does not block that year."""
    return (at > now - DAY) & (at < now + DAY)


def spent_today(db: Session, agent: str, now: datetime) -> Spent:
    return spent(db, [agent], is_today(col(SpendRow.at), now))[agent]


def spent(db: Session, agents: Collection[str], when: ColumnElement[bool]) -> dict[str, Spent]:
    judges = func.sum(SpendRow.tokens).filter(col(SpendRow.purpose) != "replay")
    own = func.sum(SpendRow.tokens).filter(col(SpendRow.purpose) == "replay")
    sums = judges, *map(func.sum, (SpendRow.replays, SpendRow.credits, SpendRow.requests)), own
    query = select(SpendRow.agent).add_columns(*sums).where(col(SpendRow.agent).in_(agents), when)
    found = dict.fromkeys(agents, Spent(0, 0, 0, 0, 0))
    for agent, *totals in db.execute(query.group_by(SpendRow.agent)):
        found[agent] = Spent(*(int(total or 0) for total in totals))
    return found


class Bills(NamedTuple):
    judge: Bill
    agent: Bill

    @property
    def total(self) -> Bill:
        return self.judge + self.agent


def bills_today(db: Session, agent: str, now: datetime) -> Bills:
    return bills(db, [agent], is_today(col(SpendRow.at), now))[agent]


def bills(db: Session, agents: Collection[str], when: ColumnElement[bool]) -> dict[str, Bills]:
    group, kinds = (col(SpendRow.agent), col(SpendRow.purpose), col(SpendRow.model)), (*KINDS, UNREPORTED)
    query = select(*group).add_columns(*(func.sum(getattr(SpendRow, name)) for name in ("tokens", *kinds)))
    query = query.where(col(SpendRow.agent).in_(agents), when).group_by(*group)
    found = {agent: Bills(Bill(), Bill()) for agent in agents}
    for agent, purpose, model, tokens, *counts in db.execute(query):
        bill = Bill({(model, kind): int(count) for kind, count in zip(kinds, counts, strict=True)})
        bill[model, UNSPLIT] = int(tokens) - tokens_in(bill)
        (found[agent].agent if purpose == "replay" else found[agent].judge).update(+bill)
    return found


def published_today(db: Session, agent: str, now: datetime) -> Sequence[datetime]:
    """When, the oldest first."""
    published = select(DiaryRow.at).where(DiaryRow.agent == agent, col(DiaryRow.attempt_id).is_not(None))
    return db.exec(published.where(is_today(col(DiaryRow.at), now)).order_by(col(DiaryRow.at))).all()


def answer_about(db: Session, defect: DefectRow) -> str | None:
    answered = decisions(db, defect.agent, DecisionState.ANSWERED)
    return next((decision.answer for decision in reversed(answered) if decision.defect_id == defect.id), None)


def stopping_work(db: Session, agent: str) -> list[OutageRow]:
    """The outages that can keep a conversation from being read or checked."""
    return [one for one in db.exec(select(OutageRow).filter_by(agent=agent)) if not Part.of(one.part).only_tells]
