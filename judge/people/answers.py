"""An answer is a fact. Correcting or withdrawing one takes the agent's lock, so no round goes on with the old text."""

import re

from sqlmodel import Session, func, select

from judge.agent import Judge
from judge.errors import Invalid, Stale
from judge.people import activity, marks
from judge.people.access import agent_of, patience
from judge.records.answers import Amendment
from judge.records.patch import contains
from judge.records.states import UNDER_WAY, AttemptState, DecisionState
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.text import one_line, printable
from judge.tracking.overtaken import overtake

LONGEST_ANSWER = 4000
_VALUE = re.compile(r"\w*\d\w*|\w+(?:[.@]\w+)+")


def checked(text: str) -> str:
    text = printable(text.replace("\r\n", "\n")).strip()
    if not text:
        raise Invalid("the answer is empty; say what the agent should do, or `judge reject` the question")
    if len(text) > LONGEST_ANSWER:
        raise Invalid(f"the answer is longer than {LONGEST_ANSWER:,} characters; put the rest in a file of `facts`")
    return text


def take_up(db: Session, decision: DecisionRow) -> None:
    """The defect's attempts count afresh."""
    defect = db.get_one(DefectRow, decision.defect_id)
    defect.repair, defect.fixes = "asked", 0
    defect.counted_from = decision.last_attempt = db.exec(select(func.max(AttemptRow.id))).one() or 0


def correct(judge: Judge, number: int, text: str, by: str, seen: str | None = None) -> None:
    _amend(judge, number, checked(text), by, seen)


def withdraw(judge: Judge, number: int, by: str, seen: str | None = None) -> None:
    """If the defect still needs an answer, the next round asks again."""
    _amend(judge, number, None, by, seen)


def _amend(judge: Judge, number: int, text: str | None, by: str, seen: str | None) -> None:
    agent = agent_of(judge, DecisionRow, number).name
    with judge.store.lock(agent, patience(judge, agent)), judge.store.begin() as db:
        decision = db.get_one(DecisionRow, number)
        if decision.answer == text and (text or decision.state is DecisionState.RETRACTED):
            return
        if decision.answer is None:
            raise Stale(f"decision {number} has no answer to change")
        marks.require(seen, marks.of_decision(decision, None), f"the answer to decision {number}")
        fixes = tuple(attempt.id for attempt in _fixes_from(db, decision, decision.answer))
        amendment = Amendment(at=judge.clock(), by=one_line(by, 100), was=decision.answer, fixes=fixes)
        decision.amendments, decision.answer = (*decision.amendments, amendment), text
        if text is None:
            decision.move(DecisionState.RETRACTED)
        _forget_patches(db, decision)
        take_up(db, decision)
        deed = "corrected the answer" if text else "withdrew the answer"
        activity.enter(db, agent, judge.clock(), by, deed, f"decision {number}")


def _since(db: Session, decision: DecisionRow, *states: AttemptState) -> list[AttemptRow]:
    return [one for one in queries.attempts(db, decision.agent, *states) if one.id > decision.last_attempt]


def _fixes_from(db: Session, decision: DecisionRow, answer: str) -> list[AttemptRow]:
    """Those written for its defect, and those for another that took a value from it. One may be on its way live."""
    values = set(_VALUE.findall(answer))
    return [
        fix
        for fix in _since(db, decision, AttemptState.PUBLISHING, AttemptState.PUBLISHED, AttemptState.APPLIED)
        if fix.defect_id == decision.defect_id
        or contains(fix.patch.text, answer)
        or values & set(_VALUE.findall(fix.patch.text)) - set(_VALUE.findall(fix.base))
    ]


def _forget_patches(db: Session, decision: DecisionRow) -> None:
    """Any patch since may carry the old text, so each is written anew and not just tested again."""
    for attempt in _since(db, decision, *UNDER_WAY):
        overtake(db, attempt)
    unfinished = AttemptState.SUPERSEDED, AttemptState.INCONCLUSIVE, AttemptState.STALLED, AttemptState.PUBLISHING
    for attempt in _since(db, decision, *unfinished):
        defect = db.get_one(DefectRow, attempt.defect_id)
        defect.counted_from = max(defect.counted_from, attempt.id)
