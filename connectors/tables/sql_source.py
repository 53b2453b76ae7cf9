"""Source `sql`: the rows of a query, a span of time at a go."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any, Self

import sqlalchemy as sql
from pydantic import BaseModel

from connectors.chunks import chunks
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.protocols import Batch, ConnectorError, Position, Problem
from connectors.sweep import DAY, Stretch, Sweep, day_of, mark_of, put_off
from connectors.tables.columns import SPEAKER_FIELDS, Columns, is_bare_clock, listed
from connectors.tables.database import Query
from connectors.tables.memory_table import MemoryQuery, memory_columns
from connectors.tables.moments import AmbiguousDate, moment, per_second
from connectors.tables.rows import Origin, Rows, message_columns
from connectors.tables.speakers import Speakers

OLD_ROWS_PER_ROUND = 20_000
_RECENT = timedelta(days=7)
_LATEST = timedelta(days=30)
"""How far behind the newest row a late one is noticed in the next round."""
_BATCH_ROWS = 200
_ROWS_TO_TELL = 20
_SLACK = timedelta(days=2)
"""The database compares roughly, in its own zone or by the date alone. Each row's own time then decides."""

Bound = Callable[[datetime], object]


class _Place(BaseModel):
    recent: datetime
    """The newest row's time."""
    edge: datetime
    """What is older than this was left to the sweep from the start."""
    past: Sweep
    has_read_all: bool = False
    counted: dict[str, int] = {}
    """Release 0.1.0 kept each recent day's number of rows, and no checksum."""

    @classmethod
    def new(cls, start: datetime, now: datetime) -> Self:
        edge = max(start, now - _RECENT)
        return cls(recent=edge, edge=edge, past=Sweep(first=start.timestamp()))

    @classmethod
    def of(cls, position: Position) -> Self:
        if "past" in position:
            return cls(**position)
        recent, edge, old = (datetime.fromisoformat(position[key]) for key in ("recent", "edge", "old"))
        # What was read with no checksums is not gone over again.
        first = old if old < edge else max(edge, recent - _LATEST)
        return cls(**position, past=Sweep(first=first.timestamp()))


@dataclass(frozen=True)
class _Table:
    header: Sequence[str]
    columns: Columns
    speakers: Speakers
    time: sql.ColumnClause[Any]
    bound: Bound | None
    """Writes a time as the column does. None if the column's values do not sort by time."""
    earliest: datetime | None

    def between(
        self, statement: sql.Select[*tuple[Any, ...]], start: float, end: float
    ) -> sql.Select[*tuple[Any, ...]]:
        """At least these rows. With no end, those that have no time too."""
        if not self.bound:
            return statement
        after = self.time >= self.bound(datetime.fromtimestamp(start, UTC) - _SLACK)
        if end == math.inf:
            return statement.where(after | self.time.is_(None))
        return statement.where(after & (self.time < self.bound(datetime.fromtimestamp(end, UTC) + _SLACK)))


