"""Workflows that speak and set variables, and variables as they stood at each turn."""

import json
from datetime import UTC, datetime

import pytest

from boundaries.grounds import Facts, Grounds
from boundaries.values.kinds import KINDS
from connectors.conversation import Conversation, Turn
from connectors.elevenlabs.agents import Version
from connectors.elevenlabs.conversations import read_conversation
from connectors.elevenlabs.payloads import Detail
from judge.checking.transcript import up_to
from judge.kinds.elevenlabs import ElevenLabsSourceSettings
from judge.kinds.kind import Context
from judge.records.cases import freeze, freeze_errand
from judge.replay.tools import Tools
from tests.elevenlabs.parts import STEP, TOOL_NODE, chain
from tests.standins.elevenlabs_server import AGENT, TODAY, calls, in_prompt, says

START = datetime(2026, 12, 14, 9, 58, tzinfo=UTC)
HELLO = Conversation(id="c", turns=(Turn(role="user", text="Hello?"),))
WORDS = {"type": "literal", "text": "A visit is $95.", "text_translations": {"es": {"value": "Son $96."}}}
SAY = {"type": "say", "label": "Price", "message": WORDS}
FEE = {"variable_name": "fee", "expression": {"type": "string_literal", "value": "$15"}}
UPDATE = {"type": "update_state", "label": "Fee", "updates": [FEE]}


def read(server, *said, **last_values):
    record = server.add_conversation(
        START, *said, conversation_initiation_client_data={"dynamic_variables": last_values}
    )
    return read_conversation(Detail(**record), AGENT, Version(**server.main))


def at_node(node, text):
    return {**says(text), "agent_metadata": {"agent_id": AGENT, "workflow_node_id": node}}


def assigns(name, old, new):
    call, answer = calls("look_up", result={"ok": True})
    answer["tool_results"][0]["dynamic_variable_updates"] = [
        {"variable_name": name, "old_value": old, "new_value": new}
    ]
    return call, answer


def node_assigns(**values):
    call, answer = calls(
        "update_state", result={"result_type": "update_state_success", "updates": values}, type="system"
    )
    step = {"requests": call["tool_calls"], "results": answer["tool_results"]}
    return calls("notify_condition_1_met", result={"steps": [step]}, type="workflow")


def invented(conversation):
    """The numbers of the agent's turns with a value that it had not been given."""
    return sorted(
        number
        for kind in KINDS.values()
        for number, turn in conversation.numbered()
        for value in (kind.stated(turn.text, "") if turn.role == "agent" else ())
        if not Grounds(conversation, Facts(), kind.given).hold(value.readings, number)
    )


def test_what_the_owner_wrote_in_a_node_is_a_fact(elevenlabs):
    elevenlabs.commit(chain(SAY, {**SAY, "message": {"type": "prompt", "prompt": "Say that we shut at 6."}}, UPDATE))
    source = ElevenLabsSourceSettings(kind="elevenlabs", agent_id=AGENT, base_url=elevenlabs.address)
    facts = source.facts(Context("reception", lambda: START))
    assert {"A visit is $95.", "Son $96.", "Say that we shut at 6.", "$15"} <= set(facts)


def test_a_nodes_words_are_held_against_the_version_that_said_them(elevenlabs):
    elevenlabs.commit(chain({**SAY, **in_prompt(prompt="Unused.")}, STEP))
    call = read(elevenlabs, "Price?", at_node("n1", "A visit is $95."), "And?", at_node("n2", "Parking is $7."))
    assert invented(call) == [4] and not call.overridden


@pytest.mark.parametrize("unsafe", [TOOL_NODE, {"type": "start_procedure", "procedure_id": "p"}])
def test_the_copy_keeps_nodes_that_speak_or_set_variables_and_none_that_acts(elevenlabs, platform, unsafe):
    elevenlabs.commit(chain(SAY, UPDATE, STEP, unsafe))
    platform.replay("P", HELLO, ())
    assert json.loads(elevenlabs.shown[0]["workflow"]) == chain(SAY, UPDATE, STEP)["workflow"]


def test_setting_a_variable_in_a_replay_is_no_real_tool_but_a_webhook_of_that_name_is(elevenlabs, platform):
    elevenlabs.answer = lambda prompt, history: [*node_assigns(fee="$15"), says("It is $15.")]
    assert [turn.text for turn in platform.replay("P", HELLO, ()).turns] == ["It is $15."]
    elevenlabs.answer = lambda prompt, history: [*calls("update_state"), says("Done.")]
    assert [(turn.name, turn.answered) for turn in platform.replay("P", HELLO, ()).turns] == [("update_state", False)]


