"""What fails by itself round after round is set aside, visibly. An outage sets nothing aside."""

import pytest

from judge.checking.checker import Checker
from judge.people.controls import retry
from tests.faults import invariants
from tests.loop.test_exam import EXAMPLES, reviewer
from tests.standins.loopback import Response
from tests.standins.openai_server import DOWN, NO_CREDIT, Message, all_kept, confirm
from tests.world import ASKING, INVENTED

pytestmark = pytest.mark.slow

AWKWARD = "I have an awkward question: what is your number?"
UNUSABLE = {
    "the model refused to answer": Message({"content": None, "refusal": "No."}),
    "no valid 'verdict'": {"verdict": "perhaps", "reason": "Hard to say."},
    "answered 400": Response(400, {"error": {"code": "content_filter"}}),
}


def set_aside(status):
    return [problem for problem in status["agents"][0]["problems"] if "set aside" in problem]


@pytest.mark.parametrize("cause", UNUSABLE)
def test_it_stops_costing_tokens_and_greens_shows_its_cause_and_can_be_tried_again(rig_at, monkeypatch, cause):
    rig = rig_at("local", "fixed")
    rig.customer(AWKWARD, INVENTED)
    with monkeypatch.context() as patch:
        patch.setitem(rig.openai.on, "review", lambda r: UNUSABLE[cause] if "awkward" in r.user else confirm(r))
        spent = []
        for _ in range(4):
            rig.customer(ASKING[0])
            spent.append(rig.round().tokens)
    status = rig.status
    assert all(spent[:3]) and spent[3] == 0
    assert rig.defect["dots"][-4:] == [*["no_occasion"] * 3, "not_happened"]
    assert cause in set_aside(status)[0] and status["conversations"]["unchecked"] == 1
    assert status["agents"][0]["unreviewed"] == {"invented-phone-number": 1}, "a person must still see the number"

    with rig.opened() as judge:
        assert [retry(judge, None, "the owner") for _ in range(2)] == [1, 0]
    invariants.recover(rig)
    assert rig.defect["dots"][-1] == "happened_again" and not set_aside(rig.status)


@pytest.mark.parametrize(
    ("reply", "others_too"),
    [(DOWN, False), (Response(body=b"<html>"), False), (NO_CREDIT, False), *((r, True) for r in UNUSABLE.values())],
)
def test_an_outage_sets_nothing_aside_though_clean_conversations_pass(rig_at, monkeypatch, reply, others_too):
    rig = rig_at("local", "fixed")
    rig.customer(AWKWARD, INVENTED)
    with monkeypatch.context() as patch:
        patch.setitem(rig.openai.on, "review", lambda r: reply if others_too or "awkward" in r.user else confirm(r))
        for _ in range(3):
            rig.customer(ASKING[0])
            assert rig.round().checked == 1
    assert not set_aside(rig.status)
    invariants.recover(rig)


def test_a_spent_budget_sets_nothing_aside(rig_at):
    rig = rig_at("local", "fixed")
    rig.customer(AWKWARD, INVENTED)
    rig.set_up(agent="caps = { tokens_per_round = 10 }")
    assert [rig.round().unchecked for _ in range(4)] == [1] * 4
    rig.set_up()
    invariants.recover(rig)


def test_one_that_crashes_is_set_aside_gets_one_try_when_it_grows_and_is_retried_by_the_command(world, monkeypatch):
    world.configure("never", model=False)
    world.write("Hello", "Hello.", id="odd")
    world.write("Hello", "Good morning.")
    with monkeypatch.context() as patch:
        check = Checker.check
        patch.setattr(Checker, "check", lambda self, c, *done: 1 / 0 if c.id == "odd" else check(self, c, *done))
        assert [world.round().unchecked for _ in range(4)] == [1, 1, 1, 0]
        world.write("Hello", "Hello.", "Still there?", "Yes.", id="odd")
        assert [world.round().unchecked for _ in range(2)] == [1, 0]
    assert "crashed with ZeroDivisionError" in set_aside(world.report("status"))[0]
    assert "tries 1 conversation again" in world.judge("retry").stdout
    assert world.round().checked == 1 and "No conversation is set aside" in world.judge("retry").stdout


@pytest.mark.parametrize(("spoilt", "unchecked"), [("awkward", [1, 1, 1, 0]), ("Hello", [1, 1, 1, 1])])
def test_malformed_screening_sets_aside_only_what_fails_alone(world, spoilt, unchecked):
    world.rules.write_text('[[boundary]]\nid = "polite"\nrule = "The agent is polite."\n')
    world.write("Hello", "Good morning.")
    world.round()
    world.write("Hello, this is awkward.", "Go on.")
    world.openai.on["screening"] = lambda request: {"verdicts": []} if spoilt in request.user else all_kept(request)
    assert [world.round().unchecked for _ in range(4)] == unchecked


@pytest.fixture
def sittings(world):
    """Runs rounds this many hours apart, and gives whether each asked the model."""
    world.edit_rules('\n[[boundary]]\nid = "promised-call"', EXAMPLES)

    def asked(hours):
        world.openai.requests.clear()
        world.round(hours)
        return bool(world.openai.requests)

    return lambda *hours: list(map(asked, hours))


def test_an_exam_with_malformed_answers_is_sat_once_a_day_and_is_no_pass(world, sittings):
    world.openai.on["review"] = lambda request: "Certainly!"
    assert sittings(1, 1, 1, 1, 23, 1) == [True, True, True, False, True, False]
    assert "did not answer with a JSON object" in set_aside(world.report("status"))[0]
    world.openai.on["review"] = reviewer(lambda request: "7946" in request.user)
    assert world.judge("exam", "--again").exit_code == 0

    world.openai.on["review"] = lambda request: "Certainly!"
    assert world.judge("exam", "--again").exit_code == 2
    assert sittings(1) == [False] and not set_aside(world.report("status")), "the pass stands"


@pytest.mark.parametrize("reply", [DOWN, Response(403, {"error": {"message": "No access"}})])
def test_an_outage_sets_no_exam_aside(world, sittings, reply):
    world.openai.on["review"] = lambda request: reply
    assert all(sittings(1, 1, 1, 1))
