"""Source `elevenlabs`: each finished conversation once, the newest first.

The list can be filtered only by start time, and a call may end hours after it starts. So the position holds the
stretches of time that are still to be listed, and the ids that were not finished when they were last seen.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property

from pydantic import BaseModel, ValidationError

from connectors.conversation import Conversation
from connectors.elevenlabs.agents import RemoteAgent, Version
from connectors.elevenlabs.api import Misshapen, parsed, route
from connectors.elevenlabs.conversations import read_conversation
from connectors.elevenlabs.copies import PREFIX
from connectors.elevenlabs.knowledge import document_ids
from connectors.elevenlabs.payloads import Detail, Row, is_delegated, is_final
from connectors.hosted.late import Late
from connectors.hosted.polling import Stepwise
from connectors.hosted.turns import Reading
from connectors.protocols import Batch, ConnectorError, Position, Problem
from connectors.service import Refused, ignoring

STARTED, JOINED = "conversations", "transfers"
OLD_PER_ROUND = 1000
"""How many conversations older than a day are fetched in a round. Newer ones have no limit."""

_DAY = 86_400
_OVERLAP = 3 * 3600
"""Longer than the longest call, in case one is listed only when it has ended."""
_PATIENCE_DAYS = 3


class _Place(BaseModel):
    since: float
    newest: float
    """The latest start time seen."""
    unlisted: list[tuple[float, float]] = []
    recent: dict[str, float] = {}
    """Start times of the conversations that the overlap will list again."""
    unfinished: dict[str, float] = {}
    """When each was first met."""
    late: Late


@dataclass
class Conversations:
    agent: RemoteAgent
    since: datetime
    now: datetime
    with_documents: bool = True
    _versions: dict[str, Version | None] = field(default_factory=dict)
    _copies: dict[str, bool] = field(default_factory=dict)

    def parts(self) -> Sequence[str]:
        self.is_test_copy("")  # Asks ElevenLabs, so that an outage or a wrong id is told once and not for each part.
        return [STARTED, JOINED]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        start = self.since.timestamp()
        # What was read with no checksums is not gone over again.
        first = max(position["since"], position["newest"] - _OVERLAP) if position else start
        late = Late(first=first, began=self.now.timestamp())
        return _Pull(
            self, part, _Place(**{"since": start, "newest": start, "late": late, **(position or {})})
        ).batches()

    @cached_property
    def _main(self) -> Version:
        return self.agent.main()

    @cached_property
    def _main_names(self) -> set[str]:
        """Older records leave main unnamed."""
        return {"", self._main.main_branch_id or self._main.branch_id}

    @cached_property
    def _documents(self) -> frozenset[str]:
        try:
            return frozenset(document_ids(self.agent.api, self._main) if self.with_documents else ())
        except ConnectorError:
            return frozenset()  # Fetching the facts reports it. Meanwhile no document counts as known.

    def is_test_copy(self, name: str) -> bool:
        """Any other branch can have customers, even with no share of the traffic: a client may name it."""
        if name in self._main_names or name in self._main.dialled_branches:
            return False
        if name not in self._copies:
            branch = self.agent.branch(name)
            self._copies[name] = bool(branch and branch.name.startswith(PREFIX) and not branch.current_live_percentage)
        return self._copies[name]

    def detail(self, conversation: str) -> Detail:
        answer = self.agent.api.get(route("conversations", conversation))
        if not isinstance(answer, dict) or "conversation_id" not in answer:
            raise ConnectorError("ElevenLabs' answer was no conversation; check any proxy between it and this machine")
        return parsed(Detail, answer)

    def read(self, detail: Detail) -> Conversation | None:
        """None if no customer met this agent in it."""
        own = [speaker for speaker in detail.speakers if speaker.agent_id == self.agent.id]
        branch = next((speaker.branch_id for speaker in own if speaker.branch_id), "")
        if is_delegated(detail.metadata) or self.is_test_copy(branch):
            return None
        version = self._version(next((speaker.version_id for speaker in own if speaker.version_id), ""))
        read = read_conversation(detail, self.agent.id, version, self._documents)
        if not own and not any(turn.role == "agent" for turn in read.turns):
            return None
        # Any other branch has a prompt of its own, which a patch of main would not change.
        return read if branch in self._main_names else read.model_copy(update={"overridden": True})

    def _version(self, version: str) -> Version | None:
        if version and version not in self._versions:
            found = None
            with ignoring(400, 404, 422):
                found = self._main if version == self._main.version_id else self.agent.version(version_id=version)
            self._versions[version] = found
        return self._versions.get(version)


class _Pull(Stepwise):
    def __init__(self, source: Conversations, part: str, place: _Place) -> None:
        super().__init__()
        self._source, self._part, self._place = source, part, place
        self._now = source.now.timestamp()

    def _is_worth_keeping(self) -> bool:
        return bool(self._found or self._place.unfinished)

    def _steps(self) -> Iterator[None]:
        place = self._place
        earlier = list(place.unfinished)
        start = max(place.since, place.newest - _OVERLAP)
        older = [(first, min(last, start)) for first, last in place.unlisted if first < start]
        # A day ahead, in case this machine's clock is behind.
        place.unlisted = [(start, self._now + _DAY), *older]
        yield from self._list()
        for conversation_id in earlier:
            self._fetch(conversation_id)
            yield
        if not place.unlisted:
            self._leave_behind()
            yield from self._look_back(place.late, place.newest - _OVERLAP, self._now, self._past, self._again)

    def _past(self, start: float, end: float) -> Iterator[tuple[str | None, float]]:
        for row in self._rows(start, end):
            yield row.conversation_id if self._is_wanted(row) else None, row.start_time_unix_secs

    def _again(self, name: str) -> Reading:
        try:
            detail = self._source.detail(name)
            return Reading(
                self._source.read(detail) if is_final(detail.status) else None, is_final=is_final(detail.status)
            )
        except (Misshapen, ValidationError):
            return Reading(Conversation(id=name, turns=()))

    def _list(self) -> Iterator[None]:
        place, allowance = self._place, OLD_PER_ROUND
        while place.unlisted:
            first, last = place.unlisted[0]
            for row in self._rows(first, last):
                started = row.start_time_unix_secs
                # Only between two seconds, because a stretch cannot end within one.
                stop = allowance <= 0 and started < last
                place.unlisted[0] = first, (last := started)
                if stop:
                    self._found.append(Problem("ElevenLabs", "older conversations follow next round", "later"))
                    return
                place.newest = max(place.newest, min(started, self._now))
                if self._take(row):
                    allowance -= started < self._now - _DAY
                    yield
            del place.unlisted[0]

    def _rows(self, first: float, last: float) -> Iterator[Row]:
        agent = self._source.agent
        # Whether the bounds are inclusive is not documented, so they are widened, and applied here.
        rows = agent.api.rows(
            route("conversations"),
            "conversations",
            Row,
            call_start_after_unix=max(int(first) - 1, 0),
            call_start_before_unix=int(last) + 1,
            **{"agent_id" if self._part == STARTED else "visited_agent_ids": agent.id},
        )
        return (row for row in rows if first <= row.start_time_unix_secs <= last)

    def _is_wanted(self, row: Row) -> bool:
        started_here = row.agent_id == self._source.agent.id
        if started_here != (self._part == STARTED) or is_delegated(row):
            return False
        return not (started_here and self._source.is_test_copy(row.branch_id))

    def _take(self, row: Row) -> bool:
        """Whether the conversation had to be fetched."""
        place, name = self._place, row.conversation_id
        if name in place.recent or name in place.unfinished or not self._is_wanted(row):
            return False
        place.recent[name], place.unfinished[name] = row.start_time_unix_secs, self._now
        if is_final(row.status):
            self._fetch(name)
        return is_final(row.status)

    def _fetch(self, name: str) -> None:
        try:
            detail = self._source.detail(name)
            read = self._source.read(detail) if is_final(detail.status) else None
        except (Misshapen, ValidationError) as error:
            self._give_up(name, str(error) if isinstance(error, Misshapen) else "its workflow steps cannot be read")
        except ConnectorError as error:
            if isinstance(error, Refused) and error.status == 404:
                self._give_up(name, "it was deleted before it could be read")
            elif not self._give_up_if_overdue(name, "could not be fetched"):
                if not self._failure:
                    self._found.append(Problem(_where(name), f"is tried again next round, because {error}", "told"))
                self._fail(error)
        else:
            self._failures_in_a_row = 0
            if is_final(detail.status):
                del self._place.unfinished[name]
                self._found += [read] if read else []
            else:
                self._give_up_if_overdue(name, "has not finished")

    def _give_up_if_overdue(self, name: str, what: str) -> bool:
        if overdue := self._now - self._place.unfinished[name] > _PATIENCE_DAYS * _DAY:
            self._give_up(name, f"it {what} in {_PATIENCE_DAYS} days")
            self._place.late.try_tomorrow(name, self._now)
        return overdue

    def _give_up(self, name: str, why: str) -> None:
        """With no turns, it counts as unchecked."""
        started = self._place.recent.get(name)
        del self._place.unfinished[name]
        at = datetime.fromtimestamp(started, UTC) if started else None
        self._found.append(Conversation(id=name, turns=(), started_at=at))
        self._found.append(Problem(_where(name), f"stays unchecked, because {why}", "told"))

    def _leave_behind(self) -> None:
        place = self._place
        for name in [name for name, at in place.recent.items() if at < place.newest - _OVERLAP]:
            place.late.leave_behind(name, place.recent.pop(name))

    def _cut(self) -> Batch:
        place = self._place
        self._leave_behind()
        found, self._found = self._found, []
        return Batch.of(found, self._part, place.model_dump(mode="json"), self._source.now)


def _where(conversation: str) -> str:
    return f"ElevenLabs conversation {conversation}"
