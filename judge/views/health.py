"""Whether each agent's rounds run, told from the database and the clock, so that any process can say."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlmodel import Session, col, select

from judge.agent import Judge
from judge.notices import outages
from judge.records.parts import named
from judge.store.agents import among, is_last
from judge.store.tables.core import ConversationRow, RoundRow
from judge.tracking import figures

_BEGUN = select(RoundRow).where(is_last(RoundRow))
_ENDED = select(RoundRow).where(is_last(RoundRow, col(RoundRow.ended_at).is_not(None)))
_QUEUED = select(ConversationRow.agent, ConversationRow.reason).where(
    is_last(ConversationRow, ConversationRow.status == "queued", by=ConversationRow.at)
)


class State(StrEnum):
    WORKING = auto()
    IDLE = auto()
    BROKEN = auto()
    """Rounds still run, but the last one left work undone."""
    STOPPED = auto()
    """Rounds hang, or no longer start."""


@dataclass(frozen=True)
class Health:
    agent: str
    state: State
    reason: str
    last_round: datetime | None
    """When the last one ended."""
    next_round: datetime | None
    """None when nobody can tell."""


def health(judge: Judge) -> list[Health]:
    with judge.store.begin() as db:
        agents, holds = _states(db, judge), figures.holds(db, judge.config.agents, judge.clock())
    return [_with_hold(judge, agent, holds.get(agent.agent)) for agent in agents]


def ailing(judge: Judge) -> list[Health]:
    with judge.store.begin() as db:
        return [agent for agent in _states(db, judge) if agent.state in (State.BROKEN, State.STOPPED)]


def all_running(judge: Judge) -> bool:
    return all(agent.state is not State.STOPPED for agent in health(judge))


def _states(db: Session, judge: Judge) -> list[Health]:
    agents, latest = _by_rounds(db, judge)
    if any(agent.state is State.STOPPED for agent in agents) and _has_a_line(db, judge):
        agents = [_in_line(agent, latest.get(agent.agent)) for agent in agents]
    agents = [replace(agent, reason=judge.told(agent.reason)) for agent in agents]
    if problems := judge.config_problems:
        return [a if a.state is State.STOPPED else replace(a, state=State.BROKEN, reason=problems[0]) for a in agents]
    return agents


def _by_rounds(db: Session, judge: Judge) -> tuple[list[Health], dict[str, RoundRow]]:
    """With each agent's latest round."""
    agents = [agent.name for agent in judge.config.agents]
    latest = last_begun(db, agents)
    ended = {name: row for name, row in latest.items() if row.ended_at}
    if running := latest.keys() - ended.keys():
        ended |= last_ended(db, running)
    lasting = outages.told(db, agents)
    troubles = {name: f"{named(rows[0].part)} failed when last tried" for name, rows in lasting.items()}
    troubles |= _why_queued(db, agents)
    troubles |= {name: row.problems[0] for name, row in ended.items() if row.problems}
    return [_of(judge, name, latest.get(name), ended.get(name), troubles.get(name)) for name in agents], latest


def _of(judge: Judge, agent: str, latest: RoundRow | None, ended: RoundRow | None, trouble: str | None) -> Health:
    settings, now, serving_since = judge.config.judge, judge.clock(), judge.started_at
    last = ended.ended_at if ended else None
    # A daemon that has just started is not to blame for the time that it was down.
    just_started = serving_since is not None and now - serving_since <= settings.stalled_after
    if not latest:
        if just_started:
            return Health(agent, State.IDLE, "the first round is about to start", None, now)
        return Health(agent, State.STOPPED, "no round has run; start `judge serve`", None, None)
    due = max(latest.started_at + settings.every, latest.ended_at or now)
    if not latest.ended_at:
        silence = now - (latest.progress_at or latest.started_at)
        if silence <= settings.stalled_after:
            return Health(agent, State.WORKING, f"a round began {_span(now - latest.started_at)} ago", last, due)
        if not just_started:
            reason = f"its round has made no progress for {_span(silence)}; read the log, and restart `judge serve`"
            return Health(agent, State.STOPPED, reason, last, None)
    elif now - due > settings.stalled_after and not just_started:
        return Health(
            agent, State.STOPPED, f"a round is {_span(now - due)} late; is `judge serve` running?", last, None
        )
    if trouble:
        return Health(agent, State.BROKEN, trouble, last, max(due, now))
    return Health(agent, State.IDLE, "waiting for the next round", last, max(due, now))


def _with_hold(judge: Judge, agent: Health, held: figures.Held | None) -> Health:
    """The cap on publishes is the owner's wish, and no fault."""
    if agent.state is State.IDLE and held:
        return replace(agent, reason=f"{held.told(judge.config.zone)}: a proved fix, by the daily cap on publishes")
    return agent


def last_begun(db: Session, agents: Collection[str]) -> dict[str, RoundRow]:
    return {row.agent: row for row in db.exec(_BEGUN, params=among(agents))}


def last_ended(db: Session, agents: Collection[str]) -> dict[str, RoundRow]:
    return {row.agent: row for row in db.exec(_ENDED, params=among(agents))}


def _has_a_line(db: Session, judge: Judge) -> bool:
    """The threads are shared, so this asks about agents that are out of scope too."""
    whole = judge.seen_by(None)
    if len(whole.config.agents) <= whole.config.judge.agents_at_once:
        return False
    return any(agent.state is State.WORKING for agent in _by_rounds(db, whole)[0])


def _in_line(agent: Health, latest: RoundRow | None) -> Health:
    """A round that waits for a free thread, behind others that make progress, is late but not stopped."""
    if agent.state is not State.STOPPED or (latest and not latest.ended_at):
        return agent
    return replace(agent, state=State.IDLE, reason="waiting for other agents' rounds; raise `agents_at_once`")


def _why_queued(db: Session, agents: Collection[str]) -> dict[str, str]:
    reasons = db.exec(_QUEUED, params=among(agents))
    return {agent: f"conversations stayed unchecked: {reason}" for agent, reason in reasons if reason}


def _span(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    size, unit = next(((s, u) for s, u in ((86400, "d"), (3600, "h"), (60, "min")) if seconds >= 2 * s), (1, "s"))
    return f"{seconds // size} {unit}"
