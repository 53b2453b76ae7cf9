"""Opening the database, bringing it up to date, and locking an agent."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Engine, event
from sqlalchemy.exc import DatabaseError
from sqlmodel import Session, create_engine

from judge.errors import Busy, JudgeError
from judge.text import digest


@dataclass(frozen=True)
class Store:
    folder: Path
    engine: Engine

    @contextmanager
    def begin(self) -> Iterator[Session]:
        """One transaction. Hold none across a network call."""
        try:
            with Session(self.engine, expire_on_commit=False) as session, session.begin():
                yield session
        except DatabaseError as error:
            raise _failure(self.folder, error.orig) from None

    @contextmanager
    def lock(self, agent: str, wait: float = 0) -> Iterator[None]:
        """One process at a time works on an agent. The lock dies with the process."""
        lock = FileLock(self.folder / "locks" / f"{digest(agent)}.lock", mode=0o600)
        try:
            lock.acquire(timeout=wait)
        except Timeout:
            raise Busy(f"another process is working on {agent}; try again when its round ends") from None
        try:
            yield
        finally:
            lock.release()


@contextmanager
def open_store(folder: Path) -> Iterator[Store]:
    path = folder / "judge.sqlite"
    # Parameters stay out of errors, because they hold customers' words.
    engine = create_engine(URL.create("sqlite", database=str(path)), connect_args={"timeout": 60}, hide_parameters=True)
    event.listen(engine, "connect", _configure)
    try:
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            (folder / "locks").mkdir(mode=0o700, exist_ok=True)
            with FileLock(folder / "locks" / "migration.lock", mode=0o600):
                if not path.exists():
                    path.touch(mode=0o600)
                _migrate(engine)
        except (OSError, DatabaseError) as error:
            raise _failure(folder, getattr(error, "orig", error)) from None
        except CommandError:
            raise JudgeError(f"{path} was written by a newer release; upgrade Boundary Judge") from None
        yield Store(folder, engine)
    finally:
        engine.dispose()


def _failure(folder: Path, cause: object) -> JudgeError:
    return JudgeError(f"the database in {folder} failed: {cause}; check `data_dir`, its permissions and its free space")


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA foreign_keys = ON")


def migrations() -> Config:
    config = Config()
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _migrate(engine: Engine) -> None:
    config = migrations()
    with engine.begin() as connection:
        # The driver would commit each CREATE TABLE by itself, and a crash would leave half a schema.
        connection.exec_driver_sql("BEGIN")
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
