"""Noticing a customer's words or details in what would be committed."""

import re
from collections.abc import Iterable, Iterator

from boundaries.words import words
from judge.models.masking import personal_details
from judge.records.cases import Case
from judge.repair.patch_checks import COPIED_WORDS

_SHORTEST_MESSAGE = 4
"""In words. Anyone might write a shorter one."""


class CustomersWords:
    def __init__(self, cases: Iterable[Case]) -> None:
        self._phrases = {phrase for case in cases for phrase in _phrases(case) if phrase}
        self._sizes = {len(phrase) for phrase in self._phrases}

    def found_in(self, text: str) -> set[tuple[str, ...]]:
        # In source code, a line break or a tab inside a string is an escape.
        said = tuple(words(re.sub(r"\\[nrt]", " ", text)))
        runs = (said[start : start + size] for size in self._sizes for start in range(len(said) - size + 1))
        return self._phrases.intersection(runs)


def _phrases(case: Case) -> Iterator[tuple[str, ...]]:
    turns, variables = (*case.history.turns, *case.recorded, *case.followed), [*case.history.variables.values()]
    variables += (value for turn in turns for _, value in turn.sets)
    for said in (tuple(words(turn.text)) for turn in turns if turn.role == "user"):
        if len(said) >= _SHORTEST_MESSAGE:
            yield from (said[start : start + COPIED_WORDS] for start in range(max(1, len(said) - COPIED_WORDS + 1)))
    yield from (value for value in (tuple(words(value)) for value in variables) if 1 < len(value) <= COPIED_WORDS)
    texts = [f"{turn.envelope}\n{turn.arguments}\n{turn.text}" for turn in turns if turn.role != "agent"]
    texts += (one.model_dump_json() for one in case.expect)
    for detail in personal_details("\n".join([*texts, *variables])):
        yield tuple(words(detail))
        yield ("".join(words(detail)),)
