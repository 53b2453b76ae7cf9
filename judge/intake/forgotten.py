"""Keeping out what was erased. The sources are read-only, and may still hold it."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from sqlmodel import Session, select

from connectors.conversation import Conversation, Dating
from judge.intake import identity, names
from judge.store.tables.privacy import ForgottenRow
from judge.text import bounded, digest

_FURTHEST_ZONE = timedelta(hours=14)


def name_keys(forms: Iterable[str]) -> set[str]:
    return {digest("customer", form) for form in forms}


def conversation_key(agent: str, source_id: str) -> str:
    return digest("conversation", agent, bounded(source_id))


def keys_of(agent: str, customer: str | None, source_id: str) -> set[str]:
    return {conversation_key(agent, source_id), *name_keys(names.answers_to(customer) if customer else ())}


def words_key(ending: str, start: str | None, customer: str | None) -> str:
    """For a thread with no id, which has another name each time that it grows."""
    return digest("words", ending, start, customer)


def covers(
    db: Session, agent: str, customer: str | None, source_id: str, at: datetime | None, clock: Dating = "zoned"
) -> bool:
    """A customer who comes back is checked again. What cannot be shown to be new stays out."""
    known = _known(db)
    keys = keys_of(agent, customer, source_id) if known else ()
    doubt = _FURTHEST_ZONE if clock == "local" else timedelta()
    return any(key in known and (at is None or clock == "none" or at <= known[key] + doubt) for key in keys)


def covers_conversation(db: Session, agent: str, read: Conversation) -> bool:
    if read.nameless and (known := _known(db)):
        start, customer, *_ = identity.traits_of(read)
        if any(words_key(ending, start, customer) in known for ending in identity.endings(agent, read)):
            return True
    began = read.started_at or next((turn.at for turn in read.turns), None)
    return covers(db, agent, read.customer, read.id, began, read.clock)


def _known(db: Session) -> dict[str, datetime]:
    if "forgotten" not in db.info:
        db.info["forgotten"] = dict(db.exec(select(ForgottenRow.key, ForgottenRow.at)).all())
    known: dict[str, datetime] = db.info["forgotten"]
    return known
