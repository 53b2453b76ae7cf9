"""A fix is published, and the agent goes on with the old prompt."""

from datetime import timedelta

import pytest

from judge.intake.versions import Versions
from judge.store.database import open_store
from judge.tracking import diary
from tests.world import ASKING, DECLINED, INVENTED, PROMPT

pytestmark = pytest.mark.staged


def told(world):
    return sum("is not live" in subject for subject in world.subjects)


@pytest.mark.parametrize(
    "around", ["{}", pytest.param("Today is Monday.\n{}\nThe caller: Ann", marks=pytest.mark.slow)]
)
def test_it_is_told_once_gives_no_dot_and_clears_when_the_fix_shows(world, around):
    assert world.first_round().published
    for reply in (DECLINED, INVENTED, DECLINED):
        world.write(ASKING[0], reply, prompt=around.format(PROMPT))
        world.write(ASKING[1], reply, prompt=False, started_at=(world.now + timedelta(minutes=9)).isoformat())
        world.round()
    assert world.defect["dots"] == ["found", *["no_occasion"] * 3] and world.defect["not_live_since"]
    assert told(world) == 1 and "is not live" in world.judge("status").stdout
    world.customers(ASKING[0])
    world.round()
    assert world.defect["dots"][-1] == "not_happened" and not world.defect["not_live_since"]
    assert told(world) == 1 and "is not live" not in world.judge("status").stdout


@pytest.mark.slow
def test_conversations_that_began_before_the_fix_raise_no_alarm(world):
    assert world.first_round().published
    began = (world.now - timedelta(minutes=5)).isoformat()
    for question in ASKING:
        world.write(question, INVENTED, prompt=PROMPT, started_at=began)
        world.round()
    assert not told(world)


@pytest.mark.parametrize(
    ("prompts", "logged"),
    [
        (["Be kind.\nGuess numbers.", "Be kind."], "Today is Monday.\nBe kind.\nGuess numbers."),
        (["Greet {{name}}\nGuess numbers.", "Greet {{name}}"], "Greet Ann\nGuess numbers."),
        (["Be kind.", "Be kind.\nNever guess.", "Be kind.\n\nNever guess."], "Today is Monday.\nBe kind."),
        (["Greet {{name}}.", "Greet {{name}}.\nNever guess."], "Greet Ann."),
    ],
    ids=["a removed line", "swallowed by a variable", "a small edit after the fix", "variables"],
)
def test_the_old_prompt_is_never_taken_for_the_fixed_one(world, prompts, logged):
    with open_store(world.folder / "data") as store, store.begin() as db:
        entries = [diary.enter(db, "reception", prompt, world.now, "Dana", "edited") for prompt in prompts]
        entries[1].fixed = [1]
        assert Versions(db, "reception", world.now).ran_on(logged, world.now)[0] == entries[0].version
