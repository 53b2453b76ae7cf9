"""Steering the rounds. Each of these only leaves word for the next one, so none waits for the agent's lock."""

from sqlmodel import Session, func, select, update

from judge.agent import Judge
from judge.checking.set_aside import is_set_aside
from judge.errors import JudgeError
from judge.people import activity
from judge.people.access import find
from judge.people.prompts import ONLY_WATCHED
from judge.records.states import UNDER_WAY, AttemptState, DefectState
from judge.store import queries
from judge.store.tables.actions import PauseRow
from judge.store.tables.core import ConversationRow, DefectRow
from judge.store.tables.repair import AttemptRow
from judge.text import counted
from judge.tracking.overtaken import withdraw


def ask_repair(judge: Judge, defect_id: int, by: str) -> None:
    """Have a minor defect repaired, one that was left as it is or has stalled, or a removed fix tested again."""
    with judge.store.begin() as db:
        defect = find(db, judge, DefectRow, defect_id)
        if not judge.config.agent(defect.agent).platform:
            raise JudgeError(ONLY_WATCHED.format(defect.agent))
        if defect.retired:
            raise JudgeError(f"{defect.subject} is no longer in use, so there is nothing to repair")
        if defect.state is DefectState.DISMISSED:
            raise JudgeError(f"defect {defect_id} has only dismissed findings, so there is nothing to repair")
        if not defect.is_open:
            raise JudgeError(f"defect {defect_id} has not been seen since its fix, so there is nothing to repair")
        if defect.fix_removed:
            _ask_again(db, defect)
        else:
            defect.repair = "asked"
        for attempt in queries.attempts(db, defect.agent, AttemptState.STALLED):
            if attempt.defect_id == defect_id:
                attempt.move(AttemptState.SUPERSEDED)
        activity.enter(db, defect.agent, judge.clock(), by, "asked for a repair", f"defect {defect_id}")


def _ask_again(db: Session, defect: DefectRow) -> None:
    """The removed fix is next, whatever was tried or asked meanwhile. A second click changes nothing."""
    under_way = (one for one in queries.attempts(db, defect.agent, *UNDER_WAY) if one.defect_id == defect.id)
    if not any(defect.fix and defect.fix.kept_in(attempt.candidate) for attempt in under_way):
        withdraw(db, defect)
        defect.counted_from = db.exec(select(func.max(AttemptRow.id))).one() or 0
    defect.repair = "again"


def pause(judge: Judge, agent: str | None, by: str) -> None:
    """Checks and tests go on, and a person may still approve or restore. A proved patch is held."""
    name = judge.config.agent(agent).name
    with judge.store.begin() as db:
        if not queries.pause(db, name):
            db.add(PauseRow(agent=name, at=judge.clock(), by=by))
            activity.enter(db, name, judge.clock(), by, "paused publishing")


def resume(judge: Judge, agent: str | None, by: str) -> None:
    name = judge.config.agent(agent).name
    with judge.store.begin() as db:
        if paused := queries.pause(db, name):
            db.delete(paused)
            activity.enter(db, name, judge.clock(), by, "resumed publishing")


def retry(judge: Judge, agent: str | None, by: str) -> int:
    """Queue an agent's set-aside conversations again. Gives how many there were."""
    name = judge.config.agent(agent).name
    again = update(ConversationRow).filter_by(agent=name).where(is_set_aside())
    with judge.store.begin() as db:
        count: int = db.exec(again.values(status="queued", reason="", failures=0)).rowcount
        if count:
            activity.enter(db, name, judge.clock(), by, f"queued {counted(count, 'conversation')} again")
    return count
