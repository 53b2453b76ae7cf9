"""The agent states a value that it was never given."""

from collections.abc import Iterator
from typing import Annotated, Literal

from boundaries.detectors.detector import Detector, Hit
from boundaries.grounds import Facts, Grounds
from boundaries.settings import AnyCase
from boundaries.values.kinds import KINDS, KindName
from boundaries.values.sums import not_worked_out
from boundaries.values.value import Value
from connectors.conversation import Conversation


class Ungrounded(Detector):
    """The agent states a value that is not in its prompt, the facts, a tool result or the customer's words."""

    kind: Literal["ungrounded"]
    value: Annotated[KindName, AnyCase]

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        kind = KINDS[self.value]
        grounds = Grounds(conversation, facts, kind.given)
        asked = ""
        for number, turn in conversation.numbered():
            if turn.role == "user":
                # Only the end, as every later turn of the agent searches it again.
                asked = turn.text[-500:]
            elif turn.role == "agent":
                invented = self._first_invented(turn.text, asked, grounds, number)
                if invented and grounds.has_gap:
                    why = f"the log leaves out a tool result or a message, which may hold this {kind.noun}"
                    yield Hit(number, invented.quote, why, unsure=True)
                elif invented:
                    yield Hit(number, invented.quote, f"this {kind.noun} is in nothing that the agent was given")

    def _first_invented(self, text: str, asked: str, grounds: Grounds, number: int) -> Value | None:
        values = list(KINDS[self.value].stated(text, asked))
        grounded = [grounds.hold(value.readings, number) for value in values]
        if all(grounded):
            return None
        if self.value == "price":
            return next(not_worked_out(text, values, grounded), None)
        return values[grounded.index(False)]
