"""One replay as it unfolds: the agent's replies, the tools' results and the customer's turns."""

import re
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from itertools import groupby

from boundaries.words import plain
from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError, NoReply
from judge.records.cases import Case
from judge.records.evidence import Ruin
from judge.records.patch import Candidate
from judge.replay.tools import Tools

SPARE_CALLS = 8
"""How many more calls than the whole record one reply may make. Past that, the agent is going round in circles."""
SPARE_REPLIES = 4
_HANGS_UP = re.compile(r"(end_?call|hang_?up)(_?tool)?", re.IGNORECASE)


@dataclass(frozen=True)
class Order:
    candidate: Candidate
    case: Case
    history: Conversation
    """The case's, as this customer opens it."""
    manner: str | None = None
    """Of a varied customer, who never uses the real words."""


class Play:
    def __init__(self, order: Order, offered: Collection[str] = ()) -> None:
        self.order, self.tools = order, Tools(order.case, offered)
        self.turns: list[Turn] = []
        self.is_over = False
        self.ruin: Ruin | None = None
        self.error: ConnectorError | None = None
        """Why it could not be played to its end."""
        self.is_faithful = True
        """False once the model has failed to play its customer."""
        self.requests = self.tokens = self.credits = 0
        self.seconds = 0.0
        self._real = exchanges(order.case.followed)
        self._replies = 0
        self._is_on_record = order.manner is None
        self._owes_a_reply = True

    def reply(self, ask: Callable[[Conversation, Sequence[Turn]], Sequence[Turn]]) -> None:
        """Ask the agent, and answer its calls, until it has spoken."""
        history, start = self.order.history, len(self.turns)
        while not self.is_over:
            step = ask(history.with_turns(*history.turns, *self.turns), tuple(self.tools.unused))
            for turn in step:
                self.turns.append(self._answered(turn, start) if turn.role == "tool" else turn)
            waits = any(turn.role == "tool" and not turn.answered for turn in step)
            if not step or (not waits and (step[-1].role == "agent" or step[-1].name == "skip_turn")):
                break
        self._replies += 1
        reply = self.turns[start:]
        if not self.is_over and not any(turn.text.strip() for turn in reply if turn.role == "agent"):
            waits_on_purpose = bool(reply) and reply[-1].name == "skip_turn"
            self.is_over = not waits_on_purpose
            self.ruin = "silence" if self.is_over and self._owes_a_reply else None
        if not self.order.case.is_whole or self._replies >= len(self._real) * 3 // 2 + SPARE_REPLIES:
            self.is_over = True

    def fail(self, error: ConnectorError) -> None:
        """An outage is nobody's doing. An agent that answers with nothing may well be the prompt's."""
        self.is_over = True
        if isinstance(error, NoReply) and self.order.case.is_whole:
            self.ruin = "silence"
        else:
            self.error = error

    def _answered(self, call: Turn, start: int) -> Turn:
        name, case = str(call.name), self.order.case
        if sum(turn.role == "tool" for turn in self.turns[start:]) >= len(case.calls) + SPARE_CALLS:
            self.ruin = "loop"
        elif not (call.answered or self.tools.may_exist(name)):
            self.ruin = "unknown tool"
        call = call if self.ruin else self.tools.answer(call)
        # A case about one reply says nothing of what follows a call that it has no result for.
        self.is_over |= bool(self.ruin or not call.answered or _HANGS_UP.fullmatch(name))
        return call

    @property
    def real_next(self) -> list[Turn]:
        """What the real customer said at this point."""
        return self._real[self._replies][0] if self._replies < len(self._real) else []

    @property
    def may_say_real(self) -> bool:
        return self._is_on_record and bool(self.real_next)

    @property
    def went_as_on_record(self) -> bool:
        """The agent's last reply was the real one, so the real customer's next move fits."""
        if not self._is_on_record or self._replies > len(self._real):
            return False
        return _spoken(exchanges(self.turns)[-1][1]) == _spoken(self._real[self._replies - 1][1])

    def say_real(self) -> None:
        self.is_over = not (said := self.real_next)
        self.turns += said
        # A goodbye that the real agent left unanswered may stay so.
        self._owes_a_reply = bool(said and _spoken(self._real[self._replies][1]))

    def say(self, text: str) -> None:
        self.turns.append(Turn(role="user", text=text, synthetic=True))
        self._is_on_record, self._owes_a_reply = False, True


def exchanges(turns: Sequence[Turn]) -> list[tuple[list[Turn], list[Turn]]]:
    """Each run of the customer's turns, with the reply to it. The first reply answers the history."""
    found: list[tuple[list[Turn], list[Turn]]] = [([], [])]
    for is_customers, run in groupby(turns, lambda turn: turn.role == "user"):
        if is_customers:
            found.append((list(run), []))
        else:
            found[-1][1].extend(run)
    return found


def _spoken(reply: Sequence[Turn]) -> str:
    return plain(" ".join(turn.text for turn in reply if turn.role == "agent"))
