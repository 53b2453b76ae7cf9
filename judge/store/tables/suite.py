"""The suite's tables."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from judge.store.tables.core import Row


class SuiteCaseRow(Row, table=True):
    """A frozen case that is tested for good."""

    __tablename__ = "suite_case"
    __table_args__ = (UniqueConstraint("agent", "case_digest"), UniqueConstraint("agent", "name"))
    case_digest: str
    name: str
    origin: str
    """fix, correction, diagnosis or import."""
    defect: str
    """The defect that a failure counts for: `case/` and its name, or the one boundary that it is there to keep."""
    rule: str
    """What it expects, in words that hold nothing of a customer's."""
    instead: str | None = None
    added_at: datetime
    added_by: str
    retired_at: datetime | None = None
    retired_by: str | None = None


class SuiteResultRow(Row, table=True):
    """One case, on one prompt, in one run. A run's results share their `at`."""

    __tablename__ = "suite_result"
    __table_args__ = (
        Index(None, "agent", "case_digest", "id"),
        Index(None, "agent", "tracked"),
        Index(None, "agent", "at"),
    )
    at: datetime
    case_digest: str
    side: str
    """live or candidate."""
    prompt_version: str
    bench: str
    status: str
    """passed, failed, unjudged, set_aside, or lost when another try may do better."""
    passed: int
    of: int
    note: str = ""
    tries: list[dict[str, Any]] = Field(sa_type=JSON)
    tracked: bool = False
    """A round has given its dot for it, or it needs none."""
