"""The OpenTelemetry GenAI conventions: current attributes, events, and the older indexed attributes."""

from collections.abc import Sequence
from typing import Any

from connectors.traces.attributes import indexed, under
from connectors.traces.contents import generated, prompt_in, recorded, tool_use
from connectors.traces.span import Content
from connectors.traces.tools import read_tools
from connectors.traces.values import Table, decoded, first, label, listed, table

DETAILS = "gen_ai.client.inference.operation.details"

_GENERATIONS = ("chat", "generate_content", "text_completion", "completion")
_EVENT_ROLES = {f"gen_ai.{role}.message": role for role in ("system", "user", "assistant", "tool")}


def describe(attributes: Table, events: Sequence[tuple[str, Table]]) -> dict[str, Any]:
    """The fields of a span that these conventions give."""
    operation = label(attributes, "gen_ai.operation.name", "llm.request.type", "traceloop.span.kind").lower()
    if operation in ("execute_tool", "tool"):
        name = label(attributes, "gen_ai.tool.name", "traceloop.entity.name")
        arguments = first(attributes, "gen_ai.tool.call.arguments", "traceloop.entity.input")
        result = first(attributes, "gen_ai.tool.call.result", "traceloop.entity.output")
        return {"kind": "tool", **tool_use(name, label(attributes, "gen_ai.tool.call.id"), arguments, result)}
    given, gave = contents(attributes)
    told = [from_event(name, fields) for name, fields in events]
    # With SPAN_AND_EVENT, both hold the same messages.
    given = given if given.items else given + Content.joined(pair[0] for pair in told)
    gave = gave if gave.items else gave + Content.joined(pair[1] for pair in told)
    if operation in ("invoke_agent", "invoke_workflow", "agent", "workflow"):
        agent = label(attributes, "gen_ai.agent.name")
        return {"kind": "agent", "given": given, "gave": gave} | ({"name": agent} if agent else {})
    if operation in _GENERATIONS or (not operation and (gave.items or "gen_ai.request.model" in attributes)):
        return {"kind": "generation", "given": given, "gave": gave}
    return {}


def contents(attributes: Table) -> tuple[Content, Content]:
    definitions = first(attributes, "gen_ai.tool.definitions") or indexed(attributes, "llm.request.functions")
    setup = Content(
        prompt=prompt_in(decoded(attributes.get("gen_ai.system_instructions"))), tools=read_tools(definitions)
    )
    given = first(attributes, "gen_ai.input.messages", "gen_ai.prompt") or _indexed(attributes, "gen_ai.prompt", "user")
    gave = decoded(first(attributes, "gen_ai.output.messages", "gen_ai.completion"))
    gave = gave or _indexed(attributes, "gen_ai.completion", "assistant")
    return setup + recorded(given, "user"), generated(gave)


def from_event(name: str, fields: Table) -> tuple[Content, Content]:
    """`fields` are the event's attributes and its body."""
    fields = fields | table(decoded(fields.get("gen_ai.event.content")))
    if name in _EVENT_ROLES:
        return recorded(_message(fields, _EVENT_ROLES[name]), "user"), Content()
    if name == "gen_ai.choice" and label(fields, "index") in ("", "0"):
        message = decoded(fields.get("message"))
        body = table(message) or {"content": message or None} | under(fields, "message")
        return Content(), generated(_message({"tool_calls": fields.get("tool_calls")} | body, "assistant"))
    return contents(fields)


def _message(fields: Table, role: str) -> list[Table]:
    """With capture off, an event has a role and no content."""
    content, calls = fields.get("content"), listed(decoded(fields.get("tool_calls")))
    if content is None and not calls:
        return []
    parts = decoded(content)
    in_parts = isinstance(parts, list) and parts and all(table(part).keys() & {"type", "text"} for part in parts)
    content = parts if in_parts and role != "tool" else content
    return [{"role": role, "content": content, "tool_calls": calls, "id": label(fields, "tool_call_id", "id")}]


def _indexed(attributes: Table, prefix: str, role: str) -> list[Table]:
    messages: list[Table] = []
    for fields in indexed(attributes, prefix):
        calls = [call | under(call, "function") for call in indexed(fields, "tool_calls")]
        calls += filter(None, [under(fields, "function_call")])
        messages += _message(fields | {"tool_calls": calls}, label(fields, "role") or role)
    return messages
