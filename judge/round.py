"""A round, which is the whole story: pull, draw up the policy, check, track, diagnose, repair, publish, tell."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from datetime import timedelta

import structlog

from boundaries.settings import SettingsError
from connectors.protocols import ConnectorError, ModelError, NotLive
from judge.agent import Agent, Judge, broken_edit, open_agent
from judge.checking.check import check
from judge.checking.checker import Checker
from judge.checking.examine import examine
from judge.checking.policy import quotes, stored_boundaries
from judge.config import AgentSettings, Config
from judge.diagnosis.diagnose import diagnose
from judge.errors import Busy, JudgeError, Stopping
from judge.intake.facts import with_fetched_facts
from judge.intake.looks import look_again
from judge.intake.pull import pull
from judge.job import Job
from judge.notices import news
from judge.notices.delivery import follow_up
from judge.notices.tell import tell_of_no_round, tell_of_round
from judge.policy.discovery import discover
from judge.policy.drawing import draw_up_policy
from judge.records.money import Money
from judge.records.parts import Part, named
from judge.records.patch import contains
from judge.records.states import AttemptState
from judge.repair.pending import follow_requests
from judge.repair.publish import notice_applied, publish, settle
from judge.repair.repair import repair, to_repair
from judge.repair.rulings import apply_rulings
from judge.replay.runner import Runner
from judge.replay.suite.due import run_due_cases
from judge.retention.expire import expire
from judge.store import queries
from judge.store.tables.core import RoundRow
from judge.text import one_line
from judge.tracking.drafts import follow_drafts
from judge.tracking.track import track
from judge.wording import in_english

log = structlog.get_logger()

_STOPPED = in_english("the round was stopped early; the next one goes on from here")
_BROKEN_CONFIG = in_english("nothing is published until a broken edit of the config is mended; `judge doctor` names it")
_PULSE = timedelta(seconds=30)


@dataclass
class Tally:
    """What came of checking one agent's conversations, in a round or in a backfill."""

    agent: str
    checked: int = 0
    unchecked: int = 0
    findings: dict[str, int] = field(default_factory=dict)
    flagged: dict[str, int] = field(default_factory=dict)
    """Conversations, by the boundary that they break."""
    tokens: int = 0
    money: Money | None = None
    """With the agent's replays."""
    not_judged: dict[str, str] = field(default_factory=dict)
    problems: list[str] = field(default_factory=list)


@dataclass
class Summary(Tally):
    new: int = 0
    published: list[str] = field(default_factory=list)
    waiting: int = 0


def run_round(judge: Judge) -> list[Summary]:
    """One round for each agent. One that fails or hangs never holds up the others."""

    def unless_stopping(settings: AgentSettings) -> Summary:
        return Summary(settings.name, problems=[_STOPPED]) if judge.stopping.is_set() else round_for(judge, settings)

    judge.reread()
    if len(judge.config.agents) == 1:
        return [unless_stopping(judge.config.agents[0])]
    with ThreadPoolExecutor(judge.config.judge.agents_at_once, "round") as pool:
        return list(pool.map(unless_stopping, judge.config.agents))


def _story(agent: Agent, config: Config, this_round: RoundRow, summary: Summary) -> None:
    job, settings, platform = agent.job, agent.settings, agent.platform
    follow_up(job, config)
    _read_live_prompt(agent)
    checker = with_fetched_facts(job, settings, agent.checker)
    pulled = pull(job, settings, config.zone_of(settings))
    if checker.models and config.has_policy(settings):
        draw_up_policy(job, checker.models, platform is not None)
        checker = _with_stored_boundaries(job, config, settings, checker)

    marks = examine(job, checker)
    checked = check(job, checker, this_round, marks)
    summary.new, summary.checked, summary.unchecked = pulled.new, checked.checked, checked.unchecked
    summary.findings, summary.flagged = dict(checked.findings), dict(checked.flagged)
    log.info("checked", checked=checked.checked, unchecked=checked.unchecked, **checked.findings)
    apply_rulings(job, checker)

    runner = Runner(job, settings, platform, checker) if platform and settings.publish != "never" else None
    if runner:
        run_due_cases(runner, settings.suite)
    track(job, checker, this_round.id, marks, checked.still_queued, pulled.complete, news.first_critical)
    follow_drafts(job, config)
    diagnose(job, checker)
    if checker.models and checker.discovers:
        discover(job, checker.models)
    expire(job, config)

    defects = to_repair(job, checker, marks)
    if runner:
        follow_requests(job, settings, runner)
        for attempt in repair(runner, settings, defects, marks):
            publish(runner, settings, attempt)
        follow_requests(job, settings, runner)
        look_again(job, settings.sources)
    apply_rulings(job, checker)
    follow_drafts(job, config)


def _with_stored_boundaries(job: Job, config: Config, settings: AgentSettings, checker: Checker) -> Checker:
    with job.begin() as db:
        boundaries = config.boundaries_of(settings, stored_boundaries(db, job.agent))
        diary = queries.diary(db, job.agent)
        live = diary[-1].version if diary and settings.platform else None
        return replace(checker, boundaries=boundaries, quotes=quotes(db, job.agent), live=live)