@dataclass(frozen=True)
class SqlSource:
    query: Query
    hints: Hints
    origin: Origin
    start: datetime
    overlap: timedelta
    """How far back each round looks again, for rows that were edited."""

    def parts(self) -> Sequence[str]:
        return ["rows"]

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        header = self.query.header()
        try:
            columns = message_columns(header, self.hints.columns)
        except ValueError as error:
            yield from self._pull_memory(header, part, position, f"{self.query.name}: {error}")
        else:
            yield from self._pull_by_time(self._table(header, columns), part, position)

    def _pull_memory(self, header: Sequence[str], part: str, position: Position | None, fault: str) -> Iterator[Batch]:
        """A table that names no speaker may keep it inside each message."""
        opening = list(self.query.rows(self.query.everything.limit(_ROWS_TO_TELL)))
        try:
            columns = memory_columns(header, self.hints.columns, opening or None)
        except ValueError:
            columns = None
        if not columns:
            raise ConnectorError(fault)
        if not opening:
            return iter([Batch.of((), part, {}, self.origin.at, from_start=True)])
        return MemoryQuery(self.query, header, columns, self.hints, self.start, self.origin.at).pull(part, position)

    def _pull_by_time(self, table: _Table, part: str, position: Position | None) -> Iterator[Batch]:
        """First what is recent, then a share of anything older: what `since` asks for, and what came late."""
        now = self.origin.at
        place = _Place.of(position) if position else _Place.new(self.start, now)
        past, newest, anew = place.past, place.recent, True

        def batch(found: Sequence[Message | Problem], from_start: bool = False) -> Batch:
            return Batch.of(found, part, place.model_dump(mode="json"), now, from_start)

        border = max(place.edge, newest - max(_LATEST, self.overlap)).timestamp() if table.bound else 0
        # Surveyed before they are read, so that a row which comes in between shows in the next round.
        recent = Stretch(max(past.first, day_of(border) * DAY), math.inf)
        counts = self._survey(table, recent)
        for written, count in place.counted.items():
            if counts[day := day_of(datetime.fromisoformat(written).timestamp())] <= count:
                past.marks[day] = recent.marks[day]
        overlap = max(recent.start, (newest - self.overlap).timestamp())
        for found in chunks(self._read(table, recent, past.changed(recent), overlap), _BATCH_ROWS):
            # A row that is dated in the future must not carry the position past those still to come.
            newest = max([newest, *(item.at for item in found if isinstance(item, Message) and item.at <= now)])
            yield batch(found, from_start=anew)
            anew = False
        place.recent, place.counted = newest, {}
        past.settle(recent)
        yield batch((), from_start=anew)

        earliest, before = table.earliest.timestamp() if table.earliest else 0, past.model_copy()
        try:
            for stretch in past.stretches(recent.start, now.timestamp(), OLD_ROWS_PER_ROUND, earliest):
                stretch.listed = self._survey(table, stretch).total()
                if changed := past.changed(stretch):
                    yield from map(batch, chunks(self._read(table, stretch, changed), _BATCH_ROWS))
        except ConnectorError as error:
            # Until one sweep has ended, this is the first reading of what `since` asks for.
            if not place.has_read_all:
                raise
            yield batch([put_off(error)])
        if past != before or not place.has_read_all:
            place.has_read_all |= past.back_to is None
            yield batch(())

    def _table(self, header: Sequence[str], columns: Columns) -> _Table:
        if not columns.has("time", "date"):
            cause = f'no column is known to hold the time: {listed(header)}; add time = "..." to `columns`'
            raise ConnectorError(f"{self.query.name}: {cause}")
        # The date's own column matters only beside a time of day.
        for field in filter(columns.has, ("time", "date")):
            time: sql.ColumnClause[Any] = sql.column(header[columns.places[field]])
            ends = sql.select(sql.func.min(time), sql.func.max(time)).select_from(self.query.table)
            [(least, most)] = self.query.rows(ends)
            if not is_bare_clock(most):
                break
        bound = _bound(least, most)
        try:
            earliest = moment(least, self.hints.timezone, None) - _SLACK if bound else None
        except ValueError:
            earliest = None
        return _Table(header, columns, Speakers(columns, self.hints), time, bound, earliest)

    def _survey(self, table: _Table, stretch: Stretch) -> Counter[int]:
        """Fills in the checksums, and counts each day's rows. No words are fetched, only whether there are any.

        What would spoil every row is raised, so that the source keeps its place.
        """
        places = table.columns.places
        needed = {places.get(field) for field in ("time", "date", "id", "conversation", *SPEAKER_FIELDS)}
        words = {places.get(field) for field in ("text", "answer")}

        def cell(place: int, column: sql.ColumnClause[Any]) -> sql.ColumnElement[Any]:
            if place in words - needed:
                return sql.case((column.is_(None), sql.null()), else_=sql.literal_column("1"))
            return column if place in needed else sql.null()

        cells = (cell(place, sql.column(name)).label(f"c{place}") for place, name in enumerate(table.header))
        statement = sql.select(*cells).select_from(self.query.table)
        counts: Counter[int] = Counter()
        for row in self.query.rows(table.between(statement, stretch.start, stretch.end)):
            table.speakers.meet(row)
            try:
                at = moment(table.columns.when(row, "time"), self.hints.timezone, self.hints.day_first).timestamp()
            except AmbiguousDate as error:
                raise ConnectorError(f"{self.query.name}: {error}") from None
            except ValueError:
                continue  # Reading the row will name it.
            stretch.add(at, mark_of(*(str(value) for value in row if value is not None)))
            counts[day_of(at)] += stretch.start <= at < stretch.end
        if doubt := table.speakers.doubt():
            raise ConnectorError(f"{self.query.name}: {doubt}")
        return counts

    def _read(
        self, table: _Table, stretch: Stretch, days: set[int], all_from: float = math.inf
    ) -> Iterator[Message | Problem]:
        start = max(stretch.start, min([all_from, *(day * DAY for day in days)]))
        rows, undated = Rows(table.columns, self.hints, self.origin, table.speakers), 0
        for number, row in enumerate(self.query.rows(table.between(self.query.everything, start, stretch.end))):
            own_id = table.columns.text(row, "id")
            try:
                if table.columns.when(row, "time") is None:
                    undated += 1
                elif start <= (at := rows.time(row).timestamp()) < stretch.end and (
                    at >= all_from or day_of(at) in days
                ):
                    # Rows of one time stand in the order of their numbers.
                    yield from rows.messages(row, int(own_id) if re.fullmatch(r"\d{1,18}", own_id) else number)
            except ValueError as error:
                yield Problem(f"{self.query.name}, {f'row {own_id[:40]}' if own_id else 'a row'}", str(error))
        if undated and stretch.end == math.inf:
            message = f"rows with no time are not read ({undated:,}); give them one, or leave them out of the query"
            yield Problem(self.query.name, message, "told")


def _bound(least: object, most: object) -> Bound | None:
    """SQLite lets a column mix notations. If it does, its two ends differ."""
    if isinstance(least, datetime):
        return lambda at: at.astimezone(UTC).replace(tzinfo=UTC if least.tzinfo else None)
    if isinstance(least, date):
        return lambda at: at.date()
    if isinstance(least, int | float | Decimal) and isinstance(most, int | float | Decimal):
        unit = per_second(float(most))
        return (lambda at: int(at.timestamp()) * unit) if float(least) > 1e8 * unit else None
    if all(re.match(r"\d{4}-\d\d-\d\d", str(end)) for end in (least, most)):
        return lambda at: at.date().isoformat()
    return None
