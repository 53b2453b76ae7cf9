"""Asking about many agents in one query, so that a page makes no more queries for fifty than for one."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any, TypeVar

from sqlalchemy import JSON, ColumnElement, bindparam
from sqlmodel import Session, col, func, select

from judge.store.tables.core import Row

R = TypeVar("R", bound=Row)


def rows_of(db: Session, table: type[R], agents: Iterable[str], *conditions: Any) -> defaultdict[str, list[R]]:
    """By agent, the oldest first."""
    found = defaultdict(list)
    for row in db.exec(select(table).where(col(table.agent).in_(agents), *conditions).order_by(col(table.id))):
        found[row.agent].append(row)
    return found


def is_last(table: type[Row], *conditions: Any, by: Any = None) -> ColumnElement[bool]:
    """Of a row: of its agent's that meet the conditions, it is the last by id, or `by` another column.

    Run it with `params=among(agents)`. So it can be built once, which takes longer than running it.
    """
    # This looks each agent up in an index, where GROUP BY would read all their rows. Both databases have json_each.
    names = func.json_each(bindparam("agents", type_=JSON)).table_valued("key")
    own = select(table.id).where(table.agent == names.c.key, *conditions).correlate(names)
    last = own.order_by(col(by or table.id).desc()).limit(1).scalar_subquery()
    return col(table.id).in_(select(last).select_from(names))


def among(agents: Iterable[str]) -> dict[str, Any]:
    return {"agents": dict.fromkeys(agents)}
