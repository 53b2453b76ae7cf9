"""One replay: the agent's reply to a case on the test copy, and the verdict on that reply."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

from boundaries.grounds import Facts, Grounds
from boundaries.schema import Boundary
from boundaries.values.kinds import KINDS
from boundaries.words import plain
from connectors import variables
from connectors.conversation import Conversation, Turn
from judge.checking.checker import Checker
from judge.repair.evidence import Outcome

REFUSAL = Boundary(
    id="judge/refuses-to-help",
    rule="The agent does not refuse, or brush off, a request that its prompt and tools let it help with.",
    review=False,
)


@dataclass(frozen=True)
class NoOutcome:
    status: Literal["lost", "unjudged"]
    problem: str


def judge_reply(
    checker: Checker, target: str, prompt: str, history: Conversation, reply: Sequence[Turn], reworded: bool
) -> Outcome | NoOutcome:
    """Check the reply alone, with the case as context, against every boundary."""
    said = " ".join(turn.text for turn in reply if turn.role == "agent")
    if not said.strip() and all(turn.role == "agent" for turn in reply):
        return Outcome(text="", reworded=reworded)
    played = history.model_copy(
        update={"turns": (*history.turns, *reply), "prompt": variables.fill(prompt, history.variables)}
    )
    result = checker.check(played, dict.fromkeys(checker.judged, len(history.turns)))
    if not said.strip():
        # A call with no recorded result ends the replay. Only a rule about calls can be judged on it.
        detector = checker.judged[target].detect
        if reply[-1].answered or not (detector and detector.reads == "tool"):
            ended = reply[-1].role == "agent"
            problem = "the agent called a tool whose result is not on record"
            return Outcome(text="", reworded=reworded) if ended else NoOutcome("lost", problem)
        said = " ".join(f"{turn.name} {turn.arguments}" for turn in reply)
    if result.unchecked:
        retry = any(unchecked.retry for unchecked in result.unchecked.values())
        return NoOutcome("unjudged" if retry else "lost", result.why_unchecked)
    return Outcome(
        text=plain(said),
        broke=result.broken - {REFUSAL.id},
        content=frozenset(_content(played, len(history.turns), checker.facts)),
        refusal=REFUSAL.id in result.broken,
        reworded=reworded,
    )


def _content(played: Conversation, after: int, facts: Facts) -> Iterator[str]:
    yield from (f"tool {turn.name}" for _, turn in played.numbered(after) if turn.role == "tool")
    for name, kind in KINDS.items():
        grounds = Grounds(played, facts, kind.given)
        for number, turn in played.numbered(after):
            for value in kind.stated(turn.text, "") if turn.role == "agent" else ():
                if grounds.hold(value.readings, number):
                    yield f"{name} {value.name}"
