"""Finding the stored conversation that a record repeats or continues."""

from collections.abc import Callable, Iterable
from datetime import datetime

from sqlalchemy import bindparam
from sqlmodel import Session, col, select

from connectors.conversation import Conversation, Turn
from judge.intake import identity
from judge.intake.identity import Traits
from judge.intake.versions import Versions
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.text import digest

Match = tuple[int, ConversationRow | None, tuple[Turn, ...]]
"""How many turns they share, the row, and its turns."""

_NAMESAKES = 20
"""How many conversations with the same id are searched for the one that has grown."""
_ENDINGS = 2000
# Built once, since building a query takes longer than running it.
_LATEST = select(ConversationRow).order_by(col(ConversationRow.id).desc()).limit(_NAMESAKES)
_SAME = _LATEST.where(ConversationRow.digest == bindparam("digest"))
_NAMED = _LATEST.where(ConversationRow.agent == bindparam("agent"), ConversationRow.source_id == bindparam("id"))
_ENDING = _LATEST.where(col(ConversationRow.ending).in_(bindparam("endings")))
_BEGUN = _ENDING.where(ConversationRow.at == bindparam("at"))


def named(db: Session, agent: str, source_id: str) -> list[ConversationRow]:
    return list(db.exec(_NAMED, params={"agent": agent, "id": source_id}))


def closest(
    db: Session, agent: str, versions: Versions, read: Conversation, content: str, written_at: datetime
) -> Match:
    rows, traits = named(db, agent, read.id), identity.traits_of(read)
    if len(rows) == _NAMESAKES:
        rows += db.exec(_SAME, params={"digest": content})
    if read.nameless:
        endings = identity.endings(agent, read)[-_ENDINGS:]
        rows += db.exec(_ENDING, params={"endings": endings[:-1]})
        rows += db.exec(_BEGUN if read.started_at else _ENDING, params={"endings": endings[-1:], "at": read.started_at})

    def fits(row: ConversationRow, stored: Conversation, shared: int) -> bool:
        if row.source_id != read.id and shared < len(stored.turns):
            return False
        if row.traits:
            old = Traits(*row.traits)
            # With the same words and no more, another record is another conversation.
            if row.source_id != read.id and shared == len(read.turns) and old.record != traits.record:
                return False
            return identity.is_same(read, traits, old, shared, len(stored.turns))
        # It was stored before traits were kept, when whatever had its id was merged with it.
        if (read.started_at or written_at) <= row.seen_at and row.source_id == read.id:
            return True
        # Its prompt may not be stored as it was logged, so the version has to tell.
        version, _ = versions.ran_on(read.prompt, row.at)
        is_other = shared and version not in {turn.prompt_version for turn in stored.turns}
        old = identity.traits_of(stored)._replace(prompt=digest(stored.prompt, "other") if is_other else None)
        return identity.is_same(read, traits, old, shared, len(stored.turns))

    return most_alike(sorted(rows, key=lambda row: row.digest != content), read, fits)


def most_alike(
    rows: Iterable[ConversationRow],
    read: Conversation,
    fits: Callable[[ConversationRow, Conversation, int], bool] = lambda *_: True,
) -> Match:
    """The one that shares the most turns. Of those, the first that shares all of its own."""
    best: Match = (0, None, ())
    for row in rows:
        stored = queries.conversation_in(row)
        if row.expired:
            shared = identity.shared_turns(row.turn_digests, [digest(turn.identity) for turn in read.turns])
        else:
            shared = identity.shared_turns([*map(identity.said, stored.turns)], [*map(identity.said, read.turns)])
        is_better = best[1] is None or (shared, shared == len(stored.turns)) > (best[0], best[0] == len(best[2]))
        if is_better and fits(row, stored, shared):
            best = shared, row, stored.turns
    return best
