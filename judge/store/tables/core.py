"""What a round records: the conversations that it read, what it found in them, and how each defect stands."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, BigInteger, Index, UniqueConstraint, text
from sqlmodel import Field, SQLModel

from judge.records.patch import Change
from judge.records.states import DefectState
from judge.records.subjects import Subject
from judge.store.tables.columns import enum_column, record_column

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
    checked: bool = False
    """It came as far as checking."""
    stopped: bool = False
    """It ended early, because the daemon was asked to stop."""
    versions: dict[str, str] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """Of the boundaries that it checked with, if they are not those of the round before."""
    problems: list[str] = Field(default=[], sa_type=JSON)
    not_judged: dict[str, str] = Field(default={}, sa_type=JSON)


class PositionRow(Row, table=True):
    """How far one part of a source has been read."""

    __tablename__ = "position"
    __table_args__ = (Index(None, "agent", "source"),)
    source: str
    part: str
    position: dict[str, Any] = Field(default={}, sa_type=JSON)
    first_read_at: datetime | None = None
    lost: int = 0
    """Items that could not be read. `problems` names the first few or, with none, what was passed over."""
    problems: list[str] = Field(default=[], sa_type=JSON)
    has_read: bool = False
    """Something in it was readable."""
    lost_in_a_row: int = 0
    """Of those, the ones for which nothing readable has come from the source in their round or since."""


class LookRow(SQLModel, table=True):
    """The last look at a source."""

    __tablename__ = "look"
    agent: str = Field(primary_key=True)
    source: str = Field(primary_key=True)
    at: datetime | None = None
    owed: dict[str, str | None] = Field(default={}, sa_type=JSON)
    """The parts that it left unread, each with the earlier look that holds for it."""
    gone: dict[str, Any] = Field(default={}, sa_type=JSON)
    """The positions of the latest tables to be deleted."""


class RecordRow(SQLModel, table=True):
    """The digest of a record that was read, so that reading its file again changes nothing."""

    __tablename__ = "record"
    key: str = Field(primary_key=True)


class ConversationRow(Row, table=True):
    __tablename__ = "conversation"
    __table_args__ = (
        Index(None, "agent", "source_id"),
        Index(None, "agent", "status", "at", "id"),
        Index(None, "agent", "expired", "seen_at"),
        Index(None, "agent", "shown_at"),
    )
    source_id: str
    customer: str | None = Field(default=None, index=True)
    digest: str = Field(default="", index=True)
    traits: list[str | None] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """What tells it from others with its id: see `intake/identity.py`."""
    ending: str | None = Field(default=None, index=True)
    """If the log gives it no id, a digest of its turns, by which it is found when it has grown."""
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
    progress: dict[str, tuple[str, int]] = Field(default={}, sa_type=JSON)
    """By boundary: the version that was checked, and on how many turns."""
    counted: list[int] = Field(default=[], sa_type=JSON)
    """Turns past those, whose occasions were counted before a late message came in ahead of them."""
    backfilled_to: datetime | None = None
    """Its turns up to this time came by a backfill, so no round counts them."""
    expired: bool = False
    """Retention took its words. `body` still has each turn's role, time and prompt version."""
    turn_digests: list[str] = Field(default=[], sa_type=JSON)
    """Once it has expired, these tell the turns that were counted from new ones."""
    shown_version: str | None = None
    shown_at: datetime | None = None
    """If its source shows its prompt: the version, and when it began or, with no time in the log, was first read."""

    def is_backfilled(self, at: datetime) -> bool:
        return self.backfilled_to is not None and at <= self.backfilled_to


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
    unchecked: list[str] = Field(sa_type=JSON)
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
    dot: str | None = None
    """The dot that it calls for in its round, once it has been tracked as confirmed. It then stays in that round."""
    in_dot: bool = False
    """That round's dot counts it. This follows its status."""

    def track_again(self) -> None:
        """After a change of status. One that a dot has counted before is no news."""
        self.round_id = self.round_id if self.dot else None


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
    explained: bool = True
    """False while nothing is known but that the prompt changed."""
    fixed: list[int] = Field(default=[], sa_type=JSON)
    """The defects for which it was counted as the fix."""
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
    __table_args__ = (UniqueConstraint("agent", "boundary"), UniqueConstraint("agent", "case_name"))

    boundary: str | None = None
    case_name: str | None = None
    """Its subject is the one or the other."""
    severity: str
    opened_at: datetime
    state: DefectState = Field(default=DefectState.OPEN, sa_type=enum_column(DefectState))
    closed_at: datetime | None = None
    greens: int = 0
    green_occasions: int = 0
    fixes: int = 0
    """Since the owner last answered a question about it."""
    fix_entry_id: int | None = Field(default=None, foreign_key="diary.id")
    fix: Change | None = Field(default=None, sa_type=record_column(Change | None))
    """What a prompt must keep to count as fixed."""
    fix_removed: bool = False
    """The platform's prompt no longer keeps it."""
    watched_from: int = 0
    """Dots up to this round came before the fix was last put in or taken out."""
    retired: bool = False
    """Its boundary or case is no longer in use."""
    not_live_since: datetime | None = None
    """Since when conversations show a prompt without the fix, though the platform has it."""
    repair: str = "if_serious"
    """if_serious, or what a person chose: asked, declined, or again for a fix that was removed."""
    needs_approval: bool = False
    counted_from: int = 0
    """Attempts up to this id came before the owner's last answer, and no longer count."""

    @property
    def subject(self) -> Subject:
        return Subject(self.boundary) if self.boundary else Subject(str(self.case_name), "case")

    def goes_before(self, other: "DefectRow") -> bool:
        """Whether it is repaired even while the other's patch waits."""
        return self.severity == "critical" != other.severity

    @property
    def is_open(self) -> bool:
        return self.state is DefectState.OPEN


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
    returned: int = 0
    """Those of its findings that were on the fixed prompt."""
    occasions: int
    unchecked: bool
    waiting: bool = False


class SpendRow(Row, table=True):
    __tablename__ = "spend"
    __table_args__ = (Index(None, "agent", "at"),)
    at: datetime
    purpose: str
    model: str = ""
    tokens: int = Field(default=0, sa_type=BigInteger)
    """All of them. The next four divide those whose kind is known."""
    input: int = Field(default=0, sa_type=BigInteger)
    cached_input: int = Field(default=0, sa_type=BigInteger)
    cache_write: int = Field(default=0, sa_type=BigInteger)
    output: int = Field(default=0, sa_type=BigInteger)
    unreported: int = Field(default=0, sa_type=BigInteger)
    """Replies of the test copy that came with no count of tokens."""
    replays: int = 0
    requests: int = 0
    """To the agent's test copy."""
    credits: int = Field(default=0, sa_type=BigInteger)
