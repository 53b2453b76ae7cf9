"""A database that lasts for one command, so that a mailbox of any size can be threaded in little memory."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import NullPool
from sqlmodel import Session, SQLModel, create_engine

from judge.store.tables.core import RecordRow
from judge.store.tables.messages import LinkRow, MessageRow
from judge.store.tables.privacy import ForgottenRow

# With no name, SQLite spills to a private file that is already unlinked, so even a crash leaves nothing.
# Each connection is a new database. They share the engine, which keeps the compiled statements.
_ENGINE = create_engine("sqlite://", creator=lambda: sqlite3.connect(""), poolclass=NullPool, hide_parameters=True)
_TABLES = [SQLModel.metadata.tables[str(row.__tablename__)] for row in (MessageRow, LinkRow, ForgottenRow, RecordRow)]


@contextmanager
def scratch_database() -> Iterator[Session]:
    """With only the tables that threading needs."""
    with _ENGINE.connect() as connection, Session(connection) as session:
        SQLModel.metadata.create_all(connection, _TABLES, checkfirst=False)
        connection.commit()
        yield session
