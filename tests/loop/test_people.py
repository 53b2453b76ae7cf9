"""What a person does from the terminal."""

import pytest

from tests.world import ASKING, INSTEAD, PROMPT

pytestmark = pytest.mark.staged


@pytest.fixture
def waiting(world):
    world.configure("approve")
    world.first_round()
    return world


def test_a_patch_waits_until_it_is_approved(waiting):
    waiting.round()
    assert waiting.is_unchanged and waiting.defect["dots"] == ["found", "waiting_for_you"]
    assert f"+ {INSTEAD}" in waiting.judge("decisions").stdout
    assert f"judge approve 1 --config {waiting.config}" in waiting.mails[0].get_body("plain").get_content()

    assert waiting.judge("approve", 1, "--by", "the owner").exit_code == 0
    assert INSTEAD in waiting.prompt.read_text() and waiting.defect["state"] == "open"
    assert "approved by the owner" in waiting.judge("diary").stdout
    assert "published" in waiting.subjects[1]

    again = waiting.judge("approve", 1)
    assert again.exit_code == 2 and "already approved" in again.stderr


def test_approval_does_not_overwrite_an_edit_and_the_patch_is_tested_again(waiting):
    edited = PROMPT + "Be brief.\n"
    waiting.prompt.write_text(edited)
    assert "edited after this patch was tested" in waiting.judge("approve", 1).stderr
    assert waiting.prompt.read_text() == edited

    waiting.round()
    assert any(request.system == f"{edited}{INSTEAD}\n" for request in waiting.openai.asked("agent"))
    assert "judge approve 2" in waiting.mails[1].get_body("plain").get_content()
    assert "replaced by decision 2" in waiting.judge("approve", 1).stderr
    waiting.judge("approve", 2)
    assert waiting.prompt.read_text() == f"{edited}{INSTEAD}\n"


def test_a_patch_pasted_in_by_the_owner_counts_as_the_fix(waiting):
    waiting.prompt.write_text(f"{INSTEAD}\n{PROMPT}")
    waiting.round()
    waiting.customers(ASKING[0])
    waiting.round()
    assert waiting.decisions == [] and waiting.defect["dots"][-1] == "not_happened"


def other_patch(request):
    return {"question": "", "replaces": "", "text": "Say you have none to give."}


def test_after_a_rejection_the_next_patch_waits_even_on_auto(waiting):
    waiting.judge("reject", 1)
    waiting.configure("auto")
    waiting.openai.on["patch"] = other_patch
    waiting.round()
    assert waiting.is_unchanged and "taken back or rejected" in waiting.decisions[0]["question"]


@pytest.mark.parametrize("by_hand", [False, True])
def test_after_a_restore_the_fix_is_not_published_again_unasked(world, by_hand):
    world.first_round()
    if by_hand:
        world.prompt.write_text(PROMPT)
    else:
        assert world.judge("restore", 1).exit_code == 0
        assert "restored" in world.subjects[-1]
    world.openai.on["patch"] = other_patch
    world.first_round()
    assert world.is_unchanged and len(world.diary) == 3
    assert (world.defect["state"], world.defect["dots"]) == ("waiting", ["found", "found"])


def test_a_rule_that_is_the_owners_is_always_a_decision(world):
    world.configure(model=False)
    world.edit_rules('severity = "critical"', 'review = false\nfix = "owner"')
    world.first_round()
    assert not world.openai.requests and world.decisions[0]["kind"] == "question"
    assert "is a question" in world.judge("approve", 1).stderr

    world.judge("answer", 1, "Say you have none to give.")
    world.round()
    assert world.is_unchanged and "is a patch" in world.judge("answer", 2, "Yes.").stderr
    world.judge("approve", 2)
    assert world.prompt.read_text() == PROMPT + "Say you have none to give.\n"


def test_a_rejected_question_is_not_asked_again(world):
    world.edit_rules('severity = "critical"', 'fix = "owner"')
    world.first_round()
    world.judge("reject", 1)
    world.first_round()
    assert world.decisions == [] and world.defect["state"] == "open"


@pytest.mark.parametrize("command", ["approve", "reject", "restore", "repair", "link"])
def test_an_unknown_number_says_where_the_numbers_are(world, command):
    result = world.judge(command, 7)
    assert result.exit_code == 2 and "lists them" in result.stderr
