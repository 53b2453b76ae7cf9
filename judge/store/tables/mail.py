"""The outbox, and what the mails have to remember between rounds."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from judge.records.delivery import Delivery
from judge.records.notices import Notice
from judge.store.tables.columns import enum_column, record_column
from judge.store.tables.core import Row


class MailRow(Row, table=True):
    """The outbox. A mail keeps the body that it was first tried with, as Resend refuses a known key with another."""

    __tablename__ = "mail"
    __table_args__ = (Index(None, "agent", "sent_at"),)
    key: str
    at: datetime
    subject: str
    text: str
    html: str = ""
    sent_at: datetime | None = None
    result: str = ""
    """Where it went, or why it did not."""
    delivery: Delivery = Field(default=Delivery.UNSENT, sa_type=enum_column(Delivery))
    addressed: str = ""
    """A digest of the sender and recipients that it was last handed over with."""
    tried_at: datetime | None = None
    """When it was last handed over, once a copy has come back."""

    def move(self, to: Delivery) -> None:
        self.delivery = self.delivery.to(to)


class NoticeRow(Row, table=True):
    """One piece of news. A round's notices leave in one mail."""

    __tablename__ = "notice"
    __table_args__ = (UniqueConstraint("agent", "key"), Index(None, "agent", "mail_id"))
    key: str
    kind: str
    body: Notice = Field(sa_type=record_column(Notice))
    mail_id: int | None = Field(default=None, foreign_key="mail.id")
    conversation_id: int | None = Field(default=None, foreign_key="conversation.id", ondelete="SET NULL", index=True)
    case_digest: str | None = None
    """The conversation or the case that it quotes."""


class OutageRow(Row, table=True):
    """A part that has failed in every round since it last worked. The row goes when it works again."""

    __tablename__ = "outage"
    __table_args__ = (UniqueConstraint("agent", "part"),)
    part: str
    since: datetime
    rounds: int = 0
