"""Following each log by its content as it is renamed, compressed, copied or begun anew.

A table's rows and a chat's lines have no ids of their own, and are named after the log that they stand in.
"""

import codecs
import hashlib
import json
import os
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from itertools import accumulate, islice
from pathlib import Path
from typing import BinaryIO

from connectors.conversation import Arrival
from connectors.formats.packed import NotUnpacked, opened
from connectors.formats.plain import digest_of
from connectors.formats.reader import unrotated
from connectors.protocols import Position

_SEAM_BYTES, _SAMPLED_BYTES = 4096, 65_536
_SAMPLED_LINES, _TELLING_ROWS = 8, 50
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?[\s\[]*\{")
_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?\{[^\r\n]*"role"')
_MAIL = re.compile(rb"[A-Za-z-]+: ")
_PUNCTUATION = b'",;| \t'


@dataclass(frozen=True)
class Log:
    """What a file held when it was last seen, and what that log was first called."""

    path: str
    name: str
    size: int = 0
    seam: str = ""
    lines: list[str] | None = None
    """Digests of its first lines, but for a header, which every log may have."""
    stamp: list[int] | None = None
    rows: Sequence[str] = ()
    """Digests of its opening, a row longer each, which stay the same when a program saves it in its own way."""
    arrival: Arrival = "new"
    known: int = 0
    """How many of its bytes were there before."""
    is_behind: bool = False
    """It holds only the start of another log. It passes for an earlier copy until it goes another way."""

    @property
    def written(self) -> list[int]:
        return (self.stamp or [])[1:]

    def arrival_of(self, end: int) -> Arrival:
        """Of the record that ends at this offset."""
        return "appended" if 0 < self.known < end else self.arrival

    def opens(self, stream: BinaryIO) -> bool:
        return self.seam == seam(stream, self.size)


def seam(stream: BinaryIO, offset: int) -> str:
    """A digest of both ends of what was read, so that the cost does not grow with the file."""
    size = min(offset, _SEAM_BYTES)
    ends = os.pread(stream.fileno(), size, 0) + os.pread(stream.fileno(), size, offset - size)
    return hashlib.sha256(ends).hexdigest()[:16]


def stamp_of(stat: os.stat_result) -> list[int]:
    return [stat.st_size, stat.st_mtime_ns]


def follow(paths: Mapping[str, Path], folder: Path, stored: Mapping[str, Position]) -> dict[str, Position]:
    """Each file's position, with the log that it holds now. The oldest is first, as a thread grew in that order."""
    before = {part: _log_in(position, folder / part) for part, position in stored.items() if position}
    stamps = {part: stamp_at(path) for part, path in paths.items()}
    known, found, strangers = _Known(), dict[str, Log](), dict[str, Log]()
    for log in before.values():
        known.add(log)
    order = sorted(paths, key=lambda part: stamps[part][1])
    for part in order:
        own = before.get(part)
        if own and own.stamp == stamps[part] and own.lines is not None:
            found[part] = own
            known.held[own.name] = own.written
            continue
        # Reading it will name the cause.
        with suppress(OSError, NotUnpacked), opened(paths[part]) as stream:
            now = _look(stream, paths[part], stamps[part])
            is_own = own and (own.stamp == now.stamp or (own.lines != [] and own.size and own.opens(stream)))
            if earlier := own if own and is_own and not own.is_behind else known.continued_by(now, stream):
                is_copy = earlier is not own and known.held.get(earlier.name, now.written) != now.written
                now = replace(now, known=earlier.size * earlier.opens(stream))
                found[part] = now = _as_part_of(earlier, now, "copied" if is_copy else "rewritten")
            else:
                taken = {log.name for log in found.values()} if own else ()
                strangers[part] = now = _begun(now, own, own is not None and own.name in taken, known)
            known.add(now)
            known.held[now.name] = now.written
    logs = before | found | strangers

    def position(part: str) -> Position:
        is_same = part in before and before[part].name == logs[part].name
        return (stored[part] if is_same else {}) | ({"log": asdict(logs[part])} if part in logs else {})

    return {part: position(part) for part in order}


def is_table(position: Position) -> bool:
    return Path(position.get("log", {}).get("path", "")).suffix.lower() in (".csv", ".tsv")


class _Known:
    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.held: dict[str, list[int]] = {}
        """The logs that a file was found to hold, and when that was written."""
        self.by_start: dict[str, Log] = {}
        self._by_rows: dict[str, Log] = {}
        self._by_line: defaultdict[str | None, list[Log]] = defaultdict(list)

    def add(self, log: Log) -> None:
        self.paths.add(log.path)
        if log.lines == []:
            return
        self.by_start |= dict.fromkeys(log.rows, log)
        if not log.is_behind:
            self._by_line[log.lines[-1] if log.lines else None].append(log)
            self._by_rows |= dict.fromkeys(log.rows[-1:], log)

    def continued_by(self, now: Log, stream: BinaryIO) -> Log | None:
        """The longest log that this file starts with, byte for byte or else row for row."""
        alike = (log for line in (*(now.lines or ()), None) for log in self._by_line.get(line, ()))
        moved = [now.size, *(now.stamp or ())[1:]]
        fitting = (log for log in alike if (log.opens(stream) if log.size else log.stamp == moved))
        longest = max(
            fitting, key=lambda log: (log.size, log.written == now.written, log.name not in self.held), default=None
        )
        return longest or next(filter(None, map(self._by_rows.get, reversed(now.rows))), None)


def _as_part_of(log: Log, now: Log, arrival: Arrival) -> Log:
    return replace(now, path=log.path, name=log.name, arrival=arrival)


def _begun(now: Log, own: Log | None, has_moved: bool, known: _Known) -> Log:
    """A file that continues none: the log under its name was edited, or it is an earlier copy, or a new log."""
    if own and not has_moved and not own.is_behind and (own.lines is None or _is_edit(own.lines, now.lines or [])):
        return _as_part_of(own, now, "rewritten")
    if now.lines and now.rows and now.size <= _SAMPLED_BYTES and (longer := known.by_start.get(now.rows[-1])):
        return replace(_as_part_of(longer, now, "copied"), is_behind=True)
    is_taken = own or now.path in known.paths
    return replace(now, name=f"{now.name} {now.seam} {now.stamp}") if is_taken else now


def _is_edit(old: Sequence[str], new: Sequence[str]) -> bool:
    """Most lines are kept, or half of them and the first. An agent's replies recur in every log."""
    return bool(old) and 2 * (Counter(old) & Counter(new)).total() + (old[0] in new) > len(old)


def _look(stream: BinaryIO, path: Path, stamp: list[int]) -> Log:
    size, start = os.fstat(stream.fileno()).st_size, os.pread(stream.fileno(), _SAMPLED_BYTES, 0)
    has_records = bool(_RECORD.match(start))
    lines = [hashlib.sha256(line).hexdigest()[:8] for line in start.splitlines()[not has_records :][:_SAMPLED_LINES]]
    whole = start.removeprefix(codecs.BOM_UTF8).splitlines()[: None if len(start) == size else -1]
    if has_records:
        rows = list(islice(_records(whole), _SAMPLED_LINES))
    else:
        # Two logs could open alike for a few rows, and other JSON has long stretches that every record repeats.
        rows = [] if _JSON.match(start) else list(islice(_rows(whole), _TELLING_ROWS))
        rows *= len(start) == size or len(rows) == _TELLING_ROWS
    chain = [so_far.hex() for so_far in accumulate(rows, _chained, initial=b"")][1:]
    # A Maildir has a file for each mail, so its positions must stay small.
    chain = chain[-1:] if _MAIL.match(start) else chain
    return Log(str(unrotated(path)), str(path.resolve()), size, seam(stream, size), lines, stamp, chain)


def _chained(so_far: bytes, row: bytes) -> bytes:
    return hashlib.sha256(so_far + row).digest()[:6]


def _records(lines: Sequence[bytes]) -> Iterator[bytes]:
    for line in filter(bytes.strip, lines):
        try:
            yield digest_of(json.loads(line)).encode()
        except (ValueError, RecursionError):
            yield line


def _rows(lines: Sequence[bytes]) -> Iterator[bytes]:
    """Without quotes and delimiters. A cell with a long prompt is one row, however many lines it has."""
    row, quotes = b"", 0
    for line in lines:
        row, quotes = row + line.translate(None, _PUNCTUATION), quotes + line.count(b'"')
        if row and not quotes % 2:
            yield row
            row = b""
    yield from filter(None, [row])


def _log_in(position: Position, path: Path) -> Log:
    if "log" in position:
        return Log(**position["log"])
    # It was read before logs were followed.
    read = position.get("offset", 0), position.get("seam", "")
    return Log(str(path), str(path.resolve()), *read, stamp=position.get("stamp"))


def stamp_at(path: Path) -> list[int]:
    try:
        return stamp_of(path.stat())
    except OSError:
        return [0, 0]