def test_a_replay_goes_on_at_the_step_where_the_conversation_stood(elevenlabs, platform):
    elevenlabs.commit(chain(SAY, STEP, STEP, TOOL_NODE, STEP))
    call = read(
        elevenlabs,
        at_node("n1", "Hi."),
        says("Well?", "user"),
        at_node("n2", "No."),
        says("Oh", "user"),
        at_node("n5", "Yes."),
    )
    elevenlabs.answer = lambda prompt, history: [at_node("n3", "Perhaps.")]
    history = freeze(call, 3).history
    reply = platform.replay("P", history, ()).turns
    platform.replay("P", history.with_turns(*history.turns, *reply, *HELLO.turns), ())
    platform.replay("P", freeze(call, 5).history, ())
    assert [shown["node"] for shown in elevenlabs.shown] == ["n2", "n3", None]


@pytest.mark.parametrize("change", [assigns("fee", None, "$15"), node_assigns(fee="$15")])
def test_a_variable_grounds_a_value_only_once_it_is_set(elevenlabs, change):
    call = read(elevenlabs, "Fee?", "It is $15.", "Sure?", *change, says("Yes, $15."), fee="$15")
    assert invented(call) == [2]
    assert "fee=$15" not in up_to(call, 2, 9999).text and "fee=$15" in up_to(call, len(call.turns), 9999).text


def test_a_replay_gets_the_values_of_its_turn(elevenlabs, platform):
    later = (*assigns("fee", "$10", "$15"), says("$15."), says("Now?", "user"), *assigns("fee", "$15", "$20"))
    call = read(elevenlabs, "Fee?", "$10.", "Sure?", *later, says("$20."), fee="$20")
    for turn in (2, 5, 8):
        platform.replay("Fee: {{fee}}", freeze(call, turn).history, ())
    case = freeze_errand(call, 4)
    result = Tools(case).answer(Turn(role="tool", name="look_up", arguments="{}", answered=False))
    platform.replay("Fee: {{fee}}", case.history.with_turns(*case.history.turns, result), ())
    assert [shown["prompt"] for shown in elevenlabs.shown] == ["Fee: $10", "Fee: $15", "Fee: $20", "Fee: $15"]


def test_a_secret_that_is_set_during_the_call_is_not_kept(elevenlabs):
    call = read(
        elevenlabs, "Hi", *node_assigns(secret__key="not-a-real-key", note="has not-a-real-key"), says("Hello.")
    )
    assert "not-a-real" not in call.model_dump_json() and call.latest_variables["note"] == "has [secret]"


def test_a_replay_sees_the_time_of_its_turn_and_the_caller(elevenlabs, platform):
    prompt = "It is {{system__time}}, and {{system__caller_id}} calls."
    elevenlabs.commit(in_prompt(prompt=prompt) | chain({**STEP, "additional_prompt": "Ring {{system__caller_id}}."}))
    ended = {"system__time": "Monday, 11:30 14 December 2026", "system__timezone": "Europe/Rome"}
    late = {**says("It is 11:05."), "time_in_call_secs": 425}
    call = read(elevenlabs, "Hi", "It is 11:30.", "Now?", late, system__caller_id="+12025550143", **ended)
    assert invented(call) == [2]
    for turn in (2, 4):
        platform.replay(prompt, freeze(call, turn).history, ())
    assert [shown["prompt"] for shown in elevenlabs.shown] == [
        f"It is Monday, {time} 14 December 2026, and +12025550143 calls." for time in ("10:58", "11:05")
    ]
    assert "Ring +12025550143." in elevenlabs.shown[0]["workflow"]
    assert len(elevenlabs.open_branches) == 1 and elevenlabs.prompt == prompt


def test_the_time_that_elevenlabs_adds_to_a_prompt_is_the_cases_too(elevenlabs, platform):
    elevenlabs.commit(in_prompt(prompt="P", timezone="Asia/Tokyo"))
    platform.replay("P", HELLO.model_copy(update={"started_at": START}), ())
    platform.replay("P", HELLO, ())
    dated, undated = (shown["prompt"] for shown in elevenlabs.shown)
    assert "Monday, 18:58 14 December 2026" in dated and TODAY not in dated and TODAY in undated
