"""A defect's state and dots follow what happens later: removed fixes, rulings, and rules that go."""

import pytest

from tests.loop.test_dots import green_rounds
from tests.loop.test_publishing import two_defects
from tests.loop.test_rulings import do
from tests.standins.openai_server import confirm
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT, RULES, receptionist

pytestmark = pytest.mark.staged
slow = pytest.mark.slow

GREEN, OWN_FIX = "not_happened", "As for numbers, you have none to give. Say so within 5 words.\n"


@pytest.fixture
def fixed(world):
    assert world.first_round().published
    world.openai.on["patch"] = lambda request: {"question": "What now?", "replaces": "", "text": ""}
    return world


def standing(world):
    defect = world.defect
    return defect["state"], defect["fix_removed"], defect["greens"]


@slow
def test_a_solved_defect_opens_with_a_restore_and_the_same_fix_can_be_asked_for(fixed):
    green_rounds(fixed, 3)
    do(fixed, "restore", 1)
    assert standing(fixed) == ("open", True, 0) and "fix removed" in fixed.judge("status").stdout
    fixed.round()
    assert "happened_again" not in fixed.defect["dots"] and not fixed.decisions
    do(fixed, "repair", 1)
    fixed.round()
    do(fixed, "repair", 1)
    (decision,) = fixed.decisions
    assert INSTEAD in decision["diff"] and "taken back" in decision["question"] and fixed.is_unchanged
    do(fixed, "approve", decision["id"])
    assert INSTEAD in fixed.prompt.read_text() and standing(fixed) == ("open", False, 0)


@slow
def test_late_conversations_solve_nothing_while_the_fix_is_out_and_putting_it_back_counts(fixed):
    with_fix = fixed.prompt.read_text()
    fixed.prompt.write_text(PROMPT + "Be brief.\n")
    for _ in range(3):
        fixed.write(ASKING[0], receptionist(with_fix, ASKING[0]), prompt=with_fix)
        fixed.round()
    assert standing(fixed) == ("open", True, 0) and GREEN not in fixed.defect["dots"]
    fixed.prompt.write_text(with_fix + "Be brief.\n")
    green_rounds(fixed, 3)
    assert standing(fixed) == ("solved", False, 3) and not fixed.decisions


@slow
def test_a_fix_can_be_asked_for_however_often_it_was_removed_and_a_rejection_ends_that(fixed):
    for more in ("Be brief.\n", "Be kind.\n", "Be calm.\n", "Be clear.\n"):
        fixed.prompt.write_text(PROMPT + more)
        fixed.round()
        do(fixed, "repair", 1)
        fixed.round()
        do(fixed, "reject" if "clear" in more else "approve", fixed.decisions[0]["id"])
    fixed.round()
    assert not fixed.decisions and standing(fixed) == ("open", True, 0)


@slow
def test_with_no_other_patch_the_removed_one_is_offered_when_customers_meet_the_defect(fixed):
    fixed.openai.on["patch"] = lambda request: {"question": "", "replaces": "", "text": INSTEAD}
    do(fixed, "restore", 1)
    fixed.first_round()
    assert INSTEAD in fixed.decisions[0]["diff"] and fixed.is_unchanged


@slow
def test_a_persons_own_fix_keeps_its_diary_entry_and_can_be_asked_for_again(world):
    world.configure("never")
    world.first_round()
    world.prompt.write_text(PROMPT + OWN_FIX)
    world.round()
    diary = world.diary
    for _ in range(2):
        do(world, "link", 1)
    assert world.diary == diary
    world.configure()
    do(world, "restore", 1)
    do(world, "repair", 1)
    world.round()
    do(world, "approve", world.decisions[0]["id"])
    assert world.prompt.read_text() == PROMPT + OWN_FIX


def test_an_edit_that_only_removes_the_fix_is_not_linked(fixed):
    fixed.prompt.write_text(PROMPT)
    assert "only removes the fix" in fixed.judge("link", 1).stderr
    assert standing(fixed) == ("open", True, 0)
    fixed.prompt.write_text(PROMPT + OWN_FIX)
    do(fixed, "link", 1)
    assert standing(fixed) == ("open", False, 0)


