"""Source `twilio`: one WhatsApp sender's messages, from Twilio's message list."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta

from connectors.message import Message
from connectors.protocols import Batch, ConnectorError, Found, Position, Problem
from connectors.service import Service
from connectors.sweep import Sweep, day_of, mark_of, put_off
from connectors.whatsapp.twilio import read_page

PAGE_SIZE, _OLD_PER_ROUND = 1000, 5000
# Twilio may filter by whole days, lists some messages late, and can report a failure hours after the send.
_OVERLAP = timedelta(days=1)


@dataclass
class _Opening:
    """The messages around the start of reading, to tell which threads began before it."""

    start: datetime
    silence: timedelta
    _last_before: dict[str, datetime] = field(default_factory=dict)
    _soon_after: list[Message] = field(default_factory=list)

    def note(self, found: Sequence[Found]) -> None:
        for message in (item for item in found if isinstance(item, Message)):
            if message.at < self.start:
                self._last_before |= {
                    key: max(message.at, self._last_before.get(key, message.at)) for key in message.near
                }
            elif message.at <= self.start + self.silence:
                self._soon_after.append(message)

    def following(self) -> list[Message]:
        before = self._last_before
        return [
            message.model_copy(update={"follows": True})
            for message in self._soon_after
            if any(key in before and message.at - before[key] <= self.silence for key in message.near)
        ]


@dataclass(frozen=True)
class TwilioMessages:
    service: Service
    account_sid: str
    number: str
    start: datetime
    now: datetime
    silence: timedelta

    def parts(self) -> Sequence[str]:
        return [self.number]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        """The position moves only after the last page, so a failure halfway loses nothing."""
        position = position or {"start": self.start.isoformat(), "read_to": self.start.isoformat()}
        start, read_to = (datetime.fromisoformat(position[key]) for key in ("start", "read_to"))
        fresh, heard = True, bool(position.get("heard"))
        opening = _Opening(start, self.silence)
        # Customers' messages first: a reply that was stored without its question would look made up.
        for side in ("To", "From"):
            for found in self._pages(
                side, min(read_to - _OVERLAP, start - self.silence if read_to == start else read_to)
            ):
                opening.note(found)
                wanted = [item for item in found if not isinstance(item, Message) or item.at >= start]
                yield Batch.of(wanted, part, position, self.now, from_start=fresh)
                fresh, heard = False, heard or bool(found)
        if following := opening.following():
            yield Batch.of(following, part, position, self.now)
        # A mistyped number gives an empty list too, and must not pass for a quiet week.
        cause = f"lists no WhatsApp message since {start:%Y-%m-%d}; check `number`, `account_sid` and `since`"
        problems = [] if heard else [Problem(f"Twilio ({self.number})", cause, "told")]
        # What was read before there were checksums is not gone over again.
        new = {"first": max(start, read_to - _OVERLAP).timestamp(), "began": self.now.timestamp()}
        position = {"past": new} | position | {"read_to": self.now.isoformat(), "heard": heard}
        yield Batch(part, position, self.now, problems=problems)
        past = Sweep(**position["past"])
        for late in self._late(past):
            yield Batch.of(late, part, position | {"past": past.model_dump(mode="json")}, self.now)

    def _late(self, past: Sweep) -> Iterator[Sequence[Found]]:
        try:
            for stretch in past.stretches((self.now - _OVERLAP).timestamp(), self.now.timestamp(), _OLD_PER_ROUND):
                after, until = (datetime.fromtimestamp(at, UTC) for at in (stretch.start, stretch.end))
                pages = (page for side in ("To", "From") for page in self._pages(side, after, until + _OVERLAP))
                listed = [item for page in pages for item in page if isinstance(item, Message)]
                stretch.listed, messages = len(listed), [one for one in listed if after <= one.at < until]
                for message in messages:
                    stretch.add(message.at.timestamp(), mark_of(message.id, message.undelivered))
                changed = past.changed(stretch)
                yield [message for message in messages if day_of(message.at.timestamp()) in changed]
            yield []  # The last stretch is settled only now.
        except ConnectorError as error:
            yield [put_off(error)]

    def _pages(self, side: str, after: datetime, until: datetime | None = None) -> Iterator[list[Found]]:
        bounds = {"DateSent>": after, "DateSent<": until}
        sent = {key: f"{at.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" for key, at in bounds.items() if at}
        query = {side: f"whatsapp:{self.number}", **sent, "PageSize": PAGE_SIZE}
        page = self.service.get(f"/2010-04-01/Accounts/{self.account_sid}/Messages.json", query)
        followed: set[str] = set()
        while True:
            if not isinstance(page, dict) or not isinstance(page.get("messages"), list):
                raise ConnectorError("Twilio's answer holds no list of messages; check `base_url`")
            yield read_page(page, f"Twilio ({self.number})", self.silence)
            if not (following := str(page.get("next_page_uri") or "")):
                return
            if following in followed:
                raise ConnectorError("Twilio's pages lead in a circle; the next round tries again")
            followed.add(following)
            page = self.service.get(following)
