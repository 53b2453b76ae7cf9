"""Where people write under the agent's name, only the pace of a thread tells them from it."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from connectors.conversation import Turn
from connectors.message import Message


def turns_of(messages: Iterable[Message]) -> Iterator[Turn]:
    """An agent answers at once. After a slow answer or a person's, someone is in the thread and can be as quick."""
    asked_at: datetime | None = None
    is_waiting = is_taken_over = False
    for message in messages:
        if message.role == "user":
            # A reminder does not make the answer that follows it a quick one.
            asked_at, is_waiting = asked_at if is_waiting else message.at, True
        unsure = False
        if message.role == "agent" and message.reply_within is not None:
            is_slow = asked_at is None or message.at - asked_at > message.reply_within
            is_taken_over |= is_slow and is_waiting
            unsure = is_slow or is_taken_over
        is_taken_over |= message.role == "staff"
        is_waiting &= message.role not in ("agent", "staff")
        yield message.turn.model_copy(update={"unsure": True}) if unsure else message.turn
