"""Every version of the prompts, each against the one before it."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime
from heapq import merge
from itertools import pairwise
from typing import Any, cast

from sqlalchemy.orm import defer
from sqlmodel import Session, col, select

from judge import text
from judge.agent import Judge
from judge.errors import JudgeError, NotFound
from judge.people import marks
from judge.people.access import find
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow
from judge.tracking.linking import latest_edit
from judge.views.common import Page, View, names, of_agents, page_of
from judge.views.diffs import Line, diff

Histories = dict[str, list[DiaryRow]]


class Edit(View):
    agent: str
    at: datetime
    author: str
    reason: str


class DiaryEntry(Edit):
    version: int
    mark: str
    prompt: str
    diff: str


class Version(Edit):
    id: int
    attempt_id: int | None
    origin: str | None
    previous: int | None
    diff: list[Line]
    live: bool
    restorable: bool


class FullVersion(Version):
    prompt: str
    live_version: int
    mark: str
    """Of the live version, which a restore would replace."""
    restore_diff: list[Line]


def entries(judge: Judge) -> list[DiaryEntry]:
    """All of them, oldest first, with their prompts."""
    found = {}
    with judge.store.begin() as db:
        for agent in names(judge):
            before = ""
            for entry in queries.diary(db, agent):
                found[entry.place] = DiaryEntry.build(
                    entry, version=entry.id, mark=marks.of_prompt(entry.prompt), diff=text.diff(before, entry.prompt)
                )
                before = entry.prompt
    return [found[place] for place in sorted(found)]


def diary(judge: Judge, agent: str | None = None, page: int = 1) -> Page[Version]:
    """Newest first."""
    with judge.store.begin() as db:
        histories = _histories(db, judge, agent)
        newest = merge(*map(reversed, histories.values()), key=lambda entry: (entry.at, entry.id), reverse=True)
        shown = page_of(list(newest), page)
        return Page[Version].build(shown, items=list(_versions(db, judge, histories, shown.items)))


def version(judge: Judge, number: int) -> FullVersion:
    """With its whole prompt, and what restoring it would change."""
    with judge.store.begin() as db:
        entry = find(db, judge, DiaryRow, number)
        histories = _histories(db, judge, entry.agent)
        live = histories[entry.agent][-1].id
        live_prompt = db.exec(select(DiaryRow.prompt).filter_by(id=live)).one()
        (view,) = _versions(db, judge, histories, [entry])
        return FullVersion.build(
            view,
            prompt=entry.prompt,
            live_version=live,
            mark=marks.of_prompt(live_prompt),
            restore_diff=diff(live_prompt, entry.prompt),
        )


def latest(judge: Judge, defect_id: int) -> FullVersion:
    """Of the prompt that has this defect."""
    with judge.store.begin() as db:
        agent = find(db, judge, DefectRow, defect_id).agent
        history = _histories(db, judge, agent)[agent]
    if not history:
        raise NotFound(f"the diary has no version of {agent}'s prompt yet")
    return version(judge, history[-1].id)


def why_no_fix(judge: Judge, defect_id: int) -> str | None:
    """Why the latest edit would be refused as this defect's fix."""
    with judge.store.begin() as db:
        defect = find(db, judge, DefectRow, defect_id)
        try:
            latest_edit(db, defect)
        except JudgeError as refusal:
            return str(refusal)
    return None


def _histories(db: Session, judge: Judge, agent: str | None) -> Histories:
    """Oldest first, without their prompts."""
    query = select(DiaryRow).where(of_agents(judge, DiaryRow, agent)).options(defer(cast(Any, DiaryRow.prompt)))
    histories = defaultdict(list)
    for entry in sorted(db.exec(query), key=lambda entry: entry.place):
        histories[entry.agent].append(entry)
    return histories


def _versions(db: Session, judge: Judge, histories: Histories, shown: Sequence[DiaryRow]) -> Iterator[Version]:
    before = {new.id: old.id for history in histories.values() for old, new in pairwise(history)}
    wanted = {number for entry in shown for number in (entry.id, before.get(entry.id, entry.id))}
    prompts = dict(db.exec(select(DiaryRow.id, DiaryRow.prompt).where(col(DiaryRow.id).in_(wanted))).all())
    for entry in shown:
        live, previous = histories[entry.agent][-1], before.get(entry.id)
        yield Version.build(
            entry,
            previous=previous,
            diff=diff(prompts[previous], prompts[entry.id]) if previous else [],
            live=entry.id == live.id,
            restorable=judge.config.agent(entry.agent).writes and entry.version != live.version,
        )
