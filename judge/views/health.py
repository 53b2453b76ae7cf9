"""Whether each agent's rounds run, told from the database and the clock, so that any process can say."""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from enum import StrEnum, auto

from sqlmodel import Session, col, select

from judge.agent import Judge
from judge.kinds.daemon import JudgeSettings
from judge.notices import outages
from judge.store.tables.core import ConversationRow, RoundRow
from judge.tracking import figures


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
    settings, now = judge.config.judge, judge.clock()
    with judge.store.begin() as db:
        agents = [_of(db, agent.name, settings, now, judge.started_at) for agent in judge.config.agents]
        if any(agent.state is State.STOPPED for agent in agents) and _has_a_line(db, judge):
            agents = [_in_line(db, agent) for agent in agents]
        agents = [_with_hold(db, judge, replace(agent, reason=judge.told(agent.reason))) for agent in agents]
    if problems := judge.config_problems:
        return [a if a.state is State.STOPPED else replace(a, state=State.BROKEN, reason=problems[0]) for a in agents]
    return agents


def all_running(judge: Judge) -> bool:
    return all(agent.state is not State.STOPPED for agent in health(judge))


def _of(db: Session, agent: str, settings: JudgeSettings, now: datetime, serving_since: datetime | None) -> Health:
    latest = last_begun(db, agent)
    ended = latest if not latest or latest.ended_at else last_ended(db, agent)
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
    if trouble := (ended.problems[0] if ended and ended.problems else None) or _why_queued(db, agent):
        return Health(agent, State.BROKEN, trouble, last, max(due, now))
    if lasting := outages.told(db, agent):
        return Health(agent, State.BROKEN, f"{lasting[0].part} failed when last tried", last, max(due, now))
    return Health(agent, State.IDLE, "waiting for the next round", last, max(due, now))


def _with_hold(db: Session, judge: Judge, agent: Health) -> Health:
    """The cap on publishes is the owner's wish, and no fault."""
    cap = judge.config.agent(agent.agent).caps.publishes_per_day
    if agent.state is State.IDLE and (held := figures.held(db, agent.agent, cap, judge.clock())):
        return replace(agent, reason=f"{held.told(judge.config.zone)}: a proved fix, by the daily cap on publishes")
    return agent


def last_begun(db: Session, agent: str) -> RoundRow | None:
    return db.exec(select(RoundRow).filter_by(agent=agent).order_by(col(RoundRow.id).desc()).limit(1)).first()


def last_ended(db: Session, agent: str) -> RoundRow | None:
    ended = select(RoundRow).where(RoundRow.agent == agent, col(RoundRow.ended_at).is_not(None))
    return db.exec(ended.order_by(col(RoundRow.id).desc()).limit(1)).first()


def _has_a_line(db: Session, judge: Judge) -> bool:
    """The threads are shared, so this asks about agents that are out of scope too."""
    config, now = judge.seen_by(None).config, judge.clock()
    states = (_of(db, agent.name, config.judge, now, judge.started_at).state for agent in config.agents)
    return len(config.agents) > config.judge.agents_at_once and State.WORKING in states


def _in_line(db: Session, agent: Health) -> Health:
    """A round that waits for a free thread, behind others that make progress, is late but not stopped."""
    latest = last_begun(db, agent.agent)
    if agent.state is not State.STOPPED or (latest and not latest.ended_at):
        return agent
    return replace(agent, state=State.IDLE, reason="waiting for other agents' rounds; raise `agents_at_once`")


def _why_queued(db: Session, agent: str) -> str | None:
    queued = select(ConversationRow.reason).filter_by(agent=agent, status="queued")
    reason = db.exec(queued.order_by(col(ConversationRow.at).desc()).limit(1)).first()
    return reason and f"conversations stayed unchecked: {reason}"


def _span(span: timedelta) -> str:
    seconds = max(0, int(span.total_seconds()))
    size, unit = next(((s, u) for s, u in ((86400, "d"), (3600, "h"), (60, "min")) if seconds >= 2 * s), (1, "s"))
    return f"{seconds // size} {unit}"
