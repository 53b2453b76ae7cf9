"""Each turn is checked once, and what could not be checked is tried again."""

import json

import pytest

from judge.checking.checker import Checker
from judge.store.database import open_store
from tests.standins.openai_server import DOWN, NO_CREDIT, Message, confirm
from tests.world import ASKING, INVENTED, ORDINARY


@pytest.fixture
def watched(world):
    world.configure("never")
    return world


def counts(world):
    return tuple(world.report("status")["conversations"].values())


def test_each_turn_is_checked_once_however_often_it_is_read(watched):
    watched.first_round()
    lines = watched.log.read_text()
    watched.log.rename(watched.log.with_name("calls.jsonl.1"))
    watched.log.write_text(lines + lines)
    assert watched.round().new == 0
    assert len(watched.openai.asked("review")) == watched.defect["findings"] == 3
    assert counts(watched) == (5, 0)


def test_a_thread_that_grows_is_checked_for_its_new_turns_with_the_old_as_context(watched):
    said = ["Mine is 020 7946 0111. What is your number?", INVENTED]
    watched.write(*said, id="thread")
    watched.round()
    watched.write(*said, "And mine?", "Yours is 020 7946 0111.", "Another number?", "Try 020 7946 0222.", id="thread")
    watched.write(*said, id="thread")
    watched.round()
    checks = [request for request in watched.openai.requests if request.purpose != "diagnosis"]
    assert [request.user.rpartition("Suspected in turn ")[2][0] for request in checks] == ["2", "6"]
    assert counts(watched) == (1, 0)


def test_two_conversations_with_one_id_are_both_checked(watched):
    watched.write(ASKING[0], INVENTED, id="1")
    watched.write(ASKING[1], INVENTED, id="1")
    assert watched.round().findings == {"confirmed": 2}


def test_a_value_that_may_come_from_a_missing_tool_result_is_unchecked_until_the_result_is_logged(watched):
    call = {"role": "assistant", "tool_calls": [{"id": "a", "function": {"name": "get_number", "arguments": "{}"}}]}
    answer = {"role": "assistant", "content": INVENTED}
    watched.write(ASKING[0], call, answer, id="thread")
    watched.round()
    assert counts(watched) == (0, 1) and watched.report("status")["defects"] == []
    watched.write(ASKING[0], call, {"role": "tool", "tool_call_id": "a", "content": "02079460958"}, answer, id="thread")
    watched.round()
    assert counts(watched) == (1, 0) and watched.report("status")["defects"] == []


NO_VERDICT = {
    "refusal": Message({"content": None, "refusal": "I cannot."}),
    "cut off": Message({"content": '{"verdict": "dismissed", "reason": "It is"}'}, "length"),
    "prose": "It looks fine to me.",
    "no verdict": {"reason": "It looks fine."},
    "another verdict": {"verdict": "maybe", "reason": "Hard to say."},
    "outage": DOWN,
}


@pytest.mark.parametrize("reply", NO_VERDICT.values(), ids=NO_VERDICT)
def test_with_no_verdict_a_conversation_stays_unchecked_and_is_tried_again(watched, reply):
    watched.openai.on["review"] = lambda request: reply
    watched.customers(ASKING[0], ORDINARY[0])
    assert watched.judge("round").exit_code == 2
    assert counts(watched) == (1, 1)
    assert watched.report("status")["defects"] == [] and watched.mails == []

    watched.openai.on["review"] = confirm
    assert watched.judge("round").exit_code == 0
    assert counts(watched) == (2, 0) and watched.defect["dots"] == ["found"]


def test_a_dismissed_finding_opens_no_defect(watched):
    watched.openai.on["review"] = lambda request: {"verdict": "dismissed", "reason": "It is an example."}
    assert watched.first_round().findings == {"dismissed": 3}
    assert watched.report("status")["defects"] == [] and watched.mails == []


def test_with_no_model_findings_stay_unreviewed_until_there_is_one(world):
    world.configure(model=False)
    world.rules.write_text(world.rules.read_text() + '[[boundary]]\nid = "rude"\nrule = "Be polite."\n')
    summary = world.first_round()
    assert (summary.findings, summary.not_judged) == ({"unreviewed": 3}, {"rude": "needs a model"})
    assert world.openai.requests == [] and world.report("status")["defects"] == []
    assert "not reviewed" in world.mails[0].get_body("plain").get_content()

    world.configure()
    assert world.round().published


