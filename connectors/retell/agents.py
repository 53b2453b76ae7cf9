"""One version of an agent, with its engine: its prompt, its tools as a model sees them, and its script."""

from dataclasses import dataclass
from functools import cached_property

from connectors.formats.openai_chat import as_text
from connectors.hosted.credentials import hidden
from connectors.hosted.shapes import Table, dig, function, pairs, texts_under
from connectors.retell.api import Api
from connectors.service import Refused, ignoring

LLM, FLOW = "retell-llm", "conversation-flow"
TRANSITION = "transition_to_"
"""With a state's name, the tool by which the model moves there."""
_ENGINES = {LLM: ("/get-retell-llm", "llm_id"), FLOW: ("/get-conversation-flow", "conversation_flow_id")}


@dataclass(frozen=True, repr=False)
class Version:
    """As Retell gave it, credentials and all. Only what the properties pick may leave it."""

    agent: Table
    engine: Table

    @property
    def number(self) -> int:
        return int(self.agent.get("version") or 0)

    @property
    def is_published(self) -> bool:
        return bool(self.agent.get("is_published"))

    @property
    def kind(self) -> str:
        return as_text(dig(self.agent, "response_engine", "type"))

    @property
    def prompt(self) -> str:
        return as_text(self.engine.get("general_prompt") or self.engine.get("global_prompt"))

    @property
    def objects(self) -> object:
        return [self.agent, self.engine]

    @cached_property
    def states(self) -> dict[str, Table]:
        return {state["name"]: state for state in self.engine.get("states") or ()}

    @cached_property
    def scripts(self) -> dict[str, str]:
        """What each state, or each node of a flow, adds to the prompt."""
        nodes = (node for key, nodes in pairs(self.engine) if key == "nodes" and nodes for node in nodes)
        found = {name: state.get("state_prompt") for name, state in self.states.items()}
        found |= {dig(node, "id"): dig(node, "instruction", "text") for node in nodes}
        return {name: as_text(text) for name, text in found.items() if text}

    @property
    def start(self) -> str:
        return as_text(self.engine.get("starting_state") or self.engine.get("start_node_id"))

    def settings_of_tools(self, state: str | None = None) -> list[Table]:
        """With no state, those of all."""
        holders = [self.engine, *(one for name, one in self.states.items() if state in (None, name))]
        return [tool for holder in holders for key in ("general_tools", "tools") for tool in holder.get(key) or ()]

    def tools(self, state: str | None = None) -> list[Table]:
        found = {tool.get("name"): _definition(tool) for tool in self.settings_of_tools(state)}
        return hidden(list(found.values()), self.objects)

    @cached_property
    def every_tool(self) -> list[Table]:
        return self.tools()

    def transitions(self, state: str) -> list[Table]:
        edges = self.states.get(state, {}).get("edges") or ()
        return [
            function(TRANSITION + edge["destination_state_name"], edge.get("description") or "", edge.get("parameters"))
            for edge in edges
        ]

    @property
    def facts(self) -> list[str]:
        said = texts_under(self.engine, "begin_message", "execution_message_description", "number")
        return hidden([*said, *self.scripts.values()], self.objects)


def agent_at(api: Api, agent_id: str, version: int | str | None) -> Table:
    """With no version, the newest, even if it is a draft."""
    try:
        return api.one("/get-agent", agent_id, version)
    except Refused as refusal:
        if refusal.status in (400, 404, 422):
            with ignoring(400, 404, 422):
                return api.one("/get-chat-agent", agent_id, version)
        raise


def fetch(api: Api, agent_id: str, version: int | str | None) -> Version:
    agent = agent_at(api, agent_id, version)
    engine = agent.get("response_engine") or {}
    if engine.get("type") not in _ENGINES:
        return Version(agent, {})
    path, key = _ENGINES[engine["type"]]
    return Version(agent, api.one(path, engine[key], None if engine.get("version") is None else int(engine["version"])))


def _definition(tool: Table) -> Table:
    parameters = tool.get("parameters") or tool.get("input_schema")
    if tool.get("type") == "extract_dynamic_variable":
        parameters = {"properties": {one["name"]: _variable(one) for one in tool.get("variables") or ()}}
    elif tool.get("type") == "press_digit":
        parameters = {"properties": {"digit_to_press": {"type": "string"}}}
    schemas = parameters if isinstance(parameters, list) else [parameters or {}]
    # One with a `const` is filled by Retell, and may be a key.
    every = {name: one for schema in schemas for name, one in (dig(schema, "properties") or {}).items()}
    asked = {name: one for name, one in every.items() if dig(one, "const") is None}
    required = [name for schema in schemas for name in dig(schema, "required") or () if name in asked]
    return function(tool["name"], as_text(tool.get("description")), {"properties": asked, "required": required})


def _variable(variable: Table) -> Table:
    kind = {"type": "string", "enum": variable["choices"]} if variable.get("choices") else {"type": variable["type"]}
    return kind | {"description": as_text(variable.get("description"))}
