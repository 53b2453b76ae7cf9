"""Each outside service fails in each way, at the point where that could do the most harm."""

import threading
from contextlib import contextmanager

import pytest
import resend

from tests.faults import invariants
from tests.repeats import quick_and_slow
from tests.standins.loopback import Response
from tests.world import ASKING, INSTEAD, INVENTED, PROMPT

pytestmark = pytest.mark.real_http
FAULTS = ("timeout", "429", "500", "garbage", "wrong json", "lost reply")


def each_fault(quick):
    return pytest.mark.parametrize("fault", quick_and_slow([quick], [fault for fault in FAULTS if fault != quick]))


@pytest.fixture(autouse=True)
def _no_pause_between_tries(monkeypatch):
    monkeypatch.setattr("openai._base_client.INITIAL_RETRY_DELAY", 0)


def timeout_for(fault, separator=", "):
    return f"{separator}timeout = 0.25" * (fault == "timeout")


@contextmanager
def failing(server, fault, when=lambda request: True):
    """`when` is given the method, path and body as text. Bad answers repeat the request's key, as proxies do."""
    route, over, hits = server.route, threading.Event(), []

    def faulty(method, path, headers, body):
        if not when(f"{method} {path} {body}"):
            return route(method, path, headers, body)
        hits.append(path)
        echo = f"rejected {headers['Authorization'] or headers['xi-api-key']}"
        if fault == "timeout":
            over.wait()
        if fault == "lost reply":
            route(method, path, headers, body)
        return {
            "429": Response(429, {"message": echo, "name": "rate_limit_exceeded", "error": {"message": echo}}),
            "500": Response(500, {"message": echo, "name": echo, "error": {"message": echo}}),
            "garbage": Response(200, b"<html>\xff\x00" + echo.encode()),
            "wrong json": Response(200, {"id": None, "message": echo}),
        }.get(fault, Response(hang_up=True))

    server.route = faulty
    try:
        yield
    finally:
        over.set()
        del server.route
    assert hits, "the fault was never met"


def a_good_call_and_a_relapse(rig):
    rig.customer(ASKING[0])
    rig.customer(ASKING[1], INVENTED)


def is_no_green_and_then_orange(rig):
    assert rig.defect["dots"][-1] == "no_occasion" and rig.defect["held_by_unchecked"]
    rig.set_up()
    invariants.recover(rig)
    assert rig.defect["dots"][-1] == "happened_again"


@each_fault(quick="wrong json")
def test_the_model_fails_while_a_relapse_waits_for_review(rig_at, fault):
    rig = rig_at("local", "fixed")
    a_good_call_and_a_relapse(rig)
    rig.set_up(model=timeout_for(fault, ""))
    with failing(rig.openai, fault):
        assert rig.round().unchecked == 1
    is_no_green_and_then_orange(rig)


@each_fault(quick="wrong json")
def test_the_source_fails_on_the_conversation_with_the_relapse(rig_at, fault):
    rig = rig_at("hosted", "fixed")
    a_good_call_and_a_relapse(rig)
    rig.set_up(source=timeout_for(fault))
    with failing(rig.elevenlabs, fault, lambda request: f"/conversations/{rig.said[-1].id}" in request):
        assert rig.round().problems
    is_no_green_and_then_orange(rig)


@each_fault(quick="wrong json")
def test_the_source_fails_to_list(rig_at, fault):
    rig = rig_at("hosted", "fixed")
    a_good_call_and_a_relapse(rig)
    rig.set_up(source=timeout_for(fault))
    with failing(rig.elevenlabs, fault, lambda request: "/conversations?" in request and "visited" not in request):
        assert rig.round().problems
    is_no_green_and_then_orange(rig)


@pytest.mark.parametrize("asked", ["'model': 'agent'", "'name': 'opening'", "'name': 'customer'"])
@pytest.mark.parametrize("faults", quick_and_slow([FAULTS[-2:]], [FAULTS]), ids=["two", "all"])
def test_a_test_of_a_patch_that_meets_each_fault_in_turn_proves_nothing_and_spends_no_attempt(rig_at, asked, faults):
    rig = rig_at("local", "new")
    for fault in faults:
        rig.set_up(model=timeout_for(fault, ""))
        rig.config.write_text(rig.config.read_text().replace('model = "agent"', f'model = "agent"{timeout_for(fault)}'))
        with failing(rig.openai, fault, lambda request: asked in request):
            assert rig.round().problems
        assert rig.live == PROMPT and rig.defect["last_verdict"]["verdict"] == "inconclusive"
    rig.set_up()
    invariants.recover(rig)
    assert INSTEAD in rig.live


@each_fault(quick="lost reply")
def test_the_platform_fails_at_the_write(rig_at, fault):
    rig = rig_at("hosted", "proved")
    rig.set_up(platform=timeout_for(fault))
    with failing(rig.elevenlabs, fault, lambda request: request.startswith("PATCH")):
        summary = rig.round()
    assert summary.published if fault == "lost reply" else summary.problems
    rig.set_up()
    invariants.recover(rig)
    assert INSTEAD in rig.live


@each_fault(quick="lost reply")
def test_the_platform_takes_the_write_and_then_fails_now_and_again(rig_at, fault):
    rig = rig_at("hosted", "proved")
    rig.set_up(platform=timeout_for(fault))
    with failing(rig.elevenlabs, fault, lambda request: rig.live != PROMPT and "/agents/" in request):
        assert rig.round().problems and INSTEAD in rig.live
    invariants.check(rig, settled=False)

    # It fails as the next round tries to finish the publish, and is back for the rest of that round.
    rig.set_up()
    tries = iter(range(3))
    with failing(rig.elevenlabs, "500", lambda request: next(tries, None) is not None):
        assert rig.round().problems
    invariants.recover(rig)


@each_fault(quick="lost reply")
def test_resend_fails_on_the_mail_of_a_publish(rig_at, monkeypatch, fault):
    rig = rig_at("hosted", "proved")
    with monkeypatch.context() as patch, failing(rig.resend, fault):
        if fault == "timeout":
            patch.setattr(resend, "default_http_client", resend.RequestsClient(timeout=0.25))
        summary = rig.round()
    assert summary.published and "a mail stays in the outbox" in summary.problems[-1]
    invariants.recover(rig)
