"""Settling what waits for a person. Only what concerns an approval takes the agent's lock."""

from sqlmodel import Session, col, select, update

from connectors.protocols import ConnectorError
from judge.agent import Judge
from judge.errors import JudgeError, Stale
from judge.people import activity, answers, marks
from judge.people.access import agent_of, find
from judge.people.prompts import at_the_prompt
from judge.records.states import AttemptState, DecisionState
from judge.repair.decisions import is_live, still_stands
from judge.repair.publish import carry_out, enter_written
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.store.tables.requests import RequestRow

_BY_HAND = "apply the patch yourself, and the next round counts it as the fix"


def answer(judge: Judge, number: int, text: str, by: str, seen: str | None = None) -> None:
    """The answer becomes a fact. The next patch may use it, and still has to pass the gate."""
    text = answers.checked(text)
    with judge.store.begin() as db:
        decision, attempt = _found(db, judge, number)
        if attempt:
            raise JudgeError(f"decision {number} is a patch; `judge approve` or `judge reject` it")
        if _close(db, judge, decision, DecisionState.ANSWERED, by, seen, text):
            answers.take_up(db, decision)


def approve(judge: Judge, number: int, by: str, seen: str | None = None) -> RequestRow | None:
    """Its request, if it has to be reviewed first. One that was approved, and could not be written, is tried again."""
    settings = agent_of(judge, DecisionRow, number)
    with judge.store.begin() as db:
        _, attempt = _found(db, judge, number)
        if not attempt:
            raise JudgeError(f"decision {number} is a question; `judge answer` or `judge reject` it")
        if seen and attempt.state is AttemptState.PUBLISHED and is_live(db, attempt):
            return None
        if seen and attempt.state is AttemptState.PENDING:
            return _request(db, attempt)
    if settings.publish == "never":
        raise JudgeError(f'{settings.name} has publish = "never"; set it to "approve" first')
    with at_the_prompt(judge, settings, _BY_HAND) as runner:
        if edited := runner.job.edited(None):
            raise JudgeError(f"the patch still waits: {edited}")
        live = runner.platform.read()
        with judge.store.begin() as db:
            decision, attempt = _found(db, judge, number)
            assert attempt
            if attempt.state is AttemptState.PUBLISHING:
                marks.require(seen, marks.of_decision(decision, attempt), f"decision {number}")
                activity.enter(db, decision.agent, judge.clock(), by, "approved again", f"decision {number}")
            elif _close(db, judge, decision, DecisionState.APPROVED, by, seen):
                if attempt.base != live:
                    raise JudgeError("the prompt was edited after this patch was tested; the next round tests it again")
                if not still_stands(db, runner, attempt):
                    raise JudgeError(
                        "a rule or a setting has changed, so nothing was published; the next round tests again"
                    )
                attempt.approved_by = by
                attempt.move(AttemptState.PUBLISHING)
        try:
            published = carry_out(runner, settings, attempt, asked=True)
        except ConnectorError as error:
            raise ConnectorError(f"the patch is approved, but not live: {error}") from error
        if not published:
            raise JudgeError(
                "the prompt or a setting has changed, so nothing was published; the next round tests again"
            )
    with judge.store.begin() as db:
        return _request(db, attempt)


def _request(db: Session, attempt: AttemptRow) -> RequestRow | None:
    return next((row for row in queries.in_review(db, attempt.agent) if row.attempt_id == attempt.id), None)


def reject(judge: Judge, number: int, by: str, seen: str | None = None) -> None:
    """Turn down a patch, even one that is approved and not live, or leave a question's defect as it is."""
    with judge.store.begin() as db:
        decision, attempt = _found(db, judge, number)
        if not attempt or attempt.state is not AttemptState.PUBLISHING:
            _reject(db, judge, decision, attempt, by, seen)
            return
    settings = judge.config.agent(decision.agent)
    with at_the_prompt(judge, settings) as runner:
        enter_written(runner)
        with judge.store.begin() as db:
            decision, attempt = _found(db, judge, number)
            if attempt and attempt.state is AttemptState.PUBLISHING:
                decision.move(DecisionState.OPEN)
                attempt.approved_by = None
            _reject(db, judge, decision, attempt, by, seen)


def _reject(
    db: Session, judge: Judge, decision: DecisionRow, attempt: AttemptRow | None, by: str, seen: str | None
) -> None:
    if _close(db, judge, decision, DecisionState.REJECTED, by, seen):
        defect = db.get_one(DefectRow, decision.defect_id)
        defect.needs_approval = True
        if attempt:
            attempt.move(AttemptState.REJECTED)
        else:
            defect.repair = "declined"


def replacement(db: Session, decision: DecisionRow) -> int | None:
    """What waits for the same defect, in the place of a decision that was withdrawn."""
    waits = select(DecisionRow.id).filter_by(defect_id=decision.defect_id, state=DecisionState.OPEN)
    return db.exec(waits).first() if decision.state is DecisionState.WITHDRAWN else None


def _found(db: Session, judge: Judge, number: int) -> tuple[DecisionRow, AttemptRow | None]:
    decision = find(db, judge, DecisionRow, number)
    return decision, db.get(AttemptRow, decision.attempt_id) if decision.attempt_id else None


def _close(
    db: Session,
    judge: Judge,
    decision: DecisionRow,
    state: DecisionState,
    by: str,
    seen: str | None,
    answer: str | None = None,
) -> bool:
    """Only if it is still as it was read, since a round or a person may be closing it too. False for a repeat."""
    number, attempt = decision.id, db.get(AttemptRow, decision.attempt_id) if decision.attempt_id else None
    mark = marks.of_decision(decision, attempt)
    as_read = update(DecisionRow).filter_by(state=DecisionState.OPEN, attempt_id=decision.attempt_id)
    closing = {"state": DecisionState.OPEN.to(state), "closed_by": by, "closed_at": judge.clock(), "answer": answer}
    closed = db.exec(as_read.where(col(DecisionRow.id) == number).values(**closing)).rowcount
    db.refresh(decision)
    if closed:
        marks.require(seen, mark, f"decision {number}")
        activity.enter(db, decision.agent, judge.clock(), by, state, f"decision {number}")
        return True
    if seen and (decision.state, decision.answer) == (state, answer) and state is not DecisionState.APPROVED:
        return False
    if new := replacement(db, decision):
        message = f"decision {number} was replaced by decision {new}, so nothing was done; read the new one first"
        raise Stale(message, f"/decisions/{new}")
    raise Stale(f"decision {number} is already {decision.state}; `judge decisions` lists the open ones")
