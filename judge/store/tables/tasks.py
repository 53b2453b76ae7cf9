"""Work that a person has asked for, and how far it has come."""

from datetime import datetime
from enum import StrEnum, auto

from sqlalchemy import UniqueConstraint
from sqlmodel import Field

from judge.store.tables.columns import enum_column
from judge.store.tables.core import Row


class TaskKind(StrEnum):
    ROUND = auto()
    SUITE = auto()
    EXAM = auto()


class TaskState(StrEnum):
    """They follow each other in this order, and a task ends in one of the last two."""

    WAITING = auto()
    RUNNING = auto()
    DONE = auto()
    STOPPED = auto()

    @property
    def is_under_way(self) -> bool:
        return self in (TaskState.WAITING, TaskState.RUNNING)


class TaskRow(Row, table=True):
    """An agent's latest of one kind. A round's stays as it was asked, since the round keeps its own record."""

    __tablename__ = "task"
    __table_args__ = (UniqueConstraint("agent", "kind"),)
    kind: TaskKind = Field(sa_type=enum_column(TaskKind))
    state: TaskState = Field(default=TaskState.WAITING, sa_type=enum_column(TaskState))
    by: str
    asked_at: datetime
    progress_at: datetime
    done: int = 0
    of: int = 0
    after: int = 0
    """The last round, or result of the suite, that is not its own."""
    outcome: str = ""
