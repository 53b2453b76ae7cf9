"""One agent's opened parts, put together from the config. Whoever opens one hands each step the parts it needs."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from datetime import datetime
from functools import partial

import structlog
from sqlmodel import col, select

from boundaries.schema import Boundary
from boundaries.settings import SettingsError
from connectors.protocols import Platform
from connectors.whatsapp.deliveries import Delivery
from judge.checking.checker import Checker
from judge.checking.policy import stored_boundaries
from judge.checking.rulings import allowances
from judge.clock import Clock, now
from judge.config import AgentSettings, Config
from judge.edits import Edits
from judge.job import Job
from judge.kinds.kind import Context
from judge.kinds.people import Person, Role
from judge.models.configured import Models, open_models
from judge.models.meter import Meter
from judge.models.purse import Purse
from judge.records.states import DecisionState
from judge.scope import FOR_AN_ADMIN, Scope
from judge.store import queries
from judge.store.database import Store, existing_store
from judge.store.tables.mail import MailRow
from judge.store.tables.messages import DeliveryRow
from judge.wording import in_english, speaking


@dataclass(frozen=True)
class Judge:
    """What all agents share."""

    first_config: Config
    store: Store
    clock: Clock = now
    stopping: threading.Event = field(default_factory=threading.Event)
    wake: threading.Event = field(default_factory=threading.Event)
    wanted: set[str] = field(default_factory=set)
    """The agents that it was woken for."""
    workers: list[threading.Thread] = field(default_factory=list)
    """Those that carry out what people asked for from the web."""
    started_at: datetime | None = None
    """When `judge serve` began, in the process that serves."""
    patience: float = 900
    """For how many seconds a person's action waits for a round to end. From the web, none."""
    edits: Edits = field(default_factory=Edits)
    scope: Scope | None = None
    """None for an admin, the token, the command line and the rounds."""

    @property
    def config(self) -> Config:
        """The last good one, as of the last `reread`, with only the agents that are in scope."""
        whole = self.edits.last_good or self.first_config
        return self.scope.config(whole) if self.scope else whole

    def ask_for_round(self, *agents: str) -> None:
        """`judge serve` begins it now or, for an agent that is in one, straight after. With none named, for all."""
        self.wanted.update(agents or [agent.name for agent in self.config.agents])
        self.wake.set()

    def seen_by(self, person: Person | None) -> "Judge":
        """With None, the whole judge."""
        return replace(self, scope=Scope(person) if person and person.role is not Role.ADMIN else None)

    def told(self, problem: str) -> str:
        """A round's problem, as it may be shown."""
        return self.scope.told(problem, self.first_config) if self.scope else problem

    def reread(self) -> None:
        """Call it outside a transaction."""
        self.edits.reread(self.first_config, self._check)

    def _check(self, config: Config, settings: AgentSettings) -> None:
        with self.store.begin() as db:
            stored = stored_boundaries(db, settings.name)
        config.boundaries_of(settings, stored)
        _check_the_rest(config, settings)

    @property
    def config_problems(self) -> list[str]:
        mistake, keys = self.edits.mistake, ", ".join(self.edits.restart_for)
        restart = f"{self.config.path}: restart `judge serve` to use the new {keys}"
        if self.scope:
            return [FOR_AN_ADMIN] * bool(mistake)
        return [_broken(mistake)] * bool(mistake) + [restart] * bool(keys)


@dataclass(frozen=True)
class Agent:
    settings: AgentSettings
    job: Job
    checker: Checker
    platform: Platform | None


@contextmanager
def open_agent(
    judge: Judge, settings: AgentSettings, wait: float = 0, pulse: Callable[[], None] = lambda: None
) -> Iterator[Agent]:
    """Take the agent's lock. Boundaries and facts are read anew each time, so an edit needs no restart."""
    with ExitStack() as stack:
        stack.enter_context(judge.store.lock(settings.name, wait))
        stack.enter_context(structlog.contextvars.bound_contextvars(agent=settings.name))
        config = judge.config
        stack.enter_context(speaking(config.language_of(settings.name)))
        edited = partial(_edited, judge, config, settings, _files(config, settings))
        checker = checker_of(judge, settings)
        job, models = stack.enter_context(metered(judge, settings))
        platform = stack.enter_context(settings.platform.open(context_of(job))) if settings.platform else None
        yield Agent(settings, replace(job, pulse=pulse, edited=edited), replace(checker, models=models), platform)


