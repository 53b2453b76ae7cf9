"""A turn is held against a fix only if that was live when it was written, whatever its log says of the time."""

import json
import os
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from judge.store import queries
from judge.store.tables.core import ConversationRow
from tests.data.support import rows
from tests.loop.test_repeats import BAD, dot, fixed_after, write
from tests.loop.test_rotation import TABLE, append, line, tally
from tests.world import ASKING, DECLINED, INSTEAD, INVENTED, PROMPT

slow = pytest.mark.slow
QUESTION = ASKING[1]


def logged(form, reply, number=7, at=None):
    """A file's name, and an exchange in it that shows no prompt."""
    roles = (("user", f"{QUESTION} I am guest {number}."), ("assistant", reply.replace(",", "")))
    said, stamp = [text for _, text in roles], f"{at:%F %T}" if at else None
    messages = [{"role": role, "content": text} for role, text in roles]
    if form == "table":
        header = TABLE.replace("role", "time,role") if at else TABLE
        return "a.csv", header + "".join(f"{number},{f'{stamp},' * bool(at)}{role},{text}\n" for role, text in roles)
    if form == "chat":
        return "a.txt", f"{at:%F, %H:%M} - Guest {number}: {said[0]}\n{at:%F, %H:%M} - Aurora: {said[1]}\n"
    if form == "memory":
        kinds = zip(("human", "ai"), said, strict=True)
        cells = ({"type": kind, "content": text, "additional_kwargs": {}} for kind, text in kinds)
        records = ({"session_id": f"s{number}", "created_at": stamp, "message": cell} for cell in cells)
        return "m.jsonl", "".join(json.dumps(record) + "\n" for record in records)
    if form == "calls":
        call = {"request": {"messages": messages[:1]}, "response": {"choices": [{"message": messages[1]}]}}
        return "c.jsonl", json.dumps(call | {"session_id": f"s{number}", "timestamp": stamp}) + "\n"
    return "day1.jsonl", line(*said, id=number, started_at=stamp)


def forms(*names):
    return pytest.mark.parametrize("form", [names[0], *(pytest.param(name, marks=slow) for name in names[1:])])


def acting(world, monkeypatch, *command):
    world.now += timedelta(minutes=1)
    with monkeypatch.context() as patch:
        patch.setattr("judge.clock.datetime", type("Stopped", (datetime,), {"now": staticmethod(lambda _: world.now)}))
        assert world.judge(*command).exit_code == 0


def fix_between_rounds(world, monkeypatch, before=lambda: None):
    world.configure("never")
    write(world, "day1.jsonl", BAD)
    world.round()
    before()
    append(world.prompt, INSTEAD)
    acting(world, monkeypatch, "link", 1)


@forms("lines", "table", "memory", "calls")
@pytest.mark.parametrize("reply", [INVENTED, pytest.param(DECLINED, marks=slow)])
def test_an_undated_turn_that_may_be_older_than_the_fix_is_neither_relapse_nor_green(world, monkeypatch, form, reply):
    fix_between_rounds(world, monkeypatch, lambda: write(world, *logged(form, reply)))
    write(world, *logged(form, DECLINED, 8))
    assert dot(world) == "no_occasion" and tally(world)[0] == 3
    write(world, *logged(form, reply, 9))
    assert dot(world) == ("happened_again" if reply == INVENTED else "not_happened")


@slow
def test_a_log_that_was_quiet_until_the_fix_counts_at_once(world, monkeypatch):
    fix_between_rounds(world, monkeypatch)
    write(world, *logged("lines", INVENTED))
    assert dot(world) == "happened_again"


@slow
def test_so_it_does_after_a_round_that_publishes(world):
    world.customers(*ASKING, "When do you open?", "How much is it?")
    os.utime(world.log, (world.now.timestamp(),) * 2)
    answer = world.agent

    def taking_time(prompt, question):
        world.now += timedelta(seconds=1)
        return answer(prompt, question)

    world.agent = taking_time
    assert world.round().published
    write(world, *logged("lines", DECLINED))
    assert dot(world) == "not_happened"


@slow
def test_a_mistake_that_may_be_a_relapse_withholds_the_green(world, monkeypatch):
    fix_between_rounds(world, monkeypatch, lambda: write(world, *logged("lines", INVENTED)))
    write(world, *logged("lines", DECLINED, 8, at=world.now + timedelta(minutes=1)))
    assert dot(world) == "no_occasion"


@slow
@pytest.mark.parametrize("is_dated", [False, True])
def test_a_fix_that_was_taken_out_between_rounds_is_not_blamed(world, is_dated):
    fixed_after(world, BAD)
    world.round()
    world.prompt.write_text(PROMPT)
    write(world, *logged("lines", INVENTED, at=world.now + timedelta(minutes=1) if is_dated else None))
    assert dot(world) == "found"


@slow
@pytest.mark.parametrize("how", ["a new source", "a file moved in", "a mended line"])
def test_old_lines_that_are_read_late_say_nothing_of_the_fix(world, how):
    name, text = logged("lines", INVENTED)
    path = fixed_after(world, BAD + text[:-5] + "\n" if how == "a mended line" else BAD)
    fixed_at = world.now
    world.round()
    if how == "a new source":
        (world.folder / "more").mkdir()
        write(world, "old.jsonl", text).rename(world.folder / "more" / name)
        world.config.write_text(world.config.read_text().replace(" }]", ' }, { kind = "files", path = "more" }]'))
    elif how == "a file moved in":
        os.utime(write(world, "old.jsonl", text), (fixed_at.timestamp(),) * 2)
    else:
        path.write_text(BAD)
        write(world, name, text)
    assert dot(world) == "no_occasion" and tally(world) == (2, 2, 2)


