"""Platforms `http` and `command`: the owner's own test endpoint or script answers each replay, in JSON."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import FormatError, as_text, fields, read_messages, write_messages
from connectors.formats.tools import own_tools
from connectors.models.usage import Counts
from connectors.platforms.prompt_path import PromptPath
from connectors.protocols import ConnectorError, ModelError, NoReply, Platform, Reply


@dataclass(frozen=True)
class OwnAgent(Platform):
    name: str
    exchange: Callable[[Mapping[str, Any]], object]
    """Sends one request, and gives the JSON of its answer."""
    file: PromptPath | None
    version: str

    @property
    def fingerprint(self) -> str:
        return self.version

    def read(self) -> str:
        if self.file:
            return self.file.read()
        answer = self.exchange({"action": "read"})
        prompt = answer.get("prompt") if isinstance(answer, dict) else None
        if not isinstance(prompt, str) or not prompt.strip():
            remedy = 'have it answer {"action": "read"} with {"prompt": "..."}, or give the platform a `path`'
            raise ConnectorError(f"{self.name} did not give the live prompt; {remedy}")
        return as_text(prompt).replace("\r\n", "\n")

    def write(self, prompt: str) -> None:
        if not self.file:
            raise ConnectorError("the judge has nowhere to write the prompt; give the platform a `path`")
        self.file.write(prompt)

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        filled = variables.fill(prompt, history.variables)
        # The customer's own address stays out, so that a careless script has no one to answer to.
        request = {
            "action": "replay",
            "prompt": filled,
            **history.model_dump(include={"variables", "channel"}),
            "tools": own_tools(history.tools),
            "messages": write_messages(filled, history.turns),
        }
        try:
            return _reply(fields(self.exchange(request), "it"))
        except FormatError as error:
            raise ModelError(f'{self.name} gave no usable reply: {error}; answer {{"reply": "..."}}') from None


def _reply(answer: dict[str, Any]) -> Reply:
    if answer.get("error"):
        raise FormatError('it has an "error"')
    if isinstance(answer.get("reply"), str):
        messages: Sequence[object] = [{"role": "assistant", "content": answer["reply"]}]
    elif isinstance(answer.get("reply"), dict):
        messages = [{"role": "assistant", **answer["reply"]}]
    elif isinstance(answer.get("messages"), list):
        messages = answer["messages"]
    else:
        raise FormatError('it has neither "reply" nor "messages"')
    if not messages:
        raise NoReply('the agent\'s "messages" are empty; answer {"reply": "..."}')
    _, turns = read_messages(messages)
    if not turns or any(turn.role not in ("agent", "tool") for turn in turns):
        raise FormatError('"messages" must hold the agent\'s new messages, and no others')
    model, counts = answer.get("model"), answer.get("usage")
    if isinstance(model, str) and isinstance(counts, dict):
        for usage in Counts.model_validate(counts).usage(model[:200]):
            return Reply(turns, usage.tokens, usage=(usage,))
    tokens = answer.get("tokens")
    return Reply(turns, tokens if isinstance(tokens, int) and 0 <= tokens <= 10**8 else 0)
