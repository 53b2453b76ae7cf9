"""Retell, beyond what the contract suite asks of every source and platform."""

import json
from copy import deepcopy
from datetime import timedelta

import pytest
from pydantic.alias_generators import to_camel

from connectors.protocols import ConnectorError, ModelUnavailable, NoReply
from tests.hosted.parts import EARLIER, NOW, asking, doctor, platform, pull, read_file, respelled, said, saved_forms
from tests.standins.loopback import Response
from tests.standins.openai_server import tool_call
from tests.standins.retell_server import AGENT, NUMBER, TOOL_SECRET, custom_tool, entries

TALK = entries("Is my van ready?", ("get_job", '{"vehicle": "van"}', "Ready."), "It is ready.")
TURNS = [("user", "Is my van ready?"), ("get_job", "Ready."), ("agent", "It is ready.")]
ROW = {"call_id": "call_1", "agent_id": AGENT, "call_status": "ended", "start_timestamp": 1791190800000}
CALL = ROW | {"transcript": "User: Is my van ready?\nAgent: It is ready.\n", "transcript_with_tool_calls": TALK}
CHAT = {"chat_id": "call_1", "agent_id": AGENT, "chat_status": "ended", "message_with_tool_calls": TALK}
STATES = {
    "starting_state": "greet",
    "states": [
        {"name": "greet", "state_prompt": "Greet.", "edges": [{"destination_state_name": "pay", "description": "Go"}]},
        {"name": "pay", "state_prompt": "Charge {{who}} {{due}}.", "tools": [custom_tool("charge")]},
    ],
}


@pytest.mark.parametrize("spell", [str, to_camel])
@pytest.mark.parametrize(
    "record", [CALL, CHAT, {"event": "call_ended", "call": CALL}, {"event": "chat_ended", "chat": CHAT}]
)
def test_a_saved_call_reads_the_same_however_it_was_saved(tmp_path, record, spell):
    for text in saved_forms(respelled(record, spell), "items"):
        (call,), lost = read_file(tmp_path / "calls.json", text)
        assert (call.id, said(call), lost) == ("call_1", TURNS, [])


def test_the_webhooks_of_one_call_are_one_conversation(cli, tmp_path):
    hooks = [{"event": "call_started", "call": ROW | {"call_status": "ongoing"}}]
    hooks += [{"event": event, "call": CALL} for event in ("call_ended", "call_analyzed")]
    (path := tmp_path / "hooks.jsonl").write_text("".join(json.dumps(hook) + "\n" for hook in hooks))
    result = cli("read", path)
    assert (result.exit_code, result.stdout.count("It is ready.")) == (0, 1)


def test_a_list_page_with_no_transcripts_says_what_to_save_instead(tmp_path):
    found, (problem,) = read_file(tmp_path / "page.json", json.dumps({"items": [ROW], "has_more": False}))
    assert found == [] and "/v2/get-call/ID" in problem


@pytest.mark.parametrize("entry", [{"role": "hologram"}, {"role": "agent"}, {"role": "tool_call_invocation"}, 7])
def test_a_message_that_is_not_understood_is_reported_and_its_call_is_not_clean(tmp_path, entry):
    (call,), lost = read_file(tmp_path / "call.json", json.dumps(ROW | {"transcript_with_tool_calls": [*TALK, entry]}))
    assert said(call)[:3] == TURNS and not call.turns[-1].answered and "does not understand" in lost[0]


def test_every_kind_of_entry_is_read(retell):
    swap = {"role": "tool_call_invocation", "tool_call_id": "s", "name": "to_billing", "type": "agent_swap"}
    talk = [
        {"role": "dtmf", "digit": "4"},
        {"role": "injected", "content": "Gold member"},
        {"role": "node_transition", "new_node_id": "n"},
        {"role": "tool_call_invocation", "tool_call_id": "f", "name": "find_visit", "arguments": "{}"},
        {"role": "agent", "content": "Wait."},
        {"role": "tool_call_result", "tool_call_id": "f", "content": "Down", "successful": False},
        swap,
        {"role": "tool_call_result", "tool_call_id": "s", "content": "Done"},
        {"role": "agent", "content": "Billing."},
        {"role": "transfer_target", "content": "Sam here."},
    ]
    retell.add_call(EARLIER, *talk, direction="outbound", from_number=NUMBER, to_number="+12025550154")
    (call,), problems = pull(retell)[0].values(), pull(retell)[1]
    assert [who for who, _ in said(call)] == ["user", "staff", "find_visit", "agent", "to_billing", "staff", "staff"]
    assert (call.turns[2].failed, call.customer, problems) == (True, "+12025550154", [])


