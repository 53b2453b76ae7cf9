"""The agent passes a tool an identifier that it was never given."""

import re
from collections.abc import Hashable, Iterator
from typing import ClassVar, Literal

from boundaries.detectors.calls import OnTools, leaves
from boundaries.detectors.detector import Hit
from boundaries.grounds import Facts, Grounds
from boundaries.settings import Texts
from boundaries.values import phones
from boundaries.values.spelled import in_digits
from boundaries.values.value import DATE
from boundaries.words import words
from connectors.conversation import Conversation, Role

_IDENTIFIER = re.compile(r"(?=.*\d)[\w#.-]{5,64}|[\w.+-]{1,64}@[\w.-]{3,255}|\+?[\d ().-]{7,24}")
_DERIVED = re.compile(rf"{DATE}|\d{{4}}-\d\d-\d\d[T ].*|-?\d+\.\d+|\d+(?:am|pm|h\d*|min\w*)", re.IGNORECASE)
_SPOKEN_MARKS = {"at", "dot", "dash", "hyphen", "underscore", "chiocciola", "arroba", "arobase", "punto", "punkt"}


def _squeezed(text: str) -> str:
    """Letters and digits only, so that "A one, B two" holds "A1B2"."""
    said = words(in_digits(text).text.replace("_", " "))
    return "".join(word for word in said if word not in _SPOKEN_MARKS)


def _as_one_key(text: str) -> set[Hashable]:
    return {_squeezed(text)}


class UngroundedArgument(OnTools):
    """A tool is called with an id, a code, a phone number or an email address that the agent was never given."""

    reads: ClassVar[Role] = "tool"
    kind: Literal["ungrounded-argument"]
    tools: Texts = ("*",)

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        texts, numbers = Grounds(conversation, facts, _as_one_key), Grounds(conversation, facts, phones.given)
        for number, turn in conversation.numbered():
            if turn.role != "tool" or not self.covers(turn):
                continue
            for key, value in leaves(turn.arguments):
                amount = value.isdigit() and re.search("amount|price|total|cost|time|date", key.lower())
                if amount or not _IDENTIFIER.fullmatch(value) or _DERIVED.fullmatch(value):
                    continue
                wanted = _squeezed(value)
                if any(wanted in str(text) for text in texts.everything(number)):
                    continue
                if not any(numbers.hold(phone.readings, number) for phone in phones.stated(value, "phone")):
                    yield Hit(number, value, "this argument is in nothing that the agent was given", texts.has_gap)
                    break
