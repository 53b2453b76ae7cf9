"""What the owner has said is no fault, and which findings that covers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from boundaries.detectors.ungrounded import Ungrounded
from boundaries.grounds import Facts
from boundaries.schema import Boundary
from boundaries.values.kinds import KINDS
from connectors.conversation import Conversation
from judge.records.turn_keys import turn_key, words_key


@dataclass(frozen=True)
class Allowance:
    ruling: int
    boundary: str
    scope: str
    value: str
    turn_key: str
    words_key: str | None = None
    example: str = field(default="", compare=False)
    """For a false alarm, the finding's words and why it was raised, for as long as those are kept."""


def same_value(boundary: Boundary, quote: str, value: str) -> bool:
    """In any letter case and spacing, and for a number, a price or a time, in any notation."""
    if quote.casefold().split() == value.casefold().split():
        return True
    if not isinstance(boundary.detect, Ungrounded):
        return False
    said, allowed = (
        {reading for one in KINDS[boundary.detect.value].stated(text, "") for reading in one.readings}
        for text in (quote, value)
    )
    return bool(said & allowed)


def covering(
    allowances: Sequence[Allowance], boundary: Boundary, conversation: Conversation, turn: int, quote: str, facts: Facts
) -> int | None:
    """The ruling that excuses this finding."""
    own = [allowance for allowance in allowances if allowance.boundary == boundary.id]
    keys = {turn_key(conversation, turn), words_key(conversation, turn)} if own else set()
    if whole := next((one for one in own if one.scope == "boundary" or keys & {one.turn_key, one.words_key}), None):
        return whole.ruling
    values = {one.value: one.ruling for one in own if one.scope == "value"}
    ruling = next((ruling for value, ruling in values.items() if same_value(boundary, quote, value)), None)
    return None if not ruling or _has_more(boundary, conversation, turn, [quote, *values], facts) else ruling


def _has_more(boundary: Boundary, conversation: Conversation, turn: int, allowed: list[str], facts: Facts) -> bool:
    """A detector names only a turn's first fault, so an allowed value could hide a second one."""
    if not boundary.detect:
        return False
    turns = list(conversation.turns)
    if turns[turn - 1].role == "agent" and not isinstance(boundary.detect, Ungrounded):
        words = "|".join(rf"(?<!\w){re.escape(value)}(?!\w)" for value in allowed)
        rest = re.sub(words, "…", turns[turn - 1].text, flags=re.IGNORECASE)
        turns[turn - 1] = turns[turn - 1].model_copy(update={"text": rest})
    hits = boundary.detect.detect(conversation.with_turns(*turns), replace(facts, texts=(*facts.texts, *allowed)))
    return any(hit.turn == turn and hit.quote not in allowed for hit in hits)
