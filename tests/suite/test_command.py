"""`judge test`: candidates, verdicts, outputs and caps."""

from itertools import count
from xml.etree import ElementTree

import pytest

from tests.standins.openai_server import DOWN, tool_call
from tests.suite.support import ASKS, add, file, listed, run, traveller, write
from tests.world import PROMPT


@pytest.fixture
def travel(world, openai):
    openai.on["agent"] = traveller
    world.configure(model=False)
    add(world)
    return world


@pytest.mark.parametrize(
    ("option", "name", "text"),
    [
        ("--prompt", "new.md", "Use flight_search for flights."),
        ("--skill", "SKILL.md", "---\r\nname: travel\r\n---\r\nUse flight_search for flights.\r\n"),
        ("--tools", "tools.json", '{"flight_search": "Finds flights."}'),
        ("--tools", "tools.TOML", 'flight_search = "Finds flights."'),
        ("--tools", "tools.json", '[{"name": "flight_search", "description": "Finds flights."}]'),
    ],
)
def test_a_candidate_is_compared_with_the_live_prompt_and_never_published(travel, openai, option, name, text):
    code, report = run(travel, option, file(travel, name, text))
    scores = [(case["passed"], case["of"]) for side in ("live", "candidate") for case in report[side]["cases"]]
    assert (code, scores, report["improvements"]) == (0, [(0, 3), (3, 3)], ["flight"])
    assert report["conclusion"] == "may go on to human release review, for these cases only"
    system = openai.requests[-1].system
    assert ("Aurora" in system) == (option != "--prompt") and "name: travel" not in system
    assert travel.is_unchanged and listed(travel)["flight"]["versions"] == [{"version": 1, "passed": 0, "of": 3}]


def test_a_regression_fails_in_every_output(travel, tmp_path):
    travel.prompt.write_text("Use flight_search for flights.")
    add(travel, "old", "A flight on 17 March.", took_place="2020-03-01")
    result = travel.judge("test", "--prompt", file(travel, "new.md", PROMPT), "--junit", tmp_path / "out.xml")
    assert result.exit_code == 1
    for shown in ("Regressions: flight", "pass, 3 of 3", "FAIL, 0 of 3", " s  [calls hotel_search", "set aside"):
        assert shown in result.stdout
    suite = ElementTree.parse(tmp_path / "out.xml").find("testsuite")
    assert [suite.get(key) for key in ("tests", "failures", "errors", "skipped")] == ["2", "1", "0", "1"]
    assert suite.find("testcase/failure").get("message").startswith("regression: it called hotel_search")


def test_a_reply_stays_text_in_xml_and_on_the_terminal(travel, openai):
    openai.on["agent"] = lambda request: "</system-out>]]>\x1b[2J\uffff è"
    assert "\x1b" not in travel.judge("test").stdout
    xml = ElementTree.fromstring(travel.judge("test", "--junit", "-").stdout)
    assert "</system-out>]]>\ufffd[2J\ufffd è" in xml.findtext(".//system-out")


def test_one_bad_reply_in_five_fails_the_case(travel, openai):
    numbers = count()
    openai.on["agent"] = lambda request: "Which day?" if next(numbers) else "Booked."
    add(travel, "vague", expect=ASKS)
    code, report = run(travel, "vague", "--repeats", 5)
    assert code == 1 and [(case["passed"], case["of"]) for case in report["live"]["cases"]] == [(4, 5)]


def test_an_outage_is_neither_a_pass_nor_a_failure(travel, openai):
    openai.on["agent"] = lambda request: DOWN
    code, report = run(travel)
    assert (code, report["verdict"], report["live"]["totals"]) == (2, "undecided", {"lost": 1})


def test_replays_stay_within_the_daily_cap(travel, openai):
    travel.configure(model=False, agent="caps.replays_per_day = 5\n")
    code, report = run(travel, "--prompt", file(travel, "new.md", "flights"))
    assert (code, len(openai.requests)) == (2, 3) and "replays_per_day" in report["candidate"]["cases"][0]["reason"]


def test_case_files_run_without_joining_the_suite(world, openai):
    openai.on["agent"] = traveller
    assert run(world, "--cases", write(world).parent)[0] == 1
    assert listed(world) == {} and "has no cases yet" in world.judge("test").stderr


@pytest.mark.parametrize(
    ("option", "text", "cause"),
    [
        ("--tools", '{"flight_serch": "x"}', "did you mean 'flight_search'?"),
        ("--tools", "flights: x", "not valid JSON"),
        ("--tools", "[1]", "holds no tool descriptions"),
        ("--tools", '[{"name": "flight_search"}]', "has no description"),
        ("--skill", "---\nname: x\n---\n", "holds no text"),
        ("--fix", "{}", "is not one diagnosis"),
    ],
)
def test_a_bad_candidate_names_its_cause_before_any_replay(travel, openai, option, text, cause):
    result = travel.judge("test", option, file(travel, "candidate", text))
    assert result.exit_code == 2 and cause in result.stderr and not openai.requests


def test_an_unknown_case_and_a_watched_agent_are_explained(travel):
    assert "did you mean 'flight'?" in travel.judge("test", "flihgt").stderr
    travel.configure(platform=False)
    assert "give it a `platform`" in travel.judge("test").stderr


def test_descriptions_for_cases_without_tools_are_refused(world, openai):
    add(world, expect=ASKS, tools=[])
    result = world.judge("test", "--tools", file(world, "tools.json", '{"flight_search": "Finds flights."}'))
    assert result.exit_code == 2 and "no case has a tool named" in result.stderr and not openai.requests


def test_a_case_file_stores_no_result_even_if_the_suite_has_that_case(travel):
    assert run(travel, "--cases", travel.folder / "cases")[0] == 1 and listed(travel)["flight"]["last"] is None


def test_an_unreadable_case_file_holds_back_the_verdict_in_every_output(travel, tmp_path):
    travel.prompt.write_text("Use flight_search for flights.")
    file(travel, "cases/bad.json", "{")
    code, report = run(travel, "--cases", travel.folder / "cases", "--junit", tmp_path / "out.xml")
    assert (code, report["verdict"]) == (2, "undecided")
    assert "bad.json" in ElementTree.parse(tmp_path / "out.xml").find(".//error").get("message")


@pytest.mark.parametrize(("value", "code"), [({"pets": [True]}, 0), ({"pets": [1]}, 1), ({"pets": []}, 1)])
def test_true_is_not_one_at_any_depth(travel, openai, value, code):
    openai.on["agent"] = lambda request: tool_call("book", '{"party": {"pets": [true]}}')
    add(travel, "pets", expect=[{"kind": "argument_equals", "tool": "book", "argument": "party", "value": value}])
    assert run(travel, "pets")[0] == code
