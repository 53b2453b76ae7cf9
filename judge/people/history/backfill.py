"""A backfill: old conversations are read and checked for the reports, and no round ever counts them."""

from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import takewhile

from sqlmodel import col, func, select

from judge.agent import Agent, Judge
from judge.checking.check import check_pages, queued, requeue
from judge.checking.checker import Checker
from judge.checking.examine import examine
from judge.config import AgentSettings
from judge.intake.facts import with_fetched_facts
from judge.intake.merge import Destination
from judge.intake.past import Reading
from judge.intake.pull import Pulled, destination, rethread
from judge.job import Job
from judge.people.access import opened
from judge.records.states import AttemptState
from judge.round import Tally
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.tracking import diary

_KEPT_FOR_ROUNDS = 0.25
"""Of the daily caps, so that a backfill cannot leave today's conversations unchecked."""
_MOST_PASSES = 1000


@dataclass
class Backfilled(Tally):
    left: int = 0
    """Still to be checked, by running it again."""
    recent: int = 0
    """Read for the first time, but new enough for the next round to count."""
    too_old: int = 0
    """Conversations and single messages in files, from before `since`."""


def backfill(judge: Judge, settings: AgentSettings, since: datetime) -> Backfilled:
    result, reading = Backfilled(settings.name), Reading(since, judge.clock())
    with judge.store.begin() as db:
        known = db.exec(select(func.max(ConversationRow.id))).one() or 0
    # A live source gives a share at a time, and a round may take its turn in between.
    for _ in range(_MOST_PASSES):
        with opened(judge, settings) as agent:
            into = _destination(agent, judge.config.zone_of(settings))
            moved = reading.go_on(agent.job, settings.sources, into)
            result.problems = [*reading.lost, *agent.job.problems]
            if not moved:
                # Only now, since a question and its answer may come in different passes.
                rethread(agent.job, into, None, Pulled())
                break
    else:
        result.problems.append("the sources have more to read; run this again")
    with opened(judge, settings) as agent:
        checker = with_fetched_facts(agent.job, settings, agent.checker)
        _check(agent.job, checker, settings.caps.tokens_per_day, since, result)
        result.problems += agent.job.problems
    with judge.store.begin() as db:
        rows = select(func.count()).where(ConversationRow.agent == settings.name)
        result.recent = db.exec(rows.where(ConversationRow.id > known, ~queries.is_backfilled())).one()
        result.left = db.exec(rows.where(ConversationRow.status == "queued", ConversationRow.at >= since)).one()
    result.too_old = reading.too_old
    return result


def _destination(agent: Agent, zone: tzinfo) -> Destination:
    """With the live prompt, or the newest conversations would be put down to the one before it."""
    job, live = agent.job, agent.platform.read() if agent.platform else None
    with job.begin() as db:
        # A publish that a crash left open is the round's to enter, as the judge's own.
        if live is not None and not queries.attempts(db, job.agent, AttemptState.PUBLISHING):
            diary.observe(db, job.agent, live, job.now())
        return destination(db, job, agent.settings, zone)


def _check(job: Job, checker: Checker, tokens_per_day: int, since: datetime, result: Backfilled) -> None:
    wanted = col(ConversationRow.at) >= since
    with job.begin() as db:
        spent = queries.spent_today(db, job.agent, job.now()).tokens
        requeue(db, job.agent, checker, wanted & queries.is_backfilled() & (ConversationRow.status == "checked"))
    job.meter.limit(tokens_per_day * (1 - _KEPT_FOR_ROUNDS) - spent, "tokens_per_day")
    job.meter.purse.usable = 1 - _KEPT_FOR_ROUNDS
    marks = examine(job, checker)
    checked = check_pages(job, checker, takewhile(lambda _: not job.meter.stopped, queued(job, wanted)), marks)
    if job.meter.stopped:
        job.problem(f"model calls were stopped: {job.meter.stopped}")
    result.checked, result.unchecked, result.tokens = checked.checked, checked.unchecked, job.meter.used
    result.money = job.meter.money
    result.findings, result.flagged = dict(checked.findings), dict(checked.flagged)
    result.not_judged = checker.not_judged
