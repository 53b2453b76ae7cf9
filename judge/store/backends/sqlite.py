"""The store in one SQLite file, with file locks beside it."""

import fcntl
import os
import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Engine, NullPool, create_engine, event

from connectors.disk import replacing
from judge.errors import Busy, JudgeError, Unavailable
from judge.store.backends.backend import BEING_RESTORED, IN_USE, StillHeld
from judge.text import digest

FILE = "judge.sqlite"
_WAIT_FOR_A_WRITER = 60


class Sqlite:
    def __init__(self, folder: Path) -> None:
        self.path, self._locks = folder / FILE, folder / "locks"
        self.name = f"the database in {folder}"
        self.engine = _engine(self.path)
        event.listen(self.engine, "connect", _configure)

    @property
    def files(self) -> list[Path]:
        return [self.path.with_name(FILE + ending) for ending in ("", "-wal", "-shm")]

    @contextmanager
    def opened(self, alone: bool = False) -> Iterator[None]:
        self._locks.mkdir(mode=0o700, exist_ok=True)
        with os.fdopen(os.open(self._locks / "open.lock", os.O_RDWR | os.O_CREAT, 0o600)) as file:
            try:
                fcntl.flock(file, (fcntl.LOCK_EX if alone else fcntl.LOCK_SH) | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Busy(IN_USE if alone else BEING_RESTORED) from None
            with self.lock("creation", _WAIT_FOR_A_WRITER):
                if not self.path.exists():
                    self.path.touch(mode=0o600)
                    # Two processes that both switch a new file to WAL would not wait for each other.
                    self.engine.connect().close()
            for path in self.files:
                with suppress(FileNotFoundError, PermissionError):
                    path.chmod(path.stat().st_mode & 0o700)
            try:
                yield
            finally:
                self.engine.dispose()

    @contextmanager
    def lock(self, name: str, wait: float) -> Iterator[StillHeld | None]:
        lock = FileLock(self._locks / f"{digest(name)}.lock", mode=0o600)
        with suppress(Timeout):
            lock.acquire(timeout=wait)
        try:
            yield (lambda _: True) if lock.is_locked else None
        finally:
            lock.release()

    def changing(self) -> AbstractContextManager[Connection]:
        return plain(self.path)

    @contextmanager
    def emptied(self) -> Iterator[Connection]:
        with replacing(self.path) as draft:
            with plain(draft) as connection:
                yield connection
            self.engine.dispose()
            # The old file's log would be played into the new one.
            for path in self.files[1:]:
                path.unlink(missing_ok=True)

    def copy_to(self, path: Path) -> None:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM INTO ?", (str(path),))

    def scrub(self) -> str | None:
        with self.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            busy = connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").scalar()
        return f"{self.files[1]}, which another program is reading; close it, and run this again" if busy else None

    def failure(self, cause: object) -> JudgeError:
        return Unavailable(f"{self.name} failed: {cause}; check `data_dir`, its permissions and its free space")


@contextmanager
def plain(path: Path) -> Iterator[Connection]:
    """One transaction, with foreign keys off: a migration rebuilds a table by dropping it, which would cascade."""
    with _engine(path, poolclass=NullPool).begin() as connection:
        connection.exec_driver_sql("PRAGMA secure_delete = ON")
        # The driver would commit each CREATE TABLE by itself, and a crash would leave half a schema.
        connection.exec_driver_sql("BEGIN")
        yield connection


def rebuild(path: Path) -> None:
    """So that nothing of a changed row is left in the file."""
    with _engine(path, poolclass=NullPool).connect() as connection:
        connection.exec_driver_sql("VACUUM")


def _engine(path: Path, **options: object) -> Engine:
    url = URL.create("sqlite", database=str(path))
    # Parameters stay out of errors, because they hold customers' words.
    return create_engine(url, connect_args={"timeout": _WAIT_FOR_A_WRITER}, hide_parameters=True, **options)


def _configure(connection: sqlite3.Connection, _: object) -> None:
    for pragma in ("journal_mode = WAL", "foreign_keys = ON", "secure_delete = ON"):
        connection.execute(f"PRAGMA {pragma}")
