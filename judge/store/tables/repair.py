"""Frozen cases, the attempts that replay them, and what waits for a person."""

from datetime import datetime

from sqlalchemy import JSON, BigInteger, Index, UniqueConstraint
from sqlmodel import Field

from connectors.conversation import Turn
from judge.records.answers import Amendment
from judge.records.bills import UNREPORTED, UNSPLIT, Bill
from judge.records.evidence import Outcome, Plan, Verdict
from judge.records.patch import Patch
from judge.records.states import AttemptState, DecisionState, Origin
from judge.store.tables.columns import BillColumn, enum_column, record_column
from judge.store.tables.core import Row


class CaseRow(Row, table=True):
    __tablename__ = "frozen_case"
    __table_args__ = (UniqueConstraint("agent", "digest"),)
    digest: str
    conversation_id: int | None = Field(foreign_key="conversation.id", ondelete="SET NULL", index=True)
    customer: str | None = Field(default=None, index=True)
    body: str
    synthetic_wordings: list[list[str]] = Field(default=[], sa_type=JSON)


class AttemptRow(Row, table=True):
    __tablename__ = "attempt"
    __table_args__ = (Index(None, "agent", "state"),)
    defect_id: int = Field(foreign_key="defect.id", index=True)
    started_at: datetime
    state: AttemptState = Field(default=AttemptState.TESTING, sa_type=enum_column(AttemptState))
    origin: Origin = Field(sa_type=enum_column(Origin))
    patch: Patch = Field(sa_type=record_column(Patch))
    base: str
    candidate: str
    conditions: str
    """A digest of all but the prompt that its verdict depends on."""
    baseline: str
    """A digest of the base, the test copy, the facts and the models. Attempts with the same one share replays."""
    plan: Plan = Field(sa_type=record_column(Plan))
    verdict: Verdict | None = Field(default=None, sa_type=record_column(Verdict | None))
    tokens: int = Field(default=0, sa_type=BigInteger)
    """The judge's and the agent's together."""
    agent_tokens: int | None = Field(default=None, sa_type=BigInteger)
    agent_requests: int | None = None
    """Format 0001 counted neither."""
    credits: int = Field(default=0, sa_type=BigInteger)
    bill: Bill | None = Field(default=None, sa_type=BillColumn)
    """None if it began before tokens were kept by their kind."""
    approved_by: str | None = None
    since: datetime | None = None
    """When it stalled, or went back to be judged again."""

    @property
    def billed(self) -> Bill:
        if self.bill is not None:
            return self.bill
        return +Bill({("", UNSPLIT): self.tokens, ("", UNREPORTED): self.agent_requests or self.credits})

    def move(self, to: AttemptState) -> None:
        self.state = self.state.to(to)


class ReplayRow(Row, table=True):
    __tablename__ = "replay"
    __table_args__ = (Index(None, "agent", "baseline"),)
    attempt_id: int = Field(foreign_key="attempt.id", index=True)
    at: datetime
    baseline: str | None
    """The attempt's, for a replay of the base."""
    case_digest: str
    wording: int
    """Which customer it had: 0 is the real one, and the others open with the case's `synthetic_wordings`."""
    repeat: int
    reply: tuple[Turn, ...] = Field(default=(), sa_type=record_column(tuple[Turn, ...], exclude_defaults=True))
    """All that followed the case's history."""
    status: str
    """judged, lost, or unjudged so far. Format 0001 also has paused."""
    outcome: Outcome | None = Field(default=None, sa_type=record_column(Outcome | None))
    stamps: list[str] = Field(default=[], sa_type=JSON)
    """Of the boundaries that the outcome was judged by, and of the errand if that was."""
    problem: str = ""
    lasting: bool = False
    """It was lost to something that will not pass, and not to an outage."""


class DecisionRow(Row, table=True):
    """Something that waits for a person: a question or, with an attempt, a patch to approve."""

    __tablename__ = "decision"
    __table_args__ = (Index(None, "agent", "state"),)
    defect_id: int = Field(foreign_key="defect.id", index=True)
    attempt_id: int | None = Field(default=None, foreign_key="attempt.id")
    opened_at: datetime
    question: str = ""
    state: DecisionState = Field(default=DecisionState.OPEN, sa_type=enum_column(DecisionState))
    answer: str | None = None
    closed_by: str | None = None
    closed_at: datetime | None = None
    amendments: tuple[Amendment, ...] = Field(default=(), sa_type=record_column(tuple[Amendment, ...]))
    last_attempt: int = 0
    """The newest attempt when the answer took its present text. None up to that one knew it."""

    def move(self, to: DecisionState) -> None:
        self.state = self.state.to(to)
