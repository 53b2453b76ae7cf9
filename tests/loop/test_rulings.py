"""A person's word on a finding, a pause, and what people do while a round is running."""

import pytest

from judge.agent import Judge
from judge.config import read_config
from judge.people import controls, decisions, rulings
from judge.repair import publish
from judge.store.database import open_store
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT, receptionist

pytestmark = pytest.mark.staged


def findings(world):
    return world.report("findings")["findings"][::-1]


def statuses(world):
    return [finding["status"] for finding in findings(world)]


def do(world, *arguments):
    result = world.judge(*arguments, "--by", "Dana")
    assert result.exit_code == 0, result.stderr
    return result.stdout


@pytest.fixture
def other(world):
    """As the dashboard has it, beside the round."""
    with open_store(world.folder / "data") as store:
        yield Judge(read_config(world.config), store, clock=lambda: world.now, patience=0)


def once_during_replays(world, deed):
    pending = [deed]

    def agent(prompt, question):
        if pending:
            pending.pop()()
        return receptionist(prompt, question)

    world.agent = agent


def test_a_defect_with_only_false_alarms_is_closed_and_not_repaired_until_it_is_seen_anew(world):
    world.configure(publish="approve")
    world.first_round()
    for number in (1, 2, 3):
        assert f"`judge undo {number}`" in do(world, "dismiss", number)
    assert (world.defect["state"], world.decisions) == ("dismissed", [])
    assert "Dana marked this a false alarm" in world.judge("findings").stdout
    assert "only dismissed findings" in world.judge("repair", 1).stderr
    world.configure()
    world.round()
    assert world.is_unchanged and world.defect["dots"] == ["no_occasion"]
    world.configure("never")
    world.write(ASKING[0], "Ring 020 7946 0111.")
    world.round()
    assert (world.defect["state"], world.defect["dots"]) == ("open", ["no_occasion", "found"])


def test_a_waiting_patch_is_tested_again_without_the_dismissed_case(world):
    world.configure(publish="approve")
    world.first_round()
    do(world, "dismiss", 1)
    assert world.decisions == [] and world.defect["state"] == "open"
    world.round()
    do(world, "approve", world.decisions[0]["id"])
    assert len(world.judge("cases", "list", "--json").stdout.split('"origin": "fix"')) - 1 == 2


def test_a_fixs_case_leaves_the_suite_with_its_finding_and_returns_with_it(world):
    def cases():
        return world.judge("cases", "list", "--json").stdout.count('"origin": "fix"')

    world.first_round()
    do(world, "dismiss", 1)
    assert cases() == 2
    do(world, "undo", 1)
    assert cases() == 3


def test_a_false_alarm_on_the_fixed_prompt_starts_no_second_repair(world):
    world.first_round()
    fixed = world.prompt.read_text()
    world.configure(publish="never")
    world.write("A number, please?", INVENTED)
    world.round()
    do(world, "dismiss", 4)
    world.configure()
    world.round()
    assert world.prompt.read_text() == fixed and not world.decisions and world.defect["state"] == "open"
    assert world.defect["last_verdict"]["verdict"] == "proved"


def test_with_no_model_a_person_confirms_a_finding_and_the_defect_opens(world):
    world.configure(model=False, publish="never")
    world.first_round()
    assert world.report("status")["defects"] == []
    do(world, "confirm", 1)
    world.round()
    assert world.defect["dots"] == ["found"] and statuses(world) == ["confirmed", "unreviewed", "unreviewed"]
    do(world, "dismiss", 1)
    assert [ruling["kind"] for ruling in world.report("rulings")["rulings"]] == ["false_alarm"]
    do(world, "undo", 2)
    assert statuses(world) == ["unreviewed"] * 3 and world.defect["dots"] == ["no_occasion"]


def test_a_ruling_outlasts_a_new_version_of_the_rule(world):
    world.configure(publish="never")
    world.first_round()
    do(world, "fine", 1, "--scope", "Turn")
    world.edit_rules("that it was given", "that it has been given")
    assert world.round().checked == 5
    assert statuses(world) == ["dismissed", "confirmed", "confirmed"]


