"""Format: a vendor's own table as CSV. Each row is read like the same record in JSON."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from connectors.formats.lines import INCOMPLETE
from connectors.formats.reader import LogFile, Piece
from connectors.inboxes import chatwoot
from connectors.protocols import Problem
from connectors.tables import csv_file
from connectors.tables.csv_records import Record, records
from connectors.traces import langfuse
from connectors.traces.records import read_record
from connectors.traces.shapes import Log
from connectors.traces.values import table

_SIGN = re.compile(rb'(?i)message_?t(?:imestamp|ype)|trace_?id|""(?:human|ai)""')
_DELIMITERS = ",;\t|"
_HEAD_BYTES = 65_536
_HEAD_ROWS = 10
_MEMORY = ["id", "session_id", "message"]


@dataclass(frozen=True)
class _Header:
    delimiter: str
    names: list[str]
    line: int = 0


def recognises(head: bytes) -> bool:
    return bool(_SIGN.search(head)) and _header(head) is not None


def read(file: LogFile) -> Iterator[Piece]:
    """Always from the top, where the header is, though only what follows `file.offset` is given."""
    file.stream.seek(0)
    if file.hints.columns or not (header := _header(file.stream.read(_HEAD_BYTES))):
        yield from csv_file.read(file)
        return
    log, done = Log(file.name or str(file.path), file.written_at, file.hints), 0
    for row in records(file.stream, header.delimiter):
        # A row with no line end is read again once the file has grown.
        done = row.end if row.ended else done
        if row.end <= file.offset or row.line <= header.line or row.cells == header.names:
            continue
        where = f"{file.path}, line {row.line}"
        if file.growing and not row.ended:
            yield Piece([Problem(where, INCOMPLETE, "later")], done)
        elif fault := row.fault or _misfit(row, header):
            yield Piece([Problem(where, fault)], done)
        else:
            record = dict(zip(header.names, row.cells, strict=False))
            yield Piece(read_record(_with_nulls(record), where, log.written_at, log=log), done)


def _header(head: bytes) -> _Header | None:
    if head.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"{", b"[", b"<")):
        return None
    for delimiter in _DELIMITERS:
        for place, row in enumerate(islice(records(io.BytesIO(head[:_HEAD_BYTES]), delimiter), _HEAD_ROWS)):
            names = table(dict.fromkeys(row.cells))
            is_evolutions = {"key", "message", "messagetimestamp"} <= names.keys()
            is_chatwoots = chatwoot.is_record(names) and {"private", "sender_type"} <= names.keys()
            if is_evolutions or is_chatwoots or langfuse.is_observation(names):
                return _Header(delimiter, row.cells, row.line)
            # PostgreSQL's COPY writes no header unless it is asked to.
            if not place and _is_memory(row.cells):
                return _Header(delimiter, [*_MEMORY, "created_at"][: len(row.cells)])
    return None


def _is_memory(cells: list[str]) -> bool:
    return len(cells) in (3, 4) and cells[0].isdecimal() and cells[2].startswith("{") and '"type"' in cells[2]


def _misfit(row: Record, header: _Header) -> str | None:
    width = len(header.names)
    if any(map(str.strip, row.cells[width:])) or any(header.names[len(row.cells) :]):
        return f"it has {len(row.cells)} cells where {width} are expected; export the table again"
    return None


def _with_nulls(record: dict[str, str]) -> dict[str, str | None]:
    return {name: None if cell in ("", "NULL", r"\N") else cell for name, cell in record.items()}
