"""Reading the sources back to a date, from positions of the backfill's own."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime, timedelta

import structlog
from sqlmodel import Session, col, delete, func, select, update

from connectors.protocols import Batch, Source
from judge.agent import context_of
from judge.intake import listings, threads, traces
from judge.intake.merge import Destination, merged, remember
from judge.intake.pull import Pulled, contained, followed
from judge.intake.unread import PROBLEMS_KEPT
from judge.job import Job
from judge.kinds.kind import LiveSourceSettings, SourceSettings
from judge.store import queries, secrets
from judge.store.queries import stopping_work
from judge.store.tables.core import PositionRow, RoundRow
from judge.store.tables.history import BackfillRow
from judge.store.tables.messages import MessageRow

log = structlog.get_logger()

LATE = timedelta(days=1)
"""How long after a conversation it may still turn up in a file, and be news."""


def _counted_from(db: Session, job: Job, source: SourceSettings, now: datetime) -> datetime:
    """What comes after this time is the rounds' to count, even if a backfill reads it first."""
    if isinstance(source, LiveSourceSettings):
        first = select(func.min(PositionRow.first_read_at)).filter_by(agent=job.agent, source=source.identity)
        began = db.exec(first).one() or now
        return source.start(replace(context_of(job), clock=lambda: began))
    last_round = select(RoundRow.started_at).filter_by(agent=job.agent).order_by(col(RoundRow.id).desc()).limit(1)
    outages = [one.since for one in stopping_work(db, job.agent)]
    return min([*outages, db.exec(last_round).first() or now]) - LATE


@dataclass
class Reading:
    since: datetime
    now: datetime
    """The same in every pass, so that a position moves only when something was read."""
    too_old: int = 0
    lost: list[str] = field(default_factory=list)

    def go_on(self, job: Job, sources: Sequence[SourceSettings], into: Destination) -> bool:
        """One pass over the sources. False if none had more. One that fails delays only itself."""
        moved, context = False, replace(context_of(job), clock=lambda: self.now)
        for settings in sources:
            with job.begin() as db:
                until, rows = _counted_from(db, job, settings, self.now), self._positions(db, job, settings)
                own = select(PositionRow).filter_by(agent=job.agent, source=settings.identity)
                by_rounds = {row.part: row.position for row in db.exec(own)}
            # An earlier run may have reached further back, and a span such as 90d ends later each day.
            since = min([self.since, *(row.since for row in rows.values())])
            reach = {"since": since} if isinstance(settings, LiveSourceSettings) else {}
            with contained(job, settings.kind, Pulled()), settings.model_copy(update=reach).open(context) as source:
                for part, position in followed(source, by_rounds).items():
                    new = BackfillRow(agent=job.agent, source=settings.identity, part=part, since=since)
                    row = rows.get(part, new)
                    if "log" in position:
                        # A file's rows must get the names that rounds give them.
                        row.position = row.position | {"log": position["log"]}
                    moved |= self._read(job, into, source, row, until)
        return moved

    def _positions(self, db: Session, job: Job, source: SourceSettings) -> dict[str, BackfillRow]:
        own = {"agent": job.agent, "source": source.identity}
        db.exec(delete(BackfillRow).filter_by(**own).where(col(BackfillRow.since) > self.since))
        return {row.part: row for row in db.exec(select(BackfillRow).filter_by(**own))}

    def _read(self, job: Job, into: Destination, source: Source, row: BackfillRow, until: datetime) -> bool:
        start = row.position
        with contained(job, row.part, Pulled()):
            for batch in map(secrets.remover(job.store, [job.agent]), source.pull(row.part, start or None)):
                with job.begin() as db:
                    self._store(db, job, into, batch, row.since, until)
                    row.position = batch.position
                    db.add(row)
                self._report(job, batch)
                job.safe_point()
        return row.position != start

    def _store(self, db: Session, job: Job, into: Destination, batch: Batch, since: datetime, until: datetime) -> None:
        for conversation in batch.conversations:
            if not (row := merged(db, into, conversation, batch)):
                continue
            if row.id is None and row.at < since:
                self.too_old += 1
                continue
            began = next((turn.at for turn in queries.conversation_in(row).turns), None) or row.at
            if row.id is None and began <= until:
                row.backfilled_to = until
            listings.store(db, row)
            remember(db, into, conversation)
        latest, wanted = traces.latest(db), [message for message in batch.messages if message.at >= since]
        self.too_old += len(batch.messages) - len(wanted)
        threads.file(db, job.agent, wanted, batch.written_after)
        # On the messages themselves, since a round threads whatever an interrupted backfill has filed.
        new = update(MessageRow).filter_by(agent=job.agent).where(col(MessageRow.id) > latest)
        db.exec(new.where(col(MessageRow.at) <= until).values(backfilled_to=until))

    def _report(self, job: Job, batch: Batch) -> None:
        """What is only told counts if the last pass still tells it, since most such things say that more follows."""
        for problem in batch.problems:
            if problem.effect == "lost" and len(self.lost) < PROBLEMS_KEPT and str(problem) not in self.lost:
                self.lost.append(str(problem))
            elif problem.effect == "told" and len(job.problems) < PROBLEMS_KEPT:
                job.problem(problem)
            else:
                log.warning("problem", problem=str(problem))
