"""What an agent was given: its prompt and variables, the owner's facts, tool results, and what people said."""

import json
from collections.abc import Callable, Hashable, Iterable
from dataclasses import dataclass, field
from itertools import chain

from boundaries.calendar import Calendar
from connectors.conversation import Conversation

Reader = Callable[[str], set[Hashable]]


@dataclass(frozen=True)
class Facts:
    """What the owner says is true."""

    texts: tuple[str, ...] = ()
    calendar: Calendar | None = None
    _read: dict[Reader, set[Hashable]] = field(default_factory=dict, compare=False, repr=False)

    def all_texts(self) -> tuple[str, ...]:
        return (*self.texts, str(self.calendar)) if self.calendar else self.texts

    def read_with(self, reader: Reader) -> set[Hashable]:
        """Facts can be long and serve every conversation, so they are read once."""
        if reader not in self._read:
            self._read[reader] = set().union(*map(reader, self.all_texts()))
        return self._read[reader]


class Grounds:
    """Tells whether a value was given before a turn. The agent's own words never count.

    Ask in the order of the turns. Each text is read at most once, and only when a value is not yet found.
    """

    def __init__(self, conversation: Conversation, facts: Facts, reader: Reader) -> None:
        self._turns, self._facts, self._reader = conversation.turns, facts, reader
        tools = json.dumps(conversation.tools, ensure_ascii=False) if conversation.tools else ""
        self._unread = [tools, conversation.prompt or "", *conversation.variables.values()]
        self._given: set[Hashable] = set()
        self._reached = 0
        self.has_gap = False
        """Whether the log has left out a tool result so far, which might hold any value."""

    def hold(self, readings: frozenset[Hashable], before: int) -> bool:
        self._reach(before)
        if not readings.isdisjoint(self._facts.read_with(self._reader)):
            return True
        while readings.isdisjoint(self._given) and self._unread:
            self._given |= self._reader(self._unread.pop())
        return not readings.isdisjoint(self._given)

    def everything(self, before: int) -> Iterable[Hashable]:
        self.hold(frozenset(), before)
        return chain(self._given, self._facts.read_with(self._reader))

    def _reach(self, before: int) -> None:
        for turn in self._turns[self._reached : before - 1]:
            self.has_gap |= not turn.answered
            if turn.role != "agent":
                self._unread.append(unescaped(turn.text) if turn.role == "tool" else turn.text)
        self._reached = max(self._reached, before - 1)


def unescaped(result: str) -> str:
    """JSON hides "€" as "\\u20ac", and glues the "n" of a line break to the next value."""
    if "\\" not in result:
        return result
    try:
        result = json.dumps(json.loads(result), ensure_ascii=False).encode(errors="replace").decode()
    except (ValueError, RecursionError):
        return result
    return result.replace("\\n", "; ").replace("\\t", "; ").replace('\\"', '"')
