"""Every version of the prompts, each against the one before it."""

from collections import defaultdict
from collections.abc import Sequence
from heapq import merge
from itertools import pairwise
from typing import Any, cast

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from judge.agent import Judge
from judge.store.tables.core import DiaryRow
from judge.views.common import PAGE_SIZE, View, cut, find, of_agents, window
from judge.views.diffs import diff

Histories = dict[str, list[DiaryRow]]


def diary(judge: Judge, agent: str | None = None, page: int = 1) -> View:
    """Newest first."""
    with judge.store.begin() as db:
        histories = _histories(db, judge, agent)
        entries = list(merge(*map(reversed, histories.values()), key=lambda entry: (entry.at, entry.id), reverse=True))
        offset, limit = window(page, PAGE_SIZE)
        shown, paging = cut(entries[offset : offset + limit], page, PAGE_SIZE)
        return {"items": _views(db, judge, histories, shown), **paging}


def version(judge: Judge, number: int) -> View:
    """With its whole prompt, and what restoring it would change."""
    with judge.store.begin() as db:
        entry = find(db, judge, DiaryRow, number, "version")
        histories = _histories(db, judge, entry.agent)
        live = histories[entry.agent][-1].id
        live_prompt = db.exec(select(DiaryRow.prompt).filter_by(id=live)).one()
        more = {"prompt": entry.prompt, "live_version": live, "restore_diff": diff(live_prompt, entry.prompt)}
        return _views(db, judge, histories, [entry])[0] | more


def _histories(db: Session, judge: Judge, agent: str | None) -> Histories:
    """Oldest first, without their prompts."""
    query = select(DiaryRow).where(of_agents(judge, DiaryRow, agent)).options(defer(cast(Any, DiaryRow.prompt)))
    histories = defaultdict(list)
    for entry in sorted(db.exec(query), key=lambda entry: entry.place):
        histories[entry.agent].append(entry)
    return histories


def _views(db: Session, judge: Judge, histories: Histories, shown: Sequence[DiaryRow]) -> list[View]:
    before = {new.id: old.id for history in histories.values() for old, new in pairwise(history)}
    wanted = {number for entry in shown for number in (entry.id, before.get(entry.id, entry.id))}
    prompts = dict(db.exec(select(DiaryRow.id, DiaryRow.prompt).where(col(DiaryRow.id).in_(wanted))).all())
    views = []
    for entry in shown:
        live, platform = histories[entry.agent][-1], judge.config.agent(entry.agent).platform
        previous = before.get(entry.id)
        views.append(
            {
                **entry.model_dump(include={"id", "agent", "at", "author", "reason", "attempt_id", "origin"}),
                "previous": previous,
                "diff": diff(prompts[previous], prompts[entry.id]) if previous else [],
                "live": entry.id == live.id,
                "restorable": bool(platform and platform.writes) and entry.version != live.version,
            }
        )
    return views
