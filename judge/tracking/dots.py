"""The dot that a defect gets for a round."""

from dataclasses import dataclass
from enum import StrEnum

GREENS_TO_SOLVE = 3


class Dot(StrEnum):
    FOUND = "found"
    HAPPENED_AGAIN = "happened_again"
    NOT_HAPPENED = "not_happened"
    NO_OCCASION = "no_occasion"
    WAITING_FOR_YOU = "waiting_for_you"


SYMBOLS = {
    Dot.FOUND: "🔴",
    Dot.HAPPENED_AGAIN: "🟠",
    Dot.NOT_HAPPENED: "🟢",
    Dot.NO_OCCASION: "⚪",
    Dot.WAITING_FOR_YOU: "🔵",
}


@dataclass(frozen=True)
class Evidence:
    """What one round learned about one defect."""

    returned: int = 0
    """Confirmed findings on the fixed prompt."""
    found: int = 0
    """Confirmed findings on a prompt that has not been fixed since."""
    occasions: int = 0
    """On the fixed prompt."""
    unchecked: bool = False
    """Something unchecked may hold an occasion."""
    waiting: bool = False


def dot_for(evidence: Evidence) -> Dot:
    if evidence.returned:
        return Dot.HAPPENED_AGAIN
    if evidence.waiting:
        return Dot.WAITING_FOR_YOU
    if evidence.found:
        return Dot.FOUND
    if evidence.occasions and not evidence.unchecked:
        return Dot.NOT_HAPPENED
    return Dot.NO_OCCASION
