"""Replays for a hosted agent. The vendors' own test routes can run real tools, so its model is asked directly."""

import os
import re
import threading
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from connectors.conversation import Conversation
from connectors.hosted.shapes import Table
from connectors.hosted.turns import LOOKUP
from connectors.models.agent_model import AgentModel
from connectors.models.chat import Chat
from connectors.protocols import ModelError, ModelUnavailable, Reply

_PROVIDERS = {
    "openai": ("https://api.openai.com/v1", "OPENAI_API_KEY"),
    "anthropic": ("https://api.anthropic.com/v1", "ANTHROPIC_API_KEY"),
    "google": ("https://generativelanguage.googleapis.com/v1beta/openai", "GEMINI_API_KEY"),
    "groq": ("https://api.groq.com/openai/v1", "GROQ_API_KEY"),
    "openrouter": ("https://openrouter.ai/api/v1", "OPENROUTER_API_KEY"),
    "xai": ("https://api.x.ai/v1", "XAI_API_KEY"),
    "deep-seek": ("https://api.deepseek.com/v1", "DEEPSEEK_API_KEY"),
}
_REASONS = re.compile(r"o\d.*|gpt-[5-9](?!.*chat).*")
_SPEAKS = re.compile(r"realtime|(?:^|-)(?:live|voice|audio)(?:-|$)")
CUSTOM = "it runs on a custom LLM, whose server may run real tools; give it a platform of kind `http` or `command`"


@dataclass(frozen=True)
class Choice:
    """The model that the vendor runs the agent on."""

    provider: str
    name: str
    sampling: Mapping[str, Any]


def reasons(name: str) -> bool:
    """These refuse a temperature, so no vendor can be sending one."""
    return bool(_REASONS.fullmatch(name))


class Direct(ExitStack):
    """Each argument but `timeout` is the owner's, and replaces what follows from the agent's provider."""

    def __init__(self, model: str | None, base_url: str | None, api_key_env: str | None, timeout: float) -> None:
        super().__init__()
        self._name, self._url, self._key_env, self._timeout = model, base_url, api_key_env, timeout
        self._models: dict[str, AgentModel] = {}
        self._opening = threading.Lock()

    def _endpoint(self, choice: Choice) -> tuple[str, str, str]:
        url, key_env = _PROVIDERS.get(choice.provider, ("", "AGENT_MODEL_API_KEY"))
        return self._name or choice.name, self._url or url, self._key_env or key_env

    def fingerprint(self, choice: Choice) -> str:
        return repr((choice, *self._endpoint(choice)[:2]))

    def obstacle(self, choice: Choice) -> str | None:
        name, url, key_env = self._endpoint(choice)
        if _SPEAKS.search(choice.name):
            return f"{choice.name} is a speech-to-speech model, which a replay in text would say nothing about"
        if not name:
            return "the agent names no model; set the platform's `model`"
        if not url:
            return f"{choice.provider} has no known address; set `model_base_url` and `model_api_key_env`"
        if not self._url and not os.environ.get(key_env, "").strip():
            return f"replays ask {name} directly, and {key_env} is not set; put your {choice.provider} key in it"
        return None

    def reply(self, choice: Choice, prompt: str, history: Conversation, tools: Sequence[Table]) -> Reply:
        """`prompt` is as the model gets it: braces in a variable's value are not filled again."""
        if why := self.obstacle(choice):
            raise ModelUnavailable(why)
        with self._opening:
            if (key := self.fingerprint(choice)) not in self._models:
                chat = Chat(*self._endpoint(choice), self._timeout)
                self.callback(chat.close)
                self._models[key] = AgentModel(chat, choice.sampling)
        turns = tuple(turn for turn in history.turns if turn.name != LOOKUP or turn.answered)
        try:
            return self._models[key].reply(prompt, Conversation(id=history.id, turns=turns, tools=tuple(tools)))
        except ModelError as error:
            # Here the plain keys are the vendor's.
            told = re.sub(r"`(base_url|api_key_env)`", r"`model_\1`", str(error))
            error.args = (told.replace("`timeout`", "`replay_timeout`"),)
            raise
