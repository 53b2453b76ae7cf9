"""Source `sql`: the rows of a query, a span of time at a go."""

import re
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from typing import Any

import sqlalchemy as sql

from connectors.chunks import chunks
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.protocols import Batch, ConnectorError, Position, Problem
from connectors.tables.columns import SPEAKER_FIELDS, Columns, is_bare_clock, listed
from connectors.tables.database import Query
from connectors.tables.memory_table import MemoryQuery, memory_columns
from connectors.tables.moments import AmbiguousDate, moment, per_second
from connectors.tables.rows import Origin, Rows, message_columns
from connectors.tables.speakers import Speakers

OLD_ROWS_PER_ROUND = 20_000
_RECENT = timedelta(days=7)
_LATEST = timedelta(days=30)
"""How far behind the newest row a late one is still noticed."""
_BATCH_ROWS = 200
_ROWS_TO_TELL = 20
_SLACK = timedelta(days=2)
"""The database compares roughly, in its own zone or by the date alone. Each row's own time then decides."""

Bound = Callable[[datetime], object]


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
        self, statement: sql.Select[*tuple[Any, ...]], since: datetime, until: datetime | None
    ) -> sql.Select[*tuple[Any, ...]]:
        """At least these rows. With no `until`, those that have no time too."""
        if not self.bound:
            return statement
        after = self.time >= self.bound(since - _SLACK)
        return statement.where(
            after & (self.time < self.bound(until + _SLACK)) if until else after | self.time.is_(None)
        )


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
        """First what is recent, then a share of anything older that `since` asks for."""
        now = self.origin.at
        edge = max(self.start, now - _RECENT)
        first = {"recent": edge, "edge": edge, "old": self.start}
        place = {key: datetime.fromisoformat(position[key]) for key in first} if position else first
        counted: dict[str, int] = position["counted"] if position else {}

        def batch(found: Sequence[Message | Problem], from_start: bool = False) -> Batch:
            stored = {key: value.isoformat() for key, value in place.items()} | {"counted": counted}
            return Batch.of(found, part, stored, now, from_start)

        newest, anew = place["recent"], True
        # Counted before they are read, so that a row which comes in between shows in the next round.
        counts = self._survey(table, max(place["edge"], newest - _LATEST))
        grown = (datetime.fromisoformat(day) for day, count in counts.items() if count > counted.get(day, 0))
        since = max(place["edge"], min([newest - self.overlap, *grown]))
        for found in chunks(self._read(table, since, None), _BATCH_ROWS):
            # A row that is dated in the future must not carry the position past those still to come.
            newest = max([newest, *(item.at for item in found if isinstance(item, Message) and item.at <= now)])
            yield batch(found, from_start=anew)
            anew = False
        place["recent"], counted = newest, counts
        yield batch((), from_start=anew)

        taken = 0
        while place["old"] < place["edge"] and taken < OLD_ROWS_PER_ROUND:
            since = max(place["old"], table.earliest or place["old"])
            until = min(since + _RECENT, place["edge"]) if table.bound else place["edge"]
            self._survey(table, since, until)
            for found in chunks(self._read(table, since, until), _BATCH_ROWS):
                taken += len(found)
                yield batch(found)
            place["old"] = until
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

    def _survey(self, table: _Table, since: datetime, until: datetime | None = None) -> dict[str, int]:
        """How many rows each day has. What would spoil them all is raised, so that the source keeps its place."""
        needed = {table.columns.places.get(field) for field in ("time", "date", *SPEAKER_FIELDS)}
        cells = [sql.column(name) if place in needed else sql.null() for place, name in enumerate(table.header)]
        statement = sql.select(*(cell.label(f"c{place}") for place, cell in enumerate(cells)))
        counts: Counter[date] = Counter()
        for row in self.query.rows(table.between(statement.select_from(self.query.table), since, until)):
            table.speakers.meet(row)
            try:
                counts[moment(table.columns.when(row, "time"), self.hints.timezone, self.hints.day_first).date()] += 1
            except AmbiguousDate as error:
                raise ConnectorError(f"{self.query.name}: {error}") from None
            except ValueError:
                continue  # Reading the row will name it.
        if doubt := table.speakers.doubt():
            raise ConnectorError(f"{self.query.name}: {doubt}")
        return {f"{day}T00:00Z": count for day, count in counts.items() if day >= since.date()}

    def _read(self, table: _Table, since: datetime, until: datetime | None) -> Iterator[Message | Problem]:
        rows, undated = Rows(table.columns, self.hints, self.origin, table.speakers), 0
        for number, row in enumerate(self.query.rows(table.between(self.query.everything, since, until))):
            own_id = table.columns.text(row, "id")
            try:
                if table.columns.when(row, "time") is None:
                    undated += 1
                elif since <= (at := rows.time(row)) and (until is None or at < until):
                    # Rows of one time stand in the order of their numbers.
                    yield from rows.messages(row, int(own_id) if re.fullmatch(r"\d{1,18}", own_id) else number)
            except ValueError as error:
                yield Problem(f"{self.query.name}, {f'row {own_id[:40]}' if own_id else 'a row'}", str(error))
        if undated and until is None:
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
