"""A conversation carries what a diagnosis reads: the tools, the failed calls and the handoffs."""

import pytest
from sqlmodel import select

from connectors.elevenlabs.agents import Version
from connectors.elevenlabs.conversations import read_conversation
from connectors.elevenlabs.payloads import Detail
from judge.store.database import open_store
from judge.store.queries import conversation_in
from judge.store.tables.core import ConversationRow
from tests.elevenlabs.parts import SEARCH
from tests.standins.elevenlabs_server import AGENT, calls, in_prompt, merged, payload, says


def read(*items, tools=()):
    detail = Detail(conversation_id="c", agent_id=AGENT, transcript=[says("Hello", "user"), *items])
    return read_conversation(detail, AGENT, Version(**merged(payload("agent"), in_prompt(tools=list(tools)))))


def failing(name):
    call, result = calls(name, result={})
    result["tool_results"][0]["is_error"] = True
    return call, result


def test_tools_come_with_the_parameters_that_the_model_writes():
    chat = read(*calls("from_a_node", result={}), *calls("made_up", result={}, type=None), tools=[SEARCH])
    assert chat.descriptions == {"flight_search": "Search for travel options.", "end_call": "", "from_a_node": ""}
    assert list(chat.tools[0]["function"]["parameters"]["properties"]) == ["to", "cabin", "ages"]
    assert not any(word in str(chat.tools) for word in ("example.com", "not-a-real", "secret__"))


def test_a_result_marked_as_an_error_is_failed():
    assert [turn.failed for turn in read(*failing("book"), *calls("book", result={})).turns] == [False, True, False]


@pytest.mark.parametrize(
    ("items", "name", "failed"),
    [
        (calls("transfer_to_agent", result={"to_agent": "agent_billing"}), "agent_billing", False),
        (calls("transfer_to_number", result={"transfer_number": "+12025550199"}), "+12025550199", False),
        (calls("transfer_to_number", result={"result_type": "transfer_to_number_error"}), "a phone number", True),
        (failing("transfer_to_agent"), "another agent", True),
    ],
)
def test_a_transfer_is_a_handoff(items, name, failed):
    (event,) = read(says("One moment."), *items, says("Hello.")).events
    assert (event.kind, event.name, event.after, event.failed) == ("handoff", name, 3, failed)


def test_a_move_between_nodes_and_another_agents_failure_are_no_handoffs():
    detail = Detail(**payload("webhook_workflow_transfer")["data"])
    assert [(event.name, event.after) for event in read_conversation(detail, AGENT).events] == [
        ("agent_demo_billing", 5)
    ]
    away = calls("transfer_to_agent", result={"to_agent": "agent_billing"})
    assert [event.failed for event in read(*away, *failing("transfer_to_number")).events] == [False]


def test_a_round_stores_all_three(studio, elevenlabs):
    elevenlabs.add_conversation(studio.now, "A person, please.", *failing("transfer_to_number"))
    studio.round()
    with open_store(studio.folder / "data") as store, store.begin() as db:
        chat = conversation_in(db.exec(select(ConversationRow)).one())
    assert chat.descriptions["book_visit"] == "Books one visit." and chat.turns[1].failed
    assert [(event.kind, event.after, event.failed) for event in chat.events] == [("handoff", 2, True)]
