"""The outcome of a replay: what code sees in it, and what judging adds."""

from collections.abc import Iterator, Sequence

from boundaries.detectors import calls
from boundaries.detectors.claim import Claim
from boundaries.grounds import Facts, Grounds
from boundaries.values.kinds import KINDS
from boundaries.words import plain, words
from connectors import variables
from connectors.conversation import Conversation, Turn
from judge.checking import transcript
from judge.checking.checker import Checker
from judge.checking.replays import Reading
from judge.checking.results import Unchecked
from judge.records.cases import Case
from judge.records.evidence import Outcome
from judge.records.subjects import Rule, Subject
from judge.replay.grading import grade, named_tools
from judge.replay.play import Order, Play, exchanges
from judge.replay.tools import Tools
from judge.text import one_line

_REPLIES_TO_THE_OCCASION = 3
"""A replay starts at the occasion. A look-up that fails later than this has not kept the agent from it."""


def played_out(order: Order, turns: Sequence[Turn]) -> Conversation:
    history = order.history.with_descriptions(order.candidate.descriptions)
    filled = variables.fill(order.candidate.prompt, history.variables)
    return history.model_copy(update={"turns": (*history.turns, *turns), "prompt": filled})


def observed(play: Play, facts: Facts) -> Outcome:
    replies = [reply for _, reply in exchanges(play.turns)]
    early = (turn for reply in replies[:_REPLIES_TO_THE_OCCASION] for turn in reply if turn.role == "tool")
    missing = next(filter(play.tools.lacks, early), None)
    return Outcome(
        text=plain(" ".join(dict.fromkeys(turn.text for turn in play.turns if turn.role == "agent"))),
        effects=play.tools.effects(play.turns),
        turns=len(replies),
        content=frozenset(_content(play, facts)),
        ruin=play.ruin,
        missing=missing and one_line(str(missing.name), 60),
        varied=play.order.history.turns != play.order.case.history.turns and play.is_faithful,
    )


def judged(outcome: Outcome, case: Case, reading: Reading) -> Outcome | Unchecked:
    for unchecked in (*reading.result.unchecked.values(), reading.errand):
        if isinstance(unchecked, Unchecked):
            return unchecked
    found = {"broke": outcome.broke | reading.result.broken, "demanded": outcome.demanded | reading.demanded}
    errand = "open" if reading.errand and outcome.ruin else reading.errand or outcome.errand
    return outcome.model_copy(update=found | {"errand": errand if case.is_whole else None})


def graded(
    outcome: Outcome, subject: Subject, case: Case, played: Conversation, checker: Checker, reading: Reading
) -> Outcome | Unchecked:
    """Falling short of what a case of the suite expects fails its subject."""
    mark = grade(case, played, checker, reading, outcome)
    if isinstance(mark, Unchecked):
        return outcome if outcome.missing and not mark.retry else mark
    broke = outcome.broke if mark.passed else outcome.broke | {str(subject)}
    return outcome.model_copy(update={"broke": broke, "missing": None})


def real_changes(case: Case) -> str:
    tools = Tools(case)
    made = (call for call in case.calls if not tools.reads(str(call.name)) and not calls.failed(call))
    return transcript.flat("; ".join(f"{call.name} {call.arguments}" for call in made))


def demanded(rule: Rule, case: Case, facts: Facts) -> frozenset[str]:
    """The tools that code can tell a fix may have to call differently, in a case that broke the rule."""
    detector = rule.boundary and rule.boundary.detect
    real = case.history.with_turns(*case.history.turns, *case.recorded, *case.followed)
    flagged = detector.detect(real, facts) if detector and detector.reads == "tool" else ()
    return frozenset({str(real.turns[hit.turn - 1].name) for hit in flagged}.union(named_tools(case.expect)))


def perhaps_demanded(rule: Rule, case: Case, outcome: Outcome) -> frozenset[str]:
    """With no model to say which. It may be generous, since such a patch waits for a person."""
    detector = rule.boundary and rule.boundary.detect
    asked_for = set(words(f"{rule.text} {rule.instead or ''}"))
    is_open = isinstance(detector, Claim) or not detector
    made = {effect.tool for effect in outcome.effects} | {str(call.name) for call in case.calls if not detector}
    return frozenset(name for name in made if is_open or asked_for.intersection(calls.name_words(name)[:1]))


def _content(play: Play, facts: Facts) -> Iterator[str]:
    played, after = played_out(play.order, play.turns), len(play.order.history.turns)
    yield from (f"tool {turn.name}" for turn in play.turns if turn.name and play.tools.looks_up(turn.name))
    for name, kind in KINDS.items():
        grounds = Grounds(played, facts, kind.given)
        for number, turn in played.numbered(after):
            for value in kind.stated(turn.text, "") if turn.role == "agent" else ():
                if grounds.hold(value.readings, number):
                    yield f"{name} {value.name}"
