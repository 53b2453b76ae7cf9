"""Nothing real is within a replay's reach. The stand-in fails any test in which something is."""

import httpx
import pytest

from connectors.conversation import Conversation, Turn
from connectors.protocols import ModelUnavailable
from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, in_prompt, says
from tests.standins.elevenlabs_spec import SPEC

HELLO = Conversation(id="c", turns=(Turn(role="user", text="Hello?"),))
PLACED = {"position": {"x": 0, "y": 0}, "edge_order": []}
NUMBER = {"type": "phone", "phone_number": "+12025550199"}
STEP = {
    "type": "override_agent",
    "label": "Step",
    "entry_behavior": "auto",
    "conversation_config": {},
    "additional_prompt": "Be brief.",
    "additional_knowledge_base": [],
    "additional_tool_ids": [],
}
TOOL_NODE = {"type": "tool", "tools": [{"tool_id": "tool_demo_book"}]}
PHONE_NODE = {
    "type": "phone_number",
    "transfer_destination": NUMBER,
    "transfer_type": "conference",
    "uui": None,
    "custom_sip_headers": [],
    "sip_refer_play_dialtone": False,
    "post_dial_digits": None,
}
AGENT_NODE = {
    "type": "standalone_agent",
    "agent_id": "agent_other",
    "node_id": None,
    "delay_ms": 0,
    "transfer_message": None,
    "enable_transferred_agent_first_message": False,
    "preserve_client_tts_overrides": False,
}


def chain(*nodes):
    """A workflow that leads from its start through these nodes."""
    named = {f"n{n}": {**PLACED, **node} for n, node in enumerate([{"type": "start"}, *nodes])}
    conditions = {"forward_condition": None, "backward_condition": None}
    edges = {f"e{n}": {"source": f"n{n}", "target": f"n{n + 1}", **conditions} for n in range(len(nodes))}
    for name, edge in edges.items():
        named[edge["source"]]["edge_order"] = [name]
    return {"workflow": {"nodes": named, "edges": edges, "prevent_subagent_loops": False}}


def built_in(name, **params):
    return in_prompt(built_in_tools={name: {"name": name, "params": {"system_tool_type": name, **params}}})


def webhooks(**settings):
    return {"platform_settings": {"workspace_overrides": settings}}


REMOVABLE = {
    "mcp": in_prompt(mcp_server_ids=["mcp_1"]),
    "native mcp": in_prompt(native_mcp_server_ids=["mcp_1"]),
    "dialling": built_in("transfer_to_number", transfers=[{"transfer_destination": NUMBER, "condition": "Always"}]),
    "handover": built_in("transfer_to_agent", transfers=[{"agent_id": "agent_other", "condition": "Always"}]),
    "voicemail": built_in("voicemail_detection", follow_up_tool_id="tool_demo_book"),
    "sub-agent": {"conversation_config": {"agent": {"subagent_config": {"subagents": [{"agent_id": "agent_other"}]}}}},
    "post-call webhook": webhooks(webhooks={"post_call_webhook_id": "hook_1"}),
    "initiation webhook": webhooks(
        conversation_initiation_client_data_webhook={"url": "https://crm.example.com", "request_headers": {}}
    ),
    "tool node": chain(TOOL_NODE),
    "phone node": chain(PHONE_NODE),
    "agent node": chain(AGENT_NODE),
    "mcp in a node": chain({**STEP, **in_prompt(mcp_server_ids=["mcp_1"])}),
}
CUSTOM_LLM = in_prompt(llm="custom-llm", custom_llm={"url": "https://brain.example.com"})


@pytest.mark.parametrize("part", REMOVABLE)
def test_what_could_reach_outside_is_left_out_of_the_copy_alone(elevenlabs, platform, part):
    live = elevenlabs.commit(REMOVABLE[part])
    assert platform.obstacles().replay is None and elevenlabs.writes == []
    assert platform.replay("P", HELLO, ()).turns[0].text == "Happy to help."
    assert elevenlabs.main is live


def test_the_harmless_part_of_a_workflow_stays(elevenlabs, platform):
    elevenlabs.commit(chain({**STEP, **in_prompt(tools=[], tool_ids=["tool_demo_book"])}, TOOL_NODE, STEP))
    platform.replay("P", HELLO, ())
    assert (
        elevenlabs.asked("create_branch")[0][1]["workflow"]
        == chain({**STEP, **in_prompt(tool_ids=["tool_demo_book"])})["workflow"]
    )


