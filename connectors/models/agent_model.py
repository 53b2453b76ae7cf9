"""The agent's own model, asked for its next step. It serves any platform that knows the prompt and the settings."""

import json
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import Field

from connectors import variables
from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import FormatError, read_messages, write_messages
from connectors.formats.tools import own_tools
from connectors.models.chat import Chat, Completion
from connectors.models.refusals import Need, Needs
from connectors.models.responses import OUTPUT, respond
from connectors.protocols import ModelError, NoReply, Reply

Message = dict[str, Any]
# Where Gemini, OpenRouter and DeepSeek put the reasoning that they want back with a call's result.
_REASONING = ("extra_content", "reasoning_details", "reasoning_content")
# Google's own value for a call that its model did not just make.
_UNSIGNED = {"extra_content": {"google": {"thought_signature": "skip_thought_signature_validator"}}}


class _Step(Turn):
    """The first turn of a message that must go back as it came. That lasts for the replay, and is never stored."""

    message: Message = Field(exclude=True, repr=False)
    length: int = Field(exclude=True, repr=False)
    """How many turns the message became."""


class AgentModel:
    """`sampling` has the live agent's request settings, by their names in Chat Completions.

    With no `api`, that is the API used, until the vendor says that these settings need Responses. The live agent can
    then only be using that one. The settings themselves are never changed to suit an API.
    """

    def __init__(
        self, chat: Chat, sampling: Mapping[str, Any], api: Literal["chat", "responses"] | None = None
    ) -> None:
        self._chat, self._sampling, self._api = chat, sampling, api
        self._needs = frozenset([Need.RESPONSES] if api == "responses" else [])

    @property
    def fingerprint(self) -> str:
        return json.dumps(
            [self._chat.host, self._chat.model, self._sampling, *filter(None, [self._api])], sort_keys=True
        )

    def reply(self, prompt: str, history: Conversation) -> Reply:
        """It offers the tools of `history` and runs none. Raises ModelError."""
        done = self._ask(variables.fill(prompt, history.variables), history)
        if done.finish_reason == "content_filter":
            raise ModelError(
                f"the content filter at {self._chat.host} stopped the agent's reply", done.tokens, usage=done.usage
            )
        message = {"content": None, **done.message, "role": "assistant"}
        try:
            _, (first, *rest) = read_messages([message])
        except FormatError as error:
            raise NoReply(f"the agent's reply cannot be read: {error}", done.tokens, usage=done.usage) from None
        if done.finish_reason == "length" and not first.text:
            raise NoReply("the agent's reply was cut off before its first word", done.tokens, usage=done.usage)
        if _has_reasoning(message):
            first = _Step(**dict(first), message=message, length=1 + len(rest))
        return Reply((first, *rest), done.tokens, usage=done.usage)

    def _ask(self, prompt: str, history: Conversation) -> Completion:
        needs, tools = self._needs, own_tools(history.tools)
        messages = _messages(prompt, history.turns, _UNSIGNED if Need.SIGNATURES in needs else {})
        request = {**self._sampling, **({"tools": tools} if tools else {}), "messages": messages}
        try:
            return respond(self._chat, request) if Need.RESPONSES in needs else self._chat.complete(request)
        except Needs as error:
            if error.need in needs or (error.need is Need.RESPONSES and self._api):
                raise
            self._needs |= {error.need}
        return self._ask(prompt, history)


def _has_reasoning(message: Message) -> bool:
    calls = message.get("tool_calls") or ()
    return bool(
        message.get(OUTPUT) or (calls and any(part.get(key) for part in (message, *calls) for key in _REASONING))
    )


def _messages(prompt: str, turns: Sequence[Turn], signature: Message) -> list[Message]:
    messages, done = write_messages(prompt, ()), 0
    while done < len(turns):
        turn = turns[done]
        if isinstance(turn, _Step) and done + turn.length <= len(turns):
            step = turns[done : done + turn.length]
            kept = ("role", "content", "tool_calls", OUTPUT, *_REASONING)
            said = {key: value for key, value in turn.message.items() if key in kept and (value or key == "content")}
        else:
            step, said = [turn], write_messages("", [turn])[1]
            if "tool_calls" in said:
                said["tool_calls"] = [{**call, "id": None, **signature} for call in said["tool_calls"]]
        calls = [
            {**call, "id": call.get("id") or f"call_{number}"}
            for number, call in enumerate(said.get("tool_calls", ()), done + 1)
        ]
        results = zip(calls, (turn for turn in step if turn.role == "tool"), strict=False)
        messages.append(said | ({"tool_calls": calls} if calls else {}))
        messages += [{"role": "tool", "tool_call_id": call["id"], "content": turn.text} for call, turn in results]
        done += len(step)
    return messages
