"""The deterministic engine: every fault that code can see, and the one that came first."""

from dataclasses import dataclass

from judge.diagnosis.checks import (
    arguments,
    claims,
    clarification,
    errors,
    flow,
    instructions,
    results,
    schema,
    selection,
)
from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Diagnosis
from judge.diagnosis.trace import Trace
from judge.text import counted

# Within one turn, an earlier check explains what a later one finds: the wrong tool has the wrong arguments too.
_CHECKS = (instructions, selection, errors, schema, arguments, clarification, flow, results, claims)


@dataclass(frozen=True)
class Outcome:
    diagnosis: Diagnosis
    fault: Fault | None = None
    model: str | None = None
    """The model whose diagnosis this is."""
    subcategory: str | None = None
    problem: str = ""
    """What became of the model's answer, if it could not be used as it was."""
    unanswered: bool = False
    """The model was out of reach, so another try may do better."""


def is_blank(trace: Trace) -> bool:
    conversation = trace.conversation
    worded = any(turn.text.strip() or turn.arguments.strip() for turn in conversation.turns)
    acted = any(turn.role in ("agent", "tool") and (turn.answered or turn.name) for turn in conversation.turns)
    return not worded or not (acted or conversation.events)


def faults(trace: Trace) -> list[Fault]:
    """The agent's faults in the order of its turns, then breakdowns, then doubts."""
    if is_blank(trace):
        return []
    found = sorted((fault for module in _CHECKS for fault in module.check(trace)), key=lambda fault: fault.turn)
    return sorted([*found, *errors.breakdowns(trace)], key=lambda fault: fault.category == "unknown")


def conclude(trace: Trace, found: list[Fault]) -> Outcome:
    if found:
        return Outcome(found[0].diagnosis(trace), found[0])
    if is_blank(trace):
        return Outcome(unknown("The trace holds no words of the agent's to judge. Record it with its content."))
    unseen = sum(not turn.answered for turn in trace.conversation.turns)
    cause = "Code found no fault in the tools, their arguments or the replies. It does not judge meaning or policy."
    cause += f" The trace leaves out {counted(unseen, 'result')}, so what followed is unchecked." * bool(unseen)
    return Outcome(Diagnosis(failure_category="none", severity="none", confidence=0.5, root_cause=cause))


def unknown(cause: str) -> Diagnosis:
    return Diagnosis(failure_category="unknown", severity="none", confidence=0, root_cause=cause)