def test_a_call_is_held_against_its_own_version_with_its_variables_and_no_credential(retell):
    retell.llm["general_tools"].append(custom_tool("pay", headers={"X-Api-Key": "{{crm}}"}))
    retell.edit("Hi {{name}}, it is {{current_time_Europe/Rome}}.")
    talk = "Hi", ("pay", "{}", f"{TOOL_SECRET} crm-value-123 web-token-456"), "Done"
    retell.add_call(EARLIER, *talk, variables={"name": "Ada", "crm": "crm-value-123"}, access_token="web-token-456")
    retell.edit("Later.")
    (call,) = pull(retell)[0].values()
    assert call.prompt == "Hi Ada, it is Monday, September 14, 2026 at 1:00 PM CEST."
    secrets = (TOOL_SECRET, "crm-value-123", "web-token-456", "hooks.example")
    assert not [one for one in secrets if one in call.model_dump_json()]


def test_a_call_on_a_draft_is_not_given_what_the_draft_says_later(retell):
    draft = retell.draft(general_prompt="Fixed.", last_modification_timestamp=NOW.timestamp() * 1000)
    for version in (draft["version"], 99):
        retell.add_call(EARLIER, "Hi", ("find_visit", "{}", TOOL_SECRET), agent_version=version)
    assert [(one.prompt, one.turns[1].text) for one in pull(retell)[0].values()] == [(None, "[secret]")] * 2


def test_a_key_in_a_tools_address_or_in_a_header_of_any_name_is_blanked_out(retell):
    tool = custom_tool("pay", url="https://a.example/?key=in-the-address&city=Manchester")
    retell.llm["general_tools"].append(tool | {"headers": {"X-Shop": "a1b2c3d4e5f6a7b8", "Accept": "application/json"}})
    retell.add_call(EARLIER, "Hi", ("pay", "{}", "in-the-address a1b2c3d4e5f6a7b8 Manchester application/json"))
    assert pull(retell)[0]["call_0"].turns[1].text == "[secret] [secret] Manchester application/json"


def test_an_open_chat_is_read_as_it_grows(retell):
    retell.channel = "chat"
    chat, positions = retell.add_chat(EARLIER, "A?", "A.", chat_status="ongoing"), {}
    assert len(pull(retell, positions)[0]["chat_0"].turns) == 2
    chat["message_with_tool_calls"] += entries("B?", "B.")
    assert len(pull(retell, positions, NOW + timedelta(days=5))[0]["chat_0"].turns) == 4


def test_a_replay_goes_on_in_the_recorded_state_with_the_variables_set_so_far(retell, openai):
    retell.llm.update(STATES)
    retell.llm["general_tools"][0]["response_variables"] = {"due": "bills[0].sum"}
    looked_up, moved = ("find_visit", "{}", '{"bills": [{"sum": 80}]}'), ("transition_to_pay", '{"who": "Ada"}', "")
    retell.add_call(EARLIER, "Bill?", looked_up, moved, "Pay now?", "Yes.")
    (call,) = pull(retell)[0].values()
    assert [who for who, _ in said(call)] == ["user", "find_visit", "agent", "user"]
    openai.on["agent"] = lambda request: "Paid."
    with platform(retell, openai) as live:
        live.replay("Be kind.", call, ())
    (request,) = openai.requests
    assert (request.system, request.body["temperature"]) == ("Be kind.\n\nCharge Ada 80.", 0.3)
    assert [tool["function"]["name"] for tool in request.body["tools"]] == ["find_visit", "book_visit", "charge"]
    assert "hooks.example" not in json.dumps(request.body) and retell.writes == []


def test_a_replay_follows_a_change_of_state_and_keeps_it_for_the_next_reply(retell, openai):
    retell.llm.update(deepcopy(STATES))
    openai.on["agent"] = lambda one: (
        tool_call("transition_to_pay", '{"who": "Ada"}') if "Greet" in one.system else "Pay?"
    )
    with platform(retell, openai) as live:
        (turn,) = live.replay("", asking(), ()).turns
        live.replay("", asking().with_turns(*asking().turns, turn, *asking("Yes").turns), ())
    assert [one.system for one in openai.requests] == ["Greet.", *["Charge Ada {{due}}."] * 2] and turn.text == "Pay?"
    retell.llm["states"][1]["edges"] = [{"destination_state_name": "pay"}]
    openai.on["agent"] = lambda request: tool_call("transition_to_pay")
    with platform(retell, openai) as live, pytest.raises(NoReply):
        live.replay("", asking(), ())


