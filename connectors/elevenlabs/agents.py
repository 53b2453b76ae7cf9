"""An agent's settings and branches. Reading only."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from connectors import variables
from connectors.elevenlabs.api import Api, parsed, route
from connectors.elevenlabs.parameters import definition
from connectors.elevenlabs.payloads import Payload, Text, dig
from connectors.elevenlabs.state import TIME
from connectors.formats.openai_chat import as_text
from connectors.service import ignoring

TOOL_LISTS = ("tool_ids", "additional_tool_ids")
_OPERAND = re.compile(r'"name": "(\w+)", "type": "dynamic_variable"')


def found_under(data: object, *keys: str) -> Iterator[Any]:
    """Each value that is set under one of these keys, at any depth: a workflow's nodes repeat the agent's settings."""
    stack = [data]
    while stack:
        part = stack.pop()
        if isinstance(part, dict):
            yield from (part[key] for key in keys if part.get(key))
            stack += reversed(part.values())
        elif isinstance(part, list):
            stack += reversed(part)


def listed_under(data: object, *keys: str) -> Iterator[Any]:
    """The entries of such lists. A variable or a tool's parameter can have the same name, and is no list."""
    return (entry for listed in found_under(data, *keys) if isinstance(listed, list) for entry in listed)


def _prompts(parts: dict[str, Any], key: str) -> dict[str, str]:
    prompts = {name: as_text(dig(part, key, "agent", "prompt", "prompt")) for name, part in parts.items()}
    return {name: prompt for name, prompt in prompts.items() if prompt.strip()}


class Workflow(Payload):
    nodes: dict[str, dict[str, Any]] = Field(default_factory=dict)
    edges: dict[str, dict[str, Any]] = Field(default_factory=dict)
    prevent_subagent_loops: bool = False


class Version(Payload):
    """An agent's settings at one version."""

    version_id: Text = ""
    branch_id: Text = ""
    main_branch_id: Text = ""
    conversation_config: dict[str, Any]
    platform_settings: dict[str, Any] = Field(default_factory=dict)
    workflow: Workflow = Workflow()
    procedures: dict[str, dict[str, Any]] = Field(default_factory=dict)
    access_info: dict[str, Any] = Field(default_factory=dict)
    phone_numbers: list[dict[str, Any]] = Field(default_factory=list)

    @property
    def agent(self) -> dict[str, Any]:
        return self.conversation_config.get("agent") or {}

    @property
    def beside_prompt(self) -> dict[str, Any]:
        return {key: value for key, value in (self.agent.get("prompt") or {}).items() if key != "prompt"}

    @property
    def prompt(self) -> str:
        return as_text(dig(self.agent, "prompt", "prompt"))

    @property
    def step_prompts(self) -> dict[str, str]:
        """The workflow nodes that replace the prompt with one of their own."""
        nodes = {name: node for name, node in self.workflow.nodes.items() if not dig(node, "message", "text")}
        return _prompts(nodes, "conversation_config")

    @property
    def scripts(self) -> dict[str, list[str]]:
        """What the owner wrote for each `say` node: its words in every language, or what to say."""
        messages = {name: node.get("message") for name, node in self.workflow.nodes.items()}
        return {name: list(found_under(said, "text", "prompt", "value")) for name, said in messages.items() if said}

    @property
    def timezone(self) -> str:
        return as_text(self.beside_prompt.get("timezone"))

    @property
    def variables(self) -> set[str]:
        """Those that its texts, its tools and its workflow read."""
        settings = [self.conversation_config, self.workflow.nodes, self.workflow.edges]
        written = json.dumps(settings, ensure_ascii=False, sort_keys=True)
        bound = (name for name in self.everywhere("dynamic_variable", "variable_name") if isinstance(name, str))
        return {*variables.names(written), *bound, *_OPERAND.findall(written), *[TIME] * bool(self.timezone)}

    @property
    def language_prompts(self) -> dict[str, str]:
        return _prompts(self.conversation_config.get("language_presets") or {}, "overrides")

    @property
    def dialled_branches(self) -> set[str]:
        """A phone number can lead straight to a branch, which then has customers and no share of the traffic."""
        return {as_text(dig(number, "assigned_agent", "branch_id")) for number in self.phone_numbers} - {""}

    @property
    def tool_ids(self) -> list[str]:
        return sorted(set(listed_under([self.conversation_config, self.workflow.nodes], *TOOL_LISTS)))

    @property
    def tools(self) -> tuple[dict[str, Any], ...]:
        listed = self.beside_prompt.get("tools") or ()
        names = [dig(tool, "name") for tool in listed]
        return tuple(map(definition, [*listed, *(tool for name, tool in self.built_in.items() if name not in names)]))

    @property
    def built_in(self) -> dict[str, Any]:
        return {name: tool for name, tool in (self.beside_prompt.get("built_in_tools") or {}).items() if tool}

    @property
    def fingerprint(self) -> str:
        nodes = {name: {**node, "position": None} for name, node in self.workflow.nodes.items()}
        shaping = [{**self.agent, "prompt": self.beside_prompt}, nodes, self.workflow.edges, self.procedures]
        return hashlib.sha256(json.dumps(shaping, sort_keys=True).encode()).hexdigest()[:16]

    def everywhere(self, *keys: str) -> Iterator[Any]:
        return found_under([self.conversation_config, self.workflow.nodes], *keys)


class Branch(Payload):
    id: Text
    name: Text = ""
    description: Text = ""
    current_live_percentage: float = 0
    draft_exists: bool = False
    is_archived: bool = False
    protection_status: Text = ""
    access_info: dict[str, Any] = Field(default_factory=dict)


class _Branches(Payload):
    results: list[Branch]


@dataclass(frozen=True)
class RemoteAgent:
    api: Api
    id: str

    def route(self, *parts: str) -> str:
        return route("agents", self.id, *parts)

    def version(self, **which: str) -> Version:
        return parsed(Version, self.api.get(self.route(), **which))

    def main(self) -> Version:
        shown = self.version()
        is_main = not shown.main_branch_id or shown.branch_id == shown.main_branch_id
        return shown if is_main else self.version(branch_id=shown.main_branch_id)

    def branches(self) -> list[Branch]:
        listed = parsed(_Branches, self.api.get(self.route("branches"), limit=100))
        return [branch for branch in listed.results if not branch.is_archived]

    def branch(self, branch: str) -> Branch | None:
        """Even an archived one."""
        with ignoring(400, 404, 422):
            return parsed(Branch, self.api.get(self.route("branches", branch)))
        return None

    def tools(self, version: Version) -> dict[str, Any]:
        """The settings of each shared tool that `version` names. The agent's own list leaves out a node's tools."""
        # One that is not found may only be hidden from this key, so it stays, with no settings.
        found = dict.fromkeys(version.tool_ids)
        for tool in found:
            with ignoring(404):
                found[tool] = dig(self.api.get(route("tools", tool)), "tool_config")
        return found


class _Listed(Payload):
    agent_id: str
    name: Text = ""
    archived: bool = False


def list_agents(base_url: str, api_key_env: str) -> list[tuple[str, str]]:
    """The id and name of each agent that is in use, for `judge init`."""
    with closing(Api(base_url, api_key_env)) as api:
        return [(row.agent_id, row.name) for row in api.rows(route("agents"), "agents", _Listed) if not row.archived]
