"""A line with no time that repeats a stored one may be a copy, or the same mistake made again.

It never gives a green. It is a relapse only where its log shows that it is no copy.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlmodel import Session, col, select

from connectors.conversation import Conversation
from connectors.protocols import Batch
from judge.intake import earlier, identity, merge
from judge.intake.merge import Destination
from judge.store import queries
from judge.store.tables.core import FindingRow

_OVERLAP = 4
"""So many different repeats close together are no coincidence: the file overlaps another, as exports do."""


class _Likeness(NamedTuple):
    """How a line compares with the stored conversations, if it has not been read in its place before."""

    original: int | None = None
    shared: int = 0
    reuses_an_id: bool = False
    is_news: bool = False


@dataclass
class Repeats:
    """For one pull."""

    into: Destination
    in_doubt: bool = False
    """A fixed mistake came again, and nothing shows whether it is a copy."""
    _with_news: set[str] = field(default_factory=set)
    """The files that have shown a line which no other has."""
    _latest: dict[str, list[str | None]] = field(default_factory=dict)
    """For each file that is being read from its start, the ids of its last lines if they were repeats."""

    def relapses(self, db: Session, batch: Batch) -> set[int]:
        """Their places among the batch's conversations. Ask before any of those is stored."""
        fixes = {one.boundary: one.fix for one in queries.defects(db, self.into.agent) if one.fix and one.boundary}
        if not fixes:
            return set()

        def is_relapse(read: Conversation, like: _Likeness) -> bool:
            found = select(FindingRow.boundary).filter_by(conversation_id=like.original)
            found = found.where(FindingRow.status != "dismissed", FindingRow.turn <= like.shared)
            if not (broken := db.exec(found.where(col(FindingRow.boundary).in_(fixes))).all()):
                return False
            prompt = self.into.versions.prompt(self.into.versions.ran_on(read.prompt, batch.written_at)[0])
            return any(prompt and fixes[name].kept_in(prompt) for name in broken)

        compared = [(read, self._compare(db, read, batch)) for read in batch.conversations]
        restarts = any(like.reuses_an_id for _, like in compared)

        def is_repeat(read: Conversation, like: _Likeness) -> bool:
            # One that goes on is a thread that has grown, unless only its id says so and this log counts from 1 again.
            return like.shared == len(read.turns) or (restarts and not (read.nameless or read.customer))

        repeats = [
            identity.name_of(read) if like.original and is_repeat(read, like) else None for read, like in compared
        ]
        suspects = {place for place in self._apart(batch, repeats) if is_relapse(*compared[place])}
        sure = suspects & set(self._no_copies(batch.part, compared, restarts))
        self.in_doubt |= sure != suspects
        return sure

    def _no_copies(self, part: str, lines: Sequence[tuple[Conversation, _Likeness]], restarts: bool) -> Iterator[int]:
        """A copy gives its old lines before any new one, and gives no id to another conversation."""
        for place, (read, like) in enumerate(lines):
            if like.is_news:
                self._with_news.add(part)
            if read.arrival == "appended" or (read.arrival == "new" and (restarts or part in self._with_news)):
                yield place

    def _compare(self, db: Session, read: Conversation, batch: Batch) -> _Likeness:
        if not identity.is_doubtful(read) or (read.arrival != "copied" and merge.was_read_there(db, self.into, read)):
            return _Likeness()
        shared, row, _ = merge.closest(db, self.into, read, batch.written_at)
        if not row:
            return _Likeness(reuses_an_id=bool(earlier.named(db, self.into.agent, read.id)), is_news=True)
        if not row.traits:
            # Where a conversation from before traits were kept stood is not known, but it was not here.
            return _Likeness(row.id, shared) if read.nameless and read.arrival == "appended" else _Likeness()
        return _Likeness(row.id, shared, is_news=not merge.was_read(db, self.into, read))

    def _apart(self, batch: Batch, repeats: Sequence[str | None]) -> list[int]:
        """The places of the repeats that are no part of an overlap. Lines that were appended never are."""
        places = [place for place, name in enumerate(repeats) if name]
        if (before := [] if batch.from_start else self._latest.get(batch.part)) is None:
            return places
        names = [*before, *repeats]
        self._latest[batch.part] = names[-_OVERLAP:]
        around = {at - len(before): names[max(0, at - _OVERLAP) : at + _OVERLAP + 1] for at in range(len(names))}
        return [place for place in places if len(set(around[place]) - {None}) < _OVERLAP]
