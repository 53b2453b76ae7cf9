"""What was not judged: of an agent's rules as they stand now, and of one conversation."""

from dataclasses import dataclass

from sqlmodel import Session, col, select

from boundaries.schema import Boundary
from boundaries.settings import SettingsError
from connectors.conversation import Conversation
from judge.agent import Judge
from judge.checking.examine import exam_key
from judge.checking.policy import stored_boundaries
from judge.checking.policy_exam import examined_as
from judge.store.tables.core import ConversationRow, ExamRow, RoundRow

FAILED_EXAM = "the model has not passed the exam"


@dataclass(frozen=True)
class Rules:
    boundaries: tuple[Boundary, ...] | None
    """None while a rule file is broken."""
    unjudgeable: dict[str, str]
    failed_exam: frozenset[str]


def rules_now(db: Session, judge: Judge, agent: str) -> Rules:
    try:
        boundaries = judge.config.boundaries_of(judge.config.agent(agent), stored_boundaries(db, agent))
    except SettingsError:
        return Rules(None, {}, frozenset())
    last = select(col(RoundRow.not_judged)).where(RoundRow.agent == agent, RoundRow.checked)
    unjudgeable = db.exec(last.order_by(col(RoundRow.id).desc()).limit(1)).first() or {}
    if not (model := judge.config.model):
        return Rules(boundaries, unjudgeable | {b.id: "needs a model" for b in boundaries if not b.detect}, frozenset())
    keys = {
        b.id: exam_key(examined_as(b), model.screening or model.name, model.review or model.name) for b in boundaries
    }
    sat = select(ExamRow).where(col(ExamRow.boundary_version).in_([key["boundary_version"] for key in keys.values()]))
    failed = [
        exam.model_dump(include={"models", "boundary_version"}) for exam in db.exec(sat) if exam.wrong or exam.failures
    ]
    return Rules(boundaries, unjudgeable, frozenset(name for name, key in keys.items() if key in failed))


def not_judged(rules: Rules, row: ConversationRow, whole: Conversation, doubts: set[str]) -> dict[str, str]:
    """By boundary, why it has no verdict on all of this conversation."""
    if rules.boundaries is None:
        return {"every rule": "a rule file cannot be read, so what was judged is not known"}
    last = max((number for number, turn in whole.numbered() if turn.role in ("agent", "tool")), default=0)
    behind = None if row.status == "checked" else row.reason or "waits for the next round"

    def why(boundary: Boundary) -> str | None:
        version, turns = row.progress.get(boundary.id, ("", 0))
        if not version:
            return rules.unjudgeable.get(boundary.id) or behind or "not in use when this conversation was checked"
        if version.removesuffix("-") != boundary.version:
            return behind or "changed since this conversation was checked"
        if turns < last:
            return f"from turn {turns + 1} on, {behind or rules.unjudgeable.get(boundary.id, 'not checked')}"
        if version.endswith("-") and boundary.is_screened:
            return "only a detector looked, and the meaning needs a model"
        if boundary.id in rules.failed_exam and (boundary.is_screened or boundary.id in doubts):
            return FAILED_EXAM
        return "its verdict could not be trusted when it was checked" if boundary.id in doubts else None

    due = (one for one in rules.boundaries if one.applies_to(whole.channel) and (last or behind))
    return {boundary.id: reason for boundary in due if (reason := why(boundary))}
