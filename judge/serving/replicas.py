"""Replicas that share a database share the schedule too: a round is run by whichever first sees that it is due."""

from contextlib import suppress
from datetime import timedelta

from judge.agent import Judge
from judge.errors import Busy
from judge.round import Summary, round_for
from judge.views.health import last_begun


def look_every(judge: Judge) -> timedelta:
    return min(judge.config.judge.every / 10, timedelta(minutes=1))


def round_if_due(judge: Judge, agent: str) -> Summary | None:
    """None if it has had its round, or another replica is at it."""
    if _is_due(judge, agent):
        with suppress(Busy), judge.store.lock(f"the schedule of {agent}"):
            # Another may have finished it in between.
            if _is_due(judge, agent):
                return round_for(judge, judge.config.agent(agent))
    return None


def _is_due(judge: Judge, agent: str) -> bool:
    with judge.store.begin() as db:
        last = last_begun(db, [agent]).get(agent)
    if not last or not last.ended_at or last.stopped:
        return True
    # `abs`, because the clock may be set back.
    return abs(judge.clock() - last.started_at) >= judge.config.judge.every
