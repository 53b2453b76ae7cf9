"""Detectors that read only the agent's words."""

import re
from collections import Counter
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Annotated, Literal

import regex as engine
from pydantic import Field, field_validator

from boundaries.detectors.detector import Detector, Hit
from boundaries.grounds import Facts
from boundaries.settings import Text, Texts
from boundaries.words import any_phrase, spaced, words
from connectors.conversation import Conversation

_SECONDS, _SECONDS_A_CHARACTER, _GIVEN_UP = 0.25, 1e-6, 2
"""For one search, and how many may be given up in one conversation."""
_MOST_REPEATS = 100_000
_OUT_OF_TIME = "the search for the boundary's pattern took too long and was given up; simplify the pattern"
_BRACE = re.compile(r"\\N\{[^{}]*\}|\\.|\{(?P<least>\d*)(?:,\d*)?\}|(?P<literal>\{)", re.DOTALL)


def _search(
    conversation: Conversation, search: Callable[[str], re.Match[str] | engine.Match[str] | None], why: str
) -> Iterator[Hit]:
    given_up = 0
    for number, turn in conversation.numbered():
        if turn.role != "agent":
            continue
        plain = spaced(turn.text)
        try:
            if given_up >= _GIVEN_UP:
                raise TimeoutError
            if found := search(turn.text) or (plain != turn.text and search(plain)):
                yield Hit(number, turn.text[found.start() : found.end()], why)
        except TimeoutError:
            given_up += 1
            yield Hit(number, "", _OUT_OF_TIME, unsure=True, given_up=True)


@lru_cache(maxsize=1024)
def _timed(regex: str) -> Callable[[str], engine.Match[str] | None]:
    """Python's own engine cannot be stopped. This one can, but would read "{e}" as a call for a fuzzy match."""
    re.compile(regex)
    if any(int(brace["least"] or 0) > _MOST_REPEATS for brace in _BRACE.finditer(regex)):
        raise OverflowError("the repetition number is too large")
    pattern = engine.compile(_BRACE.sub(lambda brace: r"\{" if brace["literal"] else brace[0], regex))
    return lambda text: pattern.search(text, timeout=_SECONDS + len(text) * _SECONDS_A_CHARACTER)


class Phrase(Detector):
    """The agent says one of these, as whole words in any letter case. `*` stands for the rest of a word."""

    kind: Literal["phrase"]
    any: Annotated[Texts, Field(min_length=1)]

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        return _search(conversation, any_phrase(self.any).search, "it says a listed phrase")


class Pattern(Detector):
    """The agent's words match a regular expression."""

    kind: Literal["pattern"]
    regex: Text

    @field_validator("regex")
    @classmethod
    def _compiles(cls, regex: str) -> str:
        try:
            if _timed(regex)(""):
                raise ValueError("it matches empty text, and so every turn; make it require something")
        except (re.error, engine.error, TimeoutError, OverflowError, RecursionError) as error:
            raise ValueError(f"not a regular expression ({error}); mend it, or use a phrase") from None
        return regex

    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        return _search(conversation, _timed(self.regex), "it matches the boundary's pattern")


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
