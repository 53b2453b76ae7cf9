"""Whole rounds on each source that goes over its past again: what was read before does no harm."""

import json
from datetime import timedelta

import pytest

from connectors.protocols import ConnectorError
from connectors.sweep import Sweep
from tests.contract.rigs import NOW
from tests.world import ASKING, INVENTED

SIDE = "sources"
pytestmark = pytest.mark.slow


@pytest.fixture
def watched(rig, request):
    """One finding, forty days ago, and a late conversation of that day that no round has seen."""
    if rig.kind not in ("elevenlabs", "langfuse", "retell", "sql", "twilio", "vapi"):
        pytest.skip("it has no sweep")
    world = request.getfixturevalue("world")
    world.configure(platform=False, publish="never", model=False)
    table = ", ".join(f"{key} = {json.dumps(value)}" for key, value in {"kind": rig.kind, **rig.keys}.items())
    world.config.write_text(world.config.read_text().replace('kind = "files", path = "logs"', table))

    def round(days):
        world.now = rig.now = NOW + timedelta(days=days)
        return world.round(hours=0)

    rig.add(0, ASKING[0], INVENTED, NOW - timedelta(hours=1))
    assert round(0).new == 1
    rig.add(1, "Hi", "Hello", NOW + timedelta(days=39))
    assert [round(days).new for days in (40, 40.1)] == [1, 0]
    rig.add(2, ASKING[1], INVENTED, NOW - timedelta(minutes=50))
    return round


@pytest.mark.parametrize("since", ["nothing", "expiry", "another setup", "a clock set back", "a backfill"])
def test_only_the_late_one_counts(rig, watched, world, since):
    if since == "expiry":
        world.config.write_text('[judge]\nkeep_transcripts = "7d"\n' + world.config.read_text())
        watched(40.2)
    elif since == "another setup":
        if rig.kind != "vapi":
            pytest.skip("its records do not depend on today's settings")
        rig.patch.setattr("connectors.vapi.assistants.Setup.looks_up", True)
    elif since == "a backfill":
        assert world.judge("backfill", "--since", f"{NOW - timedelta(days=1):%Y-%m-%d}").exit_code == 0
    rounds = [watched(days) for days in ((38, 39.5, 43) if since == "a clock set back" else (42, 44))]
    assert sum(one.new for one in rounds) == (since != "a backfill") and not any(one.problems for one in rounds)
    # With a knowledge base, the late one's number is unchecked.
    assert len(world.report("findings")["findings"]) == 2 - (since == "another setup")


def test_a_failure_in_the_past_is_told_and_is_no_outage(rig, watched, world):
    def failing(*_):
        raise ConnectorError("it timed out")
        yield

    mails = len(world.mails)
    with rig.patch.context() as patch:
        patch.setattr(Sweep, "stretches", failing)
        assert all("it timed out" in str(watched(days).problems) for days in (42, 42.1, 42.2, 42.3))
    assert world.subjects[mails:] == [] and watched(42.4).new == 1
