"""Small helpers for text that is stored or shown."""

import difflib
import hashlib
import json
import re
from collections.abc import Container, Sequence
from itertools import count
from typing import TypeVar

from boundaries.values.cards import without_cards
from boundaries.values.known_cards import KnownCards
from connectors.conversation import Turn
from connectors.nested import rewritten

T = TypeVar("T")

_LONGEST_NAME = 400
_SHOWN = 20_200
"""A little more of a turn than any page shows."""
_OWNERS_OWN = ("prompt", "base", "candidate")
"""A prompt may be copied from an answer and put live, so it is given as it is."""
_IDS = ("id", "source_id", "conversation")
"""A program hands these back, and one long number in ten has a card's check digit."""
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:20]


def bounded(name: str) -> str:
    """A name that fits in PostgreSQL's indexes, which take 2,700 bytes a row. Two that differ still do."""
    return name if len(name) <= _LONGEST_NAME else f"{name[: _LONGEST_NAME - 21]}…{digest(name)}"


def free_name(wanted: str, taken: Container[str], longest: int, otherwise: str, prefix: str = "") -> str:
    """`wanted` in small letters and hyphens, and numbered if it is taken with its `prefix`, which is left off."""
    stem = re.sub(r"[^a-z0-9]+", "-", wanted.lower())[:longest].strip("-") or otherwise
    names = (stem if number == 1 else f"{stem}-{number}" for number in count(1))
    return next(name for name in names if prefix + name not in taken)


def printable(text: str) -> str:
    """Without the characters that would steer a terminal."""
    return _CONTROL.sub("\ufffd", text.replace("\r\n", "\n"))


def one_line(text: str, limit: int = 300) -> str:
    line = printable(" ".join(text.split()))
    # What is left of a card that was cut could no longer be told for one.
    return line if len(line) <= limit else without_cards(line[: limit + 200])[: limit - 1] + "…"


def no_cards(shown: T) -> T:
    """A text or a whole record, as a person may see it. Every way out to a person passes through here."""
    return rewritten(shown, lambda text, key: text if key in _OWNERS_OWN + _IDS else without_cards(text))


def no_cards_in(turns: Sequence[Turn], around: Sequence[Turn] = ()) -> list[Turn]:
    """A card may run over several turns, or be misread in a later one. `around` is the conversation, if it has more."""
    whole = around or turns
    texts = [text[:_SHOWN] for turn in (*around, *turns) for text in (turn.text, turn.arguments)]
    cards = KnownCards(texts, [turn.text[:_SHOWN] for turn in whole if turn.role == "user"])
    if not cards.numbers:
        return list(turns)

    def hidden(text: str) -> str:
        return cards.hidden(text[:_SHOWN]) + text[_SHOWN:]

    return [turn.model_copy(update={"text": hidden(turn.text), "arguments": hidden(turn.arguments)}) for turn in turns]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + "s" * (number != 1)


def diff(before: str, after: str) -> str:
    lines = list(difflib.unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm=""))[3:]
    return printable("\n".join("  …" if line.startswith("@@") else f"{line[0]} {line[1:]}" for line in lines))
