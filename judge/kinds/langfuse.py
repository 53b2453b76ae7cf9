"""Source and platform `langfuse`. Their code loads only when one is opened."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from boundaries.settings import AnyCase, Settings, Text, Texts, validate
from connectors.protocols import Platform, Source
from judge.kinds.fields import Seconds, Url, Variable
from judge.kinds.hosted import HostedPlatformSettings
from judge.kinds.kind import Context, Discovered, LiveSourceSettings

if TYPE_CHECKING:
    from connectors.langfuse.api import Api

_CLOUD = "https://cloud.langfuse.com"


def _host() -> str:
    """Where Langfuse's own SDKs would go, so that the keys of an own server are never sent to the cloud."""
    named = (os.environ.get(name, "").strip() for name in ("LANGFUSE_BASE_URL", "LANGFUSE_HOST"))
    return next(filter(None, named), _CLOUD)


class LangfuseProject(Settings):
    base_url: Url = Field(default_factory=_host, validate_default=True)
    public_key_env: Variable = "LANGFUSE_PUBLIC_KEY"
    secret_key_env: Variable = "LANGFUSE_SECRET_KEY"
    timeout: Seconds = 60

    def _api(self) -> "closing[Api]":
        from connectors.langfuse.api import Api

        return closing(Api(self.base_url, self.public_key_env, self.secret_key_env, self.timeout))


class LangfuseSourceSettings(LiveSourceSettings, LangfuseProject):
    name: Texts = ()
    tag: Texts = ()
    environment: Texts = ()
    prompt: Texts = ()

    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.langfuse.source import Selection, Traces

        with self._api() as api:
            selection = Selection(self.name, self.tag, self.environment, self.prompt)
            yield Traces(api, selection, self.start(context), context.clock())

    @classmethod
    def discover(cls, base_url: str | None) -> Iterator[Discovered]:
        if not any(os.environ.get(f"LANGFUSE_{key}_KEY", "").strip() for key in ("PUBLIC", "SECRET")):
            return
        from connectors.langfuse.agents import list_agents

        project = validate(LangfuseProject, {"base_url": base_url or _host()}, "LANGFUSE_BASE_URL or LANGFUSE_HOST")
        with project._api() as api:
            for key, value in list_agents(api):
                keys = {"kind": "langfuse", key: value, "base_url": project.base_url}
                yield Discovered(value, f"langfuse-{key}", keys, keys if key == "prompt" else None)


class LangfusePlatformSettings(HostedPlatformSettings, LangfuseProject):
    prompt: Text
    label: Text = "production"
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(gt=0)] | None = None
    reasoning_effort: Annotated[Text, AnyCase] | None = None

    @property
    def place(self) -> str:
        return f"the Langfuse prompt {self.prompt} ({self.label}) of the project in {self.public_key_env}"

    @property
    def caution(self) -> str:
        return (
            f"a project key moves the label {self.label!r} even if it is protected, which Langfuse does not tell; "
            "where only admins may release, let only them approve, or set `write = false`"
        )

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        from connectors.langfuse.platform import Langfuse

        own = self.model_dump(include={"model", "temperature", "max_tokens", "reasoning_effort"}, exclude_none=True)
        with self._api() as api, self._direct() as direct:
            yield Langfuse(api, self.prompt, self.label, direct, own)
