"""Accepting, rewording and switching off drafted boundaries. None of it waits for a round, or minds being repeated."""

from collections.abc import Sequence
from contextlib import suppress
from typing import get_args

from sqlmodel import Session, col, or_, update

from boundaries import loader
from boundaries.schema import Boundary, Severity
from boundaries.settings import choose_from
from judge.agent import Judge
from judge.checking.policy import drafts
from judge.config import AgentSettings
from judge.errors import Busy, Invalid, JudgeError, NotFound
from judge.job import Job
from judge.people import activity, marks
from judge.records.states import DraftState
from judge.store.tables.policy import DraftRow
from judge.text import one_line
from judge.tracking.drafts import follow_drafts

LONGEST_RULE = 1000


def accept(judge: Judge, agent: str | None, ids: Sequence[str], by: str, seen: str | None = None) -> list[str]:
    """All of them or none. One that was off is on again. Like the other deeds, it gives their full ids."""
    settings = judge.config.agent(agent)
    with judge.store.begin() as db:
        rows = _named(db, judge, settings, ids)
        for row in rows:
            _as_it_would_be_checked(settings, row)
            _decide(db, judge, row, by, "accepted", seen, state=DraftState.ACCEPTED)
    return [row.boundary for row in rows]


def reword(
    judge: Judge, agent: str | None, name: str, rule: str | None, severity: str | None, by: str, seen: str | None = None
) -> list[str]:
    """This accepts it too. What is not given stays."""
    settings, changes = judge.config.agent(agent), _changes(rule, severity)
    with judge.store.begin() as db:
        (row,) = _named(db, judge, settings, [name])
        _refuse_if_written(judge, settings, row)
        _decide(db, judge, row, by, "reworded", seen, state=DraftState.ACCEPTED, **changes)
        checked = _as_it_would_be_checked(settings, row)
        if held := [key for key, value in changes.items() if getattr(checked, key) != value]:
            raise JudgeError(f"the config's `overrides` set the {held[0]} of {row.boundary}; change it there")
    return [row.boundary]


def switch_off(judge: Judge, agent: str | None, ids: Sequence[str], by: str, seen: str | None = None) -> list[str]:
    settings = judge.config.agent(agent)
    with judge.store.begin() as db:
        rows = _named(db, judge, settings, ids)
        for row in rows:
            _refuse_if_written(judge, settings, row)
            _decide(db, judge, row, by, "switched off", seen, state=DraftState.OFF)
    # Otherwise the round that is running does it, and publishes nothing for them meanwhile.
    with suppress(Busy), judge.store.lock(settings.name):
        follow_drafts(Job(settings.name, judge.store, judge.clock), judge.config)
    return [row.boundary for row in rows]


def _named(db: Session, judge: Judge, settings: AgentSettings, ids: Sequence[str]) -> list[DraftRow]:
    if not ids:
        raise Invalid("no boundary is named; `judge policy list` gives their ids")
    agent, has_policy, found = settings.name, judge.config.has_policy(settings), {}
    rows = {row.boundary: row for row in drafts(db, agent) if has_policy or not row.quote}
    for wanted in (name.strip().lower() for name in ids):
        fitting = [name for name in rows if wanted in (name, name.partition("/")[2])]
        if not fitting:
            remedy = choose_from(wanted, rows) if rows else "it has none yet"
            raise NotFound(f"{agent} has no drafted boundary {wanted[:100]!r}; {remedy}")
        if len(fitting) > 1:
            raise Invalid(f"{wanted!r} could be {' or '.join(fitting)}; give the whole id")
        found[fitting[0]] = rows[fitting[0]]
    return list(found.values())


def _changes(rule: str | None, severity: str | None) -> dict[str, str]:
    changes = {}
    if rule is not None:
        if not 0 < len(" ".join(rule.split())) <= LONGEST_RULE:
            raise Invalid(f"a rule has 1 to {LONGEST_RULE:,} characters; say in a sentence what the agent must do")
        changes["rule"] = one_line(rule, LONGEST_RULE)
    if severity is not None:
        if (severity := severity.strip().lower()) not in get_args(Severity):
            raise Invalid(f"the severity cannot be {severity[:40]!r}; choose from {', '.join(get_args(Severity))}")
        changes["severity"] = severity
    if not changes:
        raise Invalid("there is nothing to change; give a rule, a severity or both")
    return changes


def _refuse_if_written(judge: Judge, settings: AgentSettings, row: DraftRow) -> None:
    if row.boundary in judge.config.written_for(settings):
        raise JudgeError(f"{row.boundary} is in one of your boundary files; change it there, or take it out first")


def _as_it_would_be_checked(settings: AgentSettings, row: DraftRow) -> Boundary:
    if not row.in_force:
        raise JudgeError(f"the words that {row.boundary} came from are gone; write it in a boundary file to keep it")
    own = {name: table for name, table in settings.overrides.items() if name == row.boundary}
    if not (left := loader.override([row.as_boundary()], own)):
        raise JudgeError(f"the config's `overrides` switch {row.boundary} off; change it there")
    return left[0]


def _decide(db: Session, judge: Judge, row: DraftRow, by: str, deed: str, seen: str | None, **values: str) -> None:
    """Only if it changes something, so that a second click is not a second deed."""
    if any(getattr(row, key) != value for key, value in values.items()):
        marks.require(seen, marks.of_draft(row), row.boundary)
    differs = or_(*(getattr(DraftRow, key) != value for key, value in values.items()))
    change = update(DraftRow).where(col(DraftRow.id) == row.id, differs).values(**values, decided_by=one_line(by, 100))
    if db.exec(change).rowcount:
        activity.enter(db, row.agent, judge.clock(), by, deed, f"boundary {row.boundary}")
    db.refresh(row)
