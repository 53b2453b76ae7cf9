"""Source and platform `elevenlabs`. Their code loads only when one is opened."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Annotated

from pydantic import Field

from boundaries.settings import Settings, Text, validate
from connectors.protocols import Platform, Source
from judge.kinds.fields import Seconds, Url, Variable
from judge.kinds.kind import Context, Discovered, LiveSourceSettings, PlatformSettings

if TYPE_CHECKING:
    from connectors.elevenlabs.agents import RemoteAgent


class ElevenLabsAccount(Settings):
    base_url: Url = "https://api.elevenlabs.io"
    api_key_env: Variable = "ELEVENLABS_API_KEY"


class _AgentKeys(ElevenLabsAccount):
    agent_id: Text
    timeout: Seconds = 60

    @contextmanager
    def _agent(self) -> Iterator["RemoteAgent"]:
        from connectors.elevenlabs.agents import RemoteAgent
        from connectors.elevenlabs.api import Api

        with closing(Api(self.base_url, self.api_key_env, self.timeout)) as api:
            yield RemoteAgent(api, self.agent_id)


class ElevenLabsSourceSettings(LiveSourceSettings, _AgentKeys):
    knowledge_base: bool = True

    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.elevenlabs.source import Conversations

        with self._agent() as agent:
            yield Conversations(agent, self.start(context), context.clock(), self.knowledge_base)

    @classmethod
    def discover(cls, base_url: str | None) -> Iterator[Discovered]:
        where = {"base_url": base_url} if base_url else {}
        account = validate(ElevenLabsAccount, where, "--elevenlabs-url")
        if base_url or os.environ.get(account.api_key_env, "").strip():
            from connectors.elevenlabs.agents import list_agents

            for agent_id, title in list_agents(account.base_url, account.api_key_env):
                keys = {"kind": "elevenlabs", "agent_id": agent_id, **where}
                yield Discovered(title, agent_id, keys, keys, ["voice"])

    def facts(self, context: Context) -> Sequence[str]:
        from connectors.elevenlabs.knowledge import facts

        with self._agent() as agent:
            return facts(agent, self.knowledge_base)


class ElevenLabsPlatformSettings(PlatformSettings, _AgentKeys):
    concurrency: Annotated[int, Field(ge=1, le=64)] = 2
    """What the smallest plan allows."""
    replay_timeout: Seconds = 180
    allow_custom_llm: bool = False

    @property
    def place(self) -> str:
        return f"the ElevenLabs agent {self.agent_id}"

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        from connectors.elevenlabs.platform import ElevenLabs

        with self._agent() as agent:
            yield ElevenLabs(agent, self.replay_timeout, self.allow_custom_llm)
