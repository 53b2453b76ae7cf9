"""Source `files`: a file or a folder, in any format that `formats/detection.py` knows."""

import os
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import BinaryIO

from connectors.conversation import UNSTATED, Conversation
from connectors.formats.detection import pieces_of
from connectors.formats.packed import NotUnpacked, unpacked
from connectors.formats.reader import Hints, LogFile, Piece
from connectors.message import Message
from connectors.protocols import Batch, Found, Position, Problem
from connectors.sources.lineage import Log, follow, seam, stamp_at, stamp_of
from connectors.sources.walking import obstacle, parts_of, refuse

_BATCH_ITEMS = 200
_BATCH_BYTES = 4_000_000
_SETTLED = timedelta(days=1)


@dataclass(frozen=True)
class Files:
    path: Path
    hints: Hints = field(default_factory=Hints)
    watched_at: datetime | None = None
    """The time of a round. Another will follow, so what may be half written can wait."""

    def parts(self) -> Sequence[str]:
        return parts_of(self.path)

    def follow(self, stored: Mapping[str, Position]) -> dict[str, Position]:
        """The parts in the order to read them in, each with the position to give to `pull`."""
        folder = self.path if self.path.is_dir() else self.path.parent
        parts = self.parts()
        paths = {part: folder / part for part in parts if not obstacle(self.path, part)}
        return follow(paths, folder, stored) | {part: {} for part in parts if part not in paths}

    def is_unchanged(self, stored: Mapping[str, Position]) -> bool:
        folder = self.path if self.path.is_dir() else self.path.parent
        parts = (part for part in self.parts() if not obstacle(self.path, part))
        return all(stored.get(part, {}).get("stamp") == stamp_at(folder / part) for part in parts)

    def pull(self, part: str, position: Position | None) -> Iterator[Batch]:
        if problem := obstacle(self.path, part):
            yield Batch.of([problem], part, {}, datetime.fromtimestamp(0, UTC), from_start=True)
            return
        path = self.path / part if self.path.is_dir() else self.path
        try:
            with path.open("rb") as stream:
                file, position = LogFile(stream, path, self.hints), position or {}
                if self.watched_at and "seam" not in position:
                    file = replace(file, unproven=self.watched_at - file.written_at < _SETTLED)
                yield from _pull(file, part, position, named=path == self.path)
        except FileNotFoundError:
            return  # Rotated, or moved within a Maildir, since it was listed. The next round finds it.
        except OSError as error:
            refuse(error)


def _pull(file: LogFile, part: str, position: Position, named: bool) -> Iterator[Batch]:
    stamp = stamp_of(os.fstat(file.stream.fileno()))
    if position.get("stamp") == stamp and not position.get("waits"):
        return
    try:
        with unpacked(file.stream) as stream:
            yield from _read(replace(file, stream=stream), part, position, stamp, named)
    except NotUnpacked as error:
        reached = _followed(position) | {"stamp": stamp}
        yield Batch.of([Problem(str(file.path), str(error))], part, reached, file.written_at, True)


def _followed(position: Position) -> Position:
    return {"log": position["log"]} if "log" in position else {}


def _read(file: LogFile, part: str, position: Position, stamp: list[int], named: bool) -> Iterator[Batch]:
    log = Log(**position["log"]) if "log" in position else None
    if log:
        if not log.opens(file.stream):
            return  # Rotated since it was followed. The next round finds it.
        file = replace(file, first_path=Path(log.path), name=log.name)
    file = replace(file, growing="seam" in position and position.get("stamp") != stamp)
    offset, line = _resume(file.stream, position, stamp)
    written_at, from_start = file.written_at, offset == 0
    # What follows the offset was not there when the file had its former time.
    former = position["stamp"][1] if offset and "stamp" in position and not position.get("waits") else None
    after = datetime.fromtimestamp(former / 1e9, UTC) if former else None

    def cut(found: Sequence[Found], **finished: object) -> Batch:
        reached = {"offset": offset, "line": line, "seam": seam(file.stream, offset), **_followed(position), **finished}
        return replace(Batch.of(found, part, reached, written_at, from_start), written_after=after)

    found: list[Found] = []
    start, waits = offset, False
    for piece in pieces_of(replace(file, offset=offset, line=line), named):
        found += (_zoned(_placed(item, log, piece), file.hints) for item in piece.found)
        waits |= any(isinstance(item, Problem) and item.effect == "later" for item in piece.found)
        offset, line = piece.end, piece.line
        if len(found) >= _BATCH_ITEMS or offset - start >= _BATCH_BYTES:
            yield cut(found)
            from_start, found, start = False, [], offset
    yield cut(found, stamp=stamp, waits=waits and (file.growing or file.unproven))


def _placed(item: Found, log: Log | None, piece: Piece) -> Found:
    """A log may have one id on many lines. With no id, each line is a place of its own."""
    if not log or not isinstance(item, Conversation) or item.started_at:
        return item
    place = f"{log.name} {piece.line}" if item.nameless else log.name
    return item.model_copy(update={"place": place, "arrival": log.arrival_of(piece.end)})


def _zoned(item: Found, hints: Hints) -> Found:
    """A conversation or a span is known by its time as written, so the zone only goes with it."""
    if hints.timezone is UNSTATED or not isinstance(item, Conversation | Message) or item.clock != "local":
        return item
    return item.model_copy(update={"zone": str(hints.timezone)})


def _resume(stream: BinaryIO, position: Position, stamp: list[int]) -> tuple[int, int]:
    """Go on where we stopped if the file was only appended to. After an edit or a rotation, start again."""
    offset = position.get("offset", 0)
    edited_in_place = position.get("stamp", [None])[0] == stamp[0] and position["stamp"] != stamp
    if not offset or edited_in_place or position["seam"] != seam(stream, offset):
        return 0, 0
    # A last line that had no line end yet gets it now, and that is not one more line.
    unended = os.pread(stream.fileno(), 1, offset - 1) != b"\n"
    return offset, position["line"] - unended
