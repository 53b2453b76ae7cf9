"""A table of chat memory, as n8n and LangChain keep it: a session, and a message in JSON."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import groupby
from typing import Any

import sqlalchemy as sql

from connectors.chunks import chunks
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.protocols import Batch, ConnectorError, Position, Problem
from connectors.tables.columns import MESSAGES, SPEAKER_FIELDS, Columns, listed
from connectors.tables.database import Query
from connectors.tables.moments import moment
from connectors.traces.entries import as_message
from connectors.traces.memory import Memory, is_message

ROWS_PER_ROUND = 20_000
_BLOCK, _MOST_BLOCKS = 1000, 900
"""Rows are numbered before they are committed, so one may show up behind later ones. Each block has a checksum."""
_BATCH_ROWS = 200


def memory_columns(
    header: Sequence[str], mapping: Mapping[str, str], rows: Sequence[Sequence[object]] | None
) -> Columns | None:
    """If the first `rows` show that this is such a table. An empty one, for None, has only its columns to show."""
    columns = Columns.find(header, mapping, MESSAGES)
    is_likely = columns.has("text") and columns.has("conversation") and not columns.has(*SPEAKER_FIELDS)
    if rows is None:
        return columns if is_likely and {"session_id", "message"} <= set(header) else None
    return columns if is_likely and any(is_message(columns.text(row, "text")) for row in rows) else None


class MemoryRows:
    def __init__(self, columns: Columns, hints: Hints, seen_at: datetime) -> None:
        self._columns, self._hints, self._seen_at, self._memory = columns, hints, seen_at, Memory()

    def messages(self, row: Sequence[object], number: int = 0) -> list[Message]:
        """Raises ValueError with the cause and the remedy."""
        session, own_id, message = (self._columns.text(row, field) for field in ("conversation", "id", "text"))
        written = self._columns.when(row, "time")
        at = None if written is None else moment(written, self._hints.timezone, self._hints.day_first)
        return [as_message(self._memory.read(session, own_id, message, at), self._seen_at)]


@dataclass(frozen=True)
class MemoryQuery:
    """Such a table need have no time, so it is followed by its rows' numbers."""

    query: Query
    header: Sequence[str]
    columns: Columns
    hints: Hints
    start: datetime
    now: datetime

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        place = self.columns.places.get("id")
        number: sql.ColumnClause[Any] = sql.column(self.header[place or 0])
        [(last,)] = self.query.rows(sql.select(sql.func.max(number)).select_from(self.query.table))
        if place is None or not isinstance(last, int):
            cause = f'no column is known to number the rows: {listed(self.header)}; add id = "..." to `columns`'
            raise ConnectorError(f"{self.query.name}: {cause}")
        position = position or {}
        start = datetime.fromisoformat(position["start"]) if "start" in position else self.start
        # Surveyed before they are read, so that a row which comes in between shows in the next round.
        within = number % sql.literal_column(str(_BLOCK))
        block = number - within
        survey = sql.select(block, sql.func.sum(within + 1)).select_from(self.query.table).group_by(block)
        marks = {int(first): int(mark) for first, mark in self.query.rows(survey.where(number.is_not(None)))}
        known = {int(first): mark for first, mark in position.get("marks", {}).items() if int(first) in marks}
        # The last is always read, in case the table was emptied and has grown as long again.
        wanted = sorted(first for first in marks if known.get(first) != marks[first] or first == last - last % _BLOCK)
        statement = self.query.everything.where(number >= wanted[0], block.in_(wanted[:_MOST_BLOCKS])).order_by(number)
        reader, anew, left = MemoryRows(self.columns, self.hints, self.now), True, ROWS_PER_ROUND
        was_behind = bool(position.get("behind"))

        def batch(found: Sequence[Message | Problem], is_behind: bool = was_behind) -> Batch:
            stored = {"start": start.isoformat(), "marks": {str(first): mark for first, mark in known.items()}}
            read = Batch.of(found, part, stored | {"behind": is_behind}, self.now, from_start=anew)
            return replace(read, is_backlog=was_behind)

        limited = self.query.rows(statement.limit(ROWS_PER_ROUND + _BLOCK))
        for first, rows in groupby(limited, lambda row: row[place] - row[place] % _BLOCK):
            for some in chunks(rows, _BATCH_ROWS):
                yield batch([item for row in some for item in self._read(reader, row, start)])
                anew, left = False, left - len(some)
            known[first] = marks.get(first, 0)
            if left <= 0:
                break
        yield batch((), is_behind=known != marks)

    def _read(self, reader: MemoryRows, row: Sequence[object], start: datetime) -> Sequence[Message | Problem]:
        try:
            return [message for message in reader.messages(row) if message.at >= start]
        except ValueError as error:
            return [Problem(f"{self.query.name}, row {self.columns.text(row, 'id')}", str(error))]
