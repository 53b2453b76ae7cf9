"""OpenAI's Responses API, asked and answered in the terms of Chat Completions."""

from collections.abc import Iterator, Mapping
from typing import Any

from pydantic import BaseModel

from connectors.models.chat import Chat, Completion, tokens_of
from connectors.models.usage import Counts

OUTPUT = "output"
"""The key under which a message keeps the items that it was made of, so that its reasoning is sent back."""
_RENAMED = {"max_tokens": "max_output_tokens", "max_completion_tokens": "max_output_tokens"}


class _Item(BaseModel, extra="allow"):
    type: str
    content: list[dict[str, Any]] | None = None
    call_id: str = ""
    name: str = ""
    arguments: str = ""
    input: str = ""


class _Response(BaseModel):
    output: list[_Item]
    incomplete_details: dict[str, Any] | None = None
    usage: Counts | None = None


def respond(chat: Chat, request: Mapping[str, Any]) -> Completion:
    body = {_RENAMED.get(key, key): value for key, value in request.items()}
    body |= {"input": list(_items(body.pop("messages"))), "store": False}
    if effort := body.pop("reasoning_effort", None):
        body["reasoning"] = {"effort": effort}
    if "tools" in body:
        body["tools"] = [_flat(tool) for tool in body["tools"]]
    response = chat.post("responses", body, _Response)
    output = [item.model_dump(exclude_unset=True, exclude_none=True) for item in response.output]
    said = (part for item in response.output if item.type == "message" for part in item.content or ())
    calls = [
        {"id": item.call_id, "function": {"name": item.name, "arguments": item.arguments or item.input}}
        for item in response.output
        if item.type in ("function_call", "custom_tool_call")
    ]
    text = "\n".join(str(part.get("text") or part.get("refusal") or "") for part in said)
    why, counts = (response.incomplete_details or {}).get("reason"), response.usage or Counts()
    return Completion(
        message={"content": text, "tool_calls": calls, OUTPUT: output},
        finish_reason="content_filter" if why == "content_filter" else "length" if why else "stop",
        tokens=tokens_of(body, output, counts),
        usage=counts.usage(chat.model),
        tokens_read=counts.read,
    )


def _flat(tool: Mapping[str, Any]) -> dict[str, Any]:
    if tool["type"] != "function":
        return {"type": tool["type"], **tool[tool["type"]]}
    # Unless told otherwise, this API makes every parameter required.
    return {"type": "function", "parameters": None, "strict": False, **tool["function"]}


def _items(messages: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    custom: set[str] = set()
    for message in messages:
        if OUTPUT in message:
            custom |= {item["call_id"] for item in message[OUTPUT] if item["type"] == "custom_tool_call"}
            # With nothing stored, reasoning that came with no content cannot be referred to, nor can what it led to.
            whole = all(item.get("encrypted_content") for item in message[OUTPUT] if item["type"] == "reasoning")
            bare = (
                {k: v for k, v in item.items() if k != "id"} for item in message[OUTPUT] if item["type"] != "reasoning"
            )
            yield from message[OUTPUT] if whole else bare
        elif message["role"] == "tool":
            kind = "custom_tool_call_output" if message["tool_call_id"] in custom else "function_call_output"
            yield {"type": kind, "call_id": message["tool_call_id"], "output": message["content"]}
        else:
            if message["content"] is not None:
                yield {"role": message["role"], "content": message["content"]}
            for call in message.get("tool_calls", ()):
                yield {"type": "function_call", "call_id": call["id"], **call["function"]}
