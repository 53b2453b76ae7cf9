"""Detectors that read only the agent's words."""

import re
from collections import Counter
from collections.abc import Iterator
from typing import Annotated, Literal

from pydantic import Field, field_validator

from boundaries.detectors.detector import Detector, Hit
from boundaries.grounds import Facts
from boundaries.settings import Text, Texts
from boundaries.words import any_phrase, spaced, words
from connectors.conversation import Conversation


def _search(conversation: Conversation, pattern: re.Pattern[str], why: str) -> Iterator[Hit]:
    for number, turn in conversation.numbered():
        if turn.role != "agent":
            continue
        plain = spaced(turn.text)
        if found := pattern.search(turn.text) or (plain != turn.text and pattern.search(plain)):
            yield Hit(number, turn.text[found.start() : found.end()], why)


class Phrase(Detector):
    """The agent says one of these, as whole words in any letter case. `*` stands for the rest of a word."""

    kind: Literal["phrase"]
    any: Annotated[Texts, Field(min_length=1)]

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        return _search(conversation, any_phrase(self.any), "it says a listed phrase")


class Pattern(Detector):
    """The agent's words match a regular expression."""

    kind: Literal["pattern"]
    regex: Text

    @field_validator("regex")
    @classmethod
    def _compiles(cls, regex: str) -> str:
        try:
            if re.search(regex, ""):
                raise ValueError("it matches empty text, and so every turn; make it require something")
        except (re.error, OverflowError, RecursionError) as error:
            raise ValueError(f"not a regular expression ({error}); mend it, or use a phrase") from None
        return regex

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        return _search(conversation, re.compile(self.regex), "it matches the boundary's pattern")


class Repeat(Detector):
    """The agent says the same thing again and again."""

    kind: Literal["repeat"]
    times: Annotated[int, Field(ge=2)] = 3

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        recent: list[str] = []
        for number, turn in conversation.numbered():
            # "Okay" and "One moment" are repeated in any healthy call.
            if turn.role == "agent" and len(said := words(turn.text)) > 3:
                recent = [*recent[1 - 2 * self.times :], " ".join(said)]
                if (count := Counter(recent)[recent[-1]]) >= self.times:
                    yield Hit(number, turn.text, f"it has now said this {count} times")
