"""The config and its files are edited while the judge runs."""

from datetime import timedelta

import pytest

from judge.errors import JudgeError
from judge.people import decisions
from judge.round import run_round
from judge.views.health import health
from judge.views.status import status
from tests.serving.support import judge_of, scheduled, several_agents
from tests.world import ASKING, INSTEAD, ORDINARY, receptionist


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def add(world, line):
    world.config.write_text(world.config.read_text() + line + "\n")


def in_the_test(world, act):
    """Once, while the patch is being replayed."""
    acts = [act]

    def agent(prompt, question):
        if INSTEAD in prompt and acts:
            acts.pop()()
        return receptionist(prompt, question)

    world.customers(*ASKING, *ORDINARY)
    world.agent = agent
    return acts


def elsewhere(world):
    (world.folder / "other.md").write_text("You sell shoes.\n")
    edit(world.config, "prompt.md", "other.md")


EDITS = {
    "approve": lambda world: world.configure("approve"),
    "removed": lambda world: edit(world.config, '"reception"', '"desk"'),
    "cap": lambda world: add(world, "caps = { publishes_per_day = 1 }"),
    "protected": lambda world: add(world, 'protected = ["We open at 09:00."]'),
    "platform": elsewhere,
    "boundary": lambda world: world.edit_rules("promises no call", "promises nothing"),
    "broken config": lambda world: add(world, "publish ="),
    "broken boundary": lambda world: world.edit_rules("[[boundary]]", "[[boundary"),
}


@pytest.mark.parametrize(
    "change",
    [
        pytest.param(lambda world: world.configure("never"), id="never"),
        *(pytest.param(change, id=name, marks=pytest.mark.slow) for name, change in EDITS.items()),
    ],
)
def test_an_edit_during_the_test_stops_the_publish(world, change):
    acts = in_the_test(world, lambda: change(world))
    summary = world.round()
    assert not acts and not summary.published and world.is_unchanged


@pytest.mark.slow
def test_a_comment_added_during_the_test_stops_nothing(world):
    in_the_test(world, lambda: add(world, "# Looked at by Dana."))
    assert world.round().published


@pytest.mark.slow
@pytest.mark.parametrize("file", ["config", "rules"])
def test_a_broken_edit_is_told_and_checks_go_on_but_nothing_is_published_until_it_is_mended(world, file):
    path = getattr(world, file)
    with judge_of(world) as judge:
        run_round(judge)
        good = path.read_text()
        path.write_text(good + "oops")
        world.customers(*ASKING, *ORDINARY)
        assert [run_round(judge)[0].checked for _ in range(2)] == [5, 0] and world.is_unchanged
        assert health(judge)[0].state == "broken" and path.name in status(judge).agents[0].problems[0]
        assert sum("trouble with the config" in subject for subject in world.subjects) == 1
        path.write_text(good)
        assert run_round(judge)[0].published and health(judge)[0].state == "idle"


@pytest.mark.slow
def test_an_approval_waits_while_the_config_is_broken(world):
    world.configure("approve")
    world.first_round()
    with judge_of(world) as judge:
        add(world, "oops")
        with pytest.raises(JudgeError, match="broken edit"):
            decisions.approve(judge, 1, "Dana")
        assert world.is_unchanged
        world.configure("approve")
        decisions.approve(judge, 1, "Dana")
    assert not world.is_unchanged


def test_a_key_that_needs_a_restart_is_named_and_keeps_its_value(world):
    several_agents(world, 1)
    with judge_of(world) as judge:
        edit(world.config, "port = 0", "port = 9")
        edit(world.config, "[judge]", '[judge]\ndata_dir = "other"\nevery = "2h"')
        assert "judge.data_dir, web.port" in run_round(judge)[0].problems[0]
        assert (judge.config.web.port, judge.config.judge.every) == (0, timedelta(hours=2))
        several_agents(world, 1)
        assert run_round(judge)[0].problems == []


def test_the_schedule_follows_the_agents_and_their_interval(world):
    several_agents(world, 1)
    with judge_of(world) as judge, scheduled(judge) as (scheduler, ends):
        ends.take(1)
        several_agents(world, 1, 'every = "5m"')
        edit(world.config, '"a0"', '"b0"')
        judge.ask_for_round()
        assert ends.take(1) == ["b0"]
        assert [(job.id, job.trigger.interval.seconds) for job in scheduler.get_jobs()] == [("b0", 300)]
