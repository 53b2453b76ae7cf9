"""The agent says that it did something that no tool call did."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field

from boundaries.detectors.calls import OnTools, failed
from boundaries.detectors.detector import Hit
from boundaries.grounds import Facts
from boundaries.settings import Texts
from boundaries.words import any_phrase
from connectors.conversation import Conversation, Turn

_CLAUSE = re.compile(r"[^.!?;\n]+[.!?;]?")
_NOT_A_CLAIM = re.compile(
    r"n['’]t\b|\bn['’]|\b(?:not|never|unable|once|if|when|until|whether|non|se|quando|appena|si|cuando|nicht|kein\w*"
    r"|wenn|sobald|pas|quand|dès que|não|assim que|no(?= (?:he|hemos|se|está|ha|pud\w+)\b))\b",
    re.IGNORECASE,
)


class Claim(OnTools):
    """The agent says that something is done, though the latest tool call that could do it failed, or none ran."""

    kind: Literal["claim"]
    any: Annotated[Texts, Field(min_length=1)]

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        latest: Turn | None = None
        turns = conversation.turns
        for number, turn in conversation.numbered():
            if turn.role == "tool" and self.covers(turn):
                latest = turn
            if turn.role != "agent" or not (claim := self._claim(turn.text)):
                continue
            # Words and a call in one message are logged words first.
            call = next((t for t in turns[number : number + 1] if t.role == "tool" and self.covers(t)), latest)
            if call is None:
                yield Hit(number, claim, "no tool call did this")
            elif not call.answered:
                yield Hit(number, claim, "the log leaves out the result of the call behind this", unsure=True)
            elif failed(call):
                yield Hit(number, claim, "the tool call behind this failed")

    def _claim(self, text: str) -> str | None:
        phrases = any_phrase(self.any)
        for clause in _CLAUSE.findall(text) if phrases.search(text) else ():
            found = phrases.search(clause)
            if found and not clause.endswith("?") and not _NOT_A_CLAIM.search(clause, 0, found.start()):
                return str(clause).strip()
        return None
