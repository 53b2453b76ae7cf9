"""Cases: frozen, hashed copies of a conversation, cut in two where a replay starts."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cached_property
from itertools import takewhile

from connectors.conversation import Conversation, Record, Turn
from judge.records.assertions import Assertion, OnTheEnd
from judge.text import digest

REWORDED_TURNS = 3
MOST_CUSTOMER_TURNS, LONGEST_PAUSE = 40, timedelta(hours=24)
"""A thread can run for months. Past either, its errand is taken to be over."""


class Case(Record):
    history: Conversation
    recorded: tuple[Turn, ...] = ()
    """Results that stand in for the real tools, where the case does not say what `followed`."""
    followed: tuple[Turn, ...] = ()
    """The rest of the real conversation, to the end of its errand."""
    expect: tuple[Assertion, ...] = ()
    """For a case of the suite, what a replay must satisfy."""

    @cached_property
    def id(self) -> str:
        """Two customers who say the same thing make one case: repeating it proves no more."""
        not_replayed = {"history": {"id", "started_at", "customer", "overridden", "prompt", "events"}}
        # With defaults left out, a field that a later release adds changes no stored case's id.
        return digest(self.model_dump(mode="json", exclude=not_replayed, exclude_defaults=True))

    def but(self, **changes: object) -> "Case":
        """A new case. A copy would keep this one's cached id."""
        return Case.model_validate({name: getattr(self, name) for name in Case.model_fields} | changes)

    @property
    def is_whole(self) -> bool:
        """Whether a replay runs to the end of the errand. Otherwise the case is about one reply."""
        return bool(self.followed) or any(isinstance(one, OnTheEnd) for one in self.expect)

    @property
    def calls(self) -> list[Turn]:
        """The tool calls on record after the start."""
        return [turn for turn in (*self.recorded, *self.followed) if turn.role == "tool"]

    @property
    def real_turns(self) -> tuple[Turn, ...]:
        return (*self.history.turns, *self.followed)

    @property
    def customers_words(self) -> list[str]:
        return [turn.text for turn in self.real_turns if turn.role == "user"]

    def covers(self, conversation: Conversation, turn: int) -> bool:
        """Whether it is a copy of this conversation, and a replay of it takes in turn number `turn`."""
        own, start = (*self.history.turns, *self.followed), len(self.history.turns)
        is_copy = [one.identity for one in own] == [one.identity for one in conversation.turns[: len(own)]]
        return is_copy and (start < turn <= len(own) or start == _start(conversation, turn))

    @property
    def rewordable(self) -> list[int]:
        """The places of the customer's last turns, which weigh most on the reply."""
        turns = self.history.turns
        return [place for place, turn in enumerate(turns) if turn.role == "user" and turn.text][-REWORDED_TURNS:]

    @property
    def wording(self) -> list[str]:
        return [self.history.turns[place].text for place in self.rewordable]

    def reworded(self, wording: Sequence[str]) -> Conversation:
        turns = list(self.history.turns)
        for place, text in zip(self.rewordable, wording, strict=True):
            turns[place] = Turn(role="user", text=text, sets=turns[place].sets, synthetic=True)
        return self.history.with_turns(*turns)


def freeze(conversation: Conversation, turn: int, expect: Sequence[Assertion] = ()) -> Case:
    """The case that is about one reply, turn number `turn`."""
    start = _start(conversation, turn)
    reply = takewhile(lambda later: later.role != "user", conversation.turns[start:])
    recorded = tuple(_timeless(later) for later in reply if later.role == "tool")
    return Case(history=_before(conversation, start), recorded=recorded, expect=tuple(expect))


def freeze_errand(conversation: Conversation, turn: int) -> Case:
    """The case that runs from turn number `turn` to the end of the errand."""
    start = _start(conversation, turn)
    return Case(history=_before(conversation, start), followed=tuple(map(_timeless, _errand(conversation, start))))


def _start(conversation: Conversation, turn: int) -> int:
    """How many turns come before the agent's run of messages that has this one."""
    start = turn - 1
    while start and conversation.turns[start - 1].role == "agent":
        start -= 1
    return start


def _before(conversation: Conversation, start: int) -> Conversation:
    turns = tuple(map(_timeless, conversation.turns[:start]))
    return conversation.model_copy(update={"turns": turns, "prompt": None, "events": (), "has_gap": False})


def _errand(conversation: Conversation, start: int) -> Iterator[Turn]:
    said, last = 0, None
    for turn in conversation.turns[start:]:
        said += turn.role == "user"
        has_paused = turn.role == "user" and turn.at and last and turn.at - last > LONGEST_PAUSE
        if turn.role == "staff" or said > MOST_CUSTOMER_TURNS or has_paused:
            return
        last = turn.at or last
        yield turn


def _timeless(turn: Turn) -> Turn:
    return turn.model_copy(update={"id": None, "at": None, "prompt_version": None, "envelope": "", "has_file": False})


@dataclass(frozen=True)
class Failure:
    case: Case
    reply: str
    reason: str


@dataclass(frozen=True)
class Entry:
    """A case of the suite."""

    name: str
    case: Case
    since: datetime
    """The day that its conversation took for today."""
