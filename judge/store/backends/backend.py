"""What the store asks of a database, where SQLite and PostgreSQL differ."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from pathlib import Path
from typing import Protocol

from sqlalchemy import Connection, Engine

from judge.errors import JudgeError

StillHeld = Callable[[Connection], bool]
"""Whether a lock is still ours. After a yes, no one else works under it until this transaction has ended."""

IN_USE = "another process is using the database; stop `judge serve` on every machine, and try again"
BEING_RESTORED = "the database is being restored from a backup; try again when that is done"


class Backend(Protocol):
    @property
    def name(self) -> str:
        """For a person. It holds no password."""

    @property
    def engine(self) -> Engine: ...

    def opened(self, alone: bool = False) -> AbstractContextManager[None]:
        """Raises Busy if someone has it alone, or if we want it alone and someone has it at all."""

    def lock(self, name: str, wait: float) -> AbstractContextManager[StillHeld | None]:
        """None if it stays taken for `wait` seconds. It dies with its process."""

    def changing(self) -> AbstractContextManager[Connection]:
        """A transaction that may change the tables themselves, wholly or not at all."""

    def emptied(self) -> AbstractContextManager[Connection]:
        """A database with no tables, which takes this one's place if the block succeeds."""

    def copy_to(self, path: Path) -> None:
        """Write one moment's rows to an empty SQLite file, while others go on writing."""

    def scrub(self) -> str | None:
        """Clear deleted rows out of the files. Returns what may be left, if anything."""

    def failure(self, cause: object) -> JudgeError: ...
