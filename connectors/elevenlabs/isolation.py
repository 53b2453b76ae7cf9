"""What must be taken out of a test copy so that a replay can reach nothing real. Pure functions.

A next-reply test answers the agent's own tools with a stub. Nothing says that it does so for the parts named here.
"""

from collections.abc import Collection, Iterator, Mapping
from typing import Any

from connectors.elevenlabs.agents import TOOL_LISTS, Version, Workflow, found_under, listed_under
from connectors.elevenlabs.aliases import renamed
from connectors.elevenlabs.payloads import dig
from connectors.elevenlabs.state import TIME

HARMLESS_TOOLS = frozenset(
    {"end_call", "language_detection", "skip_turn", "play_keypad_touch_tone", "knowledge_base", "knowledge_base_rag"}
)
"""Built-in tools whose effect stays within the conversation. One that is new to us is taken out."""
_KEPT_TOOLS = HARMLESS_TOOLS | {"update_state"}
"""That one reaches nothing either. It counts as an effect, since later calls may carry what it sets."""

_STUBBED_TOOLS = ("webhook", "api_integration_webhook", "client")
"""Likewise, a kind of tool that is new to us is taken out."""
_HARMLESS_NODES = ("start", "end", "override_agent", "say", "update_state")
_SERVERS = ("mcp_server_ids", "native_mcp_server_ids")
_ASKS_WEBHOOK = "enable_conversation_initiation_client_data_from_webhook"


def why_no_copy(version: Version, allow_custom_llm: bool) -> str | None:
    """What no branch can be rid of."""
    if not version.version_id:
        return "ElevenLabs gives this agent no version to branch from; turn on versioning in its settings"
    if version.procedures:
        return (
            "the agent has procedures, which could run real tools in a test and cannot be left out of a branch; "
            'move their text into the prompt, or set publish = "never"'
        )
    if any(version.everywhere("custom_llm")) and not allow_custom_llm:
        return (
            "the agent has a custom LLM, which every test calls and which could run real tools; "
            "if that server only writes text, set `allow_custom_llm = true` on the platform"
        )
    return None


def unsafe_tools(shared: Mapping[str, Any]) -> set[str]:
    """Of the settings of shared tools by their ids, the ids that a copy must not name."""
    return {name for name, tool in shared.items() if _is_unsafe(tool)}


def _is_unsafe(tool: object) -> bool:
    kind, built_in = dig(tool, "type"), dig(tool, "params", "system_tool_type") or dig(tool, "name")
    return built_in not in _KEPT_TOOLS if kind == "system" else kind not in _STUBBED_TOOLS


def hazards(version: Version, unsafe: Collection[str]) -> list[str]:
    """The parts through which a replay could reach the outside world."""
    found = {*_hazards(version.conversation_config), *(f"the tool {id}" for id in version.tool_ids if id in unsafe)}
    for node in version.workflow.nodes.values():
        found.update(_node_hazards(node))
    if _has_webhooks(version):
        found.add("a webhook")
    return sorted(found)


def _hazards(settings: dict[str, Any]) -> Iterator[str]:
    if any(found_under(settings, *_SERVERS)):
        yield "an MCP server"
    if any(map(_names_any, found_under(settings, "subagent_config"))):
        yield "a sub-agent"
    for tools in found_under(settings, "built_in_tools"):
        yield from (f"the tool {name}" for name, tool in tools.items() if tool and name not in _KEPT_TOOLS)
    yield from (f"the tool {dig(tool, 'name')}" for tool in listed_under(settings, "tools") if _is_unsafe(tool))


def _names_any(subagents: object) -> bool:
    """The table may be there with nothing but its defaults."""
    if not isinstance(subagents, dict):
        return bool(subagents)
    return any(value and (isinstance(value, list | dict) or key.endswith("_id")) for key, value in subagents.items())


def _node_hazards(node: dict[str, Any]) -> list[str]:
    return list(_hazards(node)) if node.get("type") in _HARMLESS_NODES else [f"a workflow {node.get('type')} node"]


def _has_webhooks(version: Version) -> bool:
    own = version.platform_settings.get("workspace_overrides")
    set_here = found_under(own, "post_call_webhook_id", "conversation_initiation_client_data_webhook")
    return any(set_here) or bool(dig(version.platform_settings, "overrides", _ASKS_WEBHOOK))


