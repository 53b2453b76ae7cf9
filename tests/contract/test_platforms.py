"""What every platform owes, as `connectors/protocols.py` and `docs/extending.md` say it."""

import json
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest

from connectors.conversation import Conversation, Turn
from connectors.protocols import ConnectorError
from tests.contract.rigs import FAULTS

SIDE = "platforms"
LIVE, PATCHED = "You answer for {{clinic}}.\nBe brief.\n", "You answer for {{clinic}}.\nNever guess a price.\n"
PROMPTS = {
    "unicode": "Sei l’assistente. 你好 🙂 مرحبا e\u0301\u00a0\u2028end",
    "line ends": "\n  One.  \n\n\n\tTwo.\n\n",
    "variables": '{{clinic}} {{ customer.name }} {single} ${HOME} $(id) %s \\n "quoted" <b>&amp;</b>',
}


@pytest.fixture(autouse=True)
def _live(rig):
    rig.edit(LIVE)


def case(rig, *more, said="Is Monday free?"):
    tool = {"type": "function", "function": {"name": rig.tool, "parameters": {"type": "object", "properties": {}}}}
    turns = Turn(role="user", text=said), *more
    return Conversation(id="c", turns=turns, tools=(tool,), variables={"clinic": "Aurora"})


def read(rig):
    with rig.open() as platform:
        return platform.read()


def publish(rig, prompt):
    with rig.open() as platform:
        platform.read()
        platform.write(prompt)
    rig.accept()


def fingerprint(rig):
    with rig.open() as platform:
        platform.read()
        return platform.fingerprint


def test_opening_reaches_nothing(rig):
    rig.fail("outage")
    with rig.open():
        pass
    assert rig.requests == 0


def test_each_read_gives_the_prompt_that_is_live_then(rig):
    with rig.open() as platform:
        assert platform.read() == LIVE
        rig.edit(PATCHED)
        assert platform.read() == PATCHED


def test_looking_changes_nothing(rig):
    before = deepcopy(rig.holds())
    with rig.open() as platform:
        platform.read(), platform.own_tools(), list(platform.revisions())
        assert platform.obstacles().replay is None
        platform.clean_up()
    assert before and (rig.prompt(), rig.holds(), rig.leftovers()) == (LIVE, before, [])


@pytest.mark.parametrize("prompt", PROMPTS.values(), ids=PROMPTS)
def test_what_is_written_is_live_and_is_read_back_exactly(rig, needs, prompt):
    needs("write")
    publish(rig, prompt)
    assert (rig.prompt(), read(rig)) == (prompt, prompt)


def test_a_write_changes_nothing_else_and_can_be_undone(rig, needs):
    needs("write")
    before = deepcopy(rig.holds())
    for prompt in (PATCHED, PATCHED, LIVE):
        publish(rig, prompt)
        assert (rig.prompt(), rig.holds()) == (prompt, before)


def test_a_prompt_saved_on_windows_is_restored_as_it_was(rig, needs):
    needs("write")
    rig.edit(saved := LIVE.replace("\n", "\r\n"))
    old = read(rig)
    publish(rig, patched := old + "Never guess.")
    assert read(rig) == patched
    publish(rig, old)
    assert rig.prompt() == saved


def test_a_write_never_undoes_a_change_of_model_made_since_the_read(rig, needs):
    needs("write")
    with rig.open() as platform:
        platform.read()
        rig.change_model()
        changed = deepcopy(rig.holds())
        try:
            platform.write(PATCHED)
        except ConnectorError:
            assert rig.prompt() == LIVE
    rig.accept()
    assert rig.holds() == changed


def test_the_fingerprint_ignores_the_prompt_and_follows_the_model(rig):
    first = fingerprint(rig)
    rig.edit(PATCHED)
    assert fingerprint(rig) == first
    rig.change_model()
    assert fingerprint(rig) != first


def test_replays_run_at_once_each_on_its_own_prompt_and_change_nothing_live(rig):
    rig.answer(lambda prompt, last: f"{'Patched' if 'Never guess' in prompt else 'Live'}: {last}")
    before = deepcopy(rig.holds())
    asked = [(LIVE, "Sì?"), (PATCHED, "你好"), (PATCHED, "Monday?")]
    with rig.open() as platform, ThreadPoolExecutor(3) as pool:
        platform.read()
        replies = list(pool.map(lambda one: platform.replay(one[0], case(rig, said=one[1]), ()), asked))
        assert (rig.prompt(), rig.holds()) == (LIVE, before)
    said = [[(turn.role, turn.text) for turn in reply.turns] for reply in replies]
    assert said == [[("agent", "Live: Sì?")], [("agent", "Patched: 你好")], [("agent", "Patched: Monday?")]]
    with rig.open() as after_a_crash:
        after_a_crash.clean_up()
    assert (rig.prompt(), rig.holds(), rig.leftovers()) == (LIVE, before, [])


def test_a_call_is_left_unanswered_and_the_agent_goes_on_from_the_judges_result(rig):
    rig.answer(lambda prompt, last: "It is yours." if "Seat 7" in last else (rig.tool, '{"day": "Monday"}'))
    before = deepcopy(rig.holds())
    with rig.open() as platform:
        platform.read()
        (call,) = platform.replay(PATCHED, case(rig), ()).turns
        assert (call.role, call.name, call.answered, call.text) == ("tool", rig.tool, False, "")
        assert json.loads(call.arguments) == {"day": "Monday"}
        answered = call.model_copy(update={"text": "Seat 7", "answered": True})
        assert [turn.text for turn in platform.replay(PATCHED, case(rig, answered), ()).turns] == ["It is yours."]
    assert rig.holds() == before


@pytest.mark.parametrize("fault", [pytest.param(f, marks=[] if f == "outage" else [pytest.mark.slow]) for f in FAULTS])
def test_a_platform_that_is_down_says_so_and_tells_no_secret(rig, needs, fault):
    needs(fault)
    rig.answer(lambda prompt, last: "Yes.")
    with rig.open() as platform:
        platform.read()
        rig.fail(fault)
        with pytest.raises(ConnectorError) as failure:
            platform.replay(PATCHED, case(rig), ())
        errors = [failure.value]
        # A prompt in a file outlives the model's outage, so these may work. They may not pretend to.
        try:
            assert platform.read() == LIVE
        except ConnectorError as error:
            errors.append(error)
        try:
            platform.write(PATCHED)
        except ConnectorError as error:
            errors.append(error)
            expected = LIVE
        else:
            expected = PATCHED
    rig.recover()
    rig.accept()
    assert rig.prompt() == expected
    assert all(map(str, errors)) and not [secret for secret in rig.secrets if secret in str(list(map(str, errors)))]
