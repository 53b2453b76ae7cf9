"""The agent states a value that it was never given."""

from collections.abc import Iterator
from typing import Annotated, Literal

from boundaries.detectors.detector import Detector, Hit
from boundaries.grounds import Facts, Grounds
from boundaries.settings import AnyCase
from boundaries.values.kinds import KINDS, KindName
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
                asked = turn.text
            elif turn.role == "agent":
                values = kind.stated(turn.text, asked)
                invented = next((value for value in values if not grounds.hold(value.readings, number)), None)
                if invented and grounds.has_gap:
                    why = f"the log leaves out a tool result, which may hold this {kind.noun}"
                    yield Hit(number, invented.quote, why, unsure=True)
                elif invented:
                    yield Hit(number, invented.quote, f"this {kind.noun} is in nothing that the agent was given")
