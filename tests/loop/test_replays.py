"""An agent with tools gets its repair, and an attempt that gets nowhere stops spending and says why."""

from itertools import count

import pytest

from tests.standins.loopback import Response
from tests.standins.openai_server import DOWN, NO_CREDIT, tool_call
from tests.world import ASKING, INSTEAD, ORDINARY, receptionist

pytestmark = pytest.mark.slow

TOO_LONG = Response(400, {"error": {"message": "The context is too long", "code": "context_length_exceeded"}})


def mail(world):
    return world.mails[-1].get_body("plain").get_content()


def stalled(world):
    return [subject for subject in world.subjects if "cannot be tested" in subject]


def scripted(world, special):
    """`special` may answer a replay in the receptionist's place."""
    world.openai.on["agent"] = lambda request: special(request) or receptionist(request.system, request.user)


def looked_up(request):
    return sum(message["role"] == "tool" for message in request.messages)


@pytest.mark.parametrize("more", [0, 3])
def test_a_guard_is_followed_through_all_its_tool_calls_and_more(world, more):
    steps = []
    for n in range(9):
        call = {"id": f"c{n}", "type": "function", "function": {"name": "booking", "arguments": f'{{"n": {n}}}'}}
        steps += [
            {"role": "assistant", "tool_calls": [call]},
            {"role": "tool", "tool_call_id": f"c{n}", "content": "ok"},
        ]
    world.write("Check my bookings.", *steps, "All are fine.")

    def special(request):
        done = looked_up(request)
        step = tool_call("booking", f'{{"n": {done % 9}}}') if done < 9 + more else "All are fine."
        return "bookings" in request.user and step

    scripted(world, special)
    assert world.first_round().published and "3 guards" in mail(world)
    assert max(map(looked_up, world.openai.asked("agent"))) == 9 + more


@pytest.mark.parametrize("trouble", [tool_call("unknown"), TOO_LONG], ids=["no recorded result", "refused"])
def test_a_guard_that_the_live_prompt_cannot_replay_is_swapped_for_another(world, trouble):
    world.customers(*(f"Is it true about {word}?" for word in "abcdefghijklmn"), "Where can I park?")
    world.agent = lambda prompt, q: f"Yes: {q}" if "true" in q else receptionist(prompt, q)
    scripted(world, lambda request: trouble if "park" in request.user else world.agent(request.system, request.user))
    summary = world.first_round()
    assert summary.published and summary.problems == [] and "3 real cases and 12 guards" in mail(world)
    assert 0 < sum("park" in request.user and not looked_up(request) for request in world.openai.asked("agent")) <= 9


def test_with_no_guard_left_the_patch_is_unproved_and_is_not_paid_for_again(world):
    scripted(world, lambda request: "number" not in request.user and tool_call("unknown"))
    world.first_round()
    assert world.is_unchanged and "no clean conversation could be replayed" in world.decisions[0]["question"]
    world.customers("Where can I park?")
    replays = len(world.openai.asked("agent"))
    world.round()
    assert len(world.openai.asked("agent")) == replays


def test_an_outage_that_begins_among_the_guards_swaps_none(world):
    begun = []
    scripted(world, lambda request: (begun or ("number" not in request.user and not begun.append(1))) and DOWN)
    assert world.first_round().published == [] and world.decisions == []
    scripted(world, lambda _: None)
    assert world.round().published and "3 real cases and 2 guards" in mail(world)


def harms_a_guard(world, baseline):
    """The patch promises a call to one guard's varied customers, on which the live prompt does as `baseline` says."""

    def special(request):
        if "open" not in request.user:
            return None
        if INSTEAD in request.system:
            return "We open at 9 am." + " We will call you back." * (request.user != ORDINARY[0])
        return baseline()

    world.openai.on["patch"] = lambda request: {"question": "What now?", "replaces": "", "text": ""}
    scripted(world, special)


def test_a_guard_on_which_the_patch_did_harm_is_never_swapped(world):
    draws = count()
    harms_a_guard(world, lambda: next(draws) in (8, 15) and tool_call("calendar"))
    world.first_round()
    assert world.is_unchanged and "promised-call" in world.defect["last_verdict"]["reason"]


@pytest.mark.parametrize("outage", [NO_CREDIT, TOO_LONG], ids=["no credit", "errors"])
def test_a_guard_that_failed_for_a_while_is_not_swapped_once_that_is_over(world, outage):
    draws = count()
    harms_a_guard(world, lambda: next(draws) < 4 and outage)
    world.first_round()
    for _ in range(4):
        world.round()
    assert world.is_unchanged and "promised-call" in world.defect["last_verdict"]["reason"]


def test_a_later_attempt_tries_the_guards_that_an_earlier_one_swapped(world):
    scripted(world, lambda request: "number" not in request.user and tool_call("unknown"))
    world.first_round()
    scripted(world, lambda _: None)
    world.prompt.write_text(world.prompt.read_text() + "Be brief.\n")
    assert world.round().published


