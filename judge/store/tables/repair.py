"""Frozen cases, the attempts that replay them, and what waits for a person."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, UniqueConstraint
from sqlmodel import Field

from judge.store.tables.core import Row


class CaseRow(Row, table=True):
    __tablename__ = "frozen_case"
    __table_args__ = (UniqueConstraint("agent", "digest"),)
    digest: str
    conversation_id: int | None = Field(foreign_key="conversation.id", ondelete="SET NULL", index=True)
    customer: str | None = Field(default=None, index=True)
    body: str
    synthetic_wordings: list[list[str]] = Field(default_factory=list, sa_type=JSON)


class AttemptRow(Row, table=True):
    __tablename__ = "attempt"
    __table_args__ = (Index(None, "agent", "state"),)
    defect_id: int = Field(foreign_key="defect.id", index=True)
    started_at: datetime
    state: str = "testing"
    """testing, then refused, inconclusive or passed; then waiting or publishing; then published, rejected, or
    applied by a person.

    At any point before it is published, it may be superseded.
    """
    origin: str
    """instead, answer, blind or informed: who wrote the patch, and what they saw."""
    patch: dict[str, Any] = Field(sa_type=JSON)
    base: str
    candidate: str
    bench: str
    """A digest of all but the prompt that its replays depend on."""
    plan: dict[str, Any] = Field(sa_type=JSON)
    verdict: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    tokens: int = Field(default=0, sa_type=BigInteger)
    credits: int = Field(default=0, sa_type=BigInteger)
    approved_by: str | None = None


class ReplayRow(Row, table=True):
    __tablename__ = "replay"
    __table_args__ = (Index(None, "agent", "baseline"),)
    attempt_id: int = Field(foreign_key="attempt.id", index=True)
    at: datetime
    baseline: str | None
    """For the baseline's replays, a digest under which other attempts may share them."""
    case_digest: str
    wording: int
    repeat: int
    reply: list[dict[str, Any]] = Field(sa_type=JSON)
    status: str
    """judged or lost. An unjudged or paused reply is kept to be judged again, and only the first counts as lost."""
    outcome: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    problem: str = ""


class DecisionRow(Row, table=True):
    """Something that waits for a person: a question or, with an attempt, a patch to approve."""

    __tablename__ = "decision"
    __table_args__ = (Index(None, "agent", "state"),)
    defect_id: int = Field(foreign_key="defect.id", index=True)
    attempt_id: int | None = Field(default=None, foreign_key="attempt.id")
    opened_at: datetime
    question: str = ""
    state: str = "open"
    """open, answered, approved, rejected or withdrawn."""
    answer: str | None = None
    closed_by: str | None = None
    closed_at: datetime | None = None
