"""When a turn happened, where its log gives no time, or no zone."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, timedelta, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from connectors.conversation import Conversation
from connectors.message import Message
from connectors.protocols import Batch

_DRIFT = timedelta(minutes=10)


class Window(NamedTuple):
    earliest: datetime | None
    at: datetime
    """The latest, which is stored as the turn's time."""


Windows = Mapping[datetime | None, Window]
"""By the time as it was read, for those that cannot be taken as they stand. None is for a turn that has none."""


def of_conversation(read: Conversation, batch: Batch, is_new: bool) -> Windows:
    """Its start says nothing of the turns that it has grown by."""
    if not read.started_at:
        return {None: Window(batch.written_after, batch.written_at)}
    start = _in(read.started_at, ZoneInfo(read.zone)) if read.zone else read.started_at
    grown = Window(max(start, batch.written_after or start), batch.written_at)
    windows: dict[datetime | None, Window] = {None: Window(start, start) if is_new else grown}
    return windows | {read.started_at: Window(start, start)} if read.zone else windows


def of_thread(messages: Sequence[Message], zone: tzinfo, now: datetime) -> Windows:
    windows: dict[datetime | None, Window] = {}
    for message in messages:
        if message.clock == "none":
            windows[message.at] = Window(message.written_after, message.at)
        elif message.clock == "local" or message.written_after:
            at = _local(message, zone, now) if message.clock == "local" else message.at
            windows[message.at] = Window(at - (message.at - (message.written_after or message.at)), at)
    # An undated span's turn could come from any of them.
    every = sorted((windows.get(one.at) or Window(one.at, one.at) for one in messages), key=lambda window: window.at)
    return windows | {None: Window(every[0].earliest, every[-1].at)}


def with_own_zone(read: Conversation) -> Conversation:
    """For the commands that store nothing."""
    if not (read.zone and read.started_at):
        return read
    return read.model_copy(update={"started_at": _in(read.started_at, ZoneInfo(read.zone))})


def _local(message: Message, owners: tzinfo, now: datetime) -> datetime:
    """A source's own zone holds. The owner's is a guess, which a time in the future shows to be wrong."""
    if message.zone:
        return _in(message.at, ZoneInfo(message.zone))
    at = _in(message.at, owners if message.by_phone else UTC)
    return at if at <= now + _DRIFT else min(at, message.at)


def _in(read: datetime, zone: tzinfo) -> datetime:
    return read.astimezone(UTC).replace(tzinfo=zone).astimezone(UTC)
