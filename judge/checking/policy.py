"""The boundaries that the judge has drafted for an agent, as they are stored."""

from collections.abc import Collection

from sqlmodel import Session, col, select

from boundaries.schema import Boundary
from judge.checking.corrections import accepted_by_agent
from judge.records.states import DraftState
from judge.store.agents import rows_of
from judge.store.tables.policy import DraftRow


def drafts(db: Session, agent: str) -> list[DraftRow]:
    return list(db.exec(select(DraftRow).filter_by(agent=agent).order_by(col(DraftRow.id))))


def stored_boundaries(db: Session, agent: str) -> tuple[Boundary, ...]:
    return stored_by_agent(db, [agent])[agent]


def stored_by_agent(db: Session, agents: Collection[str]) -> dict[str, tuple[Boundary, ...]]:
    """Those that no file has: from accepted corrections, and the drafts in use."""
    corrected, drafted = accepted_by_agent(db, agents), rows_of(db, DraftRow, agents)
    return {name: (*corrected[name], *(row.as_boundary() for row in drafted[name] if row.is_in_use)) for name in agents}


def unaccepted(db: Session, agent: str) -> frozenset[str]:
    return frozenset(row.boundary for row in drafts(db, agent) if row.state is not DraftState.ACCEPTED)


def quotes(db: Session, agent: str) -> dict[str, list[str]]:
    return {row.boundary: [quote for quote, _ in row.wordings] for row in drafts(db, agent) if row.wordings}
