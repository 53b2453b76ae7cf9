"""Copying every row between two databases of either kind. It reads their tables, so any release's will do."""

from sqlalchemy import JSON, Column, Connection, Integer, MetaData, Table, Text, cast, column, func, select, table, text

from judge.errors import JudgeError

_ROWS_AT_ONCE = 100


def _tables(connection: Connection) -> list[Table]:
    found = MetaData()
    found.reflect(connection)
    return found.sorted_tables


def bare_tables(source: Connection) -> MetaData:
    """Its tables for SQLite, with no index and no constraint: enough to hold the rows."""
    bare = MetaData()
    for found in _tables(source):
        columns: list[Column[object]] = [
            Column(one.name, Integer, primary_key=True)
            if one is found.autoincrement_column
            else Column(one.name, Text if isinstance(one.type, JSON) else one.type.as_generic())
            for one in found.columns
        ]
        Table(found.name, bare, *columns, sqlite_autoincrement=True)
    return bare


def copy_rows(source: Connection, target: Connection) -> None:
    """Into each of the target's tables, in place of what it holds."""
    sources = {found.name: found for found in _tables(source)}
    for wanted in _tables(target):
        if wanted.name not in sources:
            raise JudgeError(f"the backup lacks the table {wanted.name}; nothing was changed, so try another")
        # JSON passes as text, which keeps NULL apart from null.
        columns = sources[wanted.name].columns
        read = select(*(cast(one, Text).label(one.name) if isinstance(one.type, JSON) else one for one in columns))
        untyped = (column(c.name, None if isinstance(c.type, JSON) else c.type) for c in wanted.columns)
        written = table(wanted.name, *untyped).insert()
        target.execute(wanted.delete())
        in_order = read.order_by(*sources[wanted.name].primary_key).execution_options(yield_per=_ROWS_AT_ONCE)
        for rows in source.execute(in_order).mappings().partitions():
            target.execute(written, [dict(row) for row in rows])
        if (key := wanted.autoincrement_column) is not None:
            highest = target.scalar(select(func.max(key))) or 0
            _count_on(target, wanted.name, key.name, max(highest, _last_id(source, wanted.name, key.name)))


def _last_id(connection: Connection, name: str, key: str) -> int:
    """Its row may be gone. Given out again, it would lie behind the position that remembers it."""
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :name"
    else:
        query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:name, :key))"
    return connection.scalar(text(query), {"name": name, "key": key}) or 0


def _count_on(connection: Connection, name: str, key: str, last: int) -> None:
    values = {"name": name, "key": key, "last": last}
    if connection.dialect.name == "sqlite":
        connection.execute(text("DELETE FROM sqlite_sequence WHERE name = :name"), values)
        connection.execute(text("INSERT INTO sqlite_sequence VALUES (:name, :last)"), values)
    elif last:
        connection.execute(text("SELECT setval(pg_get_serial_sequence(:name, :key), :last)"), values)
