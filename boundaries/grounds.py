"""What an agent was given: its prompt and variables, the owner's facts, tool results, and what people said."""

import json
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from functools import lru_cache

from boundaries.bookings import Bookings
from boundaries.calendar import Calendar
from connectors.conversation import Conversation, Turn

Reader = Callable[[str], set[Hashable]]
_LONGEST_SHARED = 20_000


@dataclass(frozen=True)
class Facts:
    """What the owner says is true."""

    texts: tuple[str, ...] = ()
    calendar: Calendar | None = None
    fetched: tuple[str, ...] = ()
    """From a knowledge base or a query, so they may change in any round."""
    gap: str | None = None
    """Why some are missing. Any finding might be excused by those."""
    bookings: Bookings | None = None
    """Part of no text, since a model must never see them."""
    _read: dict[Reader, set[Hashable]] = field(default_factory=dict, init=False, compare=False, repr=False)

    def own_texts(self) -> tuple[str, ...]:
        return (*self.texts, str(self.calendar)) if self.calendar else self.texts

    def all_texts(self) -> tuple[str, ...]:
        return (*self.own_texts(), *self.fetched)

    def read_with(self, reader: Reader) -> set[Hashable]:
        """Facts can be long and serve every conversation, so they are read once."""
        if reader not in self._read:
            self._read[reader] = set().union(*map(reader, self.all_texts()))
        return self._read[reader]


class Grounds:
    """Tells whether a value was given before a turn. The agent's own words never count.

    Ask in the order of the turns. Each text is read at most once, and only when a value is not yet found.
    """

    def __init__(
        self,
        conversation: Conversation,
        facts: Facts,
        reader: Reader,
        result: Callable[[Turn], str] = lambda call: unescaped(call.text),
    ) -> None:
        self._conversation, self._facts, self._reader, self._result = conversation, facts, reader, result
        self._unread: list[str | Turn] = [*conversation.variables.values(), conversation.customer or ""]
        self._setup_is_read = False
        self._given: set[Hashable] = set()
        self._reached = 0
        self.has_gap = conversation.has_gap
        """Whether the log has left out a tool result or a file so far, which might hold any value."""

    def hold(self, readings: frozenset[Hashable], before: int) -> bool:
        self._reach(before)
        if not readings.isdisjoint(self._facts.read_with(self._reader)):
            return True
        while readings.isdisjoint(self._given) and self._unread:
            self._read_next()
        if readings.isdisjoint(self._given) and not self._setup_is_read:
            self._read_setup()
        return not readings.isdisjoint(self._given)

    def all(self, before: int) -> set[Hashable]:
        # Nothing holds a value with no readings, so the search reads every text.
        self.hold(frozenset(), before)
        return self._given | self._facts.read_with(self._reader)

    def _read_next(self) -> None:
        source = self._unread.pop()
        self._given |= self._reader(source if isinstance(source, str) else self._result(source))

    def _read_setup(self) -> None:
        """The prompt and the tools on offer. By paragraph, since conversations share all but a few of them."""
        tools = [json.dumps(tool, ensure_ascii=False) for tool in self._conversation.tools]
        for text in (*tools, *(self._conversation.prompt or "").split("\n\n")):
            self._given |= _read_shared(self._reader, text) if len(text) < _LONGEST_SHARED else self._reader(text)
        self._setup_is_read = True

    def _reach(self, before: int) -> None:
        for turn in self._conversation.turns[self._reached : before - 1]:
            self.has_gap |= not turn.answered or (turn.has_file and turn.role != "agent")
            self._unread += (value for _, value in turn.sets)
            if turn.role != "agent":
                self._unread.append(turn if turn.role == "tool" else turn.text)
                self._unread += [turn.envelope] if turn.envelope else []
        self._reached = max(self._reached, before - 1)


@lru_cache(maxsize=2048)
def _read_shared(reader: Reader, text: str) -> set[Hashable]:
    return reader(text)


def unescaped(result: str) -> str:
    """JSON hides "€" as "\\u20ac", and glues the "n" of a line break to the next value."""
    if "\\" not in result:
        return result
    try:
        result = json.dumps(json.loads(result), ensure_ascii=False).encode(errors="replace").decode()
    except (ValueError, RecursionError):
        return result
    return result.replace("\\n", "; ").replace("\\t", "; ").replace('\\"', '"')
