"""Changes to a prompt that wait for review on its platform."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field

from judge.records.states import RequestState
from judge.store.tables.columns import enum_column
from judge.store.tables.core import Row


class RequestRow(Row, table=True):
    """It is stored before the platform is asked, so that no request is opened twice or left behind."""

    __tablename__ = "request"
    __table_args__ = (Index(None, "agent", "state"),)
    key: str
    opened_at: datetime
    state: RequestState = Field(default=RequestState.OPEN, sa_type=enum_column(RequestState))
    base_id: int = Field(foreign_key="diary.id")
    """The version that it changes."""
    attempt_id: int | None = Field(default=None, foreign_key="attempt.id")
    restores_id: int | None = Field(default=None, foreign_key="diary.id")
    """It has the one or the other."""
    asked_by: str | None = None
    url: str | None = None
    """None until the platform is known to have it."""

    def move(self, to: RequestState) -> None:
        self.state = self.state.to(to)
