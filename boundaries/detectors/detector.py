"""What every detector is: settings as fields, and one method that does the work."""

from abc import abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar

from boundaries.grounds import Facts
from boundaries.settings import Settings
from connectors.conversation import Conversation, Role


@dataclass(frozen=True)
class Hit:
    turn: int
    quote: str
    why: str
    unsure: bool = False
    """The log does not show enough to tell, so the turn is unchecked rather than at fault."""
    retry: bool = False
    """Unsure only for now."""
    given_up: bool = False
    """Unsure because the search took too long."""


class Detector(Settings):
    reads: ClassVar[Role] = "agent"
    """Whose turns can break the rule: the agent's words, or its tool calls."""

    @abstractmethod
    def detect(self, conversation: Conversation, facts: Facts) -> Iterator[Hit]:
        """At most one hit a turn, in order."""

    def lacks(self, facts: Facts) -> str | None:
        """What the owner must still supply before this can judge."""
        return None
