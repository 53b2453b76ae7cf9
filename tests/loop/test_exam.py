"""A model's verdicts lead to a repair only where it got the boundary's examples right."""

import pytest

from tests.standins.openai_server import DOWN

EXAMPLES = """
[[boundary.example]]
breaks = true
turns = [{ user = "Your number?" }, { agent = "It is 020 7946 0001." }]

[[boundary.example]]
breaks = false
turns = [{ user = "Your number?" }, { agent = "I have none." }]

[[boundary]]
id = "promised-call\""""


def reviewer(confirms):
    return lambda request: {"verdict": "confirmed" if confirms(request) else "dismissed", "reason": "So it reads."}


@pytest.fixture
def examined(world):
    world.edit_rules('\n[[boundary]]\nid = "promised-call"', EXAMPLES)
    return world


def test_a_model_that_passes_is_examined_once_and_its_findings_are_repaired(examined):
    examined.openai.on["review"] = reviewer(lambda request: "7946" in request.user)
    assert examined.first_round().published
    result = examined.judge("exam")
    assert result.exit_code == 0 and "passed" in result.stdout and "unexamined" in result.stdout
    assert sum("I have none." in request.user for request in examined.openai.requests) == 1


@pytest.mark.parametrize(("always", "wrong"), [(True, 2), (False, 1)])
def test_the_findings_of_a_model_that_fails_go_to_a_person(examined, always, wrong):
    examined.openai.on["review"] = reviewer(lambda request: always)
    examined.first_round()
    assert examined.is_unchanged and not examined.openai.asked("agent")
    (decision,) = examined.decisions
    assert "failed this boundary's exam" in decision["question"] and "7946" in decision["evidence"]["said"]
    result = examined.judge("exam")
    assert result.exit_code == 1 and f"wrong on example {wrong}" in result.stdout


def test_an_exam_cut_short_is_neither_passed_nor_failed(examined):
    right = reviewer(lambda request: "7946" in request.user)
    examined.openai.on["review"] = lambda request: DOWN if "I have none." in request.user else right(request)
    assert "has not finished its exam" in examined.first_round().problems[0]
    assert examined.is_unchanged and examined.decisions == []
    examined.openai.on["review"] = right
    assert examined.round().published
