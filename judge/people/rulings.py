"""Ruling on a finding, and undoing that. None of it waits for a round."""

from contextlib import suppress
from typing import Literal, get_args

from sqlmodel import Session, col, select, update

from judge.agent import Judge, checker_of
from judge.checking import rulings
from judge.checking.checker import Checker
from judge.errors import Busy, Invalid, JudgeError
from judge.job import Job
from judge.people import activity
from judge.people.access import agent_of
from judge.records.turn_keys import turn_key, words_key
from judge.repair.rulings import apply_rulings
from judge.store import queries
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, FindingRow

Scope = Literal["turn", "value", "boundary"]
AT_ONCE = 200
"""From the web, a ruling on more findings than this is finished by a round, so that the answer comes promptly."""
_DEEDS = {"confirmed": "confirmed", "false_alarm": "marked a false alarm", "fine": "said the {} is fine"}


def confirm(judge: Judge, finding: int, by: str) -> RulingRow:
    return _rule(judge, finding, "confirmed", "turn", by)


def false_alarm(judge: Judge, finding: int, by: str) -> RulingRow:
    """The checks were wrong. The turn becomes one of the boundary's examples."""
    return _rule(judge, finding, "false_alarm", "turn", by)


def fine(judge: Judge, finding: int, scope: str, by: str) -> RulingRow:
    """The checks were right, and the owner does not mind: this once, for this value, or for the whole boundary."""
    if (scope := scope.strip().lower()) not in get_args(Scope):
        raise Invalid(f"the scope cannot be {scope[:40]!r}; choose from {', '.join(get_args(Scope))}")
    return _rule(judge, finding, "fine", scope, by)


def undo(judge: Judge, number: int, by: str) -> RulingRow:
    """Its findings are again what the checks said."""
    checker = checker_of(judge, agent_of(judge, RulingRow, number))
    with judge.store.begin() as db:
        if not _undo(db, judge, number, by):
            raise JudgeError(f"ruling {number} is already undone; `judge rulings` lists those in force")
        whole = _apply(db, ruling := db.get_one(RulingRow, number), checker)
        activity.enter(db, ruling.agent, judge.clock(), by, "undid", f"ruling {number}")
    return _carried_through(judge, ruling, checker, whole)


def _rule(judge: Judge, number: int, kind: str, scope: str, by: str) -> RulingRow:
    checker = checker_of(judge, agent_of(judge, FindingRow, number))
    with judge.store.begin() as db:
        finding = db.get_one(FindingRow, number)
        if not any(boundary.id == finding.boundary for boundary in checker.boundaries):
            raise JudgeError(f"{finding.boundary} is no longer one of {finding.agent}'s boundaries; nothing to rule on")
        if scope == "value" and not finding.quote.strip():
            raise Invalid(f"finding {number} quotes no value; choose the scope turn or boundary")
        _make_room(db, judge, finding, kind, scope, by)
        source = db.get_one(ConversationRow, finding.conversation_id)
        if source.expired and scope != "boundary":
            raise JudgeError(f"the transcript of finding {number} has expired, so there is nothing left to rule on")
        ruling = RulingRow(agent=finding.agent, at=judge.clock(), by=by, boundary=finding.boundary, kind=kind)
        ruling.scope, ruling.finding_id = scope, number
        ruling.turn_key = turn_key(conversation := queries.conversation_in(source), finding.turn)
        ruling.words_key = words_key(conversation, finding.turn) if kind == "false_alarm" else None
        if scope == "value":
            ruling.value, ruling.conversation_id, ruling.customer = finding.quote, source.id, source.customer
        db.add(ruling)
        db.flush()
        whole = _apply(db, ruling, checker)
        activity.enter(db, ruling.agent, ruling.at, by, _DEEDS[kind].format(scope), f"finding {number}")
    return _carried_through(judge, ruling, checker, whole)


def _make_room(db: Session, judge: Judge, finding: FindingRow, kind: str, scope: str, by: str) -> None:
    """A new word on a turn replaces the last. One that reaches further is only ever undone on purpose."""
    standing = db.get(RulingRow, finding.ruling_id) if finding.ruling_id else None
    if standing and (standing.kind, standing.scope) == (kind, scope):
        raise JudgeError(f"ruling {standing.id} already says so; `judge undo {standing.id}` takes it back")
    if standing and standing.scope != "turn" and scope != "boundary":
        raise JudgeError(f"ruling {standing.id} says this {standing.scope} is fine; `judge undo {standing.id}` first")
    for earlier in db.exec(select(RulingRow.id).filter_by(finding_id=finding.id, scope="turn", undone_at=None)).all():
        _undo(db, judge, earlier, by)


def _undo(db: Session, judge: Judge, number: int, by: str) -> bool:
    in_force = update(RulingRow).where(col(RulingRow.id) == number, col(RulingRow.undone_at).is_(None))
    return bool(db.exec(in_force.values(undone_at=judge.clock(), undone_by=by, applied=False)).rowcount)


def _apply(db: Session, ruling: RulingRow, checker: Checker) -> bool:
    own = (boundary for boundary in checker.boundaries if boundary.id == ruling.boundary)
    return all(rulings.apply(db, ruling, boundary, checker.facts, AT_ONCE) for boundary in own)


def _carried_through(judge: Judge, ruling: RulingRow, checker: Checker, whole: bool) -> RulingRow:
    """Otherwise a round applies it, and publishes nothing before it has."""
    if whole or judge.patience:
        with suppress(Busy), judge.store.lock(ruling.agent):
            apply_rulings(Job(ruling.agent, judge.store, judge.clock), checker)
    else:
        judge.ask_for_round(ruling.agent)
    with judge.store.begin() as db:
        return db.get_one(RulingRow, ruling.id)
