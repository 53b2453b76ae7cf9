"""Quiet outages: one mail within three rounds, and one when the part works again."""

import pytest

from tests.standins.loopback import Response
from tests.standins.openai_server import NO_CREDIT
from tests.world import ASKING, ORDINARY, receptionist

slow = pytest.mark.slow
REFUSED = Response(400, {"error": {"message": "No"}})


def rounds(world, count):
    for _ in range(count):
        world.round()
    return [subject for subject in world.subjects if "critical" not in subject]


@pytest.mark.parametrize("answer", [{}, *(pytest.param(one, marks=slow) for one in ("Fine!", {"verdict": "maybe"}))])
def test_a_model_that_gives_only_unusable_answers(world, answer):
    world.configure("never")
    world.edit_rules('"critical"', '"serious"')
    good = dict(world.openai.on)
    world.openai.on.update(dict.fromkeys(good, lambda _: answer))
    world.customers(ASKING[0])
    assert rounds(world, 3) == rounds(world, 2) == ["[reception] the judge cannot work: trouble with the model"]
    world.openai.on.update(good)
    assert rounds(world, 2)[1:] == ["[reception] working again: the model"]


@slow
@pytest.mark.parametrize("reply", [REFUSED, NO_CREDIT], ids=["refused", "no credit"])
def test_replays_that_are_all_lost(world, reply):
    world.customers(*ASKING, *ORDINARY)
    world.agent = lambda *_: reply
    assert len(rounds(world, 3)) == 1
    world.round(hours=30)
    assert len(rounds(world, 1)) == 1 and "trouble with the replays" in world.judge("status").stdout
    world.agent = receptionist
    world.round(hours=30)
    assert (
        len(rounds(world, 1)) == 2 and "The trouble with the replays" in world.mails[-1].get_body("plain").get_content()
    )


@slow
@pytest.mark.parametrize("failures", [1, 3])
def test_a_model_that_is_no_longer_asked_has_neither_failed_again_nor_recovered(world, failures):
    world.configure("never")
    world.openai.on["review"] = lambda _: "Fine!"
    world.customers(ASKING[0])
    rounds(world, failures)
    world.edit_rules('value = "phone"', 'value = "link"')
    assert rounds(world, 4) == ["[reception] the judge cannot work: trouble with the model"] * (failures == 3)


def test_a_log_in_which_no_line_can_be_read(world):
    world.configure("never")
    world.customers(ORDINARY[0])
    world.round()
    world.log.write_text(world.log.read_text() + '{"id": "x", "messages": [\n' * 3)
    assert rounds(world, 3) == rounds(world, 1) == ["[reception] the judge cannot work: trouble with the source files"]
    world.customers(ORDINARY[1])
    assert rounds(world, 2)[1:] == ["[reception] working again: the source files"]


@pytest.mark.parametrize("broken", [1, pytest.param(3, marks=slow)])
def test_one_broken_line_is_no_outage_but_one_in_every_round_is(world, broken):
    world.configure("never", model=False, platform=False)
    world.customers(ORDINARY[0])
    world.round()
    for number in range(3):
        world.log.write_text(world.log.read_text() + "{oops\n" * (number < broken))
        world.round()
    assert len(world.subjects) == (broken == 3) and "line 2" in world.judge("status").stdout
