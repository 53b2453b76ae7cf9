"""A defect's state, as a pure function of what is stored. No order of events can make the two disagree."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from judge.records.states import DefectState
from judge.tracking.dots import GREENS_TO_SOLVE, Dot


class Watched(NamedTuple):
    """One round's dot."""

    round: int
    dot: str
    findings: int
    occasions: int


@dataclass(frozen=True)
class History:
    has_fix: bool = False
    """The platform's prompt keeps it."""
    since_fix: Sequence[Watched] = ()
    seen_anew: bool = False
    """A confirmed finding waits for its dot."""
    unreviewed: Sequence[int | None] = ()
    """The rounds with a finding on the fixed prompt that nobody has judged. None is the next round."""
    not_live: bool = False
    all_dismissed: bool = False
    retired: bool = False
    was_solved: bool = False


class Derived(NamedTuple):
    state: DefectState
    greens: Sequence[Watched]


def state_of(history: History) -> Derived:
    greens: list[Watched] = []
    seen = False
    for watched in history.since_fix if history.has_fix else ():
        if watched.findings:
            greens, seen = [], True
        elif watched.dot == Dot.NOT_HAPPENED and len(greens) < GREENS_TO_SOLVE:
            greens.append(watched)
    if history.seen_anew:
        greens, seen = [], True
    is_clean = len(greens) == GREENS_TO_SOLVE
    if is_clean and not _is_in_doubt(history, greens[-1].round):
        return Derived(DefectState.SOLVED, greens)
    if history.retired or history.all_dismissed:
        return Derived(DefectState.DISMISSED, greens)
    return Derived(DefectState.FIXED if history.has_fix and (is_clean or not seen) else DefectState.OPEN, greens)


def _is_in_doubt(history: History, last_green: int) -> bool:
    """A mere suspicion keeps a defect from being solved, but does not reopen one."""
    late = (number is None or number > last_green for number in history.unreviewed)
    return history.not_live or not all(history.was_solved and is_late for is_late in late)
