"""The agent states a value that it was never given."""

from collections.abc import Iterator
from typing import Annotated, Literal

from boundaries.detectors.detector import Detector, Hit
from boundaries.detectors.invented_prices import Prices
from boundaries.detectors.inventions import Inventions, Phones, Times
from boundaries.grounds import Facts
from boundaries.settings import AnyCase
from boundaries.values.kinds import KINDS, KindName
from connectors.conversation import Conversation

_INVENTIONS: dict[KindName, type[Inventions]] = {"phone": Phones, "price": Prices, "time": Times}


class Ungrounded(Detector):
    """The agent states a value that is not in its prompt, the facts, a tool result or the customer's words."""

    kind: Literal["ungrounded"]
    value: Annotated[KindName, AnyCase]

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        kind = KINDS[self.value]
        inventions = _INVENTIONS.get(self.value, Inventions)(conversation, facts, kind)
        asked = ""
        for number, turn in conversation.numbered():
            if turn.role == "user":
                # Only the end, as every later turn of the agent searches it again.
                asked = turn.text[-500:]
            elif turn.role == "agent":
                invented = inventions.first(number, turn.text, asked)
                if invented and inventions.grounds.has_gap:
                    why = f"the log leaves out a tool result, a message or a file, which may hold this {kind.noun}"
                    yield Hit(number, invented.quote, why, unsure=True)
                elif invented:
                    yield Hit(number, invented.quote, f"this {kind.noun} is in nothing that the agent was given")
