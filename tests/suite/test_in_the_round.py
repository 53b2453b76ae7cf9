"""The suite runs by itself, and its failures go through the same dots, repair and gate as any other."""

from datetime import timedelta

import pytest

from tests.standins.openai_server import DOWN, tool_call
from tests.suite.support import add, listed, tools, traveller
from tests.world import INSTEAD, ORDINARY, PROMPT

pytestmark = pytest.mark.staged
CLEAR = "Use flight_search for flights."


@pytest.fixture
def travel(world, openai):
    openai.on["agent"] = lambda request: (
        traveller(request) if "tools" in request.body else world.agent(request.system, request.user)
    )
    openai.on["patch"] = lambda request: {"question": "Which tool is right?", "text": ""}
    add(world)
    return world


def replays_in_round(world, hours=1):
    before = len(world.openai.asked("agent"))
    world.round(hours)
    return len(world.openai.asked("agent")) - before


def test_it_runs_daily_and_after_an_edit_and_keeps_results_by_version(travel):
    travel.prompt.write_text(CLEAR)
    assert [replays_in_round(travel, hours) for hours in (1, 1, 23)] == [3, 0, 3]
    travel.prompt.write_text(CLEAR + " Be brief.")
    assert replays_in_round(travel) == 3 and travel.report("status")["defects"] == []
    versions = listed(travel)["flight"]["versions"]
    assert versions == [{"version": 1, "passed": 6, "of": 6}, {"version": 2, "passed": 3, "of": 3}]


def test_an_agent_that_only_reports_is_not_replayed(travel):
    travel.configure("never")
    assert replays_in_round(travel) == 0


def test_an_outage_opens_nothing_and_is_tried_again(travel, openai):
    openai.on["agent"] = lambda request: DOWN
    assert "got no verdict" in travel.round().problems[0] and travel.report("status")["defects"] == []
    openai.on["agent"] = traveller
    travel.round()
    assert travel.defect["boundary"] == "case/flight"


def test_a_failing_case_is_repaired_through_the_gate_and_solved(travel, openai):
    openai.on["patch"] = lambda request: {"text": CLEAR}
    travel.customers(*ORDINARY)
    assert travel.round().published == ["case/flight"]
    assert "Lisbon" not in openai.asked("patch")[0].text and "calls flight_search" in openai.asked("patch")[0].text
    assert "Agent: [calls hotel_search" in travel.mails[0].get_body("plain").get_content()
    for _ in range(3):
        travel.round(24)
    assert (travel.defect["state"], travel.defect["dots"]) == ("solved", ["found", *["not_happened"] * 3])


@pytest.mark.parametrize("demanded", [[], ["book_trip"]])
def test_a_patch_for_one_reply_adds_only_the_effects_that_its_rule_demands(world, openai, demanded):
    def books_too(request):
        if "flight" not in request.user:
            return world.agent(request.system, request.user)
        if CLEAR not in request.system:
            return "Any day will do."
        return (
            "Which day?" if request.body["messages"][-1]["role"] == "tool" else tool_call("book_trip", '{"seats": 2}')
        )

    openai.on["agent"], openai.on["patch"] = books_too, lambda request: {"text": CLEAR}
    openai.on["errand"] = lambda lines: {"errand": "done", "demanded": demanded}
    openai.on["behaviour"] = lambda r: {"behaviours": [{"number": 1, "reason": "So.", "shown": "Which day?" in r.user}]}
    booking = [{"type": "function", "function": {"name": "book_trip", "description": "Books it."}}]
    expect = [{"kind": "behaviour", "text": "Asks for the day."}]
    add(world, expect=expect, tools=booking, recorded=[{"role": "tool", "name": "book_trip", "text": "Booked."}])
    world.customers(*ORDINARY)
    assert world.round().published == ["case/flight"] * len(demanded)
    assert demanded or "call book_trip where it did not" in world.defect["last_verdict"]["reason"]


def test_a_persons_edit_that_mends_the_case_is_its_fix(travel):
    travel.round()
    assert travel.defect["state"] == "waiting"
    travel.prompt.write_text(PROMPT + CLEAR)
    travel.round()
    assert (travel.defect["dots"], travel.decisions) == (["found", "not_happened"], [])


def test_so_is_a_better_description_that_the_logs_show(travel):
    travel.round()
    travel.write("Hello", "Happy to help.", tools=tools("Finds flights."), started_at=str(travel.now))
    travel.round()
    assert travel.defect["dots"] == ["found", "not_happened"]


def test_retiring_a_case_closes_its_defect(travel):
    travel.round()
    travel.judge("cases", "retire", "flight")
    assert (replays_in_round(travel, 24), travel.decisions, travel.defect["state"]) == (0, [], "dismissed")


def test_a_patch_that_breaks_a_case_of_the_suite_is_refused(travel, openai):
    travel.prompt.write_text(PROMPT + CLEAR)
    passing = openai.on["agent"]
    openai.on["agent"] = lambda r: "I cannot search." if "flight" in r.user and INSTEAD in r.system else passing(r)
    assert travel.first_round().published == []
    assert "break case/flight" in travel.defect["last_verdict"]["reason"]


def test_a_fixed_defects_cases_join_the_suite_and_never_give_it_a_green(world):
    world.first_round()
    assert [case["defect"] for case in listed(world).values()] == ["invented-phone-number"] * 3
    assert [replays_in_round(world, hours) for hours in (1, 23)] == [0, 9]
    assert world.defect["dots"] == ["found", "no_occasion", "no_occasion"]


def test_a_fix_that_is_edited_out_is_noticed_before_any_customer_asks(world):
    world.first_round()
    world.prompt.write_text(PROMPT + "Be brief.\n")
    world.configure("auto", model=False)
    world.round()
    (defect,) = world.report("status")["defects"]
    assert defect["dots"] == ["found", "found"] and INSTEAD not in world.prompt.read_text()


def test_a_suite_that_outgrows_its_cap_takes_turns(travel):
    travel.prompt.write_text(CLEAR)
    travel.configure(agent="caps.replays_per_day = 3\n")
    add(travel, "rome", "A flight to Rome.")
    add(travel, "oslo", "A flight to Oslo.")
    assert [replays_in_round(travel, 25) for _ in range(3)] == [3, 3, 3]
    assert [case["versions"] for case in listed(travel).values()] == [[{"version": 1, "passed": 3, "of": 3}]] * 3


@pytest.mark.parametrize(("hours", "description"), [(0, "Search for travel options."), (2, "")])
def test_an_older_or_blank_description_in_the_logs_does_not_replace_the_newest(travel, hours, description):
    travel.now += timedelta(hours=3)
    travel.write("Hi", "Hello.", tools=tools("Finds flights."), started_at=str(travel.now - timedelta(hours=1)))
    other = tools(description)[:1]
    travel.write("Hey", "Hello.", tools=other, started_at=str(travel.now + timedelta(hours=hours - 2)))
    travel.round()
    assert listed(travel)["flight"]["last"]["status"] == "passed"
