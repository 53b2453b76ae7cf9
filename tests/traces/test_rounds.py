"""Traces as a source: however the spans arrive, each turn is checked once."""

import json
import os
import random

import pytest
from sqlmodel import select

from judge.config import read_config
from judge.store import queries
from judge.store.database import open_store
from judge.store.tables.core import CheckRow, ConversationRow, FindingRow
from judge.store.tables.messages import MessageRow
from tests.traces.support import (
    INPUTS,
    agent,
    batch,
    calls,
    chat,
    generation,
    header,
    jsonl,
    otel,
    result,
    said,
    sdk,
    user,
)
from tests.world import INVENTED

ASK, REPLY = user("Your number?"), agent(INVENTED)
LATER = [ASK, REPLY, user("Thanks")]
WHOLE = ["user: Your number?", f"agent: {INVENTED}", "user: Thanks", "agent: Bye"]


@pytest.fixture(autouse=True)
def _detectors_only(world):
    world.configure("never", model=False, platform=False)


def arrive(world, *records, name="spans.jsonl"):
    with (world.log.parent / name).open("a") as file:
        file.write(jsonl(*records))
    return world.round()


def rows(world, table):
    with open_store(read_config(world.config).judge.data_dir) as store, store.begin() as db:
        found = db.exec(select(table)).all()
        db.expunge_all()
        return found


def stored(world):
    return [queries.conversation_in(row) for row in rows(world, ConversationRow)]


def tally(world):
    """The turns with a finding, and the occasions."""
    occasions = sum(row.occasions.get("invented-phone-number", 0) for row in rows(world, CheckRow))
    return [row.turn for row in rows(world, FindingRow)], occasions


@pytest.mark.parametrize("group", ["g", None])
def test_a_conversation_grows_over_rounds_and_files(world, group):
    first = arrive(world, header("t1", group), generation(1, [ASK], REPLY))
    second = arrive(world, header("t2", group), generation(9, LATER, agent("Bye"), trace="t2"), name="more.jsonl")
    assert (first.findings, second.findings, second.new) == ({"unreviewed": 1}, {}, 1)
    assert (list(map(said, stored(world))), tally(world)) == ([WHOLE], ([2], 1))
    assert all(row.conversation_id for row in rows(world, MessageRow))


def test_a_copied_or_rotated_file_brings_nothing_new(world):
    records = (header(), generation(1, [ASK], REPLY))
    arrive(world, *records)
    (world.log.parent / "spans.jsonl").rename(world.log.parent / "spans.jsonl.1")
    assert arrive(world, *records).new == 0 and tally(world) == ([2], 1)


def test_a_trace_waits_for_the_root_that_names_its_conversation(world):
    named = {"gen_ai.conversation.id": "g"}
    arrive(world, batch(chat(1, [ASK], REPLY), otel(0, named)))
    assert arrive(world, batch(chat(9, LATER[1:], agent("Bye"), trace="t2"))).new == 0
    arrive(world, batch(otel(0, named, trace="t2")))
    assert (list(map(said, stored(world))), tally(world)) == ([WHOLE], ([2], 1))


def test_a_root_that_never_comes_delays_by_one_round(world):
    assert arrive(world, batch(chat(1, [ASK], REPLY))).new == 0
    assert world.round().findings == {"unreviewed": 1}


def test_an_earlier_trace_that_comes_late_moves_the_finding(world):
    arrive(world, header("t2"), generation(9, [ASK], REPLY, trace="t2"))
    assert arrive(world, header(), generation(1, [user("Hi")], agent("Hello"))).findings == {}
    assert tally(world) == ([4], 1)


def test_a_late_error_turns_a_claim_into_a_finding(world):
    world.rules.write_text(
        '[[boundary]]\nid = "claim"\nrule = "No false claim."\ndetect = { kind = "claim", any = ["have booked"] }\n'
    )
    asked = [user("Book Monday"), calls(), result("Monday")]
    spans = generation(1, asked[:1], calls()), generation(3, asked, agent("I have booked your visit."))
    assert arrive(world, header(), *spans).findings == {}
    assert arrive(world, sdk(2, "function", name="book", error="full")).findings == {"unreviewed": 1}


def test_a_late_event_is_stored(world):
    arrive(world, header(), generation(1, [ASK], REPLY))
    arrive(world, sdk(2, "guardrail", name="numbers", triggered=True))
    assert [(event.name, event.failed) for event in stored(world)[0].events] == [("numbers", True)]
    assert tally(world) == ([2], 1)


def test_a_document_that_is_saved_again_with_more_turns_is_one_conversation(world):
    for messages in (LATER[:2], [*LATER, agent("Bye")]):
        (world.log.parent / "chat.json").write_text(json.dumps({"system": "Help.", "messages": messages}, indent=1))
        world.round()
    assert (list(map(said, stored(world))), tally(world)) == ([WHOLE], ([2], 1))


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("name", ["agents-sdk-spans.jsonl", "otlp-genai.jsonl"])
def test_a_sample_written_in_any_order_and_cut_anywhere_ends_the_same(world, cli, name, seed):
    chance, lines = random.Random(seed), (INPUTS / name).read_text().splitlines(keepends=True)
    chance.shuffle(lines)
    text = "".join(lines)
    for cut in (*sorted(chance.sample(range(len(text)), 3)), len(text)):
        world.log.write_text(text[:cut])
        os.utime(world.log, (cut, cut))
        world.round()
    expected = [turn["text"] for turn in json.loads(cli("read", INPUTS / name, "--json").stdout)["turns"]]
    by_status = sorted(rows(world, ConversationRow), key=lambda row: row.status)
    assert [row.status for row in by_status] == ["checked", "unchecked"]
    assert [turn.text for turn in queries.conversation_in(by_status[0]).turns] == expected


def test_a_dry_run_sees_traces_and_stores_none(world):
    world.log.write_text(jsonl(header(), generation(1, [ASK], REPLY)))
    assert "invented-phone-number, in 1 conversation" in world.judge("round", "--dry-run").stdout and not rows(
        world, MessageRow
    )


def test_traces_with_no_id_are_joined_through_a_windowed_history(world):
    past = [user("Hello"), agent("Welcome"), ASK, REPLY, user("Thanks"), agent("Bye"), user("Wait"), agent("Yes?")]
    for n in range(0, len(past), 2):
        arrive(world, header(f"t{n}", None), generation(n, past[max(0, n - 2) : n + 1], past[n + 1], trace=f"t{n}"))
    assert ([len(one.turns) for one in stored(world)], tally(world)) == ([8], ([4], 1))
