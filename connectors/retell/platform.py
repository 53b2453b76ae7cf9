"""Platform `retell`: the live prompt is the general prompt of the version that customers meet."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from connectors.conversation import Conversation, Turn
from connectors.hosted.direct import CUSTOM, Direct
from connectors.protocols import ConnectorError, ModelUnavailable, Obstacles, Platform, Reply
from connectors.retell import replays, routing
from connectors.retell.agents import FLOW, LLM, Version
from connectors.retell.api import Api
from connectors.retell.publishing import Publisher

_FLOW = "it is a conversation flow, and a flow cannot be repaired: no replay can follow its transitions"


@dataclass
class Retell(Platform):
    api: Api
    agent_id: str
    direct: Direct
    clock: Callable[[], datetime]
    _last_read: Version | None = None

    @property
    def _live(self) -> Version:
        self._last_read = self._last_read or routing.live(self.api, self.agent_id)
        return self._last_read

    @property
    def _why_only_watched(self) -> str | None:
        return {LLM: None, FLOW: _FLOW}.get(self._live.kind, CUSTOM)

    @property
    def fingerprint(self) -> str:
        live = self._live
        states = {name: [live.tools(name), live.transitions(name)] for name in live.states}
        parts: list[object] = [
            self.direct.fingerprint(replays.choice_of(live)),
            live.every_tool,
            states,
            live.start,
            live.scripts,
        ]
        parts += [live.engine.get("default_dynamic_variables"), live.agent.get("timezone")]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def read(self) -> str:
        self._last_read = routing.live(self.api, self.agent_id)
        return self._last_read.prompt

    def write(self, prompt: str) -> None:
        if why := self._why_only_watched:
            raise ConnectorError(f"the prompt was not written, because {why}")
        Publisher(self.api, self.agent_id).publish(self._live, prompt)
        self._last_read = None

    def finish_write(self, prompt: str) -> None:
        """Where calls follow the newest version, the draft is live before it is published."""
        if not self._live.is_published:
            self.write(prompt)

    def obstacles(self) -> Obstacles:
        if why := self._why_only_watched:
            return Obstacles(why, why)
        return Obstacles(
            self.direct.obstacle(replays.choice_of(self._live)), Publisher(self.api, self.agent_id).obstacle()
        )

    def own_tools(self) -> Mapping[str, str | None]:
        return {tool["function"]["name"]: None for tool in self._live.every_tool}

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        return self.replay_described({}, prompt, history, recorded)

    def replay_described(
        self, descriptions: Mapping[str, str], prompt: str, history: Conversation, recorded: Sequence[Turn]
    ) -> Reply:
        if why := self._why_only_watched:
            raise ModelUnavailable(why)
        return replays.reply(self.direct, self._live, prompt, descriptions, history, history.started_at or self.clock())
