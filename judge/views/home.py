"""The front page: what waits, the open defects, and whether each agent is really being watched."""

from datetime import datetime, timedelta
from typing import Literal

from sqlmodel import col, func, select

from judge.agent import Judge
from judge.checking.set_aside import is_set_aside
from judge.store.agents import among, is_last
from judge.store.tables.core import ConversationRow
from judge.views.common import Page, View, names, of_agents
from judge.views.decisions import Decision, decisions
from judge.views.defects import Defect, Defects, defects
from judge.views.health import Health, State, health
from judge.views.standing import Standing
from judge.views.status import AgentStatus, of_each_agent

SILENT_AFTER = timedelta(days=3)
"""Longer than a weekend. Rounds that find nothing to read for so long may be reading the wrong place."""


class AgentHealth(AgentStatus):
    state: State | Literal["silent", "partial"]
    """An idle agent is silent with nothing to read, and partial with something unchecked."""
    reason: str
    next_round: datetime | None
    last_conversation: datetime | None
    set_aside: int
    publish: str

    @property
    def is_clear(self) -> bool:
        """Everything was checked, on every rule, and no finding waits for a look."""
        gaps = self.unchecked or self.not_judged or self.unreviewed or self.problems
        return self.state in (State.IDLE, State.WORKING) and bool(self.checked) and not gaps


class Home(View):
    waiting: Page[Decision]
    defects: Defects
    agents: list[AgentHealth]

    @property
    def critical(self) -> list[Defect]:
        """Those that customers can still meet."""
        lapsed = (Standing.TAKEN_BACK, Standing.NOT_LIVE)
        return [d for d in self.defects.items if d.severity == "critical" and (d.unfixed or d.state in lapsed)]

    @property
    def unreviewed(self) -> int:
        return sum(count for agent in self.agents for count in agent.unreviewed.values())

    @property
    def is_clear(self) -> bool:
        return not self.defects.open and all(agent.is_clear for agent in self.agents)


def home(judge: Judge) -> Home:
    waiting = decisions(judge)
    waiting.items.sort(key=lambda one: one.severity != "critical")
    return Home(waiting=waiting, defects=defects(judge), agents=_agents(judge))


def _agents(judge: Judge) -> list[AgentHealth]:
    states, agent = health(judge), col(ConversationRow.agent)
    statuses = col(ConversationRow.status).in_(["checked", "queued", "unchecked"])
    last = is_last(ConversationRow, statuses, by=ConversationRow.at)
    set_aside = select(agent, func.count()).where(of_agents(judge, ConversationRow), is_set_aside()).group_by(agent)
    with judge.store.begin() as db:
        found = of_each_agent(db, judge, [known.agent for known in states])
        latest = dict(db.exec(select(agent, ConversationRow.at).where(last), params=among(names(judge))).all())
        aside = dict(db.exec(set_aside).all())
    return [
        _agent(judge, known, status, latest.get(known.agent), aside.get(known.agent, 0))
        for known, status in zip(states, found, strict=True)
    ]


def _agent(judge: Judge, known: Health, status: AgentStatus, latest: datetime | None, aside: int) -> AgentHealth:
    settings = judge.config.agent(known.agent)
    state: str = known.state
    if known.state is State.IDLE and (not latest or judge.clock() - latest > SILENT_AFTER):
        state = "silent"
    elif known.state is State.IDLE and status.unchecked:
        state = "partial"
    publish = settings.publish if settings.platform else "never"
    return AgentHealth.build(status, known, state=state, last_conversation=latest, set_aside=aside, publish=publish)
