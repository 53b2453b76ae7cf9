"""Settling what waits for a person. Only an approval takes the agent's lock."""

from sqlmodel import Session, col, func, select, update

from judge.agent import Judge
from judge.errors import Invalid, JudgeError
from judge.people import activity
from judge.people.access import agent_of, find
from judge.people.prompts import at_the_prompt
from judge.records.states import AttemptState, DecisionState
from judge.repair.publish import carry_out
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.text import printable

LONGEST_ANSWER = 4000


def answer(judge: Judge, number: int, text: str, by: str) -> None:
    """The answer becomes a fact. The next patch may use it, and still has to pass the gate."""
    if not text.strip():
        raise Invalid("the answer is empty; say what the agent should do, or `judge reject` the question")
    if len(text) > LONGEST_ANSWER:
        raise Invalid(f"the answer is longer than {LONGEST_ANSWER:,} characters; put the rest in a file of `facts`")
    with judge.store.begin() as db:
        decision = _close(db, judge, number, DecisionState.ANSWERED, by)
        if decision.attempt_id:
            raise JudgeError(f"decision {number} is a patch; `judge approve` or `judge reject` it")
        decision.answer = printable(text.strip())
        _start_afresh(db, db.get_one(DefectRow, decision.defect_id))


def approve(judge: Judge, number: int, by: str) -> None:
    settings = agent_of(judge, DecisionRow, number)
    if settings.publish == "never":
        raise JudgeError(f'{settings.name} has publish = "never"; set it to "approve" first')
    with at_the_prompt(judge, settings, "apply the patch yourself, and the next round counts it as the fix") as runner:
        if edited := runner.job.edited(None):
            raise JudgeError(f"the patch still waits: {edited}")
        live = runner.platform.read()
        with judge.store.begin() as db:
            decision = _close(db, judge, number, DecisionState.APPROVED, by)
            if not decision.attempt_id:
                raise JudgeError(f"decision {number} is a question; `judge answer` or `judge reject` it")
            attempt = db.get_one(AttemptRow, decision.attempt_id)
            if attempt.base != live:
                raise JudgeError("the prompt was edited after this patch was tested; the next round tests it again")
            if attempt.conditions != runner.conditions:
                raise JudgeError(
                    "a rule or a setting has changed, so nothing was published; the next round tests again"
                )
            attempt.approved_by = by
            attempt.move(AttemptState.PUBLISHING)
        if not carry_out(runner, settings, attempt):
            raise JudgeError(
                "the prompt or a setting has changed, so nothing was published; the next round tests again"
            )


def reject(judge: Judge, number: int, by: str) -> None:
    """Turn down a patch, or leave a question's defect as it is."""
    with judge.store.begin() as db:
        decision = _close(db, judge, number, DecisionState.REJECTED, by)
        defect = db.get_one(DefectRow, decision.defect_id)
        defect.needs_approval = True
        if decision.attempt_id:
            db.get_one(AttemptRow, decision.attempt_id).move(AttemptState.REJECTED)
        else:
            defect.repair = "declined"


def _close(db: Session, judge: Judge, number: int, state: DecisionState, by: str) -> DecisionRow:
    """Only if it is still open, since a round or another person may be closing it too."""
    find(db, judge, DecisionRow, number)
    still_open = update(DecisionRow).where(col(DecisionRow.id) == number, col(DecisionRow.state) == DecisionState.OPEN)
    closed = db.exec(
        still_open.values(state=DecisionState.OPEN.to(state), closed_by=by, closed_at=judge.clock())
    ).rowcount
    decision = db.get_one(DecisionRow, number)
    if not closed:
        raise JudgeError(f"decision {number} is already {decision.state}; `judge decisions` lists the open ones")
    activity.enter(db, decision.agent, judge.clock(), by, state, f"decision {number}")
    return decision


def _start_afresh(db: Session, defect: DefectRow) -> None:
    defect.repair, defect.fixes = "asked", 0
    defect.counted_from = db.exec(select(func.max(AttemptRow.id))).one() or 0
