"""Whether two records of a log are one conversation. An id cannot say alone, as many logs count from 1 again."""

import re
from collections.abc import Sequence
from datetime import UTC
from itertools import accumulate
from typing import NamedTuple

from connectors.conversation import Conversation, Turn
from connectors.formats.plain import digest_of
from connectors.traces.values import decoded
from judge.text import digest

_RANDOM = re.compile(r"(?=\d*[a-f])(?=[a-f]*\d)[0-9a-f]{8}|[^\W_]{20}|\d{10}", re.IGNORECASE)


class Traits(NamedTuple):
    """Digests of what the log says of a conversation, or None where it does not say."""

    start: str | None
    customer: str | None
    prompt: str | None
    record: str | None = None
    """Of all that the line holds, if it has no id."""


def traits_of(read: Conversation) -> Traits:
    start = read.started_at and read.started_at.astimezone(UTC)
    return Traits(*(digest(value) if value else None for value in (start, read.customer, read.prompt, read.record)))


def name_of(read: Conversation) -> str:
    """An id that is made of a line's bytes changes when the line is saved in another way. This does not."""
    return read.record or read.id


def said(turn: Turn) -> tuple[str | None, str]:
    """As `Turn.identity`, but with a call's arguments as values, whose keys may come in any order."""
    try:
        return (turn.name, digest_of(decoded(turn.arguments))) if turn.role == "tool" else turn.identity
    except RecursionError:
        return turn.identity


def has_unique_id(read: Conversation) -> bool:
    return not read.nameless and bool(_RANDOM.search(read.id))


def is_doubtful(read: Conversation) -> bool:
    """Nothing but its place could tell it from another with the same words."""
    return bool(read.place) and not has_unique_id(read) and not any(turn.at for turn in read.turns)


def endings(agent: str, read: Conversation) -> list[str]:
    """A digest of all that was said up to each turn, from the customer's first on. A greeting is anyone's."""
    spoken = ("tool" if turn.role == "tool" else digest(turn.identity) for turn in read.turns)
    chain = list(accumulate(spoken, digest, initial=agent))[1:]
    return chain[next((n for n, turn in enumerate(read.turns) if turn.role == "user"), len(chain)) :]


def shared_turns(old: Sequence[object], new: Sequence[object]) -> int:
    pairs = zip(old, new, strict=False)
    return next((place for place, (one, other) in enumerate(pairs) if one != other), min(len(old), len(new)))


def is_same(read: Conversation, new: Traits, old: Traits, shared: int, length: int) -> bool:
    """Of a record that opens with `shared` of the `length` turns of an earlier one, which has its id, if any."""
    if has_unique_id(read):
        return True
    if any(one and other and one != other for one, other in ((old.start, new.start), (old.customer, new.customer))):
        return False
    if old.start and new.start:
        return True
    if shared == length < len(read.turns):
        # It has grown, perhaps on a newer prompt.
        return True
    if old.prompt and new.prompt and old.prompt != new.prompt:
        return False
    # A reply can be generated again. A customer who says something else is another one.
    return shared == len(read.turns) or read.turns[shared].role != "user"
