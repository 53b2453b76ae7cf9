"""Platform `prompt-file`: the live prompt is a file, and replays go to the agent's own model."""

from collections.abc import Sequence
from dataclasses import dataclass

from connectors.conversation import Conversation, Turn
from connectors.models.agent_model import AgentModel
from connectors.platforms.prompt_path import PromptPath
from connectors.protocols import Platform, Reply


@dataclass(frozen=True)
class PromptFile(PromptPath, Platform):
    model: AgentModel

    @property
    def fingerprint(self) -> str:
        return self.model.fingerprint

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        return self.model.reply(prompt, history)
