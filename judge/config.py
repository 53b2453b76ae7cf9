"""The config file. Paths are relative to it, and secrets come from the environment."""

from collections.abc import Callable, Sequence
from datetime import UTC, timedelta, tzinfo
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, cast
from zoneinfo import ZoneInfo

from pydantic import BeforeValidator, Discriminator, Field, PrivateAttr, Tag, model_validator

from boundaries import loader
from boundaries.calendar import Calendar
from boundaries.grounds import Facts
from boundaries.schema import Boundary
from boundaries.settings import (
    AnyCase,
    Settings,
    SettingsError,
    Text,
    Texts,
    choose_from,
    read_text,
    read_toml,
    validate,
)
from judge.kinds.channels import ChannelSettings
from judge.kinds.daemon import EmailSettings, JudgeSettings, Language, ModelSettings, WebSettings
from judge.kinds.fields import Count, Duration, LocalPath
from judge.kinds.goal import GoalSettings
from judge.kinds.people import Person, Role, mailbox
from judge.kinds.prices import Prices, Sum
from judge.kinds.registry import AnyBookings, AnyPlatform, AnySource
from judge.kinds.sql import FactsQuery


class NoSuchAgent(SettingsError):
    """The name is wrong or missing, and not the config."""


T = TypeVar("T")
FileOrQuery = Annotated[
    Annotated[LocalPath, Tag("a file")] | Annotated[FactsQuery, Tag("a query")],
    Discriminator(lambda written: "a query" if isinstance(written, dict | FactsQuery) else "a file"),
]
_ONE_OR_A_LIST = BeforeValidator(lambda written: [written] if isinstance(written, str | dict) else written)


class Caps(Settings):
    """A day is the last 24 hours."""

    tokens_per_round: Count = 2_000_000
    tokens_per_day: Count = 10_000_000
    replays_per_day: Count = 2000
    agent_requests_per_day: Count = 10_000
    agent_tokens_per_day: Count = 30_000_000
    """What replays may ask of the agent's own model. One replay is many requests."""
    credits_per_day: Count = 20_000
    money_per_day: Sum | None = None
    """For the judge's models and the agent's replays together, in the currency of the prices."""
    publishes_per_day: Count = 3


class SuiteSettings(Settings):
    every: Duration = timedelta(days=1)
    repeats: Annotated[int, Field(ge=3, le=100)] = 3


class AgentSettings(Settings):
    name: Text
    boundaries: Annotated[Texts, Field(min_length=1)] = ()
    """With none, the default packs."""
    overrides: dict[str, dict[str, Any]] = Field(default_factory=dict)
    facts: Annotated[tuple[FileOrQuery, ...], _ONE_OR_A_LIST] = ()
    bookings: AnyBookings | None = None
    calendar: Calendar | None = None
    channel: Annotated[Text, AnyCase] | None = None
    language: Language | None = None
    """Of its notices and its report. With none, the judge's."""
    publish: Annotated[Literal["auto", "approve", "never"], AnyCase]
    protected: Texts = ()
    suite: SuiteSettings = Field(default_factory=SuiteSettings)
    caps: Caps = Field(default_factory=Caps)
    goal: GoalSettings | None = None
    platform: AnyPlatform | None = None
    sources: Annotated[tuple[AnySource, ...], Field(min_length=1)]

    @model_validator(mode="before")
    @classmethod
    def _publish_is_chosen(cls, table: Any) -> Any:
        if isinstance(table, dict) and not any(key.lower().startswith("pub") for key in table):
            raise ValueError('publish: missing; add publish = "auto", "approve" or "never"')
        return table

    @model_validator(mode="after")
    def _bookings_have_a_zone(self) -> Self:
        if self.bookings and not self.bookings.timezone and not self.calendar:
            raise ValueError('bookings.timezone: missing; add the one that customers speak of, such as "Europe/Rome"')
        return self

    @property
    def is_reviewed(self) -> bool:
        return bool(self.platform and self.platform.is_reviewed)

    @property
    def writes(self) -> bool:
        """Whether the judge itself can put a prompt live."""
        return bool(self.platform and self.platform.writes)

    @property
    def bookings_zone(self) -> ZoneInfo:
        own = self.bookings.timezone if self.bookings else None
        return self.calendar.timezone if self.calendar and not own else ZoneInfo(own or "UTC")


