"""What one conversation's check has learned from the model, so that nothing is bought twice."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from itertools import accumulate
from typing import Any

from connectors.conversation import Conversation
from connectors.protocols import Model, Question
from judge.checking.results import Unchecked
from judge.text import digest


class Ledger:
    """This one lasts for one check, and sets no limit."""

    def __init__(self, conversation: Conversation, kept: Iterable[Mapping[str, Any]] = ()) -> None:
        self._conversation = conversation
        self._kept = {one["key"]: one for one in kept if one}

    @cached_property
    def _histories(self) -> list[str]:
        said = ((turn.identity, turn.text, turn.answered) for turn in self._conversation.turns)
        return list(accumulate(said, digest, initial=""))

    def key(self, turns: int, *about: object) -> str:
        """For a verdict on the first so many turns. It outlasts the thread's growth, but no change to those."""
        return digest(self._histories[turns], *about)

    def recall(self, key: str) -> Mapping[str, Any] | None:
        return self._kept.get(key)

    @property
    def is_empty(self) -> bool:
        return not self._kept

    def refusal(self) -> Unchecked | None:
        """Why no more may be asked for now."""
        return None

    def ask(self, model: Model, question: Question) -> Mapping[str, Any]:
        """Raises ModelError."""
        return model.ask(question).content

    def keep(self, key: str, **verdict: object) -> None:
        """What the last answer came to."""
