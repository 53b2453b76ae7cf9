"""A conversation's turns for reading, with the quoted words marked."""

import re
from collections.abc import Iterable, Mapping, Sequence
from datetime import datetime
from typing import Self

from connectors.conversation import Conversation, Role, Turn
from judge.notices.samples import last_words
from judge.text import no_cards, no_cards_in, printable
from judge.views.common import View

TURNS_A_PAGE = 200
_LONGEST_TURN, _NEARBY, _AROUND = 20_000, 12, 240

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

    @property
    def shortened(self) -> Self:
        """The words around the quotation or, in an earlier turn, the last ones, which the next turn answers."""
        if self.role == "tool" or (self.cited and not any(is_quoted for _, is_quoted in self.text)):
            return self
        parts = list(self.text)
        if parts and not parts[0][1] and len(parts[0][0]) > _AROUND:
            parts[0] = last_words(parts[0][0], _AROUND), False
        if parts[1:] and not parts[-1][1] and len(parts[-1][0]) > _AROUND:
            parts[-1] = parts[-1][0][:_AROUND].rsplit(" ", 1)[0] + " …", False
        return self.model_copy(update={"text": parts})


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
    around = conversation.turns[max(0, first - _NEARBY) : last and last + _NEARBY]
    shown = enumerate(no_cards_in(conversation.turns[first - 1 : last], around), first)
    return [marked_turn(number, turn, quotes.get(number, ())) for number, turn in shown]
