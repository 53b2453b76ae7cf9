"""A line with no time that repeats an earlier one never gives a green, and never hides a relapse."""

import os
from datetime import timedelta

import pytest

from tests.loop.test_rotation import FILES, append, line, move, pack
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY

slow = pytest.mark.slow
BAD = line(ASKING[0], INVENTED, id=1)


def write(world, name, text):
    append(path := world.log.with_name(name), text)
    world.now += timedelta(minutes=1)
    os.utime(path, (world.now.timestamp(), world.now.timestamp()))
    return path


def fixed_after(world, text):
    """The lines show no prompt, so the time of their file tells which version they ran on."""
    world.configure("never")
    path = write(world, "day1.jsonl", text)
    world.round()
    world.prompt.write_text(world.prompt.read_text() + INSTEAD)
    world.round()
    assert world.judge("link", 1).exit_code == 0
    world.now += timedelta(hours=1)
    return path


def dot(world):
    world.round()
    return world.defect["dots"][-1]


@pytest.mark.parametrize(
    ("first", "name", "then"),
    [
        (BAD, "day2.jsonl", BAD),
        pytest.param(BAD + line("Hi", "Hi", id=2), "day2.jsonl", BAD + line(ASKING[1], DECLINED, id=2), marks=slow),
        pytest.param(line(ASKING[0], INVENTED, "Thanks.", "Bye.", id=1), "day2.jsonl", BAD, marks=slow),
        pytest.param(line(ASKING[0], INVENTED), "day1.jsonl", line(ASKING[0], INVENTED), marks=slow),
        pytest.param(
            BAD + line("Hi", "Hi", id=2),
            "day2.jsonl",
            line(ASKING[0], INVENTED, "Thanks.", "Bye.", id=1) + line("Hello", "Hi", id=2),
            marks=slow,
        ),
    ],
    ids=["next day", "beside a good one", "shorter", "no id", "longer"],
)
def test_the_same_mistake_after_a_fix_is_a_relapse_once(world, first, name, then):
    fixed_after(world, first)
    path = write(world, name, then)
    assert dot(world) == "happened_again"
    pack(move(path, name + ".1"))
    assert world.round().new == 0


@slow
def test_it_is_one_under_the_same_name_after_rotation(world):
    move(fixed_after(world, BAD), "day1.jsonl.1")
    write(world, "day1.jsonl", BAD)
    assert dot(world) == "happened_again"


@slow
@pytest.mark.parametrize("how", ["rename", "copy and truncate", "append again", "overlap"])
def test_an_old_mistake_that_is_only_read_again_is_none(world, how):
    others = "".join(line(question, "Yes.", id=n) for n, question in enumerate(ORDINARY * 2, 2))
    path = fixed_after(world, BAD + others * (how == "overlap"))
    if how == "rename":
        move(path, "day1.jsonl.1")
    elif how == "copy and truncate":
        write(world, "day1.jsonl.1", BAD)
        path.write_text("")
    else:
        write(world, "day2.jsonl" if how == "overlap" else path.name, others * (how == "overlap") + BAD)
    assert dot(world) == "no_occasion"


@slow
def test_nor_is_a_thread_that_goes_on_in_the_next_file(world):
    fixed_after(world, BAD)
    write(world, "day2.jsonl", line(ASKING[0], INVENTED, "Thanks.", "Bye.", id=1))
    assert dot(world) == "no_occasion"


@slow
def test_a_table_that_is_saved_again_with_other_line_ends_is_a_copy(world):
    world.configure("never", model=False, platform=False)
    write(world, "a.csv", FILES["app.csv"])
    world.round()
    write(world, "b.csv", "\ufeff" + FILES["app.csv"].replace("\n", "\r\n"))
    assert world.round().new == 0


@slow
@pytest.mark.parametrize("more", [{"id": 2}, {}])
def test_a_good_answer_that_is_repeated_gives_no_green(world, more):
    fixed_after(world, BAD)
    write(world, "day2.jsonl", good := line(ASKING[1], DECLINED, **more))
    assert dot(world) == "not_happened"
    write(world, "day3.jsonl", good.replace("\n", "\r\n"))
    assert dot(world) == "no_occasion"