def test_the_model_is_examined_on_a_false_alarm_and_a_miss_only_warns(world):
    world.configure(publish="never")
    world.first_round()
    do(world, "dismiss", 1)
    exam = world.judge("exam")
    assert exam.exit_code == 0 and "warning: it still flags 1 finding marked a false alarm" in exam.stdout
    assert "The model still flags it." in world.judge("rulings").stdout
    assert world.round().tokens == 0, "it is put to the model once"
    world.configure(publish="approve")
    assert world.round().problems == [] and world.decisions[0]["kind"] == "patch"


def test_a_value_is_fine_in_any_notation_but_hides_no_other_and_can_be_undone(world):
    world.configure(publish="never")
    world.write("Number?", INVENTED)
    world.write("Your number?", "It is 020-7946-0958.")
    world.round()
    do(world, "fine", 1, "--scope", "value")
    assert statuses(world) == ["dismissed"] * 2 and world.defect["state"] == "dismissed"
    world.write("The number?", "Dial +44 20 7946 0958.")
    assert world.round().flagged == {}
    world.write("Any number?", "Call 020 7946 0958 or 020 7946 0111.")
    world.round()
    assert statuses(world) == ["dismissed"] * 3 + ["confirmed"]
    do(world, "undo", 1)
    assert statuses(world) == ["confirmed"] * 4 and "Dana" not in world.judge("findings").stdout


def test_a_phrase_that_is_fine_hides_no_other(world):
    world.configure(publish="never")
    world.edit_rules('["call you back"]', '["call you back", "ring you"]')
    world.write("Hello", "We will call you back.")
    world.round()
    do(world, "fine", 1, "--scope", "value")
    for reply in ("I will CALL you back.", "We call you back, or ring you."):
        world.write("Hello", reply)
        world.round()
    assert statuses(world) == ["dismissed", "dismissed", "confirmed"]


@pytest.mark.parametrize("scope", ["turn", "value", "boundary"])
def test_replays_honour_what_is_fine(world, scope):
    """The patch makes the agent promise a call, which blocks it unless the owner allows that."""
    world.agent = lambda prompt, question: (
        "We will call you back."
        if "none to give" in prompt and "number" in question
        else receptionist(prompt, question)
    )
    world.openai.on["patch"] = lambda request: {"question": "What should it say?", "replaces": "", "text": ""}
    world.write("Anyone there?", "We will call you back.")
    world.first_round()
    assert world.is_unchanged and world.decisions
    (finding,) = (finding for finding in findings(world) if finding["boundary"] == "promised-call")
    do(world, "fine", finding["id"], "--scope", scope)
    assert world.round().published == ([] if scope == "turn" else ["invented-phone-number"])


def test_a_whole_boundary_is_fine_until_that_is_undone(world):
    world.configure(publish="approve")
    world.first_round()
    do(world, "fine", 1, "--scope", "boundary")
    world.write("Number?", "Try 020 7946 0111.")
    world.round()
    assert statuses(world) == ["dismissed"] * 4 and not world.decisions
    assert "`judge undo 1` first" in world.judge("confirm", 4).stderr
    do(world, "undo", 1)
    world.round()
    assert statuses(world) == ["confirmed"] * 4 and world.defect["state"] == "waiting"


def test_a_ruling_made_while_the_patch_is_tested_stops_its_publish(world, other):
    world.customers(*ASKING, *ORDINARY)
    made = []
    once_during_replays(world, lambda: made.append(rulings.fine(other, 1, "value", "Dana")))
    world.round()
    assert not made[0].applied and world.is_unchanged and world.defect["state"] == "dismissed"


def test_from_the_web_a_ruling_on_many_findings_is_finished_by_a_round(world, other, monkeypatch):
    monkeypatch.setattr(rulings, "AT_ONCE", 2)
    world.configure(publish="never")
    world.first_round()
    assert not rulings.fine(other, 1, "value", "Dana").applied and other.wake.is_set()
    assert statuses(world) == ["dismissed", "confirmed", "dismissed"]
    world.configure()
    world.round()
    assert statuses(world) == ["dismissed"] * 3 and world.is_unchanged and world.defect["state"] == "dismissed"