def test_a_publish_leaves_someones_draft_unpublished_and_as_it_was(retell):
    theirs = retell.draft(begin_message="Half done")
    before = deepcopy((theirs, retell.llms[1], retell.settings))
    with platform(retell) as live:
        live.write("New")
    assert retell.prompt == "New" and (theirs, retell.llms[1], retell.settings) == before


@pytest.mark.parametrize("bound_to", ["latest_published", "latest"])
@pytest.mark.parametrize("step", [1, 2, 3])
def test_a_publish_that_is_cut_off_at_any_step_is_finished_by_the_next_with_no_second_version(retell, step, bound_to):
    retell.binding["agent_version"] = bound_to
    retell.after_write = lambda: Response(hang_up=True) if len(retell.writes) == step else None
    with platform(retell) as live, pytest.raises(ConnectorError):
        live.write("New")
    with platform(retell) as live:
        live.write("New")
        assert live.read() == "New"
    assert (retell.prompt, len(retell.versions), len(retell.writes)) == ("New", 2, 3)


@pytest.mark.parametrize("edit", ["the draft", "another version"])
def test_an_edit_in_the_middle_of_a_publish_stops_it(retell, edit):
    def meddle():
        if len(retell.writes) == 2:
            retell.llms[-1].update(begin_message="Mine") if edit == "the draft" else retell.edit("Mine")

    retell.after_write = meddle
    with platform(retell) as live, pytest.raises(ConnectorError, match="edited meanwhile"):
        live.write("New")
    assert retell.prompt != "New" and len(retell.writes) == 2


@pytest.mark.parametrize(
    ("bound_to", "why", "is_live"),
    [
        (0, f"the number {NUMBER} stays on version 0", "Old"),
        ("prod", "stays on version 0", "Old"),
        ("latest", "has unpublished changes", "Draft"),
        ("unassigned", "has unpublished changes", "Draft"),
        (None, "has unpublished changes", "Draft"),
        ("no number", "the tag prod stays on version 0", "Old"),
    ],
)
def test_where_a_publish_would_not_be_what_is_live_nothing_is_written(retell, bound_to, why, is_live):
    retell.llm["general_prompt"] = "Old"
    retell.edit("Published")
    retell.draft(general_prompt="Draft")
    retell.binding["agent_version"], retell.tags = bound_to, {"prod": {"version": 0}, "unassigned": {}}
    retell.numbers *= bound_to != "no number"
    with platform(retell) as live:
        assert live.read() == is_live and why in live.obstacles().write
        with pytest.raises(ConnectorError, match="not written"):
            live.write("New")
    assert retell.writes == []


def test_a_shared_llm_and_an_agent_never_published_are_obstacles(retell):
    retell.others.append(retell.versions[0] | {"agent_id": "agent_twin"})
    with platform(retell) as live:
        assert "agent_twin uses the same LLM" in live.obstacles().write
        retell.versions[0]["is_published"] = False
        assert live.read() and "no published version" in live.obstacles().write


def test_a_custom_llm_is_never_replayed_and_claude_needs_its_own_key(retell):
    retell.llm["model_config"]["primary"]["model"] = "claude-4.6-sonnet"
    with platform(retell) as live:
        assert "ask claude-sonnet-4-6 directly, and ANTHROPIC_API_KEY" in live.obstacles().replay
    retell.versions[0]["response_engine"] = {"type": "custom-llm", "llm_websocket_url": "wss://llm.example"}
    with platform(retell) as live, pytest.raises(ModelUnavailable, match="custom LLM"):
        live.replay("", asking(), ())


@pytest.mark.slow
def test_init_finds_the_agents_and_doctor_names_a_flow_and_a_pinned_number(cli, tmp_path, retell, openai):
    engine = {"type": "conversation-flow", "conversation_flow_id": "flow", "version": 0}
    retell.others.append(
        retell.versions[0] | {"agent_id": "agent_flow", "agent_name": "Flow", "response_engine": engine}
    )
    retell.flows.append({"conversation_flow_id": "flow", "global_prompt": "Hi", "nodes": [{"id": "n"}]})
    retell.page_size = 1
    told = doctor(cli, tmp_path, openai)
    assert "it can be repaired" in told["front-desk"] and "a flow cannot be repaired" in told["flow"]
    retell.binding["agent_version"] = 0
    assert "not published, because the number" in doctor(cli, tmp_path, openai)["front-desk"] and retell.writes == []
