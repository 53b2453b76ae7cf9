"""Source `vapi`: calls and chats, listed by when they last changed, so that one that ends late is met again."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property, lru_cache, partial

from connectors.hosted.polling import Feed, Pull, Row
from connectors.hosted.shapes import Moment, Shape, Table, Text
from connectors.hosted.turns import Reading
from connectors.protocols import Batch, Position, Problem
from connectors.service import Refused, ignoring
from connectors.vapi import assistants
from connectors.vapi.api import Api
from connectors.vapi.conversations import read_call, read_chats
from connectors.vapi.records import Call, Chat

_SHORTEST_RETENTION = timedelta(days=14) - timedelta(minutes=10)
_LONGEST_CHAIN = 1000


@dataclass
class Conversations:
    api: Api
    assistant_id: str | None
    squad_id: str | None
    since: datetime
    now: datetime

    @cached_property
    def setup(self) -> assistants.Setup:
        return assistants.fetch(self.api, self.assistant_id, self.squad_id)

    def parts(self) -> Sequence[str]:
        _ = self.setup  # An outage or a wrong id is told once, and not for each part.
        return ["calls", "chats"]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        feed = _Calls(self) if part == "calls" else _Chats(self)
        return Pull(feed, part, position, self.since, self.now).batches()


class _Listed(Shape):
    id: Text
    updated_at: Moment
    status: Text = ""
    squad_id: Text = ""


class _List(Feed):
    kind: str

    def __init__(self, source: Conversations) -> None:
        self._source, self._api, self.what = source, source.api, f"Vapi {self.kind}"

    def read(self, record: Table) -> Reading:
        raise NotImplementedError

    def fetch(self, name: str) -> Reading:
        return self.read(self._api.one(self.kind, name))

    def rows(self, since: datetime) -> Iterator[Row | Problem]:
        try:
            yield from self._rows(since)
        except Refused as refusal:
            if refusal.status != 400 or since >= (kept := self._source.now - _SHORTEST_RETENTION):
                raise
            yield Problem(
                "Vapi", f"refuses to list {self.kind}s from before {kept:%Y-%m-%d}, so they are not read", "told"
            )
            yield from self._rows(kept)

    def past(self, since: datetime, until: datetime) -> Iterator[tuple[str | None, datetime]]:
        kept = self._source.now - _SHORTEST_RETENTION
        # The plan may keep less than this, and says so with a 400.
        for start in (since, kept) if since < kept < until else (since,):
            with ignoring(400):
                for row, _ in self._listed(start, until):
                    yield row.id if self._is_wanted(row) else None, row.updated_at
                return

    def _rows(self, since: datetime) -> Iterator[Row]:
        # A day ahead, in case this machine's clock is behind.
        for row, record in self._listed(since, self._source.now + timedelta(days=1)):
            if self._is_wanted(row):
                yield Row(row.id, row.updated_at, partial(self.read, record))

    def _is_wanted(self, row: _Listed) -> bool:
        return row.status != "scheduled" and self._source.squad_id in (None, row.squad_id)

    def _listed(self, since: datetime, until: datetime) -> Iterator[tuple[_Listed, Table]]:
        source = self._source
        # Calls cannot be filtered by squad.
        own = {"squadId": source.squad_id or ""} if self.kind == "chat" else {}
        own = {"assistantId": source.assistant_id} if source.assistant_id else own
        for record in self._api.between(self.kind, "updatedAt", since, until, None, **own):
            yield _Listed.of(record), record


class _Calls(_List):
    kind = "call"

    def read(self, record: Table) -> Reading:
        return read_call(Call.of(record), self._source.setup)


class _Chats(_List):
    kind = "chat"

    def __init__(self, source: Conversations) -> None:
        super().__init__(source)
        self._earlier = lru_cache(_LONGEST_CHAIN)(lambda name: Chat.of(self._api.one("chat", name)))
        self._session = lru_cache(100)(lambda name: [Chat.of(one) for one in self._api.every("chat", sessionId=name)])

    def read(self, record: Table) -> Reading:
        chats = [chat := Chat.of(record)]
        if chat.session_id:
            session = self._session(chat.session_id)
            chats = session if any(one.id == chat.id for one in session) else [*session, chat]
        with ignoring(404):
            while chats[0].previous_chat_id and len(chats) < _LONGEST_CHAIN:
                chats = [self._earlier(chats[0].previous_chat_id), *chats]
        return read_chats(chats, self._source.setup)
