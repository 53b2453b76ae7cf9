"""The round's own tables. With the others they hold all state, so any step can be killed and run again."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, UniqueConstraint, text
from sqlmodel import Field, SQLModel

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_N_name)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class Row(SQLModel):
    id: int = Field(default=None, primary_key=True)
    agent: str


class RoundRow(Row, table=True):
    __tablename__ = "round"
    __table_args__ = (Index(None, "agent", "id"),)
    started_at: datetime
    progress_at: datetime | None = None
    ended_at: datetime | None = None
    rules: str = ""
    """A digest of the boundary versions that it checked with."""
    problems: list[str] = Field(default_factory=list, sa_type=JSON)
    not_judged: dict[str, str] = Field(default_factory=dict, sa_type=JSON)


class PositionRow(Row, table=True):
    """How far one part of a source has been read."""

    __tablename__ = "position"
    __table_args__ = (Index(None, "agent", "source"),)
    source: str
    part: str
    position: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)
    first_read_at: datetime | None = None
    lost: int = 0
    """Items that could not be read. `problems` names the first few."""
    problems: list[str] = Field(default_factory=list, sa_type=JSON)


class ConversationRow(Row, table=True):
    __tablename__ = "conversation"
    __table_args__ = (
        Index(None, "agent", "source_id"),
        Index(None, "agent", "status", "at", "id"),
        Index(None, "agent", "expired", "seen_at"),
    )
    source_id: str
    customer: str | None = Field(default=None, index=True)
    digest: str = Field(default="", index=True)
    body: str = ""
    """A Conversation as JSON. When a late message shifts its turns, their findings are renumbered."""
    at: datetime = Field(default=None)
    """The time of its last turn."""
    seen_at: datetime = Field(default=None)
    status: str = "queued"
    """queued, checked, or unchecked when only a fuller log could help or it was set aside."""
    reason: str = ""
    failures: int = 0
    """Rounds since its last good check in which it failed while others did not."""
    progress: dict[str, tuple[str, int]] = Field(default_factory=dict, sa_type=JSON)
    """By boundary: the version that was checked, and on how many turns."""
    counted: list[int] = Field(default_factory=list, sa_type=JSON)
    """Turns past those, whose occasions were counted before a late message came in ahead of them."""
    backfilled_to: datetime | None = None
    """Its turns up to this time came by a backfill, so no round counts them."""
    expired: bool = False
    """Retention took its words. `body` still has each turn's role, time and prompt version."""
    turn_digests: list[str] = Field(default_factory=list, sa_type=JSON)
    """Once it has expired, these tell the turns that were counted from new ones."""

    def is_backfilled(self, at: datetime) -> bool:
        return self.backfilled_to is not None and at <= self.backfilled_to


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


class CheckRow(Row, table=True):
    """The occasions in a conversation's new turns, on one version of the prompt."""

    __tablename__ = "conversation_check"
    __table_args__ = (Index(None, "agent", "round_id"), Index(None, "agent", "at"))
    conversation_id: int = Field(foreign_key="conversation.id", ondelete="CASCADE", index=True)
    round_id: int | None = Field(default=None, foreign_key="round.id")
    """Empty until a round has given its dots for it."""
    at: datetime
    prompt_version: str | None
    occasions: dict[str, int] = Field(sa_type=JSON)
    blind: list[str] = Field(sa_type=JSON)
    """Boundaries that may have had an occasion, and got no verdict to trust."""
    backfilled: bool = False


class FindingRow(Row, table=True):
    __tablename__ = "finding"
    __table_args__ = (
        UniqueConstraint("conversation_id", "boundary", "turn"),
        Index(None, "agent", "round_id", "status", "boundary", "prompt_version"),
        Index(None, "agent", "boundary", "status", "at"),
    )
    conversation_id: int = Field(foreign_key="conversation.id", ondelete="CASCADE")
    round_id: int | None = Field(default=None, foreign_key="round.id")
    at: datetime
    prompt_version: str | None
    boundary: str
    boundary_version: str
    turn: int
    quote: str
    status: str
    reason: str
    ruling_id: int | None = None
    """The person's ruling that its status and reason come from."""
    overruled: tuple[str, str] | None = Field(default=None, sa_type=JSON)
    """Then, the status and reason that the checks gave it."""
    backfilled: bool = False
    """For reports only: it gives no dot, mail or case."""


class ExamRow(SQLModel, table=True):
    __tablename__ = "exam"
    models: str = Field(primary_key=True)
    boundary_version: str = Field(primary_key=True)
    boundary: str
    at: datetime
    wrong: list[int] = Field(sa_type=JSON)
    failures: int = 0
    """Sittings that ended on an unusable answer, and the last one's cause. With any, it has no grade yet."""
    problem: str = ""


class DiaryRow(Row, table=True):
    __tablename__ = "diary"
    __table_args__ = (Index(None, "agent", "id"),)
    at: datetime
    version: str
    prompt: str
    author: str
    reason: str
    attempt_id: int | None = Field(default=None, unique=True)
    """Unique, so that no publish is entered twice."""
    origin: str | None = None
    """The commit, platform version or log that an import learned of it from."""
    imported_before: int | None = None
    """For an imported version, the next one that the judge saw itself."""

    @property
    def place(self) -> tuple[int, bool, datetime, int]:
        """Where it stands in the diary. Ids never change, so an imported version has a higher one than later ones."""
        return self.imported_before or self.id, not self.imported_before, self.at, self.id


class DefectRow(Row, table=True):
    __tablename__ = "defect"
    __table_args__ = (UniqueConstraint("agent", "boundary"),)
    boundary: str
    severity: str
    opened_at: datetime
    solved_at: datetime | None = None
    dismissed: bool = False
    """It was closed at `solved_at` because people dismissed all its findings, and not by a fix."""
    greens: int = 0
    green_occasions: int = 0
    fixes: int = 0
    """Since the owner last answered a question about it."""
    fix_entry_id: int | None = Field(default=None, foreign_key="diary.id")
    fix: dict[str, Any] | None = Field(default=None, sa_type=JSON)
    """The Change that a prompt must keep to count as fixed."""
    unfixed: bool = True
    """It has been seen since its last fix."""
    repair: str = "if_serious"
    """if_serious, or what a person chose: asked or declined."""
    needs_approval: bool = False
    counted_from: int = 0
    """Attempts up to this id came before the owner's last answer, and no longer count."""


HAD_OCCASION = text("(findings > 0 OR occasions > 0)")
"""Of a dot. It is indexed, so that a defect's last occasion is found without reading a quiet year."""


class DotRow(SQLModel, table=True):
    __tablename__ = "dot"
    __table_args__ = (
        Index("ix_dot_had_occasion", "defect_id", "round_id", sqlite_where=HAD_OCCASION, postgresql_where=HAD_OCCASION),
    )
    defect_id: int = Field(foreign_key="defect.id", primary_key=True)
    round_id: int = Field(foreign_key="round.id", primary_key=True)
    dot: str
    findings: int
    occasions: int
    blind: bool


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


class SpendRow(Row, table=True):
    __tablename__ = "spend"
    __table_args__ = (Index(None, "agent", "at"),)
    at: datetime
    purpose: str
    model: str = ""
    tokens: int = Field(default=0, sa_type=BigInteger)
    replays: int = 0
    credits: int = Field(default=0, sa_type=BigInteger)
