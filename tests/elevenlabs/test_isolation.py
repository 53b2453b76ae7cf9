"""Nothing real is within a replay's reach. The stand-in fails any test in which something is."""

import httpx
import pytest

from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError, ModelUnavailable
from tests.elevenlabs.parts import AGENT_NODE, NUMBER, PHONE_NODE, STEP, TOOL_NODE, built_in, chain
from tests.standins.elevenlabs_server import AGENT, KEY, MAIN, OWNER, error, in_prompt, says
from tests.standins.elevenlabs_spec import SPEC
from tests.standins.loopback import Response

HELLO = Conversation(id="c", turns=(Turn(role="user", text="Hello?"),))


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


SHARED = {
    "dialling": {"type": "system", "name": "put_through", "params": {"system_tool_type": "transfer_to_number"}},
    "mcp": {"type": "mcp", "name": "lookup"},
    "a kind that is new to us": {"type": "smb", "name": "book"},
    "hidden from the key": None,
}


def share(server, tool):
    """Past the description, which does not know every kind."""
    server.tools["tool_risky"] = tool
    answer = Response(body={"tool_config": tool}) if tool else error(404, "tool_not_found")
    server.on["get_tool"] = lambda run: run() if server.last_ids != ["tool_risky"] else answer


@pytest.mark.parametrize("kind", SHARED)
def test_a_shared_tool_that_may_not_be_stubbed_is_left_out_by_its_id(elevenlabs, platform, kind):
    share(elevenlabs, SHARED[kind])
    elevenlabs.commit(in_prompt(tool_ids=["tool_demo_book", "tool_risky"]))
    elevenlabs.commit(chain(STEP, {**STEP, "additional_tool_ids": ["tool_risky"]}))
    assert platform.replay("P", HELLO, ()).turns
    ((_, body),) = elevenlabs.asked("create_branch")
    assert body["conversation_config"]["agent"]["prompt"] == {"prompt": "P", "tool_ids": ["tool_demo_book"]}
    assert body["workflow"] == chain(STEP)["workflow"]


def test_a_copy_that_kept_such_a_tool_is_never_run(elevenlabs, platform):
    share(elevenlabs, SHARED["dialling"])
    elevenlabs.commit(chain({**STEP, "additional_tool_ids": ["tool_risky"]}))
    elevenlabs.ignored_in_a_branch = ["workflow"]
    with pytest.raises(ModelUnavailable, match="still has the tool tool_risky"):
        platform.replay("P", HELLO, ())
    assert elevenlabs.writes == ["create_branch"]


def test_a_variable_that_is_named_like_a_setting_is_no_tool(elevenlabs, platform):
    examples = {"dynamic_variable_placeholders": {"tools": 3, "tool_ids": "drill"}}
    elevenlabs.commit({"conversation_config": {"agent": {"dynamic_variables": examples}}})
    assert platform.replay("P", HELLO, ()).turns and len(elevenlabs.asked("get_tool")) == 1


@pytest.mark.parametrize("role", ["viewer", "commenter"])
def test_a_key_whose_owner_cannot_edit_is_told_beforehand(elevenlabs, platform, role):
    elevenlabs.commit({"access_info": {**OWNER, "role": role}})
    assert "use an editor's key" in platform.obstacles().replay


@pytest.mark.parametrize("route", ["get_tool", "list_tests"])
def test_a_key_that_cannot_read_tools_or_tests_is_told_from_an_outage(elevenlabs, platform, route):
    elevenlabs.on[route] = lambda run: error(403, "missing_permissions")
    assert "read the agent's tools and tests" in platform.obstacles().replay
    elevenlabs.on[route] = lambda run: error(503, "busy")
    with pytest.raises(ConnectorError, match="503"):
        platform.obstacles()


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
