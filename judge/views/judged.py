"""What was not judged of one conversation."""

from sqlalchemy import ColumnElement
from sqlmodel import and_, col, func, or_, select

from boundaries.schema import Boundary
from connectors.conversation import Conversation
from judge.store.tables.core import CheckRow, ConversationRow
from judge.store.tables.search import ListingRow
from judge.tracking.rules import Rules

FAILED_EXAM = "the model has not passed the exam"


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


def may_have_gaps(agent: str, rules: Rules) -> ColumnElement[bool]:
    """Of a checked conversation and its listing: `not_judged`, as far as it can be told with no transcript."""
    own = col(ConversationRow.agent) == agent
    if rules.boundaries is None:
        return own
    progress, channel = col(ConversationRow.progress), col(ListingRow.channel)
    up_to_date = next((one for one in rules.boundaries if not one.channels and one.id not in rules.unjudgeable), None)

    def lacks(boundary: Boundary) -> ColumnElement[bool]:
        whole = [boundary.version] if boundary.is_screened else [boundary.version, f"{boundary.version}-"]
        trusted = [] if boundary.is_screened and boundary.id in rules.failed_exam else whole
        gap: ColumnElement[bool] = func.coalesce(progress[boundary.id, 0].as_string(), "").not_in(trusted)
        if up_to_date and boundary.id in rules.unjudgeable:
            gap |= progress[boundary.id, 1].as_integer() < progress[up_to_date.id, 1].as_integer()
        return gap & (channel.is_(None) | channel.in_(boundary.channels)) if boundary.channels else gap

    doubted = select(CheckRow.id).where(CheckRow.conversation_id == ConversationRow.id).correlate(ConversationRow)
    doubted = doubted.where(func.json_array_length(CheckRow.unchecked) > 0)
    return and_(own, or_(doubted.exists(), *map(lacks, rules.boundaries)))
