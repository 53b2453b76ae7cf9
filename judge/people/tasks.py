"""Asking for a round, a run of the suite or an exam, and not waiting for it. Its progress is in the store."""

import threading
from collections import Counter
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from datetime import timedelta
from functools import partial

import structlog
from sqlmodel import Session, col, delete, func, select, update

from boundaries.settings import SettingsError
from connectors.protocols import ConnectorError
from judge.agent import Agent, Judge, open_agent
from judge.errors import Busy, JudgeError, Stopping
from judge.job import Progress
from judge.people import activity, exams, suite
from judge.people.candidate_files import CandidateFiles
from judge.store.suite import rows as cases
from judge.store.tables.core import RoundRow
from judge.store.tables.suite import SuiteResultRow
from judge.store.tables.tasks import TaskKind, TaskRow, TaskState
from judge.text import counted, one_line

log = structlog.get_logger()

INTERRUPTED = "the judge was stopped before this ended; ask again"
_ASKED = {TaskKind.ROUND: "a round", TaskKind.SUITE: "a run of the suite", TaskKind.EXAM: "the exam again"}
_RESULTS = {"passed": "passed", "failed": "failed", "set_aside": "set aside"}
_ONE_TAP, _LOOK_SECONDS = timedelta(seconds=10), 1


def run_now(judge: Judge, by: str, agent: str | None = None) -> None:
    """For one agent, or for all in scope. Wakes the schedule of this process, if it has one."""
    for settings in [judge.config.agent(agent)] if agent else judge.config.agents:
        if _ask(judge, settings.name, TaskKind.ROUND, by):
            judge.ask_for_round(settings.name)


def start(judge: Judge, agent: str | None, kind: TaskKind, by: str) -> None:
    """Run the suite or set the exam, once no round is at work. While one is under way, this adds no other."""
    name = judge.config.agent(agent).name
    with judge.store.begin() as db:
        if reason := why_not(db, judge, name, kind):
            raise JudgeError(reason)
    if task := _ask(judge, name, kind, by):
        thread = threading.Thread(target=_carry_out, args=(judge, task), name=kind)
        thread.start()
        judge.workers.append(thread)


def wind_down(judge: Judge) -> None:
    """Each stops at its next safe point, and cleans the test copy."""
    for thread in filter(threading.Thread.is_alive, judge.workers):
        judge.stopping.set()
        thread.join()


def why_not(db: Session, judge: Judge, agent: str, kind: TaskKind) -> str | None:
    if kind is TaskKind.EXAM and not judge.config.model:
        return "there is no model to examine"
    if kind is TaskKind.SUITE and not judge.config.agent(agent).platform:
        return f"{agent} is only watched, so there is no test copy to run its cases on"
    if kind is TaskKind.SUITE and not cases(db, agent):
        return f"{agent} has no cases yet; add one with `judge correct`"
    return None


def state_of(db: Session, judge: Judge, task: TaskRow) -> TaskState:
    """One that has fallen silent was killed, and may be asked for again."""
    state, alive_at = task.state, task.progress_at
    if task.kind is TaskKind.ROUND:
        own = round_of(db, task)
        if own and own.ended_at:
            return TaskState.STOPPED if own.stopped else TaskState.DONE
        # While it waits, the round before it is what gives signs of life.
        if at_work := own or db.get(RoundRow, task.after):
            alive_at = max(alive_at, at_work.ended_at or at_work.progress_at or at_work.started_at)
        state = TaskState.RUNNING if own else state
    elif judge.started_at and alive_at < judge.started_at and not judge.store.is_shared:
        return TaskState.STOPPED if state.is_under_way else state
    is_silent = abs(judge.clock() - alive_at) > judge.config.judge.stalled_after
    return TaskState.STOPPED if state.is_under_way and is_silent else state


def round_of(db: Session, task: TaskRow) -> RoundRow | None:
    """The first to end since it was asked for, or else the latest, which has taken over from one that was killed."""
    later = select(RoundRow).where(RoundRow.agent == task.agent, RoundRow.id > task.after).limit(1)
    ended = later.where(col(RoundRow.ended_at).is_not(None)).order_by(col(RoundRow.id))
    return db.exec(ended).first() or db.exec(later.order_by(col(RoundRow.id).desc())).first()


