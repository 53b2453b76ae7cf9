"""Repair goals."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON
from sqlmodel import Field

from judge.store.tables.core import Row


class GoalRow(Row, table=True):
    """A task for a coding agent. It names its cases by their hashes, and holds no customer's words."""

    __tablename__ = "goal"
    defect_id: int = Field(foreign_key="defect.id", index=True)
    at: datetime
    by: str
    terms: dict[str, Any] = Field(sa_type=JSON)
    digest: str
    """Of the terms, as they were written."""
    state: str = "written"
    """written, or what the last verification found: met, not_met or unchecked."""
    branch: str | None = None
    tries: int = 0