def _read_live_prompt(agent: Agent) -> None:
    """Bring the diary up to date. If the platform is down, conversations are still checked."""
    job, settings, platform = agent.job, agent.settings, agent.platform
    try:
        runner = Runner(job, settings, platform, agent.checker) if platform else None
        follow_requests(job, settings, runner)
        settle(job, settings, runner)
        if platform:
            live = platform.read()
            with job.begin() as db:
                notice_applied(db, job, live)
            for passage in (passage for passage in settings.protected if not contains(live, passage)):
                job.problem(
                    in_english(
                        "`protected` has {passage}, which the prompt lacks; copy it exactly",
                        passage=repr(one_line(passage, 60)),
                    )
                )
    except ConnectorError as error:
        job.problem(error, Part.PLATFORM)
        if isinstance(error, NotLive):
            with job.begin() as db:
                # It will do as the first version, without which no conversation is read.
                if not queries.diary(db, job.agent):
                    notice_applied(db, job, error.latest)


def round_for(judge: Judge, settings: AgentSettings) -> Summary:
    summary, config = Summary(settings.name), judge.config
    this_round = RoundRow(agent=settings.name, started_at=judge.clock())
    try:
        # A click in the dashboard holds the lock for a moment, which must not cost the daemon a round.
        with open_agent(judge, settings, 10 if judge.started_at else 0, lambda: _pulse(judge, this_round)) as agent:
            _carry_through(judge, agent, config, this_round, summary)
    except Busy as error:
        summary.problems.append(str(error))
        log.warning("no round", agent=settings.name, problem=str(error))
        return summary
    except (SettingsError, JudgeError) as error:
        summary.problems.append(str(error))
        log.error("no round", agent=settings.name, problem=str(error))
    except Exception as error:
        summary.problems.append(_crashed(error))
        log.exception("round crashed", agent=settings.name)
    if this_round.id is None:
        job = Job(settings.name, judge.store, judge.clock, problems=summary.problems)
        tell_of_no_round(job, judge.config, summary.problems[-1])
    with judge.store.begin() as db:
        this_round.ended_at, this_round.problems = judge.clock(), summary.problems
        db.add(this_round)
    return summary


def _carry_through(judge: Judge, agent: Agent, config: Config, this_round: RoundRow, summary: Summary) -> None:
    """Whatever ends the story, the test copy is cleaned and the owner is told."""
    job = agent.job
    summary.problems, summary.not_judged = job.problems, agent.checker.not_judged
    with job.begin() as db:
        db.add(this_round)
        before = len(queries.attempts(db, job.agent, AttemptState.PUBLISHED))
    try:
        _story(agent, config, this_round, summary)
    except ConnectorError as error:
        job.problem(error, None if isinstance(error, ModelError) else Part.PLATFORM)
    except JudgeError as error:
        job.problem(error, Part.ROUND)
    except Stopping:
        this_round.stopped = True
        job.problem(_STOPPED)
    except Exception as error:
        job.failing[Part.ROUND] = _crashed(error)
        raise
    finally:
        _clean_up(agent)
        aside = _report_edits(judge, job)
        readers = {key: getattr(judge.config, key) for key in ("email", "people", "channels")}
        tell_of_round(job, config.model_copy(update=readers), agent.checker, aside)
    if job.meter.stopped:
        job.problem(in_english("model calls were stopped: {reason}", reason=job.meter.stopped))
    with job.begin() as db:
        published = queries.attempts(db, job.agent, AttemptState.PUBLISHED)[before:]
        summary.published = [str(attempt.plan.subject) for attempt in published]
        summary.waiting, summary.tokens = len(queries.decisions(db, job.agent)), job.meter.used
        summary.money = job.meter.money


def _report_edits(judge: Judge, job: Job) -> str:
    """A mistake in the config can name any agent or person. Where not all may read that, it is given back instead."""
    broken, config, mistake = broken_edit(judge, job.agent), judge.config, judge.edits.mistake
    if mistake and (config.people or any(channel.agents for channel in config.channels)):
        job.problem(_BROKEN_CONFIG, Part.CONFIG)
        return mistake
    if broken:
        job.problem(broken, Part.CONFIG)
    for problem in judge.config_problems:
        job.problem(problem)
    return ""


def _clean_up(agent: Agent) -> None:
    """In every round, because the one that made the mess may have died."""
    try:
        if agent.platform and agent.settings.publish != "never":
            # Without the lock, the test copies that it finds would be another replica's.
            agent.job.store.confirm_locks()
            agent.platform.clean_up()
    except ConnectorError as error:
        agent.job.problem(error)


def _pulse(judge: Judge, this_round: RoundRow) -> None:
    """A sign of life, by which a long round is told from one that hangs. Give it outside a transaction."""
    # `abs`, because the clock may be set back.
    silence = abs(judge.clock() - (this_round.progress_at or this_round.started_at))
    if silence >= min(_PULSE, judge.config.judge.stalled_after / 4):
        with judge.store.begin() as db:
            this_round.progress_at = judge.clock()
            db.add(this_round)


def _crashed(error: Exception) -> str:
    return in_english(
        "{reason} crashed with {error}; please report this", reason=named(Part.ROUND), error=type(error).__name__
    )
