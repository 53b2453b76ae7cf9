"""Pull: store what is new in each source, together with how far it was read."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime

import structlog
from sqlmodel import Session, col, delete, select

from connectors.conversation import Conversation, Turn
from connectors.protocols import Batch, ConnectorError, Source
from judge.agent import Agent
from judge.store import queries
from judge.store.tables import ConversationRow, PositionRow
from judge.text import digest
from judge.tracking.diary import Timeline

log = structlog.get_logger()

_PROBLEMS_KEPT = 20
_NAMESAKES = 20
"""How many conversations with the same id are searched for the one that has grown."""


@dataclass
class Pulled:
    new: int = 0
    complete: bool = True
    """False when something that may hold a conversation could not be read."""


def pull(agent: Agent, timeline: Timeline) -> Pulled:
    pulled = Pulled()
    with agent.store.begin() as db:
        dropped = col(PositionRow.source).not_in([source.name for source in agent.sources])
        db.exec(delete(PositionRow).where(col(PositionRow.agent) == agent.name, dropped))
    for row, batch in batches(agent, pulled):
        with agent.store.begin() as db:
            for conversation in batch.conversations:
                if changed := merged(db, agent, timeline, conversation, batch.written_at):
                    db.add(changed)
                    pulled.new += 1
            lost = [str(problem) for problem in batch.problems if problem.effect == "lost"]
            row.position = batch.position
            row.lost = len(lost) + (0 if batch.from_start else row.lost)
            row.problems = [*([] if batch.from_start else row.problems), *lost][:_PROBLEMS_KEPT]
            db.add(row)
    return pulled


def batches(agent: Agent, pulled: Pulled) -> Iterator[tuple[PositionRow, Batch]]:
    """What follows each stored position. A source or a file that fails delays only itself."""
    for source in agent.sources:
        try:
            rows = _positions(agent, source)
        except ConnectorError as error:
            rows, pulled.complete = [], False
            agent.problem(error)
        for row in rows:
            try:
                for batch in source.pull(row.part, row.position):
                    _report(agent, batch, pulled)
                    yield row, batch
                    agent.safe_point()
            except ConnectorError as error:
                pulled.complete = False
                agent.problem(error)


def _positions(agent: Agent, source: Source) -> list[PositionRow]:
    parts = source.parts()
    with agent.store.begin() as db:
        query = select(PositionRow).where(PositionRow.agent == agent.name, PositionRow.source == source.name)
        stored = {row.part: row for row in db.exec(query)}
        for gone in stored.keys() - set(parts):
            db.exec(delete(PositionRow).where(col(PositionRow.id) == stored[gone].id))
    return [stored.get(part) or PositionRow(agent=agent.name, source=source.name, part=part) for part in parts]


def _report(agent: Agent, batch: Batch, pulled: Pulled) -> None:
    for problem in batch.problems:
        pulled.complete &= problem.effect != "lost"
        if problem.effect == "lost" and len(agent.problems) < _PROBLEMS_KEPT:
            agent.problem(problem)
        else:
            log.warning("problem", problem=str(problem))


def merged(
    db: Session, agent: Agent, timeline: Timeline, read: Conversation, written_at: datetime
) -> ConversationRow | None:
    """The row to store for a conversation as just read, or None if it brings nothing new."""
    said = [turn.identity for turn in read.turns]
    content = digest(agent.name, read.id, said, [turn.answered for turn in read.turns])
    if db.exec(select(ConversationRow.id).where(ConversationRow.digest == content)).first():
        return None
    shared, row, kept = _closest(db, agent.name, read.id, said)
    if row and shared == len(said) and _answered(read.turns) <= _answered(kept[:shared]):
        return None
    if row is None or shared < len(kept):
        # It went another way after `shared` turns, as when a reply is regenerated. Both are kept.
        progress = {
            name: (version, min(done, shared)) for name, (version, done) in (row.progress if row else {}).items()
        }
        row = ConversationRow(
            agent=agent.name, source_id=read.id, seen_at=agent.clock(), progress=progress if shared else {}
        )
    at = (None if shared else read.started_at) or written_at
    version, values = timeline.ran_on(read.prompt, at)
    stamps = [(turn.at, turn.prompt_version) for turn in kept[:shared]] + [(at, version)] * (len(said) - shared)
    stored = read.model_copy(
        update={
            "turns": tuple(
                turn.model_copy(update={"at": turn.at or at, "prompt_version": turn.prompt_version or version})
                for turn, (at, version) in zip(read.turns, stamps, strict=True)
            ),
            "prompt": read.prompt or timeline.prompt(version),
            "variables": values | read.variables,
            "channel": read.channel or agent.settings.channel,
        }
    )
    row.body, row.digest, row.customer = stored.model_dump_json(exclude_defaults=True), content, read.customer
    row.status, row.seen_at = "queued", agent.clock()
    return row


def _closest(
    db: Session, agent: str, source_id: str, said: Sequence[object]
) -> tuple[int, ConversationRow | None, tuple[Turn, ...]]:
    """The stored conversation with this id that shares the most turns: how many, its row, and its turns."""
    query = select(ConversationRow).where(ConversationRow.agent == agent, ConversationRow.source_id == source_id)
    best: tuple[int, ConversationRow | None, tuple[Turn, ...]] = (0, None, ())
    for row in db.exec(query.order_by(col(ConversationRow.id).desc()).limit(_NAMESAKES)):
        turns = queries.conversation_in(row).turns
        pairs = list(zip((turn.identity for turn in turns), said, strict=False))
        shared = next((place for place, (old, new) in enumerate(pairs) if old != new), len(pairs))
        if best[1] is None or (shared, shared == len(turns)) > (best[0], False):
            best = shared, row, turns
    return best


def _answered(turns: tuple[Turn, ...]) -> int:
    return sum(turn.answered for turn in turns)
