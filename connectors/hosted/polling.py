"""Reading a vendor's list of conversations, oldest first, and coming back for those that were not finished."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from functools import partial

from pydantic import BaseModel

from connectors.conversation import Conversation
from connectors.hosted.late import Late, Listing
from connectors.hosted.shapes import Misshapen
from connectors.hosted.turns import Reading
from connectors.protocols import Batch, ConnectorError, Found, Position, Problem
from connectors.service import Refused, ignoring
from connectors.sweep import put_off

BATCH = 25
_OVERLAP = timedelta(hours=3)
"""Listed again each round, in case a conversation shows up late."""
_CLOCK_ERROR = timedelta(days=7)
_PATIENCE = timedelta(days=3)
_LONGEST_CHAT = timedelta(days=30)
_FAILURES_IN_A_ROW = 5


@dataclass(frozen=True)
class Row:
    id: str
    at: datetime
    """The time by which it is listed."""
    read: Callable[[], Reading]


class Feed(ABC):
    """One list, such as an agent's calls."""

    what: str

    @abstractmethod
    def rows(self, since: datetime) -> Iterator[Row | Problem]:
        """Oldest first."""

    @abstractmethod
    def past(self, since: datetime, until: datetime) -> Iterator[tuple[str | None, datetime]]:
        """The ids and times that `rows` would give, and no id for a row that it would pass over."""

    @abstractmethod
    def fetch(self, name: str) -> Reading: ...


class _Place(BaseModel):
    start: datetime
    """All before it has been read, or is waiting."""
    seen: dict[str, datetime] = {}
    waiting: dict[str, datetime] = {}
    """When each was first met."""
    late: Late


class Stepwise(ABC):
    """One round's reading of one list. The place is right after every conversation, so it can stop anywhere."""

    def __init__(self) -> None:
        self._found: list[Found] = []
        self._failure: ConnectorError | None = None
        self._failures_in_a_row = 0

    @abstractmethod
    def _steps(self) -> Iterator[None]: ...

    @abstractmethod
    def _cut(self) -> Batch:
        """Takes what was found."""

    def _is_worth_keeping(self) -> bool:
        """Whether the place is stored after a failure."""
        return True

    def batches(self) -> Iterator[Batch]:
        try:
            for _ in self._steps():
                if len(self._found) >= BATCH:
                    yield self._cut()
        except ConnectorError as error:
            self._failure = error
        if not self._failure or self._is_worth_keeping():
            yield self._cut()
        if self._failure:
            raise self._failure

    def _look_back(
        self, late: Late, edge: float, now: float, listing: Listing, fetch: Callable[[str], Reading]
    ) -> Iterator[None]:
        try:
            for name in late.due(edge, now, listing):
                self._read_again(late, name, now, fetch)
                yield
        except ConnectorError as error:
            self._found.append(put_off(error))

    def _read_again(self, late: Late, name: str, now: float, fetch: Callable[[str], Reading]) -> None:
        """Most of these were read before, or were reported, so what is still missing is not told again."""
        reading = Reading()
        try:
            with ignoring(400, 404, 422):
                reading = fetch(name)
        except Misshapen as error:
            self._found.append(Problem(f"conversation {name}", f"could not be read again, because {error}", "told"))
        except ConnectorError:
            late.try_tomorrow(name, now)
            raise
        if reading.conversation:
            self._found += [reading.conversation.model_copy(update={"swept": True}), *reading.problems]
        if reading.is_final:
            del late.again[name]
        else:
            late.try_tomorrow(name, now)

    def _fail(self, error: ConnectorError) -> None:
        """One conversation's failure is raised at the end, and an outage at once."""
        self._failure = error
        self._failures_in_a_row += 1
        if self._failures_in_a_row >= _FAILURES_IN_A_ROW:
            raise error


class Pull(Stepwise):
    def __init__(self, feed: Feed, part: str, position: Position | None, since: datetime, now: datetime) -> None:
        super().__init__()
        self._feed, self._part, self._now = feed, part, now
        place = {"start": since, **(position or {})}
        self._place = _Place(**{"late": Late(first=since.timestamp(), began=now.timestamp()), **place})

    def _steps(self) -> Iterator[None]:
        place = self._place
        earlier = dict.fromkeys(place.waiting)
        for row in self._feed.rows(place.start):
            if isinstance(row, Problem):
                self._found.append(row)
                continue
            place.start = max(place.start, min(row.at, self._now) - _OVERLAP)
            if place.seen.get(row.id) != row.at:
                place.seen[row.id] = row.at
                earlier.pop(row.id, None)
                self._take(row.id, row.read)
                yield
        # A quiet agent's place moves too, or it would fall behind what the vendor keeps.
        place.start = max(place.start, self._now - _CLOCK_ERROR)
        for name in earlier:
            self._take(name, partial(self._feed.fetch, name))
            yield
        self._leave_behind()
        yield from self._look_back(
            place.late, place.start.timestamp(), self._now.timestamp(), self._past, self._feed.fetch
        )

    def _past(self, start: float, end: float) -> Iterator[tuple[str | None, float]]:
        rows = self._feed.past(datetime.fromtimestamp(start, UTC), datetime.fromtimestamp(end, UTC))
        return ((name, at.timestamp()) for name, at in rows)

    def _take(self, name: str, read: Callable[[], Reading]) -> None:
        waited = self._now - self._place.waiting.setdefault(name, self._now)
        try:
            reading = read()
        except Misshapen as error:
            self._give_up(name, str(error))
        except ConnectorError as error:
            status = error.status if isinstance(error, Refused) else None
            if status == 404 or (status in (400, 422) and waited > _PATIENCE):
                self._give_up(name, str(error))
            else:
                self._fail(error)
        else:
            self._failures_in_a_row = 0
            self._found += [*filter(None, [reading.conversation]), *reading.problems]
            if reading.is_final:
                del self._place.waiting[name]
            elif reading.conversation and waited > _LONGEST_CHAT:
                del self._place.waiting[name]
                self._place.late.try_tomorrow(name, self._now.timestamp())
            elif not reading.conversation and waited > _PATIENCE:
                self._give_up(name, f"it has had no transcript for {_PATIENCE.days} days")
                self._place.late.try_tomorrow(name, self._now.timestamp())

    def _give_up(self, name: str, why: str) -> None:
        """With no turns, it counts as unchecked."""
        met = self._place.waiting.pop(name)
        self._found.append(Conversation(id=name, turns=(), started_at=met.astimezone(UTC)))
        self._found.append(Problem(f"{self._feed.what} {name}", f"stays unchecked, because {why}", "told"))

    def _leave_behind(self) -> None:
        place = self._place
        for name in [name for name, at in place.seen.items() if at < place.start]:
            place.late.leave_behind(name, place.seen.pop(name).timestamp())

    def _cut(self) -> Batch:
        found, self._found = self._found, []
        self._leave_behind()
        return Batch.of(found, self._part, self._place.model_dump(mode="json"), self._now)
