"""When each source was last looked at. A line with no time was written after the look that did not find it."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

from sqlmodel import Session, select

from connectors.protocols import Batch, ConnectorError, Position
from connectors.sources.lineage import is_table
from judge.job import Job
from judge.kinds.files import FilesSettings
from judge.kinds.kind import SourceSettings
from judge.store import queries
from judge.store.tables.core import LookRow, PositionRow

_FILE_CLOCK = timedelta(seconds=2)
"""A file's time is coarse, and may lag."""
_GONE_KEPT = 100


@dataclass
class Look:
    """One pull's look at one source."""

    last: LookRow
    began: datetime
    _owed: dict[str, datetime | None] = field(default_factory=dict)
    _mended: set[str] = field(default_factory=set)

    def begin(self, parts: Iterable[str]) -> None:
        self._owed = {part: self._after(part) for part in parts}

    def dated(self, row: PositionRow, batch: Batch) -> Batch:
        """With the earliest that its undated turns can have happened."""
        if batch.from_start and row.lost:
            self._mended.add(row.part)
        if batch.is_backlog or row.part in self._mended:
            return replace(batch, written_after=None)
        after = self._after(row.part)
        # A file that is older than that look was moved or synced here late.
        is_fresh = after and batch.written_at >= after - _FILE_CLOCK
        return replace(batch, written_after=after) if is_fresh else batch

    def read(self, part: str, waits: bool, went_on: bool) -> None:
        """The part was read as far as it can be. With `waits`, its end was left for later."""
        if not waits:
            del self._owed[part]
        elif went_on:
            self._owed[part] = self.last.at

    def end(self, db: Session) -> None:
        self.last.at = self.began
        self.last.owed = {part: at.isoformat() if at else None for part, at in self._owed.items()}
        db.add(self.last)

    def note_gone(self, db: Session, gone: Mapping[str, Position]) -> None:
        """A table's rows are named after their log, so one that is restored has to be known again."""
        kept = {part: {"log": position["log"]} for part, position in gone.items() if is_table(position)}
        self.last.gone = dict([*kept.items()][-_GONE_KEPT:])
        db.add(self.last)

    def _after(self, part: str) -> datetime | None:
        if part not in self.last.owed:
            return self.last.at
        return datetime.fromisoformat(at) if (at := self.last.owed[part]) else None


def last_look(db: Session, agent: str, source: str) -> LookRow:
    return db.get(LookRow, (agent, source)) or LookRow(agent=agent, source=source)


def look_again(job: Job, sources: Iterable[SourceSettings]) -> None:
    """After a change of the prompt. If no file has changed since the last look, all that comes is later than both."""
    for settings in (one for one in sources if isinstance(one, FilesSettings)):
        with job.begin() as db:
            last, entries = last_look(db, job.agent, settings.identity), queries.diary(db, job.agent)
            if not (last.at and entries and entries[-1].at > last.at):
                continue
            own = select(PositionRow).filter_by(agent=job.agent, source=settings.identity)
            positions, now = {row.part: row.position for row in db.exec(own)}, job.now()
        with suppress(ConnectorError):
            if settings.files.is_unchanged(positions):
                with job.begin() as db:
                    last.at = now
                    db.add(last)
