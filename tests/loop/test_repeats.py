"""A line with no time that repeats an earlier one never gives a green, and is a relapse only if it is no copy."""

import json
import os
from datetime import timedelta

import pytest

from tests.loop.test_rotation import FILES, append, line, move, pack, read, resaved, tally, watched  # noqa: F401
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, ORDINARY

slow = pytest.mark.slow
BAD = line(ASKING[0], INVENTED, id=1)
NAMELESS = line(ASKING[0], INVENTED)
ROWS = FILES["app.csv"] + "".join(f"{n},user,Hi\n{n},assistant,Hello {n}\n" for n in range(2, 12))


def write(world, name, text):
    append(path := world.log.with_name(name), text)
    world.now += timedelta(minutes=1)
    os.utime(path, (world.now.timestamp(), world.now.timestamp()))
    return path


def fixed_after(world, text, name="day1.jsonl"):
    """The lines show no prompt, so the time of their file tells which version they ran on."""
    world.configure("never")
    path = write(world, name, text)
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
        (BAD + line("Hi", "Hi", id=2), "day2.jsonl", BAD + line(ASKING[1], DECLINED, id=2)),
        pytest.param(NAMELESS, "day2.jsonl", line(ASKING[1], DECLINED) + resaved(NAMELESS), marks=slow),
        pytest.param(line(ASKING[0], INVENTED, "Thanks.", "Bye.", id=1), "day2.jsonl", BAD, marks=slow),
        pytest.param(line(ASKING[0], INVENTED), "day1.jsonl", line(ASKING[0], INVENTED), marks=slow),
        pytest.param(
            BAD + line("Hi", "Hi", id=2),
            "day2.jsonl",
            line(ASKING[0], INVENTED, "Thanks.", "Bye.", id=1) + line("Hello", "Hi", id=2),
            marks=slow,
        ),
    ],
    ids=["beside a good one", "after a new one", "shorter", "no id", "longer"],
)
def test_the_same_mistake_after_a_fix_is_a_relapse_once(world, first, name, then):
    fixed_after(world, first)
    path = write(world, name, then)
    assert dot(world) == "happened_again"
    pack(move(path, name + ".1"))
    assert world.round().new == 0


@slow
@pytest.mark.parametrize("text", [BAD, NAMELESS, FILES["app.csv"]], ids=["id", "no id", "table"])
@pytest.mark.parametrize("how", ["copied", "saved again", "synced with a backup", "restored under another name"])
def test_a_small_log_that_comes_again_with_a_new_time_is_no_relapse(world, text, how):
    suffix = ".jsonl" if text.startswith("{") else ".csv"
    path = fixed_after(world, text, "day1" + suffix)
    if how == "synced with a backup":
        move(path, path.name + ".1")
    elif how == "restored under another name":
        path.unlink()
        world.round()
    name = path.name if how == "synced with a backup" else "copy" + suffix
    write(world, name, resaved(text) if how == "saved again" else text)
    assert dot(world) == "no_occasion" and tally(world) == (1, 1, 1)


@slow
def test_an_earlier_copy_of_a_table_is_none_until_it_goes_another_way(world):
    fixed_after(world, ROWS, "day1.csv")
    write(world, "day2.csv", FILES["app.csv"])
    assert dot(world) == "no_occasion" and tally(world) == (11, 1, 1)
    write(world, "day2.csv", "2,user,Something else\n")
    world.round()
    assert tally(world) == (13, 2, 2)


@slow
def test_a_mistake_that_may_be_a_copy_costs_one_green(world):
    fixed_after(world, BAD)
    write(world, "day2.jsonl", BAD + line(ASKING[1], DECLINED, id=2))
    assert dot(world) == "no_occasion"
    write(world, "day2.jsonl", line(ASKING[2], DECLINED, id=3))
    assert dot(world) == "not_happened"


@slow
@pytest.mark.parametrize("more", [{}, {"id": 1}, {"started_at": "2026-03-17T10:30:00Z"}, {"score": 1.0, "note": None}])
def test_a_line_counts_once_however_its_json_is_spelled(watched, more):  # noqa: F811
    call = {"type": "tool_use", "id": "t", "name": "find", "input": {"what": "è", "by": "name"}}
    result = {"type": "tool_result", "tool_use_id": "t", "content": "None."}
    record = json.loads(text := line(ASKING[0], [call], [result], INVENTED, **more))
    watched.log.write_text(text)
    watched.round()
    for name, again in (("calls.jsonl", resaved(text)), ("all.json", json.dumps([record], indent=1, sort_keys=True))):
        watched.log.with_name(name).write_text(again.replace("1.0", "1").replace('"note":null,', ""))
        assert watched.round().new == 0
    assert tally(watched) == (1, 1, 1) and len(read(watched.log.parent)[0]) == 1


@slow
def test_the_same_words_in_another_record_are_another_conversation(watched):  # noqa: F811
    watched.log.write_text("".join(line(ASKING[0], INVENTED, request=number) for number in range(25)))
    assert watched.round().new == 25
    watched.log.write_text(resaved(watched.log.read_text()))
    assert watched.round().new == 0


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
