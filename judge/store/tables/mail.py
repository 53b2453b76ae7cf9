"""The outbox, and what the mails have to remember between rounds."""

from datetime import datetime

from sqlalchemy import JSON, Index, UniqueConstraint
from sqlmodel import Field

from judge.store.tables.core import Row


class MailRow(Row, table=True):
    """The outbox."""

    __tablename__ = "mail"
    __table_args__ = (Index(None, "agent", "sent_at"),)
    key: str
    at: datetime
    subject: str
    text: str
    html: str = ""
    sent_at: datetime | None = None
    result: str = ""


class NoticeRow(Row, table=True):
    """One piece of news, rendered when it happens. A round's notices leave in one mail."""

    __tablename__ = "notice"
    __table_args__ = (UniqueConstraint("agent", "key"), Index(None, "agent", "mail_id"))
    key: str
    kind: str
    boundary: str | None
    subject: str
    text: str
    html: str = ""
    mail_id: int | None = Field(default=None, foreign_key="mail.id")
    conversation_id: int | None = Field(default=None, foreign_key="conversation.id", ondelete="SET NULL", index=True)
    case_digest: str | None = None
    """The conversation or the case that it quotes."""
    unquoted: tuple[str, str] | None = Field(default=None, sa_type=JSON)
    """Its text and HTML without the quotation, for when that expires or is erased."""


class OutageRow(Row, table=True):
    """A part that has failed in every round since it last worked. The row goes when it works again."""

    __tablename__ = "outage"
    __table_args__ = (UniqueConstraint("agent", "part"),)
    part: str
    since: datetime
    rounds: int = 0
