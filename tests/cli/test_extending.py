"""Kinds from other packages, and what the judge does for any platform."""

import re
from pathlib import Path

import pytest

from tests.standins import plugins
from tests.standins.loopback import Loopback, Response
from tests.world import ASKING, INVENTED

PAGE = (Path(__file__).parents[2] / "docs" / "extending.md").read_text()


class HelpDesk(Loopback):
    def route(self, method, path, headers, body):
        assert method == "GET" and headers["Authorization"] == "Bearer desk-key"
        tickets = [{"number": 7, "question": ASKING[0], "answer": INVENTED}]
        return Response(body=tickets if path == "/tickets?after=0" else [])


def replace(world, pattern, text):
    world.config.write_text(re.sub(pattern, text, world.config.read_text()))


def test_the_source_in_the_docs_works_and_is_short(world, monkeypatch):
    code = re.search(r"```python\n(.*?)```", PAGE, re.DOTALL)[1]
    kind, target = re.search(r'sources"\]\n(\S+) = "(.*)"', PAGE).groups()
    plugins.install(world.folder, monkeypatch, "sources", **{kind: target})
    (world.folder / "site" / "help_desk.py").write_text(code)
    monkeypatch.setenv("HELP_DESK_KEY", "desk-key")
    world.configure("never")
    with HelpDesk() as desk:
        replace(world, 'kind = "files", path = "logs"', f'kind = "{kind}", base_url = "{desk.address}"')
        assert world.round().flagged == {"invented-phone-number": 1}
        assert world.round().new == 0
    assert len(code.splitlines()) < 60


@pytest.mark.parametrize(
    ("target", "message"), [("no_such_module:Kind", "failed to load"), ("json:JSONDecoder", "is not a SourceSettings")]
)
def test_a_broken_package_is_named(world, monkeypatch, target, message):
    plugins.install(world.folder, monkeypatch, "sources", broken=target)
    replace(world, '"files"', '"broken"')
    result = world.judge("round")
    assert result.exit_code == 2 and f"kind 'broken' {message}" in result.stderr


@pytest.fixture
def metered(world, monkeypatch):
    plugins.install(world.folder, monkeypatch, "platforms", metered="tests.standins.plugins:Metered")

    def configure(keys="", agent=""):
        world.configure(agent=agent)
        replace(world, "platform = .*", f'platform = {{ kind = "metered", path = "prompt.md"{keys} }}')

    return configure


def credits(world):
    return world.report("status")["agents"][0]["last_24_hours"]["credits"]


def test_credits_are_capped_and_the_test_goes_on_the_next_day(world, metered):
    metered(", concurrency = 1", "caps = { credits_per_day = 100 }\n")
    summary = world.first_round()
    assert world.is_unchanged and "`credits_per_day` is spent" in summary.problems[0] and credits(world) == 100
    metered()
    assert world.round(hours=25).published == ["invented-phone-number"]
    assert re.search(r"\d credits", world.mails[-1].get_body("plain").get_content())


def test_a_failed_replay_is_still_paid_for(world, metered):
    metered(", failing = true")
    world.first_round()
    assert world.is_unchanged and credits(world) > 0


def test_a_platform_that_cannot_replay_safely_is_only_watched_and_says_why(world, metered):
    metered(', obstacle = "a replay would run a real tool"')
    summary = world.first_round()
    assert summary.problems == ["no patch is tested, because a replay would run a real tool"] and credits(world) == 0
    world.openai.on["doctor"] = lambda _: {"ready": True}
    assert "only watched, because a replay would run a real tool" in world.judge("doctor").stdout
