"""Finding what a person names, and opening its agent once no round is at work on it."""

from contextlib import AbstractContextManager
from typing import TypeVar

import structlog
from sqlmodel import Session, select

from judge.agent import Agent, Judge, open_agent
from judge.config import AgentSettings
from judge.errors import Busy, NotFound
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, DefectRow, DiaryRow, FindingRow, Row
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.store.tables.suite import SuiteResultRow
from judge.store.tables.tasks import TaskRow, TaskState

log = structlog.get_logger()

_A_MOMENT = 0.5
_LISTED_BY: dict[type[Row], tuple[str, str | None]] = {
    DecisionRow: ("decision", "decisions"),
    DiaryRow: ("version", "diary"),
    DefectRow: ("defect", "status"),
    FindingRow: ("finding", "findings"),
    RulingRow: ("ruling", "rulings"),
    CorrectionRow: ("correction", "corrections --all"),
    AttemptRow: ("attempt", None),
    ConversationRow: ("conversation", None),
    SuiteResultRow: ("run", None),
}
R = TypeVar("R", bound=Row)


def find(db: Session, judge: Judge, table: type[R], number: int) -> R:
    """Rows of an agent that has left the config stay hidden."""
    row = db.get(table, number) if 0 < number < 2**31 else None
    if not row or all(agent.name != row.agent for agent in judge.config.agents):
        noun, command = _LISTED_BY[table]
        raise NotFound(f"there is no {noun} {number}" + (f"; `judge {command}` lists them" if command else ""))
    return row


def agent_of(judge: Judge, table: type[Row], number: int) -> AgentSettings:
    with judge.store.begin() as db:
        return judge.config.agent(find(db, judge, table, number).agent)


def patience(judge: Judge, agent: str) -> float:
    """How long a person's action waits for the agent's lock. If it will have to, this says so."""
    try:
        with judge.store.lock(agent, 0 if judge.patience else _A_MOMENT):
            pass
    except Busy:
        if not judge.patience:
            raise Busy(
                f"{_at_work(judge, agent)} is running for {agent}, so nothing was done; try again when it has ended"
            ) from None
        log.info("waiting for the round to end", agent=agent)
    return judge.patience or _A_MOMENT


def _at_work(judge: Judge, agent: str) -> str:
    running = select(TaskRow).filter_by(agent=agent, state=TaskState.RUNNING)
    with judge.store.begin() as db:
        task = db.exec(running.where(TaskRow.progress_at > judge.clock() - judge.config.judge.stalled_after)).first()
    return f"the {task.kind}" if task else "a round"


def opened(judge: Judge, settings: AgentSettings) -> AbstractContextManager[Agent]:
    return open_agent(judge, settings, patience(judge, settings.name))
