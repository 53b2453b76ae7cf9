"""Source `files`: a JSON Lines log, or a folder of them."""

import hashlib
import os
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import BinaryIO

from connectors.conversation import Conversation
from connectors.formats.jsonl import read_lines, why_not_a_log
from connectors.protocols import Batch, ConnectorError, Position, Problem

_LOG_NAME = re.compile(r"\.(jsonl|ndjson|json|log)([.-][\d-]+)?$", re.IGNORECASE)
_BATCH_ITEMS = 200
_BATCH_BYTES = 4_000_000
_HEAD_BYTES = 262_144
_SEAM_BYTES = 4096


@dataclass(frozen=True)
class Files:
    path: Path

    @property
    def name(self) -> str:
        return f"files:{self.path}"

    def parts(self) -> Sequence[str]:
        if self.path.is_file():
            return [self.path.name]
        if not self.path.is_dir():
            raise ConnectorError(f"{self.path}: no such file or folder; give the path of the logs")
        names: list[Path] = []
        for folder, folders, files in os.walk(self.path, onerror=_refuse):
            folders[:] = [name for name in folders if not name.startswith(".")]
            names += [Path(folder, name) for name in files if not name.startswith(".")]
        logs = [path for path in names if _LOG_NAME.search(path.name) and path.is_file()]
        if names and not logs:
            raise ConnectorError(f"{self.path}: holds files, but no log; name logs *.jsonl")
        return sorted(str(path.relative_to(self.path)) for path in logs)

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        path = self.path / part if self.path.is_dir() else self.path
        try:
            with path.open("rb") as file:
                yield from _pull(file, str(path), part, position or {})
        except OSError as error:
            _refuse(error)


def _refuse(error: OSError) -> None:
    raise ConnectorError(f"{error.filename}: {error.strerror}; let the judge's user read it")


def _pull(file: BinaryIO, name: str, part: str, position: Position) -> Iterator[Batch]:
    stat = os.fstat(file.fileno())
    stamp = [stat.st_size, stat.st_mtime_ns]
    if position.get("stamp") == stamp:
        return
    offset, line = _resume(file, position, stat.st_size)
    batch = Batch(part, {}, (), (), datetime.fromtimestamp(stat.st_mtime, UTC), from_start=offset == 0)
    if offset == 0 and (cause := why_not_a_log(os.pread(file.fileno(), _HEAD_BYTES, 0))):
        yield replace(batch, position={"stamp": stamp}, problems=[Problem(name, *cause)])
        return

    def cut(found: Sequence[Conversation | Problem], **finished: object) -> Batch:
        return replace(
            batch,
            position={"offset": offset, "line": line, "seam": _seam(file, offset), **finished},
            conversations=[item for item in found if isinstance(item, Conversation)],
            problems=[item for item in found if isinstance(item, Problem)],
        )

    found: list[Conversation | Problem] = []
    start = offset
    for read in read_lines(file, name, offset, line):
        found += read.found
        if read.complete:
            offset, line = read.end, read.number
        if len(found) >= _BATCH_ITEMS or offset - start >= _BATCH_BYTES:
            yield cut(found)
            batch, found, start = replace(batch, from_start=False), [], offset
    yield cut(found, stamp=stamp)


def _resume(file: BinaryIO, position: Position, size: int) -> tuple[int, int]:
    """Go on where we stopped if the file was only appended to. After an edit or a rotation, start again."""
    offset = position.get("offset", 0)
    edited_in_place = position.get("stamp", [None])[0] == size
    if not offset or edited_in_place or position["seam"] != _seam(file, offset):
        return 0, 0
    # A last line that had no line end yet gets it now, and that is not one more line.
    unended = os.pread(file.fileno(), 1, offset - 1) != b"\n"
    return offset, position["line"] - unended


def _seam(file: BinaryIO, offset: int) -> str:
    """A digest of both ends of what was read, so that the cost does not grow with the file."""
    size = min(offset, _SEAM_BYTES)
    ends = os.pread(file.fileno(), size, 0) + os.pread(file.fileno(), size, offset - size)
    return hashlib.sha256(ends).hexdigest()[:16]