def offered(version: Version, shared: Mapping[str, Any]) -> list[Any]:
    """The settings of each tool that a copy of `version` keeps."""
    unsafe = unsafe_tools(shared)
    kept = [version.conversation_config, _pruned(version.workflow, _safe_nodes(version, unsafe))["nodes"]]
    built_in = (tool for tools in found_under(kept, "built_in_tools") for tool in tools.values() if tool)
    return [
        *(shared[id] for id in listed_under(kept, *TOOL_LISTS) if id not in unsafe),
        *({**tool, "type": "system"} for tool in built_in if tool.get("name") in _KEPT_TOOLS),
    ]


def changes(
    version: Version,
    prompt: str,
    unsafe: Collection[str],
    swaps: Mapping[str, str | None],
    aliased: Collection[str] = (),
) -> dict[str, Any]:
    """How the copy differs from `version`. It never holds `tools`: sending those can delete the shared ones.

    `swaps` gives, for a tool's id, the id to take its place, or None to take it off. `aliased` are the system
    variables that a test is to set.
    """
    beside = version.beside_prompt
    settings: dict[str, Any] = {"prompt": prompt, **{key: [] for key in _SERVERS if beside.get(key)}}
    if _names_one_of({*unsafe, *swaps}, beside):
        settings |= _swapped({"tool_ids": [tool for tool in beside["tool_ids"] if tool not in unsafe]}, swaps)
    if unwanted := [name for name in version.built_in if name not in _KEPT_TOOLS]:
        settings["built_in_tools"] = dict.fromkeys(unwanted)
    if version.timezone and TIME in aliased:
        settings["timezone"] = None
    agent: dict[str, Any] = {"prompt": settings}
    if _names_any(version.agent.get("subagent_config")):
        agent["subagent_config"] = None
    body: dict[str, Any] = {"conversation_config": {"agent": agent}}
    nodes, safe = version.workflow.nodes, _safe_nodes(version, unsafe)
    workflow, languages = _pruned(version.workflow, safe), version.conversation_config.get("language_presets")
    if safe != nodes.keys() or _names_one_of(swaps, nodes) or renamed(workflow, aliased) != workflow:
        body["workflow"] = renamed(_swapped(workflow, swaps), aliased)
    if languages and renamed(languages, aliased) != languages:
        body["conversation_config"]["language_presets"] = renamed(_without_tools(languages), aliased)
    if _has_webhooks(version):
        body["platform_settings"] = {
            "overrides": {_ASKS_WEBHOOK: False},
            "workspace_overrides": {
                "conversation_initiation_client_data_webhook": None,
                "webhooks": {"post_call_webhook_id": None, "events": []},
            },
        }
    return body


def _safe_nodes(version: Version, unsafe: Collection[str]) -> set[str]:
    nodes = version.workflow.nodes.items()
    return {name for name, node in nodes if not _node_hazards(node) and not _names_one_of(unsafe, node)}


def _swapped(settings: dict[str, Any], swaps: Mapping[str, str | None]) -> dict[str, Any]:
    swapped = {key: _swapped(value, swaps) if isinstance(value, dict) else value for key, value in settings.items()}
    for key in (key for key in TOOL_LISTS if isinstance(settings.get(key), list)):
        swapped[key] = [new for old in settings[key] if (new := swaps.get(old, old))]
    return swapped


def _names_one_of(unsafe: Collection[str], settings: dict[str, Any]) -> bool:
    return any(tool in unsafe for tool in listed_under(settings, *TOOL_LISTS))


def _pruned(workflow: Workflow, safe: set[str]) -> dict[str, Any]:
    """The nodes that can be reached from the start through safe ones alone."""
    kept = reached = {name for name in safe if workflow.nodes[name]["type"] == "start"}
    while reached:
        reached = {edge["target"] for edge in workflow.edges.values() if edge["source"] in reached} & (safe - kept)
        kept = kept | reached
    edges = {name: edge for name, edge in workflow.edges.items() if {edge["source"], edge["target"]} <= kept}
    nodes = {
        name: {**_without_tools(node), "edge_order": [edge for edge in node.get("edge_order") or () if edge in edges]}
        for name, node in workflow.nodes.items()
        if name in kept
    }
    return {"nodes": nodes, "edges": edges, "prevent_subagent_loops": workflow.prevent_subagent_loops}


def _without_tools(settings: dict[str, Any]) -> dict[str, Any]:
    return {
        key: _without_tools(value) if isinstance(value, dict) else value
        for key, value in settings.items()
        if key != "tools"
    }