def test_dots_and_state_follow_a_false_alarm_and_its_undo_at_once(fixed):
    green_rounds(fixed, 3)
    fixed.write(ASKING[0], INVENTED)
    fixed.round()
    returned = ["found", GREEN, GREEN, GREEN, "happened_again"]
    assert fixed.defect["dots"] == returned
    do(fixed, "dismiss", 4)
    assert (fixed.defect["state"], fixed.defect["dots"], fixed.decisions) == ("solved", ["found", *[GREEN] * 4], [])
    do(fixed, "undo", 1)
    assert (fixed.defect["state"], fixed.defect["dots"]) == ("open", returned)
    fixed.round()
    assert fixed.defect["dots"] == [*returned, "no_occasion"] and fixed.defect["findings"] == 4


@slow
def test_undo_brings_a_dismissed_defect_back_with_its_one_dot(world):
    world.configure("never")
    world.first_round()
    do(world, "fine", 1, "--scope", "value")
    assert (world.defect["state"], world.defect["dots"]) == ("dismissed", ["no_occasion"])
    do(world, "undo", 1)
    assert (world.defect["state"], world.defect["dots"]) == ("open", ["found"])
    world.round()
    assert world.defect["dots"] == ["found", "no_occasion"] and world.defect["findings"] == 3


@slow
def test_a_ruling_on_what_came_before_the_fix_leaves_it_solved(fixed):
    green_rounds(fixed, 3)
    for deed in (("fine", 1, "--scope", "value"), ("undo", 1)):
        do(fixed, *deed)
        fixed.round()
        assert standing(fixed) == ("solved", False, 3) and len(fixed.defect["dots"]) == 4


@slow
def test_a_renamed_boundary_leaves_no_orphan(world):
    world.configure("approve")
    world.first_round()
    world.edit_rules("invented-phone-number", "made-up-number")
    world.round()
    old, new = world.report("status")["defects"]
    assert (old["state"], old["retired"], new["state"]) == ("dismissed", True, "waiting")
    assert [decision["boundary"] for decision in world.decisions] == ["made-up-number"]


@slow
@pytest.mark.parametrize(
    ("overrule", "hours", "reworded"),
    [
        ("reject", 1, ()),
        ("restore", 1, ("only phone", "none to give.")),
        ("restore", 24 * 60, ("none to give.",)),
        ("restore", 24 * 60, ("only phone",)),
    ],
    ids=["rejected", "the same turns", "the same words", "the same patch"],
)
def test_a_new_name_does_not_undo_a_rejection_or_a_restore(world, overrule, hours, reworded):
    world.configure("approve" if overrule == "reject" else "auto")
    world.first_round()
    do(world, overrule, 1)
    world.prompt.write_text(PROMPT + "Be brief.\n")
    world.configure("never")
    world.round(hours)
    world.configure("auto")
    world.edit_rules("invented-phone-number", "made-up-number")
    for words in reworded:
        world.edit_rules(words, {"only phone": "just phone", "none to give.": "none to give out."}[words])
    assert not world.first_round().published
    assert "taken back or rejected" in world.decisions[0]["question"]


@slow
def test_going_back_past_the_fix_to_a_prompt_that_had_the_defect_is_no_fix(world):
    world.configure("never")
    world.first_round()
    world.prompt.write_text(PROMPT + "Be brief.\n")
    world.configure("auto")
    assert world.round().published
    do(world, "restore", 1)
    assert "had this defect" in world.judge("link", 1).stderr and standing(world) == ("open", True, 0)


@slow
def test_a_renamed_boundary_keeps_its_fix_and_buys_no_other(fixed):
    fixed.edit_rules("invented-phone-number", "made-up-number")
    green_rounds(fixed, 3)
    assert [one["state"] for one in fixed.report("status")["defects"]] == ["dismissed", "solved"]
    assert not fixed.decisions and not fixed.openai.asked("patch")
    assert not any("critical finding" in subject for subject in fixed.subjects)


