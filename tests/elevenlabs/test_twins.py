"""New descriptions are tried on inert twins, and the shared tools never change."""

from copy import deepcopy

import pytest

from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError, ModelUnavailable
from tests.elevenlabs.parts import SEARCH, STEP, TOOL_NODE, built_in, chain
from tests.standins.elevenlabs_server import MAIN, error, in_prompt

HELLO = Conversation(id="c", turns=(Turn(role="user", text="Hello"),))
NEW = {"book_visit": "Books a visit, and nothing else."}


def test_a_twin_has_what_the_model_sees_and_no_address_or_secret(elevenlabs, platform):
    elevenlabs.tools["tool_search"] = SEARCH
    elevenlabs.commit(in_prompt(tool_ids=["tool_demo_book", "tool_search"]))
    platform.replay_described({"flight_search": "Finds flights."}, "P", HELLO, ())
    twin = elevenlabs.offered["flight_search"]
    assert (twin["type"], twin["description"], twin["expects_response"]) == ("client", "Finds flights.", True)
    assert twin["parameters"] == {
        "type": "object",
        "properties": {
            "to": {"type": "string", "description": "The city."},
            "cabin": {"type": "string", "description": "The cabin.", "enum": ["economy", "first"]},
            "ages": {"type": "array", "items": {"type": "integer", "description": "An age."}},
        },
        "required": ["to", "ages"],
    }
    assert not any(word in str(elevenlabs.asked("create_tool")) for word in ("example.com", "not-a-real", "secret__"))
    assert elevenlabs.offered["book_visit"]["type"] == "webhook"


def test_a_copy_serves_only_its_own_descriptions(elevenlabs, platform):
    before, seen = deepcopy(elevenlabs.tools), []
    for descriptions in ({}, NEW, {}, {"book_visit": "Other."}, NEW):
        platform.replay_described(descriptions, "P", HELLO, ())
        seen.append(elevenlabs.offered["book_visit"]["description"])
    assert seen == ["Books one visit.", NEW["book_visit"], "Books one visit.", "Other.", NEW["book_visit"]]
    assert (len(elevenlabs.open_branches), len(elevenlabs.made_tools)) == (3, 2)
    platform.clean_up()
    assert (elevenlabs.tools, elevenlabs.open_branches) == (before, [])
    assert MAIN not in [query["branch_id"] for query, _ in elevenlabs.asked("patch_agent")]


def test_each_tool_of_that_name_is_twinned_in_workflow_steps_too(elevenlabs, platform):
    elevenlabs.tools |= {"tool_a": SEARCH, "tool_b": {"type": "client", "name": "flight_search", "description": "Old"}}
    elevenlabs.commit(chain({**STEP, "additional_tool_ids": ["tool_a"]}, {**STEP, **in_prompt(tool_ids=["tool_b"])}))
    platform.replay_described({"flight_search": "Finds flights."}, "P", HELLO, ())
    nodes = elevenlabs.asked("create_branch")[0][1]["workflow"]["nodes"]
    named = nodes["n1"]["additional_tool_ids"] + nodes["n2"]["conversation_config"]["agent"]["prompt"]["tool_ids"]
    assert named == elevenlabs.made_tools and len(named) == 2
    platform.clean_up()
    assert list(elevenlabs.tools) == ["tool_demo_book", "tool_a", "tool_b"]


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        ("book_vist", "has no tool of that name"),
        ("transfer_to_number", "has no tool of that name"),
        ("behind_a_tool_node", "has no tool of that name"),
        ("end_call", "built into ElevenLabs"),
        ("flight_search", "two parameters named to"),
    ],
)
def test_a_tool_that_cannot_be_twinned_is_refused_before_any_write(elevenlabs, platform, name, cause):
    twice = deepcopy(SEARCH)
    twice["api_schema"]["query_params_schema"]["properties"]["to"] = {"type": "string", "description": "Again."}
    elevenlabs.tools |= {"tool_twice": twice, "tool_far": {**SEARCH, "name": "behind_a_tool_node"}}
    elevenlabs.commit(
        in_prompt(tool_ids=["tool_twice"]) | chain(TOOL_NODE, {**STEP, "additional_tool_ids": ["tool_far"]})
    )
    elevenlabs.commit(built_in("transfer_to_number", transfers=[]))
    with pytest.raises(ModelUnavailable, match=cause):
        platform.replay_described({name: "New."}, "P", HELLO, ())
    assert elevenlabs.writes == [] and platform.replay("P", HELLO, ()).turns


def test_a_copy_that_kept_the_real_tool_is_not_used(elevenlabs, platform):
    elevenlabs.tools["tool_search"] = SEARCH
    elevenlabs.commit(chain({**STEP, "additional_tool_ids": ["tool_search"]}))
    elevenlabs.ignored_in_a_branch = ["workflow"]
    with pytest.raises(ModelUnavailable, match="does not hold the twins"):
        platform.replay_described({"flight_search": "New."}, "P", HELLO, ())
    platform.clean_up()
    assert elevenlabs.tested == [] and list(elevenlabs.tools) == ["tool_demo_book", "tool_search"]


def test_a_twin_that_lost_its_mark_is_deleted_at_once(elevenlabs, platform):
    def unmarked(run):
        del elevenlabs.requests[-1][2]["tool_config"]["dynamic_variables"]
        return run()

    elevenlabs.on["create_tool"] = unmarked
    with pytest.raises(ModelUnavailable, match="did not keep the twin"):
        platform.replay_described(NEW, "P", HELLO, ())
    assert list(elevenlabs.tools) == ["tool_demo_book"]


def test_only_this_agents_untouched_twins_are_deleted(elevenlabs, open_platform):
    elevenlabs.agents.append(("agent_other", "Other", False))
    elevenlabs.on["create_branch"] = lambda run: error(500, "oops")
    for keys in ({}, {}, {"agent_id": "agent_other"}):
        with pytest.raises(ModelUnavailable):
            open_platform(**keys).replay_described(NEW, "P", HELLO, ())
    _, reworded, others = elevenlabs.made_tools
    elevenlabs.tools[reworded]["description"] = "The owner's own words."
    elevenlabs.tools["tool_alike"] = {"type": "client", "name": "book_visit", "description": NEW["book_visit"]}
    elevenlabs.page_size = 1
    open_platform().clean_up()
    assert list(elevenlabs.tools) == ["tool_demo_book", reworded, others, "tool_alike"]


def test_a_twin_that_a_person_gave_to_an_agent_stays_and_is_reported(elevenlabs, platform):
    platform.replay_described(NEW, "P", HELLO, ())
    elevenlabs.commit(in_prompt(tool_ids=elevenlabs.made_tools))
    with pytest.raises(ConnectorError, match=f"the twin tool {elevenlabs.made_tools[0]} is left"):
        platform.clean_up()
    assert elevenlabs.made_tools[0] in elevenlabs.tools and elevenlabs.open_branches == []


def test_a_key_that_may_not_list_tools_still_archives_its_copies(elevenlabs, platform):
    platform.replay("P", HELLO, ())
    elevenlabs.on["list_tools"] = lambda run: error(403, "missing_permissions")
    platform.clean_up()
    assert elevenlabs.open_branches == []
