"""Webhooks that were received: kept as they came but for secrets, and read by the next round like any other source."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlmodel import col, delete, func, select

from judge.store import secrets
from judge.store.database import Store
from judge.store.tables.core import PositionRow
from judge.store.tables.messages import DeliveryRow

KEPT_FOR = timedelta(days=7)
"""After they were read, so that a source whose keys were wrong can read them anew."""


def keep(store: Store, agent: str, body: bytes, at: datetime) -> None:
    body = secrets.remover(store, [])(body.decode(errors="surrogateescape")).encode(errors="surrogateescape")
    with store.begin() as db:
        if store.is_shared:
            # One at a time, or a round could read past a lower id that is not yet committed.
            db.exec(select(func.pg_advisory_xact_lock(func.hashtext(f"deliveries of {agent}"))))
        db.add(DeliveryRow(agent=agent, at=at, body=body))


def prune(store: Store, agent: str, sources: Sequence[str], now: datetime) -> None:
    """Drop the old bodies that each of these sources has read."""
    with store.begin() as db:
        read = {row.source: row.position.get("after", 0) for row in db.exec(select(PositionRow).filter_by(agent=agent))}
        done = col(DeliveryRow.id) <= min((read.get(source, 0) for source in sources), default=0)
        db.exec(delete(DeliveryRow).filter_by(agent=agent).where(done, col(DeliveryRow.at) < now - KEPT_FOR))
