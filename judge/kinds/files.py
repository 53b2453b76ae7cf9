"""Source `files`."""

from contextlib import AbstractContextManager, nullcontext
from zoneinfo import ZoneInfo

from pydantic import Field

from boundaries.settings import Settings, Text, Texts
from connectors.conversation import UNSTATED
from connectors.formats.reader import Hints
from connectors.protocols import Source
from connectors.sources.files import Files
from judge.kinds.fields import Duration, LocalPath, Zone
from judge.kinds.kind import Context, SourceSettings


class HintKeys(Settings):
    """What a file or a table cannot say of itself."""

    agent: Texts = ()
    staff: Texts = ()
    day_first: bool | None = None
    timezone: Zone = "UTC"
    """If it is left out, a phone's export is in the agent's zone."""
    silence: Duration | None = None
    columns: dict[str, Text] = Field(default_factory=dict)

    @property
    def hints(self) -> Hints:
        zone = ZoneInfo(self.timezone) if "timezone" in self.model_fields_set else UNSTATED
        return Hints(self.agent, self.staff, self.day_first, zone, self.silence, self.columns)


class FilesSettings(HintKeys, SourceSettings):
    path: LocalPath

    @property
    def files(self) -> Files:
        return Files(self.path, self.hints)

    def open(self, context: Context) -> AbstractContextManager[Source]:
        return nullcontext(Files(self.path, self.hints, context.clock()))
