"""Logs that give a conversation one entry at a time. Each entry is stored as a span, so any round may bring more."""

from collections import OrderedDict
from datetime import datetime
from typing import Generic, TypeVar

from connectors.conversation import clock_of
from connectors.message import Message
from connectors.traces.span import Span
from connectors.traces.values import Table, fingerprint, label

SESSION = ("conversation_id", "session_id", "thread_id", "conversation", "conversationid", "sessionid", "threadid")
_REMEMBERED = 20_000

T = TypeVar("T")


class Recent(Generic[T]):
    """What a reader keeps in mind of a file. The oldest is forgotten, so that memory stays flat."""

    def __init__(self) -> None:
        self._values: OrderedDict[str, T] = OrderedDict()

    def get(self, key: str) -> T | None:
        return self._values.get(key)

    def put(self, key: str, value: T) -> T:
        self._values[key] = value
        self._values.move_to_end(key)
        if len(self._values) > _REMEMBERED:
            self._values.popitem(last=False)
        return value


def session_of(record: Table) -> str:
    return label(record, *SESSION)


def as_message(entry: Span, seen_at: datetime) -> Message:
    """Named by its content, so that reading it again adds nothing. One with no time keeps that of its first reading."""
    return Message(
        id="entry " + fingerprint(entry.model_dump_json(exclude_defaults=True)),
        at=entry.start or seen_at,
        clock=clock_of(entry.start),
        revision=-int(seen_at.timestamp()),
        role="agent",
        conversation=entry.group,
        links=(f"entries of {entry.group}",),
        customer=entry.customer or None,
        spans=(entry.model_copy(update={"start": entry.start or seen_at}),),
    )
