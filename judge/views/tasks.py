"""What people have asked to be run now, and how far each has come."""

from datetime import datetime

from sqlmodel import Session, func, select

from judge.agent import Judge
from judge.people.tasks import INTERRUPTED, round_of, state_of, why_not
from judge.records.states import AttemptState
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.store.tables.suite import SuiteResultRow
from judge.store.tables.tasks import TaskKind, TaskRow, TaskState
from judge.text import counted
from judge.views.common import View, names, of_agents


class Task(View):
    agent: str
    kind: TaskKind
    why_not: str | None
    """What keeps it from being asked for."""
    state: TaskState | None = None
    """None if nobody ever asked."""
    by: str | None = None
    asked_at: datetime | None = None
    done: int = 0
    of: int = 0
    note: str = ""
    """What it is doing, or how it ended."""
    run: int | None = None


class Tasks(View):
    items: list[Task]

    @property
    def are_under_way(self) -> bool:
        return any(task.state and task.state.is_under_way for task in self.items)


def tasks(judge: Judge, agent: str | None = None) -> Tasks:
    with judge.store.begin() as db:
        rows = {(row.agent, row.kind): row for row in db.exec(select(TaskRow).where(of_agents(judge, TaskRow, agent)))}
        wanted = [(name, kind) for name in names(judge, agent) for kind in TaskKind]
        return Tasks(items=[_task(db, judge, name, kind, rows.get((name, kind))) for name, kind in wanted])


def _task(db: Session, judge: Judge, agent: str, kind: TaskKind, row: TaskRow | None) -> Task:
    reason = why_not(db, judge, agent, kind)
    if not row:
        return Task(agent=agent, kind=kind, why_not=reason)
    state, note, run = state_of(db, judge, row), row.outcome, None
    if kind is TaskKind.ROUND:
        note = _of_round(db, row, state)
    elif state is TaskState.STOPPED:
        note = note or INTERRUPTED
    elif kind is TaskKind.SUITE and row.done:
        own = SuiteResultRow.agent == agent, SuiteResultRow.id > row.after
        run = db.exec(select(func.min(SuiteResultRow.id)).where(*own)).one()
    return Task.build(row, why_not=reason, state=state, note=judge.told(note), run=run)


def _of_round(db: Session, task: TaskRow, state: TaskState) -> str:
    if not (own := round_of(db, task)):
        return "no round began; is `judge serve` running?" if state is TaskState.STOPPED else ""
    if state is TaskState.STOPPED:
        return INTERRUPTED
    if state is TaskState.DONE:
        return f"it met {counted(len(own.problems), 'problem')}: {own.problems[0]}" if own.problems else ""
    if own.checked and queries.attempts(db, task.agent, AttemptState.TESTING):
        return "testing a fix on the test copy"
    queued = db.exec(select(func.count()).select_from(ConversationRow).filter_by(agent=task.agent, status="queued"))
    if left := queued.one():
        return f"{counted(left, 'conversation')} still to check"
    return "following up on what it found" if own.checked else "reading new conversations"
