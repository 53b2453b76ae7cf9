"""Source `files`: a file or a folder, in any format that `formats/detection.py` knows."""

import hashlib
import os
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from connectors.formats.detection import pieces_of
from connectors.formats.reader import Hints, LogFile
from connectors.protocols import Batch, Found, Position, Problem
from connectors.sources.walking import obstacle, parts_of, refuse

_BATCH_ITEMS = 200
_BATCH_BYTES = 4_000_000
_SEAM_BYTES = 4096


@dataclass(frozen=True)
class Files:
    path: Path
    hints: Hints = field(default_factory=Hints)

    def parts(self) -> Sequence[str]:
        return parts_of(self.path)

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        if problem := obstacle(self.path, part):
            yield Batch.of([problem], part, {}, datetime.fromtimestamp(0, UTC), from_start=True)
            return
        path = self.path / part if self.path.is_dir() else self.path
        try:
            with path.open("rb") as stream:
                yield from _pull(LogFile(stream, path, self.hints), part, position or {}, named=path == self.path)
        except FileNotFoundError:
            return  # Rotated, or moved within a Maildir, since it was listed. The next round finds it.
        except OSError as error:
            refuse(error)


def _pull(file: LogFile, part: str, position: Position, named: bool) -> Iterator[Batch]:
    stat = os.fstat(file.stream.fileno())
    stamp = [stat.st_size, stat.st_mtime_ns]
    unchanged = position.get("stamp") == stamp
    if unchanged and not position.get("waits"):
        return
    file = replace(file, growing=bool(position) and not unchanged)
    offset, line = _resume(file.stream, position, stamp)
    written_at, from_start = datetime.fromtimestamp(stat.st_mtime, UTC), offset == 0

    def cut(found: Sequence[Found], **finished: object) -> Batch:
        reached = {"offset": offset, "line": line, "seam": _seam(file.stream, offset), **finished}
        return Batch.of(found, part, reached, written_at, from_start)

    found: list[Found] = []
    start, waits = offset, False
    for piece in pieces_of(replace(file, offset=offset, line=line), named):
        found += piece.found
        waits |= any(isinstance(item, Problem) and item.effect == "later" for item in piece.found)
        offset, line = piece.end, piece.line
        if len(found) >= _BATCH_ITEMS or offset - start >= _BATCH_BYTES:
            yield cut(found)
            from_start, found, start = False, [], offset
    yield cut(found, stamp=stamp, waits=waits and file.growing)


def _resume(stream: BinaryIO, position: Position, stamp: list[int]) -> tuple[int, int]:
    """Go on where we stopped if the file was only appended to. After an edit or a rotation, start again."""
    offset = position.get("offset", 0)
    edited_in_place = position.get("stamp", [None])[0] == stamp[0] and position["stamp"] != stamp
    if not offset or edited_in_place or position["seam"] != _seam(stream, offset):
        return 0, 0
    # A last line that had no line end yet gets it now, and that is not one more line.
    unended = os.pread(stream.fileno(), 1, offset - 1) != b"\n"
    return offset, position["line"] - unended


def _seam(stream: BinaryIO, offset: int) -> str:
    """A digest of both ends of what was read, so that the cost does not grow with the file."""
    size = min(offset, _SEAM_BYTES)
    ends = os.pread(stream.fileno(), size, 0) + os.pread(stream.fileno(), size, offset - size)
    return hashlib.sha256(ends).hexdigest()[:16]
