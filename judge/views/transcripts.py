"""A conversation's turns for reading, with the quoted words marked."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime

from connectors.conversation import Conversation, Role, Turn
from judge.text import no_cards, printable
from judge.views.common import View

TURNS_A_PAGE = 200
_LONGEST_TURN = 20_000

Marked = list[tuple[str, bool]]
"""A text in pieces, each with whether it stands out."""


class MarkedTurn(View):
    number: int
    role: Role
    name: str | None
    at: datetime | None
    answered: bool
    failed: bool
    text: Marked
    arguments: Marked
    cited: bool
    synthetic: bool


def marked(text: str, quotes: Iterable[str]) -> Marked:
    """A quotation may differ in case and spacing."""
    text = printable(text if len(text) <= _LONGEST_TURN else text[:_LONGEST_TURN] + " … (cut here)")
    patterns = (r"\s+".join(map(re.escape, words)) for quote in quotes if (words := printable(quote).split()))
    spans = sorted(found.span() for pattern in patterns if (found := re.search(pattern, text, re.IGNORECASE)))
    # Before it is cut into pieces, none of which would look like a card. The offsets still hold.
    text = no_cards(text)
    parts, done = [], 0
    for start, end in spans:
        parts += [(text[done:start], False), (text[max(start, done) : end], True)]
        done = max(done, end)
    return [part for part in (*parts, (text[done:], False)) if part[0]]


def marked_turn(number: int, turn: Turn, quotes: Sequence[str] = ()) -> MarkedTurn:
    text, arguments = marked(turn.text, quotes), marked(turn.arguments, quotes)
    return MarkedTurn.build(turn, number=number, text=text, arguments=arguments, cited=bool(quotes))


def turns(
    conversation: Conversation, quotes: Mapping[int, Sequence[str]], first: int = 1, last: int | None = None
) -> list[MarkedTurn]:
    """Turns `first` to `last`, counted from 1. `quotes` are by turn."""
    first = max(first, 1)
    shown = enumerate(_without_split_cards(conversation.turns[first - 1 : last]), first)
    return [marked_turn(number, turn, quotes.get(number, ())) for number, turn in shown]


def _without_split_cards(turns: Sequence[Turn]) -> Iterator[Turn]:
    """A customer may give a card a few digits at a time."""
    said, at = no_cards("\n".join(turn.text[:_LONGEST_TURN] for turn in turns if turn.role == "user")), 0
    for turn in turns:
        size = min(len(turn.text), _LONGEST_TURN) if turn.role == "user" else -1
        yield turn if size < 0 else turn.model_copy(update={"text": said[at : at + size] + turn.text[size:]})
        at += size + 1
