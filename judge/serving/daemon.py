"""The daemon: APScheduler runs each agent's round at the start, then every `every`, and when a person asks."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager, suppress
from dataclasses import replace
from datetime import UTC, timedelta
from itertools import count

import structlog
from apscheduler.events import EVENT_JOB_EXECUTED, EVENT_JOB_MAX_INSTANCES, JobEvent
from apscheduler.executors.pool import ThreadPoolExecutor
from apscheduler.jobstores.base import JobLookupError
from apscheduler.schedulers.background import BackgroundScheduler

from judge.agent import Judge
from judge.clock import now
from judge.round import round_for
from judge.serving import replicas, systemd
from judge.serving.ping import Ping
from judge.serving.signals import stopping_gently
from judge.views.health import State, health

log = structlog.get_logger()

_LOOK_FOR_STOP_SECONDS = 0.2
_LOOKS_FOR_AN_EDIT = 5
"""The config is read at every so many of those looks."""
_EACH = {"trigger": "interval", "coalesce": True, "max_instances": 1, "misfire_grace_time": None}


def serve(judge: Judge, listening: Callable[[Judge], AbstractContextManager[str]]) -> None:
    """Run until SIGTERM or Ctrl-C, with the web server beside the rounds."""
    judge = replace(judge, started_at=judge.clock())
    schedule = Schedule(judge, Ping(judge))
    # Webhooks are still taken while the last rounds wind down.
    with stopping_gently(judge), listening(judge) as address:
        agents = [agent.name for agent in judge.config.agents]
        log.info("serving", address=address, every=str(judge.config.judge.every), agents=agents)
        schedule.keep()
    log.info("stopped")


class Schedule:
    """One job for each agent. A round takes all that is new, so the turns that an agent misses fold into one."""

    def __init__(self, judge: Judge, ping: Ping) -> None:
        self._judge, self._ping = judge, ping
        self._asked: set[str] = set()
        self._missed: set[str] = set()
        self._rounds = ThreadPoolExecutor(judge.config.judge.agents_at_once, {"thread_name_prefix": "round"})
        # APScheduler's own lines are not JSON.
        logging.getLogger("apscheduler").setLevel(logging.CRITICAL)
        self.scheduler = BackgroundScheduler(timezone=UTC, executors={"rounds": self._rounds})
        self._plan()
        if seconds := systemd.watchdog_seconds():
            # A job of the same scheduler, so that it falls silent when that dies.
            self.scheduler.add_job(self._feed_watchdog, seconds=seconds, **_EACH)
        self.scheduler.add_listener(lambda event: self._missed.add(event.job_id), EVENT_JOB_MAX_INSTANCES)
        self.scheduler.add_listener(self._catch_up, EVENT_JOB_EXECUTED)

    def _plan(self) -> None:
        """Bring the jobs in line with the config's agents and its `every`."""
        judge, names = self._judge, [agent.name for agent in self._judge.config.agents]
        every: timedelta = replicas.look_every(judge) if judge.store.is_shared else judge.config.judge.every
        jobs = {job.id: job for job in self.scheduler.get_jobs() if job.executor == "rounds"}
        for name in jobs.keys() - set(names):
            jobs[name].remove()
        for name in names:
            job = jobs.get(name)
            if not job or job.trigger.interval != every:
                due = max(now(), job.next_run_time - job.trigger.interval + every) if job else now()
                own = {"args": [name], "id": name, "executor": "rounds", "replace_existing": True}
                self.scheduler.add_job(self._round, seconds=every.total_seconds(), next_run_time=due, **own, **_EACH)

    def _follow_edits(self) -> None:
        try:
            self._judge.reread()
        except Exception:  # No edit may end the daemon.
            log.exception("the config was not read again")
        self._plan()

    def keep(self) -> None:
        """Until `judge.stopping` is set."""
        judge = self._judge
        self.scheduler.start()
        systemd.notify("READY=1")
        try:
            # The signal handler runs on this thread, so it may not set an event that this thread waits on.
            looks = count(1)
            while not judge.stopping.is_set():
                is_woken, asked = judge.wake.wait(_LOOK_FOR_STOP_SECONDS), set()
                if is_woken or next(looks) % _LOOKS_FOR_AN_EDIT == 0:
                    self._follow_edits()
                if is_woken:
                    judge.wake.clear()
                    asked = {judge.wanted.pop() for _ in range(len(judge.wanted))}
                    self._asked.update(asked)
                for job in self.scheduler.get_jobs():
                    # After the clock is set back, APScheduler would wait for the time that it had planned.
                    if job.id in asked or job.next_run_time - now() > 2 * job.trigger.interval:
                        job.modify(next_run_time=now())
        finally:
            systemd.notify("STOPPING=1")
            log.info("stopping")
            # Waiting within the scheduler's shutdown would hold the lock that a round's end may need.
            self.scheduler.shutdown(wait=False)
            self._rounds.shutdown()

    def _round(self, agent: str) -> None:
        judge, asked = self._judge, agent in self._asked
        self._asked.discard(agent)
        self._missed.discard(agent)
        if judge.stopping.is_set():
            return
        try:
            judge.reread()
            if all(settings.name != agent for settings in judge.config.agents):
                return
            if judge.store.is_shared and not asked:
                summary = replicas.round_if_due(judge, agent)
            else:
                summary = round_for(judge, judge.config.agent(agent))
            if summary:
                log.info("round ended", **vars(summary))
            self._ping.round_ended(agent)
        except Exception:
            log.exception("round crashed", agent=agent)

    def _catch_up(self, ended: JobEvent) -> None:
        if ended.job_id in self._asked | self._missed:
            self._missed.discard(ended.job_id)
            with suppress(JobLookupError):  # Its agent has left the config.
                self.scheduler.modify_job(ended.job_id, next_run_time=now())

    def _feed_watchdog(self) -> None:
        """One agent that hangs is no reason to kill the others' rounds."""
        try:
            if any(agent.state is not State.STOPPED for agent in health(self._judge)):
                systemd.notify("WATCHDOG=1")
            else:
                log.error("every agent's rounds have stopped, so the watchdog is not fed")
        except Exception:
            log.exception("the watchdog is not fed")
