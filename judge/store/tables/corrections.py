"""The inbox of corrections, and the rules that came of it."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from judge.store.tables.core import Row


class CorrectionRow(Row, table=True):
    """A reply that a person found wrong, and what they said of it."""

    __tablename__ = "correction"
    __table_args__ = (Index(None, "agent", "state"), {"sqlite_autoincrement": True})
    at: datetime
    state: str = "open"
    """open, accepted or rejected."""
    category: str = "unknown"
    """Its cause, by the name that diagnoses give it."""
    conversation_id: int | None = Field(default=None, foreign_key="conversation.id", ondelete="SET NULL", index=True)
    customer: str | None = Field(default=None, index=True)
    body: str = ""
    """The conversation up to the end of the bad reply, as JSON."""
    turn: int = 0
    """Where the bad reply starts."""
    text: str = ""
    draft: dict[str, Any] = Field(default={}, sa_type=JSON)
    problem: str = ""
    """Why the model's last try gave no draft."""
    history: list[dict[str, str]] = Field(default=[], sa_type=JSON)
    """Who did what to it, and when."""
    revision: int = 1
    cases: list[str] = Field(default=[], sa_type=JSON)
    """Once it is accepted, their names in the suite."""


class AcceptedRuleRow(Row, table=True):
    """A correction's rule. It stands apart, so that it stays when the customer's words are erased."""

    __tablename__ = "accepted_rule"
    __table_args__ = (UniqueConstraint("agent", "boundary"),)
    correction_id: int | None = Field(foreign_key="correction.id", ondelete="SET NULL", unique=True)
    boundary: str
    rule: str
    severity: str
    fix: str
    instead: str | None = None
    retired_at: datetime | None = None
