"""Which revision a database's tables are at, and moving them on."""

from functools import cache
from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from judge.errors import JudgeError

SCRIPTS = Path(__file__).with_name("migrations")


@cache
def _revisions(scripts: Path) -> list[str]:
    return [script.revision for script in ScriptDirectory(scripts).walk_revisions()]


def latest() -> str:
    return _revisions(SCRIPTS)[0]


def revision(connection: Connection) -> str | None:
    """None if it has no tables yet."""
    return MigrationContext.configure(connection).get_current_revision()


def refuse_newer(found: str | None, name: object) -> None:
    if found and found not in _revisions(SCRIPTS):
        raise JudgeError(f"{name} was written by a newer release; upgrade Boundary Judge")


def upgrade(connection: Connection, to: str = "head") -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    command.upgrade(config, to)