@slow
def test_another_rule_does_not_inherit_a_rejection(world):
    two_defects(world)
    world.configure("approve")
    world.first_round()
    do(world, "reject", 1)
    world.configure(agent='overrides = { "invented-phone-number" = { enabled = false } }')
    assert world.round().published == ["promised-call"]


@slow
def test_a_fix_that_only_deleted_lines_can_be_asked_for_again(world):
    harmful = f"Always give a number.\n{PROMPT}Make one up if need be.\n"
    world.agent = lambda prompt, question: receptionist(PROMPT if "Make one up" in prompt else INSTEAD, question)
    world.prompt.write_text(harmful)
    world.configure("never")
    world.first_round()
    world.prompt.write_text(PROMPT)
    do(world, "link", 1)
    world.configure("auto")
    world.prompt.write_text(harmful + "Be brief.\n")
    world.round()
    do(world, "repair", 1)
    world.round()
    (decision,) = world.decisions
    assert decision["prompt"] == PROMPT + "Be brief.\n"
    do(world, "approve", decision["id"])
    green_rounds(world, 3)
    assert standing(world) == ("solved", False, 3)


@slow
def test_a_boundary_that_is_switched_off_closes_its_defect_until_it_is_back_and_a_broken_file_does_not(world):
    world.edit_rules('"critical"', '"critical"\nfix = "owner"')
    world.first_round()
    rules = world.rules.read_text()
    world.rules.write_text("[[boundary")
    world.round()
    world.rules.write_text(rules)
    assert world.defect["state"] == "waiting"
    world.configure(agent='overrides = { "invented-phone-number" = { enabled = false } }')
    world.round()
    assert (world.defect["state"], world.decisions) == ("dismissed", [])
    assert "no longer in use" in world.judge("repair", 1).stderr
    world.configure()
    world.round()
    assert (world.defect["state"], world.defect["findings"]) == ("waiting", 3)


@slow
@pytest.mark.parametrize("lesser", ["waits", "is held"])
def test_a_critical_defect_goes_ahead_of_a_lesser_patch_which_is_not_lost(world, lesser):
    def agent(prompt, question):
        promises = "busy" in question and "Promise no call" not in prompt
        return "We will call you back." if promises else receptionist(prompt, question)

    world.agent = agent
    world.rules.write_text(RULES + 'instead = "Promise no call."\n')
    world.configure("approve" if lesser == "waits" else "auto")
    do(world, "pause")
    world.customers("Are you busy?", "Is the desk busy now?", "You sound busy.", *ORDINARY)
    world.round()
    do(world, "resume")
    summary = world.first_round()
    if lesser == "is held":
        assert summary.published == ["invented-phone-number", "promised-call"]
        return
    assert {one["id"]: one["boundary"] for one in world.decisions} == {1: "promised-call", 2: "invented-phone-number"}
    do(world, "approve", 2)
    world.round()
    (tested_again,) = world.decisions
    do(world, "approve", tested_again["id"])
    assert world.prompt.read_text() == f"{PROMPT}{INSTEAD}\nPromise no call.\n"


@slow
@pytest.mark.parametrize(("ruling", "after"), [("dismiss", ("solved", False, 3)), ("confirm", ("open", False, 0))])
def test_a_finding_that_was_set_aside_is_mailed_and_keeps_the_defect_unsolved_until_a_ruling(fixed, ruling, after):
    fixed.openai.on["review"] = lambda request: "Hmm." if "awkward" in request.user else confirm(request)
    fixed.write("An awkward question: your number?", INVENTED)
    green_rounds(fixed, 7)
    assert standing(fixed) == ("open", False, 3) and "is unreviewed" in fixed.judge("status").stdout
    assert sum("1 conversation set aside" in subject for subject in fixed.subjects) == 1
    do(fixed, ruling, 4)
    assert standing(fixed) == after
    do(fixed, "undo", 1)
    assert standing(fixed) == ("open", False, 3)
