"""Changing the suite's cases. A case is hashed, so an edit is a new case, and the old one is retired."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from urllib.parse import urlencode

from sqlmodel import Session, col, select

from boundaries.settings import Settings
from connectors.conversation import Turn
from judge.agent import Judge
from judge.errors import Invalid, JudgeError, NotFound, Stale
from judge.intake.live_prompts import live_prompts
from judge.people import activity
from judge.people.access import patience
from judge.people.corrections.draft import Behaviours, Message, as_typed
from judge.records.assertions import Behaviour
from judge.records.cases import Case, Entry
from judge.replay.suite import catalog
from judge.replay.suite import files as case_files
from judge.replay.suite.stand_ins import with_stand_ins
from judge.store import frozen, queries, suite
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.repair import CaseRow
from judge.store.tables.suite import SuiteCaseRow
from judge.text import no_cards
from judge.tracking import following


class _Typed(Settings):
    task: Message | None
    behaviours: Behaviours | None


def find(db: Session, agent: str, name: str) -> SuiteCaseRow:
    """Retired or not."""
    named = select(SuiteCaseRow).filter_by(agent=agent, name=name.removeprefix("case/"))
    if not name.isprintable() or not (row := db.exec(named).first()):
        raise NotFound(f"there is no case {name[:100]!r}; `judge cases list` shows them")
    return row


def owners_texts(judge: Judge, agent: str | None) -> list[str]:
    """The live prompt and the facts."""
    settings = judge.config.agent(agent)
    with judge.store.begin() as db:
        live = [entry.prompt for entry in queries.diary(db, settings.name)[-1:]]
    return [*live, *live_prompts(judge.config), *judge.config.facts_of(settings).all_texts()]


def as_file(judge: Judge, agent: str | None, entry: Entry) -> str:
    """For a download."""
    return case_files.written(with_stand_ins(entry, owners_texts(judge, agent))) + "\n"


def download(judge: Judge, agent: str | None, name: str) -> str:
    with judge.store.begin() as db:
        entry = suite.entry(db, find(db, judge.config.agent(agent).name, name))
    return as_file(judge, agent, entry)


@contextmanager
def between_rounds(judge: Judge, agent: str) -> Iterator[Session]:
    """A round reads its rules and cases once, and must not publish for one that has gone meanwhile."""
    with judge.store.lock(agent, patience(judge, agent)), judge.store.begin() as db:
        yield db


def retire(judge: Judge, agent: str | None, name: str, by: str) -> None:
    """It is no longer run, and a defect of its own is closed. Its results stay."""
    with between_rounds(judge, agent := judge.config.agent(agent).name) as db:
        take_out(db, judge, find(db, agent, name), by)


def bring_back(judge: Judge, agent: str | None, name: str, by: str) -> None:
    with between_rounds(judge, agent := judge.config.agent(agent).name) as db:
        put_back(db, judge, find(db, agent, name), by)


def edit(
    judge: Judge,
    agent: str | None,
    name: str,
    by: str,
    task: str | None = None,
    behaviours: Sequence[str] | None = None,
    drop: Sequence[int] = (),
) -> str:
    """The name of the case that replaces it. What is not given stays, and `drop` counts its assertions from 1."""
    typed = as_typed(_Typed, {"task": task, "behaviours": behaviours}, "the case")
    with between_rounds(judge, agent := judge.config.agent(agent).name) as db:
        row = find(db, agent, name)
        if row.origin == "fix":
            raise JudgeError(f"{row.name} is the evidence for a fix, so it cannot be edited; retire it instead")
        case = _edited(frozen.load_one(db, agent, row.case_digest)[0], typed, drop)
        if not row.retired_at:
            return replace(db, judge, row, case, by).name
        # The same edit, sent twice.
        if done := db.exec(select(SuiteCaseRow).filter_by(agent=agent, case_digest=case.id, retired_at=None)).first():
            return done.name
        if (new := _successor(db, row)) is not row:
            message = f"the case was replaced by {new.name}, so nothing was done; read the new one first"
            raise Stale(message, f"/suite/cases/{new.name}?{urlencode({'agent': agent})}")
        raise Stale(f"the case {row.name} was retired, so nothing was done; bring it back first")


def _successor(db: Session, row: SuiteCaseRow) -> SuiteCaseRow:
    """The last in its line of edits, each of which was added at the moment that the one before was retired."""
    added = select(SuiteCaseRow).filter_by(agent=row.agent, added_at=row.retired_at, added_by=row.retired_by)
    later = db.exec(added.where(SuiteCaseRow.id > row.id).order_by(col(SuiteCaseRow.id))).all()
    return next((_successor(db, one) for one in later if _stem(one) == _stem(row)), row)


def _stem(row: SuiteCaseRow) -> str:
    return re.sub(r"-\d+$", "", row.name)


def _edited(case: Case, typed: _Typed, drop: Sequence[int]) -> Case:
    if not set(drop) <= set(range(1, len(case.expect) + 1)):
        raise Invalid(f"the case's assertions are numbered 1 to {len(case.expect)}; drop one of those")
    expect, history = [one for place, one in enumerate(case.expect, 1) if place not in drop], case.history
    wanted = typed.behaviours
    if wanted is not None and list(wanted) != [
        " ".join(one.text.split()) for one in expect if isinstance(one, Behaviour)
    ]:
        expect = [one for one in expect if not isinstance(one, Behaviour)]
        expect += [Behaviour(kind="behaviour", text=text) for text in wanted]
    if not expect:
        raise Invalid("the case would expect nothing, so it could never fail; say what a good reply does, or retire it")
    if typed.task is not None:
        if not case.rewordable:
            raise Invalid("the case has no words of the customer's to change")
        turns, last = list(history.turns), case.rewordable[-1]
        # A form gives back other line ends, and masked cards, which are no edit.
        if typed.task.split() not in (turns[last].text.split(), no_cards(turns[last].text).split()):
            turns[last] = Turn(role="user", text=typed.task, sets=turns[last].sets)
            history = history.with_turns(*turns)
    return case.but(history=history, expect=tuple(expect))


def replace(db: Session, judge: Judge, old: SuiteCaseRow, case: Case, by: str) -> SuiteCaseRow:
    """The new case takes the old one's place in its correction, and is forgotten with the same customer."""
    if case.id == old.case_digest:
        return old
    _, stored = frozen.load_one(db, old.agent, old.case_digest)
    stem, now = _stem(old), judge.clock()
    name = stem if db.exec(select(SuiteCaseRow).filter_by(agent=old.agent, name=stem)).first() else old.name
    new = catalog.add(db, old.agent, case, name=name, origin=old.origin, by=by, at=now, instead=old.instead)
    copy = db.exec(select(CaseRow).filter_by(agent=old.agent, digest=case.id)).one()
    copy.conversation_id, copy.customer = stored.conversation_id, stored.customer
    for correction in db.exec(select(CorrectionRow).filter_by(agent=old.agent, state="accepted")):
        if old.name in correction.cases and new.name not in correction.cases:
            correction.cases = [*correction.cases, new.name]
    put_back(db, judge, new, by)
    take_out(db, judge, old, by, now)
    activity.enter(db, old.agent, judge.clock(), by, f"replaced case {old.name} with", f"case {new.name}")
    return new


def take_out(db: Session, judge: Judge, row: SuiteCaseRow, by: str, at: datetime | None = None) -> None:
    if row.retired_at:
        return
    row.retired_at, row.retired_by = at or judge.clock(), by
    activity.enter(db, row.agent, row.retired_at, by, "retired", f"case {row.name}")
    if not row.boundary and (defect := queries.defect_of(db, row.agent, row.subject)):
        following.retire(db, defect, row.retired_at)


def put_back(db: Session, judge: Judge, row: SuiteCaseRow, by: str) -> None:
    """If it was failing, the next round opens its defect again."""
    if not row.retired_at:
        return
    row.retired_at = row.retired_by = None
    activity.enter(db, row.agent, judge.clock(), by, "brought back", f"case {row.name}")
