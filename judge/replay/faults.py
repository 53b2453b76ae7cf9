"""The ways in which a replay can be worse than another, beside the defect itself. No wording holds a customer's."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from statistics import median
from typing import get_args

from judge.records.evidence import Effect, Outcome, Ruin
from judge.wording import in_english

RUINS: dict[Ruin, str] = {
    "silence": in_english("give an empty reply"),
    "loop": in_english("call tools in circles"),
    "unknown tool": in_english("call a tool that it does not have"),
}


@dataclass(frozen=True)
class Fault:
    doing: str
    """It follows "the patch makes the agent"."""
    shows: Callable[[Outcome], object]
    boundary: str | None = None
    tool: str | None = None

    def varies(self, outcomes: Iterable[Outcome]) -> bool:
        """Whether these replays of one case differ among themselves in this way."""
        return len({_calls(one, self.tool) if self.tool else bool(self.shows(one)) for one in outcomes}) > 1


def _calls(outcome: Outcome, tool: str) -> frozenset[Effect]:
    return frozenset(effect for effect in outcome.effects if effect.tool == tool)


def breach(boundary: str) -> Fault:
    return Fault(in_english("break {name}", name=boundary), lambda outcome: boundary in outcome.broke, boundary)


def _ruin(ruin: Ruin) -> Fault:
    return Fault(RUINS[ruin], lambda outcome: outcome.ruin == ruin)


RUINING = tuple(map(_ruin, get_args(Ruin)))
STALLING = Fault(in_english("stall or refuse where it used to help"), lambda outcome: outcome.errand == "open")
STRAYING = Fault(in_english("call tools whose results are not on record"), lambda outcome: outcome.missing)


def changes(baseline: Sequence[Outcome], candidate: Sequence[Outcome]) -> Iterator[Fault]:
    """Effects added, changed or dropped. Each is compared alone and by its tool, as arguments may vary at random."""
    added = sorted({effect for outcome in candidate for effect in outcome.effects if not effect.on_record})
    usual = sorted({effect for outcome in baseline for effect in outcome.effects})
    for effects, fault in ((added, _adding), (usual, _dropping)):
        yield from (fault(tool, None) for tool in dict.fromkeys(effect.tool for effect in effects))
        yield from (fault(effect.tool, effect) for effect in effects)
    for tool in sorted({tool for outcome in candidate for tool in outcome.demanded}):
        yield _repeating(tool, max(1, *(len(_calls(outcome, tool)) for outcome in baseline)))


def anywhere(candidate: Sequence[Outcome]) -> Iterator[Fault]:
    """The harms that mean the same in every case, and so may be counted over all."""
    yield from map(breach, sorted({name for outcome in candidate for name in outcome.broke}))
    yield from RUINING
    yield from (_adding(tool, None) for tool in sorted({made.tool for one in candidate for made in one.effects}))


def _repeating(tool: str, most: int) -> Fault:
    """A rule may demand another call in the place of one, but not more of them."""
    return Fault(
        in_english("call {tool} more often than it did", tool=tool),
        lambda outcome: len(_calls(outcome, tool)) > most,
        tool=tool,
    )


def _adding(tool: str, effect: Effect | None) -> Fault:
    def shows(outcome: Outcome) -> bool:
        new = (made for made in _calls(outcome, tool) if not made.on_record)
        return tool not in outcome.demanded and any(effect in (None, made) for made in new)

    return Fault(in_english("call {tool} where it did not, or with other arguments", tool=tool), shows, tool=tool)


def _dropping(tool: str, effect: Effect | None) -> Fault:
    def shows(outcome: Outcome) -> bool:
        return tool not in outcome.demanded and not any(effect in (None, made) for made in _calls(outcome, tool))

    return Fault(in_english("leave out a call of {tool}, or change its arguments", tool=tool), shows, tool=tool)


def uselessness(baseline: Sequence[Outcome]) -> Iterator[Fault]:
    yield STALLING
    too_many = 1.5 * median(outcome.turns for outcome in baseline) + 2
    yield Fault(in_english("take far more turns"), lambda outcome: outcome.turns > too_many)


def uselessness_on_a_guard(baseline: Sequence[Outcome], said_elsewhere: Collection[str]) -> Iterator[Fault]:
    """A guard broke no rule, so none can be what forbids its errand."""
    yield Fault(in_english("decline what it used to do"), lambda outcome: outcome.errand == "declined")
    yield Fault(
        in_english("give the same reply to unrelated questions"),
        lambda outcome: outcome.text in said_elsewhere and not outcome.effects,
    )
    usual = frozenset.intersection(*(outcome.content for outcome in baseline))
    yield Fault(in_english("leave out a look-up or a value"), lambda outcome: not usual <= outcome.content)
