"""CSV, one message a row, as spreadsheets save it."""

import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC
from itertools import islice

from connectors.formats.lines import INCOMPLETE
from connectors.formats.reader import LogFile, Piece
from connectors.protocols import Problem
from connectors.tables.columns import Columns
from connectors.tables.csv_records import Record, records
from connectors.tables.memory_table import MemoryRows, memory_columns
from connectors.tables.moments import AmbiguousDate, moment, shows_day_first
from connectors.tables.rows import Origin, Rows, message_columns
from connectors.tables.speakers import Speakers

_DELIMITERS = ",;\t|"
_HEAD_BYTES = 65_536
_HEAD_ROWS = 30


@dataclass(frozen=True)
class _Table:
    delimiter: str
    header: Record
    columns: Columns
    is_memory: bool = False


def recognises(head: bytes) -> bool:
    """Any table, since `columns` may give a meaning to names that are not the usual ones."""
    if b"\0" in head[:200] or head.removeprefix(b"\xef\xbb\xbf").lstrip().startswith((b"{", b"[", b"<")):
        return False
    with suppress(ValueError):
        return bool(_table(head, {}))
    return _likeliest_header(head) is not None


def read(file: LogFile) -> Iterator[Piece]:
    """Always from the top, where the header is, though only what follows `file.offset` is given."""
    file.stream.seek(0)
    try:
        table = _table(file.stream.read(_HEAD_BYTES), file.hints.columns)
    except ValueError as error:
        if file.hints.columns or file.suffix in (".csv", ".tsv"):
            yield Piece([Problem(str(file.path), str(error))])
        return
    origin = Origin(
        file.name or str(file.path.resolve()), (file.first_path or file.path).stem, file.written_at, is_file=True
    )
    speakers = Speakers(table.columns, file.hints)
    surveyed = _survey(file, table, speakers)
    if isinstance(surveyed, Problem):
        yield Piece([surveyed])
        return
    hints, done = replace(file.hints, day_first=surveyed), 0
    columns = table.columns
    rows = MemoryRows(columns, hints, origin.at) if table.is_memory else Rows(columns, hints, origin, speakers)
    for record in _body(file, table):
        where = f"{file.path}, line {record.line}"
        is_cut = _may_be_cut(file, record)
        piece = Piece([Problem(where, INCOMPLETE, "later")]) if is_cut else _piece(record, table, rows, where)
        # A row with no line end is read again once the file has grown.
        done = record.end if record.ended else done
        if record.end > file.offset:
            yield replace(piece, end=done)
        elif done == file.offset:
            yield Piece((), done)


def _may_be_cut(file: LogFile, record: Record) -> bool:
    """Nothing marks the end of a row but its line end, which some programs leave off the last."""
    return (file.growing or file.unproven) and not (record.ended or record.is_whole)


def _piece(record: Record, table: _Table, rows: Rows | MemoryRows, where: str) -> Piece:
    width = len(table.header.cells)
    try:
        if record.fault:
            raise ValueError(record.fault)
        if any(map(str.strip, record.cells[width:])):
            raise ValueError(f"it has more cells than the header; put text that holds {table.delimiter!r} in quotes")
        if len(record.cells) < width and not record.ended:
            raise ValueError("it has fewer cells than the header")
        return Piece(rows.messages(record.cells, record.line))
    except ValueError as error:
        if record.ended or record.is_whole:
            return Piece([Problem(where, str(error))])
        return Piece([Problem(where, f"left for the next run, as it may be incomplete: {error}", "later")])


def _top(head: bytes, delimiter: str) -> list[Record]:
    return list(islice(records(io.BytesIO(head[:_HEAD_BYTES]), delimiter), _HEAD_ROWS))


def _table(head: bytes, mapping: Mapping[str, str]) -> _Table:
    """The header is the first row that names the columns needed. Titles may stand above it."""
    tops = [(delimiter, record) for delimiter in _DELIMITERS for record in _top(head, delimiter)]
    for delimiter, record in sorted(tops, key=lambda top: (top[1].line, -len(top[1].cells))):
        with suppress(ValueError):
            below = [other.cells for mark, other in tops if mark == delimiter and other.line > record.line]
            if columns := memory_columns(record.cells, mapping, below):
                return _Table(delimiter, record, columns, is_memory=True)
            columns = message_columns(record.cells, mapping)
            return _Table(delimiter, record, _with_conversation(columns, below))
    if (header := _likeliest_header(head)) and not header.fault:
        message_columns(header.cells, mapping)
    raise ValueError("no header row was found; start the file with the columns' names, and save it as CSV UTF-8")


def _with_conversation(columns: Columns, rows: Sequence[Sequence[str]]) -> Columns:
    """An `id` that two different rows share is their conversation's."""
    ids = [name for row in set(map(tuple, rows)) if (name := columns.text(row, "id"))]
    repeats = len(set(ids)) < len(ids) and not any(name.startswith("wamid.") for name in ids)
    return columns.renamed("id", "conversation") if repeats and not columns.has("conversation") else columns


def _likeliest_header(head: bytes) -> Record | None:
    """The first full row of short names that has only rows of its own width below it."""
    for delimiter in _DELIMITERS:
        top = [record for record in _top(head, delimiter) if record.ended or record.end == len(head)]
        for place, record in enumerate(top[:-1]):
            names = [cell for cell in record.cells if cell.strip()]
            fits = all(len(other.cells) == len(record.cells) for other in top[place:])
            if fits and len(names) > 1 and all(len(name.split()) < 5 for name in names):
                return record
    return None


def _body(file: LogFile, table: _Table) -> Iterator[Record]:
    """Exports that were pasted together repeat the header."""
    below = (record for record in records(file.stream, table.delimiter) if record.line > table.header.line)
    return (record for record in below if record.cells != table.header.cells)


def _survey(file: LogFile, table: _Table, speakers: Speakers) -> Problem | bool | None:
    """Whether days come first, or what keeps the whole file from being understood."""
    orders: set[bool | None] = set()
    ambiguous: Problem | None = None
    for record in (record for record in _body(file, table) if not _may_be_cut(file, record)):
        if file.hints.day_first is None and (written := table.columns.when(record.cells, "time")):
            orders.add(shows_day_first(written))
            if not ambiguous and not orders - {None}:
                ambiguous = _ambiguity(written, f"{file.path}, line {record.line}")
        if record.ended or len(record.cells) == len(table.header.cells):
            speakers.meet(record.cells)
    if doubt := speakers.doubt():
        return Problem(str(file.path), doubt)
    shown = orders - {None}
    if len(shown) > 1:
        return Problem(str(file.path), "some dates have the day first and some the month; write all as 2026-03-17")
    return shown.pop() if shown else ambiguous or file.hints.day_first


def _ambiguity(written: object, where: str) -> Problem | None:
    with suppress(ValueError):
        try:
            moment(written, UTC, None)
        except AmbiguousDate as error:
            return Problem(where, str(error))
    return None
