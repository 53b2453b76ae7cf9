"""Making a backup, and going back to one."""

from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from sqlalchemy import Connection
from sqlalchemy.exc import DBAPIError
from sqlmodel import col, select

from judge.agent import Judge
from judge.clock import Clock
from judge.config import Config
from judge.errors import JudgeError
from judge.people.controls import pause
from judge.people.forgetting.forget import forget_again
from judge.store import backups, schema
from judge.store.backends import sqlite
from judge.store.database import Store, explained, open_backend
from judge.store.tables.actions import PauseRow
from judge.store.tables.core import DefectRow
from judge.store.tables.privacy import ForgottenRow


@dataclass(frozen=True)
class Restored:
    earlier: Path | None
    """A backup of what the database held."""
    erased_again: int | None
    """Conversations of customers who were forgotten after the backup. None if it cannot be told who those were."""
    paused: list[str]
    """Agents for which the backup lacks a person's pause, or their no to a fix."""


def back_up(config: Config, clock: Clock, to: Path | None = None) -> Path:
    """It migrates nothing, so the backup is of the database as it is."""
    folder = config.judge.data_dir
    with open_backend(folder, config.judge.database) as backend, explained(backend, OSError):
        with backend.engine.connect() as connection:
            if not schema.revision(connection):
                raise JudgeError(f"{backend.name} holds nothing yet; check the config, or run a round first")
        return backups.write(backend, to or backups.new_path(folder, "judge", clock()))


def restore(config: Config, clock: Clock, path: Path) -> Restored:
    folder = config.judge.data_dir
    with open_backend(folder, config.judge.database, alone=True) as backend, explained(backend, OSError):
        earlier = backups.restore(backend, path, backups.new_path(folder, "before-restore", clock()))
        forgotten = _forgotten_in(earlier) if earlier else {}
        judge = Judge(config, Store(folder, backend), clock)
        erased = None if forgotten is None else forget_again(judge, forgotten)
        return Restored(earlier, erased, _pause_the_unheard(judge, earlier) if earlier else [])


def _pause_the_unheard(judge: Judge, earlier: Path) -> list[str]:
    """Otherwise the next round could publish what a person has since refused."""
    names = {settings.name for settings in judge.config.agents}
    with judge.store.begin() as db:
        known = _objections(db.connection())
    try:
        with sqlite.plain(earlier) as connection:
            lost = _objections(connection) - known if schema.revision(connection) else set()
        names &= {agent for agent, *_ in lost}
    except DBAPIError:
        pass  # A damaged database may have held any of them.
    for name in names:
        pause(judge, name, "a restored backup")
    return sorted(names)


def _objections(connection: Connection) -> set[tuple[str, ...]]:
    refused = select(DefectRow.agent, DefectRow.boundary, DefectRow.case_name).filter_by(needs_approval=True)
    return {tuple(row) for query in (refused, select(PauseRow.agent)) for row in connection.execute(query)}


def _forgotten_in(path: Path) -> dict[str, datetime] | None:
    with suppress(DBAPIError), sqlite.plain(path) as connection:
        return {key: at for key, at in connection.execute(select(col(ForgottenRow.key), col(ForgottenRow.at)))}  # noqa: C416
    return None
