"""Backups. Whichever database they come from, each is one SQLite file, and can be restored into either."""

import shutil
from datetime import datetime
from itertools import count
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from connectors.disk import replacing
from judge.errors import JudgeError
from judge.store import purging, schema
from judge.store.backends import copying, sqlite
from judge.store.backends.backend import Backend

FOLDER = "backups"


def new_path(data_dir: Path, label: str, at: datetime) -> Path:
    (folder := data_dir / FOLDER).mkdir(mode=0o700, exist_ok=True)
    names = (f"{label}-{at:%Y%m%d-%H%M%S}{f'-{number}' * (number > 1)}.sqlite" for number in count(1))
    return next(folder / name for name in names if not (folder / name).exists())


def write(backend: Backend, path: Path, has_secrets: bool = False) -> Path:
    """The file is private, and gets its name only once it is whole."""
    try:
        if path.exists():
            raise JudgeError(f"{path} is there already, and a backup overwrites nothing; give another name")
        with replacing(path) as draft:
            backend.copy_to(draft)
            if has_secrets:
                with sqlite.plain(draft) as copy:
                    purging.purge(copy)
                sqlite.rebuild(draft)
    except OSError as error:
        raise JudgeError(f"no backup could be written to {path}: {error.strerror}; check its folder") from None
    except DBAPIError as error:
        raise JudgeError(f"no backup could be written to {path}: {backend.failure(error.orig)}") from None
    return path


def restore(backend: Backend, path: Path, aside: Path) -> Path | None:
    """Put a backup in the database's place. What that held goes to `aside`, which is returned if there was any."""
    revision = _revision_of(path)
    kept = _set_aside(backend, aside)
    with sqlite.plain(path) as source, backend.emptied() as target:
        schema.upgrade(target, revision)
        copying.copy_rows(source, target)
        schema.upgrade(target)
    return kept


def _revision_of(path: Path) -> str:
    if not path.is_file():
        raise JudgeError(f"{path} is not a file; name one that `judge backup` wrote")
    try:
        with sqlite.plain(path) as connection:
            whole = connection.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
            revision = schema.revision(connection) if whole else None
    except DBAPIError:
        revision = None
    if not revision:
        raise JudgeError(f"{path} is damaged, unreadable or no backup; nothing was changed, so try another")
    schema.refuse_newer(revision, path)
    return revision


def _set_aside(backend: Backend, aside: Path) -> Path | None:
    if isinstance(backend, sqlite.Sqlite):
        # Byte for byte, since a damaged file is the usual reason for a restore.
        for file in (file for file in backend.files[:2] if file.exists()):
            with replacing(aside.with_name(aside.name + file.name.removeprefix(sqlite.FILE))) as draft:
                shutil.copyfile(file, draft)
        return aside
    with backend.engine.connect() as connection:
        has_tables = schema.revision(connection)
    return write(backend, aside) if has_tables else None