def test_a_rule_in_plain_words_is_screened_and_reviewed(watched):
    watched.rules.write_text('[[boundary]]\nid = "rude"\nrule = "The agent is polite."\n')
    watched.openai.on["screening"] = lambda request: {
        "verdicts": [{"rule": "rude", "broken": [{"turn": 2, "quote": "go away"}] * ("Go away" in request.user)}]
    }
    watched.write("Hello", "Go away.")
    watched.write("Hello", "Good morning.")
    assert watched.round().findings == {"confirmed": 1}
    assert [request.purpose for request in watched.openai.requests].count("screening") == 2


def test_the_owners_facts_ground_a_value(watched):
    (watched.folder / "facts.md").write_text("Front desk: +44 20 7946 0958")
    watched.configure("never", agent='facts = ["facts.md"]')
    assert watched.first_round().findings == {}


def test_a_broken_line_is_named_the_others_are_checked_and_mending_it_clears_it(watched):
    watched.customers(ASKING[0])
    good = watched.log.read_text()
    watched.log.write_text('{"id": "c0", "messages": [}\n' + good)
    result = watched.judge("round")
    assert result.exit_code == 2 and f"{watched.log}, line 1: not valid JSON" in result.stdout
    assert counts(watched) == (1, 1)
    watched.log.write_text(good.replace('"c1"', '"c0"') + good)
    watched.round()
    assert counts(watched) == (2, 0)


def test_a_conversation_that_crashes_the_check_stops_no_other(watched, monkeypatch):
    check = Checker.check
    monkeypatch.setattr(Checker, "check", lambda self, c, *done: check(self, c, *done) if c.id != "c1" else 1 / 0)
    summary = watched.first_round()
    assert (summary.checked, summary.unchecked) == (4, 1)


def test_an_agent_that_fails_stops_no_other(watched):
    other = '[[agents]]\nname = "other"\npublish = "never"\nsources = [{ kind = "files", path = "gone" }]\n'
    watched.config.write_text(watched.config.read_text().replace("[[agents]]", other + "[[agents]]"))
    watched.edit_rules('"critical"', '"minor"')
    watched.customers(*ORDINARY)
    down, working = json.loads(watched.judge("round", "--json").stdout)["agents"]
    assert "no such file or folder" in down["problems"][0]
    assert (working["checked"], working["problems"]) == (2, [])


def test_a_second_process_does_no_harm(watched):
    watched.customers(*ASKING)
    with open_store(watched.folder / "data") as store, store.lock("reception"):
        result = watched.judge("round")
    assert result.exit_code == 2 and "another process" in result.stdout
    assert counts(watched) == (0, 0)


def test_a_dry_run_reports_and_leaves_prompts_mail_dots_and_positions(world):
    world.customers(*ASKING, *ORDINARY)
    (summary,) = json.loads(world.judge("round", "--dry-run", "--json").stdout)["agents"]
    assert (summary["checked"], summary["flagged"]) == (5, {"invented-phone-number": 3})
    status = world.report("status")
    assert world.is_unchanged and world.mails == world.diary == status["defects"] == []
    assert status["agents"][0]["last_24_hours"]["tokens"] == summary["tokens"] > 0
    assert world.round().new == 5


@pytest.mark.parametrize(("cap", "hours"), [("tokens_per_round", 1), ("tokens_per_day", 25)])
def test_what_the_token_budget_cuts_off_stays_queued(watched, cap, hours):
    watched.configure("never", agent=f"caps = {{ {cap} = 1200 }}")
    summary = watched.first_round()
    assert 0 < summary.tokens <= 1200 and summary.unchecked and cap in summary.problems[0]
    if hours > 1:
        assert watched.round().tokens == 0
    watched.round(hours)
    assert counts(watched) == (5, 0)


def test_lack_of_credit_stops_the_calls_and_tells_the_owner_once_for_each_outage(watched):
    watched.edit_rules('"critical"', '"serious"')
    watched.config.write_text(watched.config.read_text().replace("[model]", "[model]\nconcurrency = 1"))
    told = ["[reception] checking has stopped: no credit", "[reception] working again: the model's credit"]
    for outages in (1, 2):
        watched.openai.on["review"] = lambda request: NO_CREDIT
        watched.openai.requests.clear()
        watched.first_round()
        watched.round()
        assert len(watched.openai.requests) == 2
        assert watched.subjects == (told * outages)[:-1]
        watched.openai.on["review"] = confirm
        assert watched.round().unchecked == 0


def test_a_finding_that_a_changed_rule_no_longer_makes_starts_no_repair(world):
    world.configure("never")
    world.first_round()
    world.edit_rules('value = "phone"', 'value = "link"')
    world.configure("auto")
    world.round()
    assert not world.openai.asked("agent")


def test_the_model_is_not_told_that_an_undated_log_is_from_the_day_when_it_was_read(watched):
    watched.first_round()
    assert not any("date=" in request.user for request in watched.openai.asked("review"))