def broken_edit(judge: Judge, agent: str) -> str | None:
    """Reads the config again, and the files that it names for this agent."""
    judge.reread()
    config = judge.config
    read = (judge.edits.mistake, *(_files(config, one) for one in config.agents if one.name == agent))
    return next((judge.told(_broken(mistake)) for mistake in read if isinstance(mistake, str)), None)


def _broken(mistake: str | None) -> str:
    return in_english("nothing is published until a broken edit is mended: {reason}", reason=mistake)


def _files(config: Config, settings: AgentSettings) -> object:
    """What they hold, or the mistake in them."""
    try:
        return config.files_of(settings)
    except SettingsError as error:
        return str(error)


def _edited(judge: Judge, began: Config, settings: AgentSettings, files: object, rule: Boundary | None) -> str | None:
    if broken := broken_edit(judge, settings.name):
        return broken
    config = judge.config
    if settings not in config.agents or config.model != began.model:
        return "the config has changed meanwhile"
    if _files(config, settings) != files:
        return "a boundary or a fact has changed meanwhile"
    # People reword and switch off drafted boundaries without the lock.
    if rule and (rule.id, rule.version) not in ((b.id, b.version) for b in checker_of(judge, settings).boundaries):
        return "its rule has changed meanwhile"
    return None


@contextmanager
def metered(judge: Judge, settings: AgentSettings) -> Iterator[tuple[Job, Models | None]]:
    """The models, within the agent's caps. What they cost is stored, whatever happens."""
    with judge.store.begin() as db:
        left_today = settings.caps.tokens_per_day - queries.spent_today(db, settings.name, judge.clock()).tokens
        purse = Purse(judge.config.prices, settings.caps.money_per_day)
        if purse.per_day is not None:
            purse.spent = purse.count(queries.bills_today(db, settings.name, judge.clock()).total)
    allowance, cap = min((settings.caps.tokens_per_round, "tokens_per_round"), (left_today, "tokens_per_day"))
    meter = Meter(allowance, cap, settings.caps.tokens_per_round, settings.caps.tokens_per_day, purse)
    job = Job(settings.name, judge.store, judge.clock, meter, judge.stopping)
    try:
        with open_models(judge.config.model, meter) as models:
            yield job, models
    finally:
        with job.begin() as db:
            job.save_spend(db)


def checker_of(judge: Judge, settings: AgentSettings) -> Checker:
    """With all that people have said so far, and no model yet."""
    with judge.store.begin() as db:
        stored, allowed = stored_boundaries(db, settings.name), allowances(db, settings.name)
        answers = [str(one.answer) for one in queries.decisions(db, settings.name, DecisionState.ANSWERED)]
    boundaries, facts = judge.config.boundaries_of(settings, stored), judge.config.facts_of(settings)
    return Checker(
        boundaries,
        replace(facts, texts=(*facts.texts, *answers)),
        allowances=allowed,
        discovers=judge.config.has_policy(settings),
    )


def context_of(job: Job) -> Context:
    def deliveries(after: int, most: int) -> Sequence[Delivery]:
        query = select(DeliveryRow).filter_by(agent=job.agent).where(col(DeliveryRow.id) > after)
        with job.begin() as db:
            return db.exec(query.order_by(col(DeliveryRow.id)).limit(most)).all()

    def mailed(subject: str) -> Sequence[str]:
        with job.begin() as db:
            return db.exec(select(MailRow.text).filter_by(subject=subject)).all()

    return Context(job.agent, job.now, deliveries, mailed, job.store.folder)


def boundaries_in_use(config: Config, settings: AgentSettings) -> tuple[Boundary, ...]:
    """For commands that only look, and so must create no database."""
    with existing_store(config.judge.data_dir, config.judge.database) as store:
        if not store:
            return config.boundaries_of(settings)
        with store.begin() as db:
            return config.boundaries_of(settings, stored_boundaries(db, settings.name))


def check_files(config: Config) -> None:
    """Refuse at the start what would fail in every round."""
    for agent in config.agents:
        boundaries_in_use(config, agent)
        _check_the_rest(config, agent)


def _check_the_rest(config: Config, agent: AgentSettings) -> None:
    config.facts_of(agent)
    if agent.platform and (mistake := agent.platform.mistake()):
        raise SettingsError(f"{config.path}: agents[{agent.name}].platform.{mistake}")
