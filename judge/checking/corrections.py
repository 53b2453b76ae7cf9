"""Accepted corrections, as boundaries."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from boundaries.schema import Boundary, Example, ExampleTurn
from connectors.conversation import Conversation, Turn
from judge.store.tables.corrections import AcceptedRuleRow, CorrectionRow

PREFIX = "correction/"
_EXAMPLE_TURNS = 20


def accepted(db: Session, agent: str) -> list[Boundary]:
    return accepted_by_agent(db, [agent])[agent]


def accepted_by_agent(db: Session, agents: Collection[str]) -> dict[str, list[Boundary]]:
    query = select(AcceptedRuleRow, CorrectionRow).outerjoin(CorrectionRow)
    query = query.where(col(AcceptedRuleRow.agent).in_(agents), col(AcceptedRuleRow.retired_at).is_(None))
    found: dict[str, list[Boundary]] = {agent: [] for agent in agents}
    for rule, correction in db.exec(query.order_by(col(AcceptedRuleRow.id))):
        named = {"id": rule.boundary, "example": [_example(correction)] if correction else []}
        written = rule.model_dump(include={"rule", "severity", "fix", "instead"})
        found[rule.agent].append(Boundary.model_validate(written | named))
    return found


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