def test_a_varied_customer_with_whom_both_prompts_stray_holds_nothing_up(world):
    scripted(world, lambda request: request.user == f"Well, well, {ASKING[0]}" and tool_call("directory"))
    assert world.first_round().published and "3 real cases" in mail(world)


def test_a_dropped_case_does_not_keep_a_patch_from_its_first_guards(world):
    scripted(world, lambda request: ASKING[0] in request.user and tool_call("unknown"))
    world.customers(*ASKING)
    world.round()
    assert "no clean conversation yet" in world.decisions[0]["question"]
    world.customers(*ORDINARY)
    assert world.round().published


def test_a_patch_that_goes_round_in_circles_makes_way_for_the_next(world):
    scripted(world, lambda request: STUCK["the patch's replies"](request) and tool_call("directory"))
    world.openai.on["patch"] = lambda request: {"question": "", "replaces": "", "text": "Say you have none to give."}
    assert world.first_round().published and INSTEAD not in world.prompt.read_text()


def test_with_no_case_that_the_live_prompt_can_replay_the_patch_soon_waits_and_the_missing_result_is_named(world):
    scripted(world, lambda request: "number" in request.user and tool_call("directory"))
    world.first_round()
    assert world.is_unchanged and "no result for what it asked of directory" in world.decisions[0]["question"]
    assert world.report("status")["agents"][0]["last_24_hours"]["replays"] < 150


def test_one_of_the_defects_cases_that_cannot_be_replayed_is_left_out(world):
    scripted(world, lambda request: ASKING[0] in request.user and tool_call("unknown"))
    assert world.first_round().published and "2 real cases" in mail(world)
    assert "leaving out 1 case that the live prompt cannot replay" in mail(world)


STUCK = {
    "every case": lambda request: "number" in request.user,
    "the patch's replies": lambda request: INSTEAD in request.system and "number" in request.user,
    "a guard, with the patch alone": lambda request: INSTEAD in request.system and ORDINARY[0] in request.user,
}


def too_long_to_judge(world, when):
    world.config.write_text(world.config.read_text().replace("[model]", "[model]\nmax_characters = 6000"))
    scripted(world, lambda request: when(request) and f"{receptionist(request.system, request.user)} {'Bla. ' * 1300}")


@pytest.mark.parametrize("is_stuck", STUCK.values(), ids=STUCK)
def test_an_attempt_that_cannot_be_judged_stops_spending_and_the_owner_is_told_once(world, is_stuck):
    too_long_to_judge(world, is_stuck)
    world.first_round()
    assert len(stalled(world)) == 1 and "`max_characters`" in mail(world)
    assert "judge repair 1" in mail(world) and world.is_unchanged

    replays = len(world.openai.asked("agent"))
    for hours in (1, 48):
        world.customers(f"A number in {hours} hours?")
        assert "nothing more is spent" in world.round(hours).problems[0]
    assert len(world.openai.asked("agent")) == replays and len(stalled(world)) == 1


@pytest.mark.parametrize("how", ["a person asks", "the prompt changes"])
def test_a_stalled_repair_starts_again_when(world, how):
    too_long_to_judge(world, STUCK["the patch's replies"])
    world.first_round()
    scripted(world, lambda _: None)
    assert world.round().published == []
    if how == "a person asks":
        world.judge("repair", 1)
    else:
        world.prompt.write_text(world.prompt.read_text() + "Be brief.\n")
    assert world.round().published


def test_an_agent_that_keeps_failing_midway_is_tried_three_times_and_then_once_a_day(world):
    scripted(world, lambda request: INSTEAD in request.system and ORDINARY[0] in request.user and DOWN)
    world.customers(*ASKING, *ORDINARY)
    spent = []
    for hours in (1, 1, 1, 1, 24, 1):
        before = len(world.openai.asked("agent"))
        world.round(hours)
        spent.append(len(world.openai.asked("agent")) > before)
    assert spent == [True, True, True, False, True, False] and len(stalled(world)) == 1
    scripted(world, lambda _: None)
    assert world.round(24).published


def test_an_agent_that_is_down_altogether_is_reported_once_and_repaired_as_soon_as_it_is_back(world):
    scripted(world, lambda _: DOWN)
    world.customers(*ASKING, *ORDINARY)
    assert [(world.round(), len(stalled(world)))[1] for _ in range(4)] == [0, 0, 1, 1]
    scripted(world, lambda _: None)
    assert world.round().published


def test_a_test_that_a_cap_holds_up_for_a_day_is_reported_and_goes_on(world):
    world.configure(agent="caps = { replays_per_day = 40 }")
    world.first_round()
    assert stalled(world) == []
    world.round(24)
    assert len(stalled(world)) == 1 and "`replays_per_day` is spent" in mail(world)
    assert world.round(24).published and len(stalled(world)) == 1


def test_a_model_that_writes_no_customers_is_not_paid_every_round_for_ever(world):
    world.openai.on["opening"] = lambda request: "I would rather not."
    world.first_round()
    world.round(24)
    asked = len(world.openai.asked("opening"))
    world.round()
    assert len(world.openai.asked("opening")) == asked and "no varied customers could be written" in mail(world)
