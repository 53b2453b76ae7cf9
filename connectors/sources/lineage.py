"""Following each log by its content as it is renamed, compressed, copied or begun anew.

A table's rows and a chat's lines have no ids of their own, and are named after the log that they stand in.
"""

import codecs
import hashlib
import os
import re
from collections import defaultdict
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import BinaryIO

from connectors.formats.packed import NotUnpacked, opened
from connectors.formats.reader import unrotated
from connectors.protocols import Position

_SEAM_BYTES = 4096
_SAMPLED_LINES, _TELLING_ROWS = 8, 50
_JSON = re.compile(rb"(?:\xef\xbb\xbf)?[\s\[]*\{")
_RECORD = re.compile(rb'(?:\xef\xbb\xbf)?\{[^\r\n]*"role"')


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
    rows: str = ""
    """A digest of a table's or a chat's opening, which is the same whatever line ends it is saved with."""
    twin: str = ""
    """Tells it from another file that opens alike and is still there. It may be a copy, or a new day's log."""

    @property
    def place(self) -> str:
        return f"{self.name} {self.twin}"

    @property
    def written(self) -> list[int]:
        return (self.stamp or [])[1:]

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
    stamps = {part: _stamp(path) for part, path in paths.items()}
    known, found, strangers = _Known(), dict[str, Log](), dict[str, Log]()
    for log in before.values():
        known.add(log)
    order = sorted(paths, key=lambda part: stamps[part][1])
    for part in order:
        own = before.get(part)
        if own and own.stamp == stamps[part] and own.lines is not None:
            found[part] = own
            known.held[own.place] = own.written
            continue
        # Reading it will name the cause.
        with suppress(OSError, NotUnpacked), opened(paths[part]) as stream:
            now = _look(stream, paths[part], stamps[part])
            is_own = own and (own.stamp == now.stamp or (own.lines != [] and own.size and own.opens(stream)))
            if earlier := own if is_own else known.continued_by(now, stream):
                is_twin = known.held.get(earlier.place, now.written) != now.written
                twin = str(now.stamp) if is_twin else earlier.twin
                found[part] = now = replace(now, path=earlier.path, name=earlier.name, twin=twin)
            else:
                taken = {log.name for log in found.values()} if own else ()
                strangers[part] = now = _begun(now, own, own is not None and own.name in taken, known)
            known.add(now)
            known.held[now.place] = now.written
    logs = before | found | strangers
    return {part: stored.get(part, {}) | ({"log": asdict(logs[part])} if part in logs else {}) for part in order}


class _Known:
    def __init__(self) -> None:
        self.paths: set[str] = set()
        self.held: dict[str, list[int]] = {}
        """The logs that a file was found to hold, and when that was written."""
        self._by_rows: dict[str, Log] = {}
        self._by_line: defaultdict[str | None, list[Log]] = defaultdict(list)

    def add(self, log: Log) -> None:
        self.paths.add(log.path)
        if log.lines != []:
            self._by_line[log.lines[-1] if log.lines else None].append(log)
            self._by_rows.setdefault(log.rows, log)

    def continued_by(self, now: Log, stream: BinaryIO) -> Log | None:
        """The longest log that this file starts with, or else one that was saved with other line ends."""
        alike = (log for line in (*(now.lines or ()), None) for log in self._by_line.get(line, ()))
        moved = [now.size, *(now.stamp or ())[1:]]
        fitting = (log for log in alike if (log.opens(stream) if log.size else log.stamp == moved))
        longest = max(
            fitting, key=lambda log: (log.size, log.written == now.written, log.place not in self.held), default=None
        )
        return longest or (self._by_rows.get(now.rows) if now.rows else None)


def _begun(now: Log, own: Log | None, has_moved: bool, known: _Known) -> Log:
    """A file that continues none: the log under its name was edited, or else it is a new one."""
    if own and not has_moved:
        kept = len(set(own.lines or ()) & set(now.lines or ()))
        if own.lines is None or (kept and 2 * kept >= len(set(own.lines))):
            return replace(now, path=own.path, name=own.name, twin=own.twin)
    is_taken = own or now.path in known.paths
    return replace(now, name=f"{now.name} {now.seam} {now.stamp}") if is_taken else now


def _look(stream: BinaryIO, path: Path, stamp: list[int]) -> Log:
    size, start = os.fstat(stream.fileno()).st_size, os.pread(stream.fileno(), 16 * _SEAM_BYTES, 0)
    first = 0 if _RECORD.match(start) else 1
    lines = [hashlib.sha256(line).hexdigest()[:8] for line in start.splitlines()[first : first + _SAMPLED_LINES]]
    return Log(str(unrotated(path)), str(path.resolve()), size, seam(stream, size), lines, stamp, _rows(start, size))


def _rows(start: bytes, size: int) -> str:
    """Empty where two logs could open alike: JSON has long stretches that every record repeats."""
    rows = start.removeprefix(codecs.BOM_UTF8).splitlines()
    if _JSON.match(start) or (len(start) < size and len(rows) <= _TELLING_ROWS):
        return ""
    return hashlib.sha256(b"\n".join(rows[:_TELLING_ROWS])).hexdigest()[:16]


def _log_in(position: Position, path: Path) -> Log:
    if "log" in position:
        return Log(**position["log"])
    # It was read before logs were followed.
    read = position.get("offset", 0), position.get("seam", "")
    return Log(str(path), str(path.resolve()), *read, stamp=position.get("stamp"))


def _stamp(path: Path) -> list[int]:
    try:
        return stamp_of(path.stat())
    except OSError:
        return [0, 0]
