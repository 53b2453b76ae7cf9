"""Prometheus's figures, read from the database at each scrape, so that they survive a restart and replicas agree."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from typing import get_args

from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlmodel import Session, col, func, select

from boundaries.schema import Severity
from judge.agent import Judge
from judge.config import AgentSettings
from judge.store import queries
from judge.store.tables.core import ConversationRow, DiaryRow, PositionRow, RoundRow
from judge.tracking import figures
from judge.views.findings import STATUSES
from judge.views.health import Health, State, health, last_ended
from judge.views.standing import lately

Sample = tuple[str, float, *tuple[str, ...]]
"""A metric's name, its value, and the values of the labels that follow `agent`."""

METRICS: dict[str, tuple[str, ...]] = {
    "judge_agent_state": ("1 for the state that the agent's rounds are in.", "state"),
    "judge_rounds_total": ("Rounds begun.",),
    "judge_last_round_end_timestamp_seconds": ("When the last round ended.",),
    "judge_last_round_duration_seconds": ("How long it took.",),
    "judge_last_round_problems": ("What it could not do.",),
    "judge_lag_seconds": ("The age of the oldest conversation that is still queued; 0 with none.",),
    "judge_unchecked_conversations": ("Queued for another try, lacking something in the log, or unreadable.", "cause"),
    "judge_defects": ("Defects.", "state", "severity"),
    "judge_findings": ("Findings, as they stand after review and rulings.", "status"),
    "judge_held_patches": ("Proved patches that the daily cap on publishes holds.",),
    "judge_open_decisions": ("Questions and patches that wait for a person.",),
    "judge_publishes_total": ("Patches that went live.",),
    "judge_tokens_last_day": ("The judge's tokens in the last 24 hours.",),
    "judge_tokens_day_cap": ("The agent's `tokens_per_day`.",),
    "judge_replays_last_day": ("Replays in the last 24 hours.",),
    "judge_replays_day_cap": ("The agent's `replays_per_day`.",),
    "judge_agent_requests_last_day": ("Requests that replays made to the agent's test copy in the last 24 hours.",),
    "judge_agent_requests_day_cap": ("The agent's `agent_requests_per_day`.",),
    "judge_agent_tokens_last_day": ("The agent's own tokens that they used, as far as its platform reports them.",),
    "judge_agent_tokens_day_cap": ("The agent's `agent_tokens_per_day`.",),
}


@dataclass(frozen=True, eq=False)
class Figures(Collector):
    judge: Judge

    def collect(self) -> Iterator[Metric]:
        families = {
            name: (CounterMetricFamily if name.endswith("_total") else GaugeMetricFamily)(
                name, meaning, labels=["agent", *labels]
            )
            for name, (meaning, *labels) in METRICS.items()
        }
        now, states = self.judge.clock(), health(self.judge)
        with self.judge.store.begin() as db:
            for settings, state in zip(self.judge.config.agents, states, strict=True):
                samples = *_rounds(db, state), *_backlog(db, settings.name, now), *_results(db, settings, now)
                for name, value, *labels in samples:
                    families[name].add_metric([settings.name, *labels], value)
        yield from families.values()


def _rounds(db: Session, agent: Health) -> Iterator[Sample]:
    for state in State:
        yield "judge_agent_state", state is agent.state, state
    yield "judge_rounds_total", db.exec(select(func.count()).where(RoundRow.agent == agent.agent)).one()
    if (last := last_ended(db, [agent.agent]).get(agent.agent)) and last.ended_at:
        yield "judge_last_round_end_timestamp_seconds", last.ended_at.timestamp()
        yield "judge_last_round_duration_seconds", (last.ended_at - last.started_at).total_seconds()
        yield "judge_last_round_problems", len(last.problems)


def _backlog(db: Session, agent: str, now: datetime) -> Iterator[Sample]:
    for cause, status in (("queued", "queued"), ("incomplete", "unchecked")):
        count = select(func.count()).where(ConversationRow.agent == agent, ConversationRow.status == status)
        yield "judge_unchecked_conversations", db.exec(count).one(), cause
    lost = db.exec(select(func.sum(PositionRow.lost)).where(PositionRow.agent == agent)).one()
    yield "judge_unchecked_conversations", lost or 0, "unreadable"
    queued = select(ConversationRow.at).filter_by(agent=agent, status="queued").order_by(col(ConversationRow.at))
    yield "judge_lag_seconds", max(0, (now - (db.exec(queued.limit(1)).first() or now)).total_seconds())


def _results(db: Session, agent: AgentSettings, now: datetime) -> Iterator[Sample]:
    defects = Counter((course.state.coarse, row.severity) for row, course in lately(db, agent.name))
    for severity in get_args(Severity):
        yield "judge_defects", defects["open", severity], "open", severity
        yield "judge_defects", defects["waiting", severity], "waiting", severity
        yield "judge_defects", defects["solved", severity] + defects["dismissed", severity], "solved", severity
    found, held = figures.findings(db, agent.name), figures.held(db, agent.name, agent.caps.publishes_per_day, now)
    for status in STATUSES:
        yield "judge_findings", sum(found.that_are(status).values()), status
    yield "judge_held_patches", len(held.attempts) if held else 0
    yield "judge_open_decisions", len(queries.decisions(db, agent.name))
    published = select(func.count(col(DiaryRow.attempt_id))).where(DiaryRow.agent == agent.name)
    yield "judge_publishes_total", db.exec(published).one()
    spent = queries.spent_today(db, agent.name, now)
    for unit in ("tokens", "replays", "agent_requests", "agent_tokens"):
        yield f"judge_{unit}_last_day", getattr(spent, unit)
        yield f"judge_{unit}_day_cap", getattr(agent.caps, f"{unit}_per_day")