def _find(db: Session, agent: str, kind: TaskKind) -> TaskRow | None:
    return db.exec(select(TaskRow).filter_by(agent=agent, kind=kind)).first()


def _last(db: Session, table: type[RoundRow | SuiteResultRow], agent: str) -> int:
    return db.exec(select(func.max(table.id)).where(table.agent == agent)).one() or 0


def _ask(judge: Judge, agent: str, kind: TaskKind, by: str) -> TaskRow | None:
    """None if it was asked for already. A round that began a while ago may have missed news, so another follows."""
    now = judge.clock()
    with judge.store.lock(f"the tasks of {agent}", 5), judge.store.begin() as db:
        earlier = _find(db, agent, kind)
        is_same = earlier and (kind is not TaskKind.ROUND or abs(now - earlier.asked_at) < _ONE_TAP)
        if earlier and is_same and state_of(db, judge, earlier).is_under_way:
            return None
        db.exec(delete(TaskRow).filter_by(agent=agent, kind=kind))
        db.expunge_all()
        task = TaskRow(agent=agent, kind=kind, by=one_line(by, 100), asked_at=now, progress_at=now)
        task.after = _last(db, RoundRow, agent) if kind is TaskKind.ROUND else 0
        db.add(task)
        activity.enter(db, agent, now, by, f"asked for {_ASKED[kind]}")
    return task


def _note(judge: Judge, task: TaskRow, **values: object) -> None:
    with judge.store.begin() as db:
        own = update(TaskRow).filter_by(id=task.id, asked_at=task.asked_at)
        db.exec(own.values(progress_at=judge.clock(), **values))


def _carry_out(judge: Judge, task: TaskRow) -> None:
    note, state = partial(_note, judge, task), TaskState.STOPPED
    try:
        with _in_its_turn(judge, task) as agent:
            with judge.store.begin() as db:
                after = _last(db, SuiteResultRow, task.agent)
            note(state=TaskState.RUNNING, after=after)
            outcome = _work(agent, task.kind, lambda done, of: note(done=done, of=of))
        state = TaskState.DONE
    except Stopping:
        outcome = INTERRUPTED
    except (JudgeError, ConnectorError, SettingsError) as error:
        outcome = one_line(str(error), 600)
    except Exception as error:
        outcome = f"it crashed with {type(error).__name__}; please report this"
        log.exception("task crashed", agent=task.agent, kind=task.kind)
    note(state=state, outcome=outcome)
    if _has_kept_a_round_out(judge, task.agent):
        judge.ask_for_round(task.agent)


@contextmanager
def _in_its_turn(judge: Judge, task: TaskRow) -> Iterator[Agent]:
    pulse = partial(_note, judge, task)
    with ExitStack() as stack:
        while not judge.stopping.is_set():
            try:
                agent = stack.enter_context(open_agent(judge, judge.config.agent(task.agent), _LOOK_SECONDS, pulse))
            except Busy:
                pulse()
            else:
                yield agent
                return
    raise Stopping


def _work(agent: Agent, kind: TaskKind, progress: Progress) -> str:
    if kind is TaskKind.SUITE:
        results: list[str] = [
            case.status for case in suite.run_on(agent, CandidateFiles(), progress=progress).live.cases
        ]
    else:
        results = [one.grade for one in exams.sit(agent, True, progress).values()]
        results = [grade for grade in results if grade in ("passed", "failed", "unfinished")]
    counts = Counter(_RESULTS.get(result, "got no verdict") for result in results)
    told = ", ".join(f"{count:,} {result}" for result, count in sorted(counts.items()))
    return f"of {counted(len(results), 'case' if kind is TaskKind.SUITE else 'exam')}, {told or 'none was due'}"


def _has_kept_a_round_out(judge: Judge, agent: str) -> bool:
    """A round that finds the agent's lock taken gives up, and would not be tried again until the next is due."""
    with judge.store.begin() as db:
        asked, last = _find(db, agent, TaskKind.ROUND), db.get(RoundRow, _last(db, RoundRow, agent))
        if asked and not round_of(db, asked):
            return True
    return not last or judge.clock() - last.started_at >= judge.config.judge.every
