"""A CSV file's records, each with its place in the file."""

import csv
import io
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

MAX_ROW_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class Record:
    cells: list[str]
    line: int
    """Where it starts."""
    end: int
    """The offset at which the next one starts."""
    ended: bool
    """False for a last record with no line end, which may still be being written."""
    fault: str | None = None


class _Lines:
    """Counts what the CSV reader takes, since it tells no offsets itself."""

    def __init__(self, text: io.TextIOWrapper) -> None:
        self._text = text
        self.offset = self.number = self.in_record = 0
        self.last = ""

    def __iter__(self) -> "_Lines":
        return self

    def __next__(self) -> str:
        self.last = self._take()
        if not self.last:
            raise StopIteration
        self.number += 1
        self.in_record += len(self.last)
        if self.in_record > MAX_ROW_CHARACTERS:
            while self.last and not self.last.endswith(("\n", "\r")):
                self.last = self._take()
            raise csv.Error
        return self.last.removeprefix("\ufeff") if self.in_record == len(self.last) else self.last

    def _take(self) -> str:
        line = self._text.readline(MAX_ROW_CHARACTERS + 1)
        self.offset += len(line.encode(errors="surrogateescape"))
        return line


def records(stream: BinaryIO, delimiter: str) -> Iterator[Record]:
    """Those that hold anything, from the start of the file."""
    csv.field_size_limit(max(csv.field_size_limit(), MAX_ROW_CHARACTERS))
    stream.seek(0)
    # Bad bytes are kept, so that they spoil only their own row and offsets stay exact.
    text = io.TextIOWrapper(stream, encoding="utf-8", errors="surrogateescape", newline="")
    lines = _Lines(text)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    try:
        while True:
            first, lines.in_record = lines.number + 1, 0
            try:
                cells = next(reader)
                fault = _fault(cells, quote_is_open=not lines.last)
            except StopIteration:
                return
            except csv.Error:
                cells, fault = [], f"longer than {MAX_ROW_CHARACTERS:,} characters; shorten it, or close its quote"
            ended = lines.last.endswith(("\n", "\r"))
            if fault or any(map(str.strip, cells)):
                yield Record(cells, first, lines.offset, ended, fault)
            if not ended:
                return
    finally:
        if not stream.closed:
            text.detach()


def _fault(cells: list[str], quote_is_open: bool) -> str | None:
    try:
        "".join(cells).encode()
    except UnicodeEncodeError:
        return "not UTF-8 text; save the file as CSV UTF-8"
    return 'a quote (") opens here and never closes; close it' if quote_is_open else None
