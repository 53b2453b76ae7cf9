"""A kind of source or platform: its keys in the config, and how it is opened. Other packages build on these too."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from pathlib import Path
from typing import Annotated, ClassVar
from zoneinfo import ZoneInfo

from pydantic import Field

from boundaries.bookings import Bookings
from boundaries.settings import AnyCase, Settings
from connectors.protocols import Platform, Source
from connectors.whatsapp.deliveries import Delivery
from judge.clock import Clock
from judge.kinds.fields import Since, Zone
from judge.text import digest


@dataclass(frozen=True)
class Context:
    agent: str
    clock: Clock
    deliveries: Callable[[int, int], Sequence[Delivery]] = field(default=lambda after, most: ())
    """The webhooks that were received after the one with this id. `judge doctor` opens no store, and sees none."""
    mailed: Callable[[str], Sequence[str]] = field(default=lambda subject: ())
    """The texts of the judge's own mails with this subject."""
    folder: Path | None = None
    """The data folder, for what a kind keeps between rounds. `judge doctor` gives none."""


@dataclass(frozen=True)
class Discovered:
    """An agent of a vendor's account, with the keys that its tables in the config need."""

    title: str
    id: str
    source: Mapping[str, str]
    platform: Mapping[str, str] | None
    """None if it can only be watched."""
    packs: Sequence[str] = ()


class SourceSettings(Settings):
    kind: Annotated[str, AnyCase]
    tuning: ClassVar[tuple[str, ...]] = ("timeout",)
    """The keys that change how the source is read, and not what it yields."""

    @abstractmethod
    def open(self, context: Context) -> AbstractContextManager[Source]:
        """Called once a round. Raises ConnectorError when the source is down."""

    @classmethod
    def discover(cls, base_url: str | None) -> Iterable[Discovered]:
        """For `judge init`: the account's agents, if its key is set. Raises ConnectorError."""
        return ()

    def facts(self, context: Context) -> Sequence[str]:
        """What the agent knew besides its prompt, such as a knowledge base. Raises ConnectorError."""
        return ()

    @property
    def identity(self) -> str:
        """The reading position is kept under this, so the source is read anew when a key changes what it yields."""
        chosen = self.model_dump(mode="json", exclude_defaults=True)
        telling = {key: value for key, value in chosen.items() if key not in self.tuning and not key.endswith("_env")}
        return f"{self.kind}:{digest(telling)}"


class LiveSourceSettings(SourceSettings):
    since: Since = timedelta(days=7)

    def start(self, context: Context) -> datetime:
        """Where to begin when there is no position yet."""
        return context.clock() - self.since if isinstance(self.since, timedelta) else self.since


class PlatformSettings(Settings):
    kind: Annotated[str, AnyCase]
    write: bool = True
    """With false, a proved patch is mailed as ready to apply."""
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4
    replays_leave_traces: ClassVar[bool] = True
    """Such as a branch. Where they leave none, `judge doctor` tries one."""

    @abstractmethod
    def open(self, context: Context) -> AbstractContextManager[Platform]:
        """Reaches nothing and never fails, so that an outage of the platform does not stop the checking."""

    @property
    @abstractmethod
    def place(self) -> str:
        """Where the prompt lives. Two agents may not have the same."""

    @property
    def writes(self) -> bool:
        return self.write

    @property
    def is_reviewed(self) -> bool:
        """Whether a write opens a request, which the judge follows with the platform's `request` and `withdraw`."""
        return False

    @property
    def caution(self) -> str | None:
        """What a write may go round, where the platform gives no way to find out. `init` and `doctor` say it."""
        return None

    def mistake(self) -> str | None:
        """What would fail in every round, as `key: problem; remedy`. It may look at files, and at nothing remote."""
        return None


class BookingsSettings(Settings):
    kind: Annotated[str, AnyCase]
    timezone: Zone | None = None
    """The one in which the agent names times, and of starts that have none. By default, the calendar's."""

    @abstractmethod
    def fetch(self, zone: ZoneInfo, context: Context) -> Bookings:
        """Called once a round. Raises ConnectorError unless they can be read whole."""