def set_zone(world, zone, source=""):
    config = world.config.read_text().replace('path = "logs"', f'path = "logs", agent = "Aurora"{source}')
    world.config.write_text(f'[judge]\ntimezone = "{zone}"\n{config}')


def times_of(world):
    stored = queries.conversation_in(rows(world, ConversationRow)[-1])
    return {stored.started_at, *(turn.at for turn in stored.turns)} - {None}


@forms("chat", "table", "lines", "memory", "calls")
@pytest.mark.parametrize(
    ("usual", "own", "written_in"),
    [
        ("Asia/Tokyo", None, "Asia/Tokyo"),
        pytest.param("America/Denver", None, "America/Denver", marks=slow),
        pytest.param("America/Denver", None, "UTC", marks=slow),
        pytest.param("Asia/Tokyo", "UTC", "UTC", marks=slow),
        pytest.param("Asia/Tokyo", "America/Denver", "America/Denver", marks=slow),
    ],
)
def test_a_time_with_no_zone_is_in_the_sources_or_else_utc_but_a_phones_is_the_owners(
    world, form, usual, own, written_in
):
    world.configure("never", model=False, platform=False)
    world.now = at = datetime(2026, 3, 17, 10, 30, tzinfo=UTC)
    set_zone(world, usual, f', timezone = "{own}"' * bool(own))
    written_in = written_in if own or form == "chat" else "UTC"
    write(world, *logged(form, INVENTED, at=at.astimezone(ZoneInfo(written_in))))
    world.round()
    assert times_of(world) == {at}


@slow
@pytest.mark.parametrize("form", ["chat", "table", "lines", "memory", "calls"])
def test_setting_the_zone_counts_nothing_again_and_brings_nobody_back(world, monkeypatch, form):
    world.configure("never", model=False, platform=False)
    set_zone(world, "UTC")
    for number in (7, 8):
        name, text = logged(form, INVENTED, number, world.now)
        write(world, f"{number}{name}", text)
    world.round()
    acting(world, monkeypatch, "forget", "--conversation", rows(world, ConversationRow)[0].source_id)
    for zone in ("Asia/Tokyo", "Pacific/Honolulu"):
        world.configure("never", model=False, platform=False)
        set_zone(world, zone)
        world.now += timedelta(days=1)
        for path in list(world.log.parent.iterdir()):
            path.rename(path.with_name(f"x{path.name}"))
        assert world.round().new == 0 and tally(world) == (1, 1, 1)


@slow
def test_an_export_from_before_the_fix_is_no_relapse_east_of_greenwich(world):
    before = world.now
    fixed_after(world, BAD)
    set_zone(world, "Asia/Tokyo")
    write(world, *logged("chat", INVENTED, at=before.astimezone(ZoneInfo("Asia/Tokyo"))))
    assert dot(world) == "no_occasion"


@slow
def test_a_trace_that_began_before_the_fix_has_its_early_turns_on_the_old_prompt(world):
    began = world.now
    fixed_after(world, BAD)
    said = json.loads(line(QUESTION, INVENTED, "Thanks.", "Bye."))["messages"]
    for length, at, prompt in ((1, began, PROMPT), (3, world.now, world.prompt.read_text())):
        request = {"messages": [{"role": "system", "content": prompt}, *said[:length]]}
        call = {"request": request, "response": {"choices": [{"message": said[length]}]}}
        write(world, "c.jsonl", json.dumps(call | {"session_id": "s", "timestamp": at.isoformat()}) + "\n")
    assert dot(world) == "no_occasion" and tally(world) == (2, 2, 2)


@slow
@pytest.mark.parametrize("month", [3, 12])
def test_an_export_whose_dates_fit_both_orders_is_held_against_no_later_fix(world, month):
    world.now = datetime(2026, month, 3, tzinfo=UTC) - timedelta(days=9)
    fixed_after(world, BAD)
    set_zone(world, "UTC")
    world.now += timedelta(days=9)
    write(world, "a.txt", f"01/12/2026, 10:30 - Anna: {QUESTION}\n02/12/2026, 10:29 - Aurora: {INVENTED}\n")
    assert dot(world) == "no_occasion" and max(times_of(world)) < world.now


@slow
@pytest.mark.parametrize("how", ["a round too early", "a window that fits two"])
def test_traces_that_cannot_be_joined_give_their_shared_turns_one_occasion(world, how):
    def call(*said):
        *given, answer = json.loads(line(*said))["messages"]
        record = {"request": {"messages": given}, "response": {"choices": [{"message": answer}]}}
        write(world, "c.jsonl", json.dumps(record | {"timestamp": world.now.isoformat()}) + "\n")

    fixed_after(world, BAD)
    opening = (QUESTION, DECLINED)
    if how == "a round too early":
        call(*opening, "Thanks.", "Bye.")
    else:
        call("Hello", "Hi.", *opening)
        call("Good day", "Hi.", *opening)
    assert dot(world) == "not_happened"
    call(*opening) if how == "a round too early" else call(*opening, "Thanks.", "Bye.")
    assert dot(world) == "no_occasion"
