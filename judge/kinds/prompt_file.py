"""Platform `prompt-file`."""

from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Annotated, Literal

from boundaries.settings import AnyCase, Text
from connectors.disk import can_replace
from connectors.protocols import Platform
from judge.kinds.endpoint import Endpoint
from judge.kinds.fields import LocalPath
from judge.kinds.kind import Context, PlatformSettings


def no_prompt_at(path: Path) -> str | None:
    try:
        return None if path.is_file() else f"path: {path} is not a file; give the path of the live prompt"
    except OSError as error:
        return f"path: {path}: {error.strerror}; check the path"


class PromptFileSettings(PlatformSettings, Endpoint):
    path: LocalPath
    model: Text
    api: Annotated[Literal["chat", "responses"], AnyCase] | None = None
    replays_leave_traces = False

    @property
    def place(self) -> str:
        return str(self.path.resolve())

    @property
    def writes(self) -> bool:
        return self.write and can_replace(self.path)

    def mistake(self) -> str | None:
        return no_prompt_at(self.path)

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        # The SDKs load only for those who use them.
        from connectors.models.agent_model import AgentModel
        from connectors.models.chat import Chat
        from connectors.platforms.prompt_file import PromptFile

        with closing(Chat(self.model, self.base_url, self.api_key_env, self.timeout)) as chat:
            yield PromptFile(self.path, AgentModel(chat, self.sampling, self.api))