class Config(Settings):
    judge: JudgeSettings = Field(default_factory=dict, validate_default=True)
    model: ModelSettings | None = None
    prices: Prices = Field(default_factory=Prices)
    email: EmailSettings | None = None
    web: WebSettings = Field(default_factory=WebSettings)
    agents: Annotated[tuple[AgentSettings, ...], Field(min_length=1)]
    people: tuple[Person, ...] = ()
    channels: tuple[ChannelSettings, ...] = ()
    _path: Path = PrivateAttr()
    _text: str = PrivateAttr("")
    _last_good: dict[object, Any] = PrivateAttr(default_factory=dict)
    """What the files that it names held when they could last be read."""

    @model_validator(mode="after")
    def _agents_stand_apart(self) -> Self:
        names: set[str] = set()
        prompts: dict[str, str] = {}
        for agent in self.agents:
            if agent.name in names:
                raise ValueError(f"agents: two have the name {agent.name!r}; rename one")
            names.add(agent.name)
            owner = prompts.setdefault(agent.platform.place, agent.name) if agent.platform else agent.name
            if owner != agent.name:
                raise ValueError(f"agents[{agent.name}].platform: {owner!r} has this prompt; give each its own")
        return self

    @model_validator(mode="after")
    def _people_are_known(self) -> Self:
        names, seen = [agent.name for agent in self.agents], set()
        for person in self.people:
            if person.email in seen:
                raise ValueError(f"people: {person.email} is there twice; give each person one table")
            seen.add(person.email)
            for name in (name for name in person.agents if name not in names):
                raise ValueError(f"people[{person.email}].agents: there is no {name!r}; {choose_from(name, names)}")
        return self

    @model_validator(mode="after")
    def _notices_have_readers(self) -> Self:
        names = [agent.name for agent in self.agents]
        for number, channel in enumerate(self.channels, 1):
            for name in (name for name in channel.agents if name not in names):
                raise ValueError(f"channels[{number}].agents: there is no {name!r}; {choose_from(name, names)}")
            if any(other.name == channel.name and other.key_env != channel.key_env for other in self.channels):
                raise ValueError(f"channels[{number}].key_env: another table has this URL with another key; use one")
        people = {person.email for person in self.people}
        if self.email and people.issuperset(map(mailbox, self.email.to)):
            told = [
                person
                for person in self.people
                if person.role is not Role.VIEWER or person.email in map(mailbox, self.email.to)
            ]
            for name in (name for name in names if not any(person.sees(name) for person in told)):
                raise ValueError(
                    f"email.to: nobody would get the mail of {name!r}; add an address, or an owner in [[people]]"
                )
        return self

    def channels_of(self, agent: str, kind: str | None = None) -> dict[str, ChannelSettings]:
        """By name, those that take this kind of the agent's notices, or any."""
        return {one.name: one for one in self.channels if one.takes(agent, kind)}

    def person(self, address: str) -> Person | None:
        wanted = mailbox(address)
        return next((person for person in self.people if person.email == wanted), None)

    @model_validator(mode="after")
    def _money_caps_can_bind(self) -> Self:
        """A model that only the platform knows stops the replays when it turns out to have no price."""
        own = self.model and (self.model.screening, self.model.review, self.model.patching)
        judges = [name or self.model.name for name in own] if self.model and own else []
        for agent in (agent for agent in self.agents if agent.caps.money_per_day is not None):
            where = f"agents[{agent.name}].caps.money_per_day"
            for name in filter(None, (*judges, getattr(agent.platform, "model", None))):
                if isinstance(name, str) and not self.prices.price(name):
                    raise ValueError(f"{where}: {name!r} has no price; add it to [prices.models]")
            if not self.prices.currency:
                raise ValueError(f"{where}: it has no currency; add `currency` to [prices]")
        return self

    def owners_of(self, agent: str) -> list[Person]:
        return [person for person in self.people if person.role is Role.OWNER and person.sees(agent)]

    @property
    def path(self) -> Path:
        return self._path

    @property
    def text(self) -> str:
        return self._text

    @property
    def zone(self) -> tzinfo:
        """For pages and mail. Unless it is set, the calendars', if they agree on one."""
        if self.judge.timezone:
            return ZoneInfo(self.judge.timezone)
        zones = {agent.calendar.timezone for agent in self.agents if agent.calendar}
        return zones.pop() if len(zones) == 1 else UTC

    def zone_of(self, agent: AgentSettings) -> tzinfo:
        """Of its phone's exports, unless their source names one."""
        return agent.calendar.timezone if agent.calendar else self.zone

    def agent(self, name: str | None) -> AgentSettings:
        """The only agent needs no name."""
        known = {agent.name: agent for agent in self.agents}
        if name is None and len(known) > 1:
            raise NoSuchAgent(f"{self.path} has several agents; give --agent, and choose from {', '.join(known)}")
        if name is not None and name not in known:
            raise NoSuchAgent(f"{self.path.name} has no agent {name!r}; {choose_from(name, known)}")
        return known[name] if name else self.agents[0]

    def language_of(self, agent: str) -> str:
        return next((one.language for one in self.agents if one.name == agent), None) or self.judge.language

    def packs_of(self, agent: AgentSettings) -> tuple[str, ...]:
        """Its packs and files."""
        return agent.boundaries or loader.default(has_model=bool(self.model))

    def has_policy(self, agent: AgentSettings) -> bool:
        return loader.has_policy(self.packs_of(agent))

    def written_for(self, agent: AgentSettings) -> dict[str, Boundary]:
        """The boundaries of its packs and files, by id."""
        return self._or_last_good(self.packs_of(agent), lambda: self._written_for(agent))

    def _written_for(self, agent: AgentSettings) -> dict[str, Boundary]:
        try:
            return {boundary.id: boundary for boundary in loader.load(self.packs_of(agent), self.path.parent)}
        except SettingsError as error:
            raise SettingsError(f"{self.path}: agents[{agent.name}].boundaries: {error}") from None

    def boundaries_of(self, agent: AgentSettings, stored: Sequence[Boundary] = ()) -> tuple[Boundary, ...]:
        """Those of its packs and files, and those that were drawn up for it or came from its corrections."""
        written, has_policy = self.written_for(agent), self.has_policy(agent)
        try:
            added = [b for b in stored if b.id not in written and (has_policy or not b.quote)]
            return loader.override([*written.values(), *added], agent.overrides)
        except SettingsError as error:
            raise SettingsError(f"{self.path}: agents[{agent.name}].{error}") from None

    def facts_of(self, agent: AgentSettings) -> Facts:
        files = tuple(file for file in agent.facts if isinstance(file, Path))
        return Facts(self._or_last_good(files, lambda: self._facts_of(agent)), agent.calendar)

    def _facts_of(self, agent: AgentSettings) -> tuple[str, ...]:
        try:
            return tuple(read_text(file) for file in agent.facts if isinstance(file, Path))
        except SettingsError as error:
            raise SettingsError(f"{self.path}: agents[{agent.name}].facts: {error}") from None

    def files_of(self, agent: AgentSettings) -> object:
        """What its boundary and fact files hold now, to compare. Raises SettingsError if one is broken."""
        return self._written_for(agent), self._facts_of(agent)

    def _or_last_good(self, files: object, read: Callable[[], T]) -> T:
        """A file that is broken while the judge runs must not stop the checks. `files_of` tells of it."""
        try:
            self._last_good[files] = read()
        except SettingsError:
            if files not in self._last_good:
                raise
        return cast(T, self._last_good[files])


def read_config(path: Path, after: Config | None = None) -> Config:
    """`after` is the config that this one replaces in a running judge."""
    path = path.absolute()
    text = read_text(path)  # First, so that an edit in between is seen as one.
    config = validate(Config, read_toml(path), path, folder=path.parent)
    config._path, config._text, config._last_good = path, text, after._last_good if after else {}
    return config
