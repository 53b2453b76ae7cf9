"""Storing a row that agents share, which two of them may store in the same moment."""

from functools import cache
from typing import Any

from sqlalchemy import Insert, inspect
from sqlalchemy.dialects import postgresql, sqlite
from sqlmodel import Session, SQLModel


def upsert(db: Session, row: SQLModel) -> None:
    """`Session.merge` looks first and inserts later, so the slower of two would fail."""
    insert = sqlite.insert if db.get_bind().dialect.name == "sqlite" else postgresql.insert
    table, values = type(row), row.model_dump()
    db.exec(insert(table).values(values).on_conflict_do_update(index_elements=inspect(table).primary_key, set_=values))


def add_missing(db: Session, table: type[SQLModel], rows: list[dict[str, Any]]) -> None:
    db.connection().execute(_unless_there(db.get_bind().dialect.name, table), rows)


@cache
def _unless_there(dialect: str, table: type[SQLModel]) -> Insert:
    return (sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)).on_conflict_do_nothing()
