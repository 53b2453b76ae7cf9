"""Opening the database, bringing it up to date, and locking an agent."""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

import structlog
from sqlalchemy import URL, Engine, exc
from sqlmodel import Session

from judge.clock import now
from judge.errors import Busy, JudgeError, LockLost
from judge.kinds.database import VARIABLE, from_variable
from judge.store import backups, purging, schema
from judge.store.backends.backend import Backend, StillHeld
from judge.store.backends.sqlite import FILE, Sqlite

log = structlog.get_logger()

_WAIT_FOR_A_MIGRATION = 3600


class _Held(threading.local):
    def __init__(self) -> None:
        self.locks: dict[str, StillHeld] = {}


@dataclass(frozen=True)
class Store:
    folder: Path
    backend: Backend
    _held: _Held = field(default_factory=_Held)

    @property
    def engine(self) -> Engine:
        return self.backend.engine

    @property
    def is_shared(self) -> bool:
        """Whether replicas on other machines can use it too."""
        return not isinstance(self.backend, Sqlite)

    @contextmanager
    def begin(self) -> Iterator[Session]:
        """One transaction. Hold none across a network call. It commits only if this thread still has its locks."""
        with explained(self.backend), Session(self.engine, expire_on_commit=False) as session, session.begin() as open_:
            yield session
            if open_.is_active:
                session.flush()
                self._confirm(session)

    def confirm_locks(self) -> None:
        """Call it just before changing anything outside the database. Raises LockLost."""
        with self.begin():
            pass

    def _confirm(self, session: Session) -> None:
        for agent, still_held in self._held.locks.items():
            if not still_held(session.connection()):
                raise LockLost(f"the database dropped the lock on {agent}, so the work stopped; the next round goes on")

    @contextmanager
    def lock(self, agent: str, wait: float = 0) -> Iterator[None]:
        """One process at a time works on an agent. The lock dies with the process."""
        with ExitStack() as stack:
            with explained(self.backend, OSError):
                if not (still_held := stack.enter_context(self.backend.lock(f"agent {agent}", wait))):
                    raise Busy(f"another process is working on {agent}; try again when its round ends")
                # A newer release may have started beside this one.
                _revision(self.backend)
            self._held.locks[agent] = still_held
            stack.callback(self._held.locks.pop, agent)
            yield


@contextmanager
def explained(backend: Backend, *also: type[Exception]) -> Iterator[None]:
    failures: tuple[type[Exception], ...] = (exc.DBAPIError, exc.TimeoutError, *also)
    try:
        yield
    except failures as error:
        raise backend.failure(getattr(error, "orig", error)) from None


@contextmanager
def open_backend(folder: Path, url: URL | None, alone: bool = False) -> Iterator[Backend]:
    """As it is, whichever release wrote it."""
    backend = _postgres(url) if url else Sqlite(folder)
    with ExitStack() as stack:
        with explained(backend, OSError):
            _make(folder)
            stack.enter_context(backend.opened(alone))
        yield backend


@contextmanager
def open_store(folder: Path, url: URL | None = None) -> Iterator[Store]:
    """PostgreSQL at `url` or at JUDGE_DATABASE_URL, or else SQLite in the folder."""
    with open_backend(folder, url or from_variable(VARIABLE)) as backend:
        with explained(backend, OSError):
            _migrate(backend, folder)
        yield Store(folder, backend)


@contextmanager
def existing_store(folder: Path, url: URL | None) -> Iterator[Store | None]:
    """For commands that only look, and so must create no folder and no database."""
    backend = _postgres(url) if url else Sqlite(folder)
    if not url and not any(folder.glob(FILE)):
        yield None
        return
    with explained(backend, OSError), backend.opened():
        if found := _revision(backend):
            _migrate(backend, folder)
        yield Store(folder, backend) if found else None


def _make(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise Sqlite(folder).failure(error) from None


def _postgres(url: URL) -> Backend:
    try:
        from judge.store.backends.postgres import Postgres
    except ImportError:
        raise JudgeError(
            "the driver for PostgreSQL is missing; run pip install '.[postgres]' in the checkout"
        ) from None
    return Postgres(url)


def _revision(backend: Backend) -> str | None:
    with backend.engine.connect() as connection:
        found = schema.revision(connection)
    schema.refuse_newer(found, backend.name)
    return found


def _migrate(backend: Backend, folder: Path) -> None:
    if _revision(backend) == schema.latest():
        return
    with backend.lock("migration", _WAIT_FOR_A_MIGRATION) as ours:
        if not ours:
            raise Busy(f"another process is still migrating {backend.name}; try again when it is done")
        if (found := _revision(backend)) == schema.latest():
            return
        has_secrets = found is not None and found < purging.REVISION
        if found:
            _make(folder)
            path = backups.write(backend, backups.new_path(folder, f"before-{schema.latest()}", now()), has_secrets)
            log.info("migrating the database", to=schema.latest(), backup=str(path))
        with backend.changing() as connection:
            schema.upgrade(connection)
        if has_secrets:
            backend.scrub()
