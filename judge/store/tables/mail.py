"""The outbox, and what the mails have to remember between rounds."""

from datetime import datetime

from sqlalchemy import Index, UniqueConstraint
from sqlmodel import Field

from judge.records.delivery import Delivery
from judge.records.notices import Notice
from judge.store.tables.columns import enum_column, record_column
from judge.store.tables.core import Row

MAIL = "mail"


class MailRow(Row, table=True):
    """The outbox: a mail to one reader, or one notice for a channel.

    A mail keeps the body that it was first tried with, as Resend refuses a known key with another. A post has none.
    """

    __tablename__ = "mail"
    __table_args__ = (Index(None, "agent", "sent_at"), Index(None, "channel", "not_before"))
    channel: str = MAIL
    reader: str = ""
    """A person's address, or none for `email.to`."""
    batch: int = Field(default=0, index=True)
    """Of a mail: the first of those with the same notices, which the notices point to."""
    notice_id: int | None = None
    """Of a post."""
    key: str
    at: datetime
    subject: str = ""
    text: str = ""
    html: str = ""
    sent_at: datetime | None = None
    result: str = ""
    """Where it went, or why it did not."""
    delivery: Delivery = Field(default=Delivery.UNSENT, sa_type=enum_column(Delivery))
    addressed: str = ""
    """A digest of the sender and recipients that it was last handed over with."""
    tried_at: datetime | None = None
    """When it was last handed over, once a copy has come back. For a post, when it was last tried."""
    not_before: datetime | None = None
    """The end of the pause that its channel asked for."""

    def move(self, to: Delivery) -> None:
        self.delivery = self.delivery.to(to)


class NoticeRow(Row, table=True):
    """One piece of news. A round's notices leave in one mail to each reader."""

    __tablename__ = "notice"
    __table_args__ = (UniqueConstraint("agent", "key"), Index(None, "agent", "mail_id"))
    key: str
    kind: str
    body: Notice = Field(sa_type=record_column(Notice))
    mail_id: int | None = Field(default=None, foreign_key="mail.id")
    conversation_id: int | None = Field(default=None, foreign_key="conversation.id", ondelete="SET NULL", index=True)
    case_digest: str | None = None
    """The conversation or the case that it quotes."""
    aside: str = ""
    """What only those who see every agent may read."""


class OutageRow(Row, table=True):
    """A part that has failed in every round since it last worked. The row goes when it works again."""

    __tablename__ = "outage"
    __table_args__ = (UniqueConstraint("agent", "part"),)
    part: str
    """A `Part`, or the key of one among several."""
    since: datetime
    rounds: int = 0
