"""Digests of the secrets that were taken out, so that a later round, a webhook or a correction is cleared too."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from sqlmodel import col, delete, select

from connectors.withholding import Mark, Secrets
from judge.store import queries
from judge.store.database import Store
from judge.store.tables.privacy import SecretRow

T = TypeVar("T")

_MOST_KEPT = 5000
"""Some agents get a new secret for each conversation."""


def remover(store: Store, agents: Sequence[str], live: Sequence[str] = ()) -> Callable[[T], T]:
    """What everything passes on its way in. `live` are prompts that the diary may lack."""
    with store.begin() as db:
        prompts = [*(entry.prompt for agent in agents for entry in queries.diary(db, agent)), *live]
        stored = db.exec(select(SecretRow.head, SecretRow.length, SecretRow.digest, SecretRow.name))
        secrets = Secrets(map(Mark._make, stored))

    def without_secrets(record: T) -> T:
        clean = secrets.out_of(record, prompts)
        if marks := secrets.new_marks():
            with store.begin() as db:
                db.add_all(rows := [SecretRow(**mark._asdict()) for mark in marks])
                db.flush()
                db.exec(delete(SecretRow).where(col(SecretRow.id) <= rows[-1].id - _MOST_KEPT))
        return clean

    return without_secrets
