"""The OpenInference conventions."""

from typing import Any

from connectors.traces.attributes import indexed, under
from connectors.traces.contents import detail_of, generated, is_tripped, outline, recorded, tool_use
from connectors.traces.span import Content
from connectors.traces.tools import read_tools
from connectors.traces.values import Table, first, label

KIND = "openinference.span.kind"

_HIDDEN = "__REDACTED__"


def describe(attributes: Table, name: str) -> dict[str, Any]:
    """The fields of a span that these conventions give."""
    attributes = {key: value for key, value in attributes.items() if value != _HIDDEN}
    given, gave = attributes.get("input.value"), attributes.get("output.value")
    match label(attributes, KIND).upper():
        case "LLM":
            tools = read_tools([tool.get("tool.json_schema") for tool in indexed(attributes, "llm.tools")])
            output = _messages(attributes, "llm.output_messages", "assistant")
            return {
                "kind": "generation",
                "given": Content(tools=tools)
                + recorded(_messages(attributes, "llm.input_messages", "user") or given, "user"),
                "gave": generated(output or gave),
            }
        case "TOOL":
            name = label(attributes, "tool.name") or name
            use = tool_use(name, label(attributes, "tool.id", "tool_call.id"), given, gave)
            definition = Content(tools=read_tools(under(attributes, "tool") | {"name": name}))
            return {"kind": "tool", **use, "given": use["given"] + definition}
        case "RETRIEVER":
            documents = [first(found, "document.content") for found in indexed(attributes, "retrieval.documents")]
            return {"kind": "tool", **tool_use(name, "", given, documents or gave)}
        case "GUARDRAIL" | "EVALUATOR":
            return {"kind": "guardrail", "detail": detail_of(gave), "tripped": is_tripped(gave)}
        case "AGENT" | "CHAIN":
            return {"kind": "agent", "given": outline(given, "user"), "gave": outline(gave, "agent")}
    return {}


def _messages(attributes: Table, prefix: str, role: str) -> list[Table]:
    messages = []
    for entry in indexed(attributes, prefix):
        message = under(entry, "message")
        parts = [under(part, "message_content") for part in indexed(message, "contents")]
        calls = [under(call, "tool_call") for call in indexed(message, "tool_calls")]
        calls = [call | under(call, "function") for call in calls]
        if called := label(message, "function_call_name"):
            calls.append({"name": called, "arguments": message.get("function_call_arguments_json")})
        content = message.get("content", [part for part in parts if part.keys() - {"type"}] or None)
        if content is not None or calls:
            messages.append(message | {"role": label(message, "role") or role, "content": content, "tool_calls": calls})
    return messages
