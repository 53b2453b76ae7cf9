"""What a file format is: a module with `recognises` and `read`. `detection.py` lists them."""

import io
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta, tzinfo
from pathlib import Path
from typing import BinaryIO, Protocol

from connectors.conversation import UNSTATED
from connectors.protocols import Found

_ROTATED = re.compile(r"(\.[a-z]+|^mbox)(?:[.-]\d[\d_-]*)?(?:\.(?:gz|bz2|xz))?$", re.IGNORECASE)


def unrotated(path: Path) -> Path:
    """`app.csv` for `app.csv.2.gz` or `app.csv-20260101`."""
    return path.with_name(_ROTATED.sub(r"\1", path.name, count=1))


@dataclass(frozen=True)
class Hints:
    """What a file cannot say of itself. Each is a key of the source, and an option of `judge read`."""

    agent: tuple[str, ...] = ()
    """The agent's names, numbers or addresses."""
    staff: tuple[str, ...] = ()
    day_first: bool | None = None
    timezone: tzinfo = UNSTATED
    """For times written without a zone."""
    silence: timedelta | None = None
    """The pause that ends a conversation. Each format has a default."""
    columns: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class LogFile:
    stream: BinaryIO
    path: Path
    hints: Hints
    offset: int = 0
    """Where to go on: the `end` of the last piece that was read, if the file has only grown since."""
    line: int = 0
    growing: bool = False
    """It changed since the last round. What is left for "later" is read again once the file stands still."""
    unproven: bool = False
    """It is fresh, no round has seen it before, and the next one will show whether it stands still."""
    first_path: Path | None = None
    """Where this log stood when it was first seen."""
    name: str = ""
    """Tells this log from every other, and stays with it through rotation."""

    @property
    def suffix(self) -> str:
        return unrotated(self.path).suffix.lower()

    @property
    def written_at(self) -> datetime:
        return datetime.fromtimestamp(os.fstat(self.stream.fileno()).st_mtime, UTC)


@dataclass(frozen=True)
class Piece:
    found: Sequence[Found]
    end: int = 0
    """The offset up to which all is read. With 0, a file that has changed is read again from its start."""
    line: int = 0
    """The number of lines before `end`."""


class Format(Protocol):
    def recognises(self, head: bytes) -> bool:
        """Whether a file that starts with these bytes, 256 KiB at most, is in this format."""

    def read(self, file: LogFile) -> Iterator[Piece]:
        """Small pieces, so that memory stays flat. What cannot be read is a Problem, and the rest goes on."""


@contextmanager
def text_from(stream: BinaryIO, offset: int, encoding: str = "utf-8") -> Iterator[io.TextIOWrapper]:
    """Line ends and bad bytes are kept, so offsets stay exact and a bad byte spoils only its own line."""
    stream.seek(offset)
    text = io.TextIOWrapper(stream, encoding, errors="surrogateescape", newline="")
    try:
        yield text
    finally:
        # Or the wrapper would close the stream.
        if not stream.closed:
            text.detach()
