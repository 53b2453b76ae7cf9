"""Accepted corrections, as boundaries."""

from sqlmodel import Session, col, select

from boundaries.schema import Boundary, Example, ExampleTurn
from connectors.conversation import Conversation, Turn
from judge.store.tables.corrections import AcceptedRuleRow, CorrectionRow

PREFIX = "correction/"
_EXAMPLE_TURNS = 20


def accepted(db: Session, agent: str) -> tuple[Boundary, ...]:
    query = select(AcceptedRuleRow, CorrectionRow).outerjoin(CorrectionRow).where(AcceptedRuleRow.agent == agent)
    query = query.where(col(AcceptedRuleRow.retired_at).is_(None))
    return tuple(
        Boundary.model_validate(
            rule.model_dump(include={"rule", "severity", "fix", "instead"})
            | {"id": rule.boundary, "example": [_example(correction)] if correction else []}
        )
        for rule, correction in db.exec(query.order_by(col(AcceptedRuleRow.id)))
    )


def _example(correction: CorrectionRow) -> Example:
    conversation = Conversation.model_validate_json(correction.body)
    turns = conversation.turns[: correction.turn][-_EXAMPLE_TURNS:]
    return Example(breaks=True, prompt=conversation.prompt or "", turns=tuple(map(_example_turn, turns)))


def _example_turn(turn: Turn) -> ExampleTurn:
    if turn.role == "tool":
        return ExampleTurn(tool=(turn.name or "").strip() or "tool", arguments=turn.arguments, result=turn.text)
    if turn.role == "agent":
        return ExampleTurn(agent=turn.text)
    # An example knows no staff, and their words must not be held against the agent.
    return ExampleTurn(user=f"[A member of staff:] {turn.text}" if turn.role == "staff" else turn.text)
