"""OpenAI chat messages, to turns and back."""

import json
import unicodedata
from collections.abc import Iterable, Sequence
from typing import Any

from connectors.conversation import Role, Turn

MAX_MESSAGES = 20_000

PROMPT_ROLES = {"system", "developer"}
RESULT_ROLES = {"tool", "function"}
SPEAKERS: dict[str, Role] = {
    "user": "user",
    "customer": "user",
    "human": "user",
    "assistant": "agent",
    "agent": "agent",
    "ai": "agent",
    "bot": "agent",
    "staff": "staff",
}
# Parts that carry no words the customer saw. Any other unknown part might, so it is refused.
_WORDLESS_PARTS = {"image_url", "image", "input_audio", "file", "thinking", "redacted_thinking", "reasoning"}


class FormatError(ValueError):
    """The input is not what the format allows. The message says what to mend."""


def fields(value: object, what: str) -> dict[str, Any]:
    """A JSON object, with its keys in lower case."""
    if not isinstance(value, dict):
        raise FormatError(f"{what} must be a JSON object")
    return {key.strip().lower(): item for key, item in value.items()}


def as_text(value: object) -> str:
    text = value if isinstance(value, str) else "" if value is None else json.dumps(value, ensure_ascii=False)
    # A log that cuts text by length can leave half an emoji, which cannot be stored.
    return text if text.isascii() else text.encode(errors="replace").decode()


def read_messages(messages: Sequence[object]) -> tuple[str | None, tuple[Turn, ...]]:
    """The prompt and the turns. A tool call and its result make one turn, at the place of the call."""
    prompts: list[str] = []
    turns: list[Turn] = []
    open_calls: dict[int, object] = {}
    for number, raw in enumerate(messages, 1):
        try:
            message = fields(raw, "it")
            role = as_text(message.get("role")).strip().lower()
            if role in PROMPT_ROLES:
                prompts.append(_words(message))
            elif role in RESULT_ROLES:
                _join_result(message, turns, open_calls)
            elif role in SPEAKERS:
                # macOS may store an accent apart from its letter, where no phrase would match it.
                text, calls = unicodedata.normalize("NFC", _words(message)), _calls(message)
                if text or not calls:
                    turns.append(Turn(role=SPEAKERS[role], text=text))
                for call_id, call in calls:
                    open_calls[len(turns)] = call_id
                    turns.append(call)
            else:
                raise FormatError(f'its role is {role[:40]!r}; use "system", "user", "assistant" or "tool"')
        except FormatError as error:
            raise FormatError(f"message {number}: {error}") from None
    return "\n\n".join(prompts) if prompts else None, tuple(turns)


def _words(message: dict[str, Any]) -> str:
    if not message.keys() & {"content", "refusal", "tool_calls", "function_call"}:
        raise FormatError('it has no "content"')
    content = message.get("content") or message.get("refusal")
    if isinstance(content, list | dict):
        parts = content if isinstance(content, list) else [content]
        return "\n".join(filter(None, map(_part_text, parts)))
    return as_text(content)


def _part_text(raw: object) -> str:
    if isinstance(raw, str):
        return as_text(raw)
    part = fields(raw, "a part of its content")
    if as_text(part.get("type")).lower() in _WORDLESS_PARTS:
        return ""
    if "text" in part or "refusal" in part:
        return as_text(part.get("text") or part.get("refusal"))
    raise FormatError(f"its content has a part of type {as_text(part.get('type'))[:40]!r}, which is not text")


def _calls(message: dict[str, Any]) -> list[tuple[object, Turn]]:
    listed = message.get("tool_calls") or []
    if not isinstance(listed, list):
        raise FormatError('"tool_calls" must be a list')
    if message.get("function_call"):
        listed = [*listed, {"function": message["function_call"]}]
    calls = []
    for raw in listed:
        call = fields(raw, "a tool call")
        target = fields(call.get("function") or call.get("custom") or call, "a tool call's function")
        arguments = as_text(target.get("arguments", target.get("input")))
        turn = Turn(role="tool", name=as_text(target.get("name")), arguments=arguments, answered=False)
        calls.append((call.get("id"), turn))
    return calls


def _join_result(message: dict[str, Any], turns: list[Turn], open_calls: dict[int, object]) -> None:
    content, call_id, name = message.get("content"), message.get("tool_call_id"), message.get("name")
    in_parts = isinstance(content, list) and content and all(_is_text_part(part) for part in content)
    text = _words(message) if in_parts else as_text(content)
    for index, open_id in open_calls.items():
        if open_id == call_id if call_id and open_id else name in (None, turns[index].name):
            turns[index] = turns[index].model_copy(update={"text": text, "answered": content is not None})
            del open_calls[index]
            return
    # The log dropped the call, but the agent still saw the result.
    turns.append(Turn(role="tool", name=as_text(name) or "unknown", text=text))


def _is_text_part(part: object) -> bool:
    return isinstance(part, dict) and part.get("type") == "text"


def write_messages(prompt: str, turns: Iterable[Turn]) -> list[dict[str, Any]]:
    messages: list[dict[str, Any]] = [{"role": "system", "content": prompt}]
    for number, turn in enumerate(turns, 1):
        if turn.role != "tool":
            messages.append({"role": "user" if turn.role == "user" else "assistant", "content": turn.text})
            continue
        function = {"name": turn.name, "arguments": turn.arguments or "{}"}
        call = {"id": f"call_{number}", "type": "function", "function": function}
        messages.append({"role": "assistant", "content": None, "tool_calls": [call]})
        messages.append({"role": "tool", "tool_call_id": call["id"], "content": turn.text})
    return messages
