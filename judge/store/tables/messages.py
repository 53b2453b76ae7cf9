"""Messages that come one at a time, before they are threaded into conversations."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from judge.store.tables.core import Row


class MessageRow(Row, table=True):
    """A message that came by itself."""

    __tablename__ = "message"
    __table_args__ = (
        UniqueConstraint("agent", "key"),
        Index(None, "agent", "thread"),
        Index(None, "agent", "changed", "thread"),
        Index(None, "agent", "conversation_id", "changed", "thread"),
    )
    key: str
    thread: int = 0
    at: datetime = Field(default=None)
    body: str = ""
    """Empty once it has expired or was erased. The row stays, so that it is not read again."""
    changed: bool = True
    """Its conversation does not show it as it is yet."""
    backfilled_to: datetime | None = None
    conversation_id: int | None = Field(default=None, foreign_key="conversation.id", ondelete="CASCADE", index=True)


class LinkRow(Row, table=True):
    """Something that messages of one thread share, and the first and last time that one did."""

    __tablename__ = "link"
    __table_args__ = (Index(None, "agent", "key", "last"), Index(None, "agent", "thread"))
    key: str
    thread: int
    first: datetime
    last: datetime


class DeliveryRow(Row, table=True):
    """The body of a webhook, stored before it was answered."""

    __tablename__ = "delivery"
    __table_args__ = (Index(None, "agent", "id"), {"sqlite_autoincrement": True})
    at: datetime
    body: bytes