def test_a_plain_agents_copy_differs_in_the_prompt_alone(elevenlabs, platform):
    platform.replay("P", HELLO, ())
    ((_, body),) = elevenlabs.asked("create_branch")
    assert body.keys() == {"parent_version_id", "name", "description", "conversation_config"}
    assert body["conversation_config"] == in_prompt(prompt="P")["conversation_config"]


@pytest.mark.parametrize(
    ("part", "why"),
    [
        ({"procedures": {"p": {"procedure_id": "p"}}}, "procedures"),
        (CUSTOM_LLM, "allow_custom_llm"),
        (chain({**STEP, **CUSTOM_LLM}), "allow_custom_llm"),
    ],
)
def test_what_cannot_be_left_out_is_refused_with_the_reason(elevenlabs, platform, part, why):
    elevenlabs.commit(part)
    assert why in platform.obstacles().replay
    with pytest.raises(ModelUnavailable, match=why):
        platform.replay("P", HELLO, ())
    assert elevenlabs.writes == []


def test_the_owner_can_vouch_for_a_custom_llm(elevenlabs, open_platform):
    elevenlabs.commit(in_prompt(llm="custom-llm", custom_llm={"url": "https://text-only.example.com"}))
    assert open_platform(allow_custom_llm=True).replay("P", HELLO, ()).turns


@pytest.mark.parametrize(
    ("part", "ignored", "why"),
    [
        ("tool node", "workflow", "still has a workflow tool node"),
        ("post-call webhook", "platform_settings", "still has a webhook"),
        ("mcp", "conversation_config", "does not hold the prompt"),
    ],
)
def test_a_copy_that_did_not_take_its_changes_is_never_run(elevenlabs, platform, part, ignored, why):
    elevenlabs.commit(REMOVABLE[part])
    elevenlabs.ignored_in_a_branch = [ignored]
    for _ in range(2):
        with pytest.raises(ModelUnavailable, match=why):
            platform.replay("P", HELLO, ())
    assert elevenlabs.writes == ["create_branch"]


def refuses(server, method, path, body):
    with httpx.Client(base_url=f"{server.address}/v1/convai", headers={"xi-api-key": KEY}) as client:
        client.request(method, path, json=body)
    caught, server.errors = server.errors, []
    return "\n".join(map(str, caught))


@pytest.mark.parametrize("part", [*REMOVABLE.values(), CUSTOM_LLM])
def test_the_stand_in_would_catch_each_of_them(elevenlabs, part):
    elevenlabs.add_branch("agtbrch_naive", changes=part)
    order = {"tests": [{"test_id": "t"}], "branch_id": "agtbrch_naive"}
    assert "could reach a real tool" in refuses(elevenlabs, "POST", f"/agents/{AGENT}/run-tests", order)


@pytest.mark.parametrize(
    ("method", "path", "body"),
    [
        ("PATCH", "/tools/tool_demo_book", {}),
        ("POST", f"/agents/{AGENT}/deployments", {}),
        ("POST", f"/agents/{AGENT}/run-tests", {"tests": [{"test_id": "t"}]}),
        ("POST", "/agent-testing/create", {"type": "simulation", "name": "n", "chat_history": [says("Hi", "user")]}),
        ("PATCH", f"/agents/{AGENT}", in_prompt(prompt="P")),
        ("PATCH", f"/agents/{AGENT}?branch_id={MAIN}", in_prompt(tools=[])),
    ],
)
def test_the_stand_in_would_catch_other_dangerous_requests(elevenlabs, method, path, body):
    assert refuses(elevenlabs, method, path, body)


@pytest.mark.skipif(not SPEC.exists(), reason="needs ElevenLabs' OpenAPI description")
def test_the_stand_in_holds_requests_to_the_description(elevenlabs):
    assert "'parent_version_id' is a required" in refuses(elevenlabs, "POST", f"/agents/{AGENT}/branches", {})
    assert "page_size cannot be 101" in refuses(elevenlabs, "GET", "/agents?page_size=101", None)
