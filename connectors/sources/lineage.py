"""Following each log by its content as it is renamed, compressed, copied or begun anew.

A table's rows and a chat's lines have no ids of their own, and are named after the log that they stand in.
"""

import hashlib
import os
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
_SAMPLED_LINES = 8


@dataclass(frozen=True)
class Log:
    """What a file held when it was last seen, and what that log was first called."""

    path: str
    name: str
    size: int = 0
    seam: str = ""
    lines: list[str] | None = None
    """Digests of its first lines, but for the very first, which may be a header that every log has."""
    stamp: list[int] | None = None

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
            continue
        # Reading it will name the cause.
        with suppress(OSError, NotUnpacked), opened(paths[part]) as stream:
            now = _look(stream, paths[part], stamps[part])
            is_own = own and (own.stamp == now.stamp or (own.lines != [] and own.size and own.opens(stream)))
            if earlier := own if is_own else known.continued_by(now, stream):
                found[part] = now = replace(now, path=earlier.path, name=earlier.name)
            else:
                taken = {log.name for log in found.values()} if own else ()
                strangers[part] = now = _begun(now, own, own is not None and own.name in taken, known)
            known.add(now)
    logs = before | found | strangers
    return {part: stored.get(part, {}) | ({"log": asdict(logs[part])} if part in logs else {}) for part in order}


class _Known:
    def __init__(self) -> None:
        self.paths: set[str] = set()
        self._by_line: defaultdict[str | None, list[Log]] = defaultdict(list)

    def add(self, log: Log) -> None:
        self.paths.add(log.path)
        if log.lines != []:
            self._by_line[log.lines[-1] if log.lines else None].append(log)

    def continued_by(self, now: Log, stream: BinaryIO) -> Log | None:
        """The longest log that this file starts with."""
        alike = (log for line in (*(now.lines or ()), None) for log in self._by_line.get(line, ()))
        moved = [now.size, *(now.stamp or ())[1:]]
        fitting = (log for log in alike if (log.opens(stream) if log.size else log.stamp == moved))
        return max(fitting, key=lambda log: log.size, default=None)


def _begun(now: Log, own: Log | None, has_moved: bool, known: _Known) -> Log:
    """A file that continues none: the log under its name was edited, or else it is a new one."""
    if own and not has_moved:
        kept = len(set(own.lines or ()) & set(now.lines or ()))
        if own.lines is None or (kept and 2 * kept >= len(set(own.lines))):
            return replace(now, path=own.path, name=own.name)
    is_taken = own or now.path in known.paths
    return replace(now, name=f"{now.name} {now.seam} {now.stamp}") if is_taken else now


def _look(stream: BinaryIO, path: Path, stamp: list[int]) -> Log:
    size, start = os.fstat(stream.fileno()).st_size, os.pread(stream.fileno(), 16 * _SEAM_BYTES, 0)
    lines = [hashlib.sha256(line).hexdigest()[:8] for line in start.splitlines()[1 : 1 + _SAMPLED_LINES]]
    return Log(str(unrotated(path)), str(path.resolve()), size, seam(stream, size), lines, stamp)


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
