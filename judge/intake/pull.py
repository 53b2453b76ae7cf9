"""Pull: store what is new in each source, together with how far it was read."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import tzinfo

import structlog
from sqlmodel import Session, col, delete, select

from connectors.chunks import chunks
from connectors.nested import texts_under
from connectors.protocols import Batch, ConnectorError, Position, Source
from connectors.sources.files import Files
from connectors.withholding import may_hold_a_secret
from judge.agent import context_of
from judge.config import AgentSettings
from judge.errors import JudgeError, Stopping
from judge.intake import deliveries, listings, threads, traces, unread
from judge.intake.looks import Look, last_look
from judge.intake.merge import Destination, merged, remember, repeated, rethreaded
from judge.intake.repeats import Repeats
from judge.intake.unread import PROBLEMS_KEPT
from judge.intake.versions import Versions
from judge.job import Job
from judge.kinds.whatsapp import CloudSettings
from judge.records.parts import Part, named
from judge.store import queries, secrets
from judge.store.tables.core import LookRow, PositionRow
from judge.wording import in_english

log = structlog.get_logger()

_THREADS_AT_ONCE = 100


@dataclass
class Pulled:
    new: int = 0
    complete: bool = True
    """False when something that may hold a conversation could not be read."""


def destination(db: Session, job: Job, settings: AgentSettings, zone: tzinfo) -> Destination:
    return Destination(job.agent, settings.channel, Versions(db, job.agent, job.now()), job.now, zone)


def pull(job: Job, settings: AgentSettings, zone: tzinfo) -> Pulled:
    pulled = Pulled()
    with job.begin() as db:
        for table in (PositionRow, LookRow):
            dropped = col(table.source).not_in([source.identity for source in settings.sources])
            db.exec(delete(table).where(col(table.agent) == job.agent, dropped))
        latest, into = traces.latest(db), destination(db, job, settings, zone)
    arrivals = {source.identity: unread.Arrivals() for source in settings.sources}
    repeats = Repeats(into)
    for row, batch in batches(job, settings, pulled, keep=True):
        with job.begin() as db:
            relapses = repeats.relapses(db, batch)
            for place, conversation in enumerate(batch.conversations):
                if changed := (repeated if place in relapses else merged)(db, into, conversation, batch):
                    listings.store(db, changed)
                    pulled.new += 1
                remember(db, into, conversation, bool(changed))
            threads.file(db, job.agent, batch.messages, batch.written_after)
            unread.note(row, batch, arrivals[row.source])
            row.position, row.first_read_at = batch.position, row.first_read_at or job.now()
            db.add(row)
    pulled.complete &= not repeats.in_doubt
    for source in settings.sources:
        pulled.complete &= not unread.report(job, source, arrivals[source.identity])
    # Only now, since a question and its answer may come from different sources.
    rethread(job, into, latest, pulled)
    if receivers := [source.identity for source in settings.sources if isinstance(source, CloudSettings)]:
        deliveries.prune(job.store, job.agent, receivers, job.now())
    return pulled


def rethread(job: Job, into: Destination, latest: int | None, pulled: Pulled) -> None:
    with job.begin() as db:
        news = traces.ready(db, job.agent, latest)
    for some in chunks(news, _THREADS_AT_ONCE):
        with job.begin() as db:
            for thread in threads.load(db, job.agent, some):
                pulled.new += bool(rethreaded(db, into, thread))
                for note in thread.trace.notes if thread.trace else ():
                    log.warning("problem", problem=f"{thread.conversation.id}: {note}")
        job.safe_point()


def batches(
    job: Job, agent: AgentSettings, pulled: Pulled, live: Sequence[str] = (), keep: bool = False
) -> Iterator[tuple[PositionRow, Batch]]:
    """What follows each stored position. A source or a file that fails delays only itself."""
    without_secrets = secret_remover(job, agent, live)
    for settings in agent.sources:
        with contained(job, settings.kind, pulled), settings.open(context_of(job)) as source:
            look, rows = _positions(job, settings.identity, source, keep)
            for row in rows:
                with contained(job, f"{settings.kind} ({row.part})", pulled):
                    waits = went_on = False
                    for batch in map(without_secrets, source.pull(row.part, row.position or None)):
                        _report(job, batch, pulled)
                        waits |= any(problem.effect == "later" for problem in batch.problems)
                        went_on |= bool(batch.conversations or batch.messages)
                        yield row, look.dated(row, batch)
                        job.safe_point()
                    look.read(row.part, waits, went_on)
            if keep:
                with job.begin() as db:
                    look.end(db)


def secret_remover(job: Job, agent: AgentSettings, live: Sequence[str] = ()) -> Callable[[Batch], Batch]:
    """Only the platform's prompt shows where a logged one has its secrets, so those wait until it was read once."""
    with job.begin() as db:
        is_blind = bool(agent.platform) and not live and not queries.diary(db, job.agent)
    remove: Callable[[Batch], Batch] = secrets.remover(job.store, [job.agent], live)

    def unless_blind(batch: Batch) -> Batch:
        if is_blind and any(map(may_hold_a_secret, texts_under((*batch.conversations, *batch.messages), "prompt"))):
            raise ConnectorError(
                "conversations whose prompt may hold a secret wait until the platform's has been read once, "
                "since that tells which words are secrets"
            )
        return remove(batch)

    return unless_blind


@contextmanager
def contained(job: Job, source: str, pulled: Pulled) -> Iterator[None]:
    """A failure of this source is reported, and goes no further."""
    try:
        yield
    except (Stopping, JudgeError):
        raise
    except Exception as error:
        pulled.complete, part = False, Part.SOURCE.key(source)
        if isinstance(error, ConnectorError):
            job.problem(error, part)
        else:
            log.exception("source crashed", source=source)
            crash = in_english(
                "{reason} crashed with {error}; please report this", reason=named(part), error=type(error).__name__
            )
            job.problem(crash, part)


def followed(source: Source, stored: Mapping[str, Position]) -> dict[str, Position]:
    """The parts that exist now, and where each goes on."""
    if isinstance(source, Files):
        return source.follow(stored)
    return {part: stored.get(part, {}) for part in source.parts()}


def _positions(job: Job, identity: str, source: Source, keep: bool) -> tuple[Look, list[PositionRow]]:
    with job.begin() as db:
        stored = {row.part: row for row in db.exec(select(PositionRow).filter_by(agent=job.agent, source=identity))}
        look = Look(last_look(db, job.agent, identity), job.now())
    known = look.last.gone | {part: row.position for part, row in stored.items()}
    positions = followed(source, known)
    look.begin(positions)
    rows = [stored.get(part) or PositionRow(agent=job.agent, source=identity, part=part) for part in positions]
    moved = [row for row in rows if row.position != positions[row.part]]
    for row in moved:
        row.position = positions[row.part]
    if keep:
        # All at once, or a round that is killed would lose track of a renamed file.
        with job.begin() as db:
            db.add_all(moved)
            for gone in stored.keys() - positions.keys():
                db.exec(delete(PositionRow).where(col(PositionRow.id) == stored[gone].id))
            look.note_gone(db, {part: position for part, position in known.items() if part not in positions})
    return look, rows


def _report(job: Job, batch: Batch, pulled: Pulled) -> None:
    for problem in batch.problems:
        pulled.complete &= problem.effect != "lost"
        if problem.effect in ("lost", "told") and len(job.problems) < PROBLEMS_KEPT:
            job.problem(problem)
        else:
            log.warning("problem", problem=str(problem))
