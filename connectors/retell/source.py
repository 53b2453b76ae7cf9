"""Source `retell`: calls and chats, each held against the version that it ran on."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cached_property, partial
from itertools import takewhile

from connectors.hosted.polling import Feed, Pull, Row
from connectors.hosted.shapes import Moment, Shape, Text
from connectors.hosted.turns import Reading
from connectors.protocols import Batch, Position
from connectors.retell import agents
from connectors.retell.api import Api
from connectors.retell.conversations import read_session
from connectors.retell.records import Session
from connectors.service import ignoring

_ROUTES = {"call": "/v2/get-call", "chat": "/get-chat"}


@dataclass
class Conversations:
    api: Api
    agent_id: str
    since: datetime
    now: datetime
    _versions: dict[int, agents.Version | None] = field(default_factory=dict)

    def parts(self) -> Sequence[str]:
        agents.agent_at(self.api, self.agent_id, None)  # An outage or a wrong id is told once, and not for each part.
        return [f"{kind}s" for kind in _ROUTES]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        return Pull(_List(self, part.removesuffix("s")), part, position, self.since, self.now).batches()

    def _version(self, session: Session) -> agents.Version | None:
        if (number := session.ran_on) is None or session.agent_id != self.agent_id:
            return None
        if number not in self._versions:
            found = None
            with ignoring(400, 404, 422):
                found = agents.fetch(self.api, self.agent_id, number)
            self._versions[number] = found
        return self._versions[number]

    def read(self, session: Session) -> Reading:
        version = self._version(session)
        if version and not _is_edited_since(version, session):
            return read_session(session, version)
        # Its own settings are gone, but its credentials are most likely today's.
        return read_session(session, None, (version or self._newest).objects)

    @cached_property
    def _newest(self) -> agents.Version:
        return agents.fetch(self.api, self.agent_id, None)


def _is_edited_since(version: agents.Version, session: Session) -> bool:
    """A draft's number does not fix its text, so the time of the call has to tell which prompt it met."""
    edited, began = version.engine.get("last_modification_timestamp") or 0, session.start_timestamp
    return not version.is_published and began is not None and edited > began.timestamp() * 1000


class _Listed(Shape):
    call_id: Text = ""
    chat_id: Text = ""
    start_timestamp: Moment | None = None


class _List(Feed):
    def __init__(self, source: Conversations, kind: str) -> None:
        self._source, self._kind, self.what = source, kind, f"Retell {kind}"

    def rows(self, since: datetime) -> Iterator[Row]:
        start = {"type": "number", "op": "ge", "value": int(since.timestamp() * 1000)}
        criteria = {"agent": [{"agent_id": self._source.agent_id}], "start_timestamp": start}
        for row in map(_Listed.of, self._source.api.conversations(self._kind, criteria)):
            name = row.chat_id or row.call_id
            yield Row(name, row.start_timestamp or since, partial(self.fetch, name))

    def past(self, since: datetime, until: datetime) -> Iterator[tuple[str, datetime]]:
        return ((row.id, row.at) for row in takewhile(lambda row: row.at < until, self.rows(since)))

    def fetch(self, name: str) -> Reading:
        return self._source.read(Session.of(self._source.api.one(_ROUTES[self._kind], name)))
