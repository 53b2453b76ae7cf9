"""Platform `vapi`: the live prompt is the assistant's system message, and replays go to its model."""

import hashlib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import as_text
from connectors.hosted import examples
from connectors.hosted.direct import CUSTOM, Choice, Direct, reasons
from connectors.hosted.shapes import Table, dig
from connectors.hosted.turns import LOOKUP
from connectors.nested import rewritten
from connectors.protocols import ConnectorError, ModelError, ModelUnavailable, NotLive, Obstacles, Platform, Reply
from connectors.vapi import assistants, publishing
from connectors.vapi.api import Api
from connectors.vapi.templates import render

_SQUAD = "it is a squad, and a squad cannot be repaired: no replay can follow its handoffs"


@dataclass
class Vapi(Platform):
    api: Api
    assistant_id: str | None
    squad_id: str | None
    direct: Direct
    clock: Callable[[], datetime]
    _last_read: assistants.Setup | None = None

    @property
    def _setup(self) -> assistants.Setup:
        self._last_read = self._last_read or assistants.fetch(self.api, self.assistant_id, self.squad_id)
        return self._last_read

    @property
    def fingerprint(self) -> str:
        setup = self._setup
        parts = [self.direct.fingerprint(_choice(setup.model)), setup.tools, setup.has_mcp, setup.other_messages]
        return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()

    def read(self) -> str:
        self._last_read = assistants.fetch(self.api, self.assistant_id, self.squad_id)
        if self.assistant_id and (why := publishing.why_not_live(self.api, self._last_read.assistants[0])):
            raise NotLive(f"the live prompt is not known, because {why}", self._last_read.prompt)
        return self._last_read.prompt

    def write(self, prompt: str) -> None:
        if self.squad_id:
            raise ConnectorError(f"the prompt was not written, because {_SQUAD}")
        publishing.publish(self.api, self._setup.assistants[0], prompt)
        self._last_read = None

    def obstacles(self) -> Obstacles:
        if self.squad_id:
            return Obstacles(_SQUAD, _SQUAD)
        why = self._why_no_replay()
        try:
            render(self._setup.prompt, {}, self.clock())
        except ModelError as error:
            why = why or str(error)
        return Obstacles(why, publishing.why_no_write(self.api, self._setup.assistants[0]))

    def _why_no_replay(self) -> str | None:
        model = self._setup.model
        if self.squad_id or model.get("provider") == "custom-llm":
            return _SQUAD if self.squad_id else CUSTOM
        return self.direct.obstacle(_choice(model))

    def own_tools(self) -> Mapping[str, str | None]:
        return {tool["function"]["name"]: None for tool in self._setup.tools}

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        return self.replay_described({}, prompt, history, recorded)

    def replay_described(
        self, descriptions: Mapping[str, str], prompt: str, history: Conversation, recorded: Sequence[Turn]
    ) -> Reply:
        if why := self._why_no_replay():
            raise ModelUnavailable(why)
        setup, now = self._setup, history.started_at or self.clock()

        def filled(text: str, key: str = "description") -> str:
            return render(text, history.variables, now) if key == "description" else text

        others = (entry.get("content") for entry in setup.other_messages if not examples.among([entry]))
        prompts = map(filled, [prompt, *map(as_text, others)])
        history = examples.before(history, examples.among(setup.other_messages), filled)
        described = history.model_copy(update={"tools": _offered(setup, history)})
        tools = rewritten(described.with_descriptions(descriptions).tools, filled)
        return self.direct.reply(_choice(setup.model), "\n\n".join(prompts), history, tools)


def _offered(setup: assistants.Setup, history: Conversation) -> tuple[Table, ...]:
    """No MCP server is asked for its tools, so those that the conversation used stand for them."""
    names = {tool["function"]["name"] for tool in setup.tools} | {LOOKUP}
    used = (tool for tool in history.tools if setup.has_mcp and dig(tool, "function", "name") not in names)
    return (*setup.tools, *used)


def _choice(model: Table) -> Choice:
    provider, name = as_text(model.get("provider")), as_text(model.get("model"))
    if provider == "openai":
        name = name.partition(":")[0] if not name.startswith("ft:") else name  # What follows is Azure's region.
    # Vapi's defaults.
    sampling = {"temperature": model.get("temperature", 0.5), "max_tokens": model.get("maxTokens", 250)}
    if reasons(name):
        sampling = {"max_tokens": model.get("maxTokens"), "reasoning_effort": model.get("reasoningEffort")}
    if thinking := model.get("thinking"):
        budget = {"type": thinking.get("type"), "budget_tokens": thinking.get("budgetTokens")}
        sampling = {"max_tokens": model.get("maxTokens"), "thinking": budget}
    return Choice(provider, name, {key: value for key, value in sampling.items() if value is not None})
