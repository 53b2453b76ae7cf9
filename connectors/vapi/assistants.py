"""An assistant's or a squad's settings: its prompt, its tools as a model sees them, and what the owner scripted."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from connectors.formats.openai_chat import as_text
from connectors.hosted import examples
from connectors.hosted.credentials import hidden
from connectors.hosted.shapes import Table, dig, function, listed, texts_under
from connectors.service import ignoring
from connectors.vapi.api import Api


@dataclass(frozen=True, repr=False)
class Setup:
    """As Vapi gave it, credentials and all. Only what the properties pick may leave it."""

    assistants: Sequence[Table] = ()
    shared_tools: Sequence[Table] = ()

    @property
    def model(self) -> Table:
        return dig(self.assistants[0], "model") or {} if self.assistants else {}

    @property
    def other_messages(self) -> list[Table]:
        own = system_entry({"model": self.model})
        return [entry for entry in listed(self.model, "messages") if entry is not own and isinstance(entry, dict)]

    @cached_property
    def prompt(self) -> str:
        """A squad's is those of its members."""
        return "\n\n".join(filter(None, map(prompt_of, self.assistants)))

    @cached_property
    def _every_tool(self) -> list[Table]:
        inline = (listed(one, *path) for one in self.assistants for path in (("model", "tools"), ("tools:append",)))
        older = ({"function": own} for one in self.assistants for own in listed(one, "model", "functions"))
        return [*older, *(tool for tools in inline for tool in tools), *self.shared_tools]

    @cached_property
    def tools(self) -> list[Table]:
        found = [_definition(tool) for tool in self._every_tool if dig(tool, "type") != "mcp"]
        found += [function("endCall") for one in self.assistants if dig(one, "endCallFunctionEnabled")]
        return hidden(list({tool["function"]["name"]: tool for tool in found}.values()), self.objects)

    @property
    def has_mcp(self) -> bool:
        return any(dig(tool, "type") == "mcp" for tool in self._every_tool)

    @property
    def looks_up(self) -> bool:
        """Passages reach its model that no transcript shows."""
        return any(dig(one, "model", key) for one in self.assistants for key in ("knowledgeBase", "knowledgeBaseId"))

    @property
    def objects(self) -> object:
        return [self.assistants, self.shared_tools]

    @property
    def facts(self) -> list[str]:
        """What Vapi says in the assistant's voice, and the numbers that it transfers to."""
        spoken = [[dig(tool, "messages"), dig(tool, "destinations")] for tool in self._every_tool]
        found = texts_under(self.assistants, "firstMessage", "endCallMessage", "voicemailMessage")
        found += [example.text for example in examples.among(self.other_messages)]
        return hidden(found + texts_under(spoken, "content", "message", "number"), self.objects)


def system_entry(assistant: object) -> Table | None:
    return next((entry for entry in listed(assistant, "model", "messages") if dig(entry, "role") == "system"), None)


def prompt_of(assistant: object) -> str:
    return as_text(dig(system_entry(assistant), "content") or dig(assistant, "model", "systemPrompt"))


def fetch(api: Api, assistant_id: str | None, squad_id: str | None) -> Setup:
    assistants = [api.one("assistant", assistant_id)] if assistant_id else list(_members(api, squad_id or ""))
    tools = []
    for name in dict.fromkeys(name for one in assistants for name in _tool_ids(one)):
        with ignoring(404):
            tools.append(api.one("tool", name))
    return Setup(assistants, tools)


def _members(api: Api, squad_id: str) -> Iterator[Table]:
    for member in api.one("squad", squad_id).get("members") or ():
        if name := member.get("assistantId"):
            with ignoring(404):
                yield api.one("assistant", name)
        yield from filter(None, [member.get("assistant"), member.get("assistantOverrides")])


def _tool_ids(assistant: Table) -> list[str]:
    pinned = [ref["toolId"] for ref in listed(assistant, "model", "toolRefs")]
    return [*listed(assistant, "model", "toolIds"), *pinned]


def _definition(tool: object) -> Table:
    kind, own = as_text(dig(tool, "type")), dig(tool, "function")
    first, second = (tool, own) if kind == "apiRequest" else (own, tool)
    name, description = (as_text(dig(first, key) or dig(second, key)) for key in ("name", "description"))
    parameters = _asked_of_the_model(dig(tool, "body")) if kind == "apiRequest" else dig(own, "parameters")
    if not parameters and (numbers := texts_under(dig(tool, "destinations"), "number", "sipUri")):
        parameters = {"properties": {"destination": {"type": "string", "enum": numbers}}}
    return function(name or kind.replace(".", "_"), description, parameters if isinstance(parameters, dict) else None)


def _asked_of_the_model(schema: object) -> Table | None:
    """A property with a `value` is filled by Vapi, and may be a key."""
    if not isinstance(schema, dict) or not isinstance(properties := schema.get("properties"), dict):
        return schema if isinstance(schema, dict) else None
    asked = {name: _asked_of_the_model(one) for name, one in properties.items() if not dig(one, "value")}
    return schema | {
        "properties": asked,
        "required": [name for name in listed(schema, "required") if str(name) in asked],
    }
