"""The agent passes a tool an identifier that it was never given."""

import re
from collections.abc import Hashable, Iterator
from typing import ClassVar, Literal

from boundaries.detectors.calls import OnTools, leaves, name_words
from boundaries.detectors.detector import Hit
from boundaries.grounds import Facts, Grounds
from boundaries.settings import Texts
from boundaries.values import codes, phones
from boundaries.values.value import DATE
from connectors.conversation import Conversation, Role

_IDENTIFIER = re.compile(r"(?=.{0,63}\d)[\w#.-]{5,64}|[\w.+-]{1,64}@[\w.-]{3,255}|\+?[\d ().-]{7,24}")
# What the agent works out, or is meant to make up.
_DERIVED = re.compile(
    rf"{DATE}|\d{{4}}-\d\d(?:-\d\d[T ].*)?|-?\d+\.\d+|[\d.]+(?:am|pm|h\d*|min\w*)|.* - .*", re.IGNORECASE
)
_DERIVED_KEY = re.compile("expression|formula|idempoten|nonce", re.IGNORECASE)
_ID_KEY = re.compile(r"(?:id|code|number|reference|email|phone)s?")
_PLACEHOLDER = re.compile(
    r"[<\[{].{0,60}[>\]}]|\?+|x{3,}|unknown|(?:\w{1,20}[_ ]){1,4}(?:id|code|number|here)"
    r"|(?:your|placeholder)[\w ]{0,60}",
    re.IGNORECASE,
)
_QUANTITY_KEY = re.compile("amount|price|total|cost|budget|limit|max|time|date", re.IGNORECASE)


def _identifiers(arguments: str) -> Iterator[str]:
    for key, value in leaves(arguments):
        # The agent passed on a secret from its prompt, which was taken out of both.
        if "{{secret__" in value.lower():
            continue
        derived = _DERIVED_KEY.search(key) or (value.isdigit() and _QUANTITY_KEY.search(key))
        stands_in = _PLACEHOLDER.fullmatch(value) and _ID_KEY.fullmatch("".join(name_words(key)[-1:]))
        if stands_in or (not derived and _IDENTIFIER.fullmatch(value) and not _DERIVED.fullmatch(value)):
            yield value


def _as_written(text: str) -> set[Hashable]:
    return set(re.findall(r"[\w#.@+-]{5,}", text))


class UngroundedArgument(OnTools):
    """A tool is called with an id, a code, a phone number or an email address that the agent was never given."""

    reads: ClassVar[Role] = "tool"
    kind: Literal["ungrounded-argument"]
    tools: Texts = ("*",)

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        written, spoken, numbers = (
            Grounds(conversation, facts, reader) for reader in (_as_written, codes.given, phones.given)
        )
        for number, call in self.calls(conversation).items():
            for value in _identifiers(call.arguments):
                # The cheapest test comes first: most identifiers are copied as they are.
                if not (
                    written.hold(frozenset({value}), number)
                    or (
                        not _PLACEHOLDER.fullmatch(value)
                        and all(spoken.hold(frozenset({piece}), number) for piece in codes.pieces(value))
                    )
                    or any(numbers.hold(phone.readings, number) for phone in phones.stated(value, "phone"))
                ):
                    yield Hit(number, value, "this argument is in nothing that the agent was given", written.has_gap)
                    break