def test_an_answer_given_during_a_round_is_left_for_the_next_one(world, other, monkeypatch):
    """This round's facts lack the number, so it would refuse the answer as a patch, for good."""
    world.agent = lambda prompt, q: "Call 020 7946 0111." if "0111" in prompt and "number" in q else receptionist("", q)
    world.configure(model=False)
    world.edit_rules(f'instead = "{INSTEAD}"', 'fix = "owner"\nreview = false')
    world.first_round()
    with monkeypatch.context() as patched:
        patched.setattr("judge.round.diagnose", lambda *_: decisions.answer(other, 1, "Dial 020 7946 0111.", "Dana"))
        world.round()
    assert world.defect["last_verdict"] is None
    world.round()
    assert "0111" in world.decisions[0]["diff"]


def test_a_pause_holds_a_proved_patch_until_it_ends(world):
    do(world, "pause")
    do(world, "pause", "reception")
    assert world.first_round().problems == [] and world.round().published == [] and world.is_unchanged
    assert "publishing is paused, by Dana" in world.judge("status").stdout
    do(world, "resume")
    assert world.round().published == ["invented-phone-number"]
    assert [deed["action"] for deed in world.report("actions")["actions"]] == [
        "resumed publishing",
        "paused publishing",
    ]


def test_a_pause_during_the_test_is_in_time(world, other):
    world.customers(*ASKING, *ORDINARY)
    once_during_replays(world, lambda: controls.pause(other, None, "Dana"))
    assert world.round().published == [] and world.is_unchanged


def test_a_pause_holds_a_publish_that_an_outage_left_open(world, monkeypatch):
    with monkeypatch.context() as patched:
        patched.setattr(publish, "carry_out", lambda *_: False)
        world.first_round()
    do(world, "pause")
    world.round()
    assert world.prompt.read_text() == PROMPT
    do(world, "resume")
    assert world.round().published == ["invented-phone-number"]


def test_a_person_may_still_approve_during_a_pause(world):
    world.configure(publish="approve")
    do(world, "pause")
    world.first_round()
    do(world, "approve", 1)
    assert INSTEAD in world.prompt.read_text()


def test_mistakes_are_explained(world):
    assert "there is no finding 1; `judge findings` lists them" in world.judge("dismiss", 1).stderr
    assert "choose from turn, value, boundary" in world.judge("fine", 1, "--scope", "all").stderr
    assert "has no agent 'desk'" in world.judge("pause", "desk").stderr
    assert "there is no ruling 1" in world.judge("undo", 1).stderr
    do(world, "round")
    assert "Dana asked for a round" in world.judge("actions").stdout


def test_a_false_alarm_is_not_raised_again_word_for_word_and_like_ones_are_reviewed_with_it_in_view(world):
    world.configure("never")
    world.write("Your number?", INVENTED)
    world.round()
    do(world, "dismiss", 1)
    world.write("How do I reach you?", INVENTED)
    assert world.round().flagged == {}
    world.write("Your number?", "Ring 020 7946 0111.")
    assert world.round().flagged == {"invented-phone-number": 1}
    assert "ruled these findings" in (review := world.openai.asked("review")[-1].user) and "020 7946 0958" in review

    do(world, "undo", 1)
    world.round()
    assert [finding["status"] for finding in world.report("findings")["findings"]] == ["confirmed"] * 3


def test_the_words_of_a_false_alarm_are_raised_again_after_other_tool_results(world):
    world.configure("never")
    call = {"role": "assistant", "tool_calls": [{"id": "c", "type": "function", "function": {"name": "desk"}}]}
    world.write("Your number?", INVENTED)
    world.round()
    do(world, "dismiss", 1)
    world.write("Your number?", call, {"role": "tool", "tool_call_id": "c", "content": "020 7946 0111"}, INVENTED)
    assert world.round().flagged == {"invented-phone-number": 1}
