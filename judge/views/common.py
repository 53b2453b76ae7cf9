"""What the views share: their base record, paging, and the names of things."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from datetime import datetime
from operator import itemgetter
from typing import Any, Generic, Self, TypeVar

from pydantic import ConfigDict
from sqlalchemy import ColumnElement
from sqlmodel import Session, col, select
from sqlmodel.sql.expression import Select, SelectOfScalar

from boundaries.settings import choose_from
from connectors.conversation import Record
from judge.agent import Judge
from judge.errors import NotFound
from judge.store.tables.core import DiaryRow, Row
from judge.tracking.subjects import rule_texts

T = TypeVar("T")

PAGE_SIZE, LAST_PAGE = 25, 1_000_000


class View(Record):
    # Its fields are the keys that `--json` and the API print, and docs/reference/json.md lists.
    model_config = ConfigDict(from_attributes=True, serialize_by_alias=True, defer_build=True)

    @classmethod
    def build(cls, *sources: object, **given: object) -> Self:
        """A field that is not given is the like-named attribute of the last source that has one."""
        wanted = cls.model_fields.keys() - given.keys()
        return cls(**{name: getattr(one, name) for one in sources for name in wanted if hasattr(one, name)}, **given)


class Numbered(View):
    id: int
    agent: str


class Page(View, Generic[T]):
    items: list[T]
    page: int
    more: bool


def names(judge: Judge, agent: str | None = None) -> list[str]:
    """The agents in the config, or the one asked for."""
    known = [settings.name for settings in judge.config.agents]
    if agent and agent not in known:
        raise NotFound(f"there is no agent {agent!r}; {choose_from(agent, known)}")
    return [agent] if agent else known


def of_agents(judge: Judge, table: type[Row], agent: str | None = None) -> ColumnElement[bool]:
    return col(table.agent).in_(names(judge, agent))


def paged(
    db: Session, query: "Select[*tuple[Any, ...]] | SelectOfScalar[Any]", page: int, size: int = PAGE_SIZE
) -> Page[Any]:
    page = min(max(page, 1), LAST_PAGE)
    # One row more tells whether a page follows.
    rows = db.exec(query.offset((page - 1) * size).limit(size + 1)).all()
    return Page(items=rows[:size], page=page, more=len(rows) > size)


def page_of(items: Sequence[T], page: int, size: int = PAGE_SIZE) -> Page[T]:
    page = max(page, 1)
    return Page(items=items[(page - 1) * size : page * size], page=page, more=len(items) > page * size)


class VersionNumbers:
    """The diary's number for a prompt's digest. A restore gives the same prompt a new number, so the time counts."""

    def __init__(self, db: Session, agent: str) -> None:
        self._entries: dict[str | None, list[tuple[datetime, int]]] = {}
        query = select(DiaryRow.at, DiaryRow.id, DiaryRow.version).filter_by(agent=agent)
        for at, number, version in sorted(db.exec(query)):
            self._entries.setdefault(version, []).append((at, number))

    def of(self, version: str | None, at: datetime) -> int | None:
        if not (entries := self._entries.get(version)):
            return None
        return entries[bisect_right(entries, at, lo=1, key=itemgetter(0)) - 1][1]


def rules(db: Session, judge: Judge, agents: Iterable[str]) -> dict[tuple[str, str], str]:
    """By agent and subject, the rule in words."""
    found = rule_texts(db, judge.config, wanted) if (wanted := set(agents)) else {}
    return {(name, key): text for name, texts in found.items() for key, text in texts.items()}
