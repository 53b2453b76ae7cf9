"""What cannot be read is named, stops nothing else, and is bounded."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from connectors.message import Message
from connectors.protocols import Problem
from connectors.sources.files import Files
from connectors.traces import assembly, files
from connectors.traces.records import read_record
from connectors.traces.values import EPOCH
from judge.intake.reading import Reading
from judge.terminal.output import warn
from tests.traces.support import (
    agent,
    batch,
    chat,
    conversations,
    generation,
    header,
    jsonl,
    log,
    logs,
    observation,
    user,
)
from tests.traces.test_formats import MARKED, UNMARKED

GOOD = generation(1, [user("Hi")], agent("Hello"))


def nested(depth):
    return json.loads('{"a":' * depth + "1" + "}" * depth)


BAD = {
    "no trace id": (GOOD | {"trace_id": None}, 'line 2: a span needs "id" and "trace_id"'),
    "an ambiguous time": (GOOD | {"started_at": "03/04/2026"}, "the time '03/04/2026' cannot be read"),
    "a span of a batch": (batch({"name": "chat"}), 'line 2, span 1: a span needs "traceId"'),
    "an event outside a span": (logs(log(1, "gen_ai.choice") | {"spanId": ""}), "turn tracing on"),
    "a row of a page": ({"data": [observation(1, "SPAN", id=None)]}, 'entry 1: a Langfuse row has no "id"'),
    "a role": ({"system": "x", "messages": [{"role": "narrator", "content": ""}]}, "message 1: its role is 'narrator'"),
    "nesting": (GOOD | {"metadata": nested(151)}, "more than 150 levels"),
    "nesting in a string": (
        observation(1, "GENERATION", {"messages": [], "tools": [{"name": "a", "parameters": nested(300)}]}),
        "unknown form",
    ),
}


@pytest.mark.parametrize(("record", "cause"), BAD.values(), ids=BAD)
def test_a_bad_record_is_named_and_the_others_are_read(cli, path, record, cause):
    path.write_text(jsonl(header(), record, GOOD | {"id": "good"}))
    result = cli("read", path)
    assert cause in result.stderr and "agent Hello" in result.stdout


def test_the_deepest_schema_can_be_stored(read):
    tools = [{"name": "a", "parameters": nested(150)}]
    assert read(observation(1, "GENERATION", {"messages": [user("Hi")], "tools": tools}, "Hello")).tools


def test_half_an_emoji_is_replaced(read):
    assert read(batch(chat(1, [user("\ud83d")], agent("Hello"), name="\ud83d"))).turns[0].text == "?"


def test_a_broken_document_is_named_by_line_and_the_next_is_read(cli, path):
    path.write_text('{\n "span_data": oops\n}\n' + json.dumps(GOOD, indent=1))
    result = cli("read", path)
    assert "line 2: not valid JSON" in result.stderr and "agent Hello" in result.stdout and result.exit_code


def test_a_comment_above_a_document_is_one_problem(cli, path):
    path.write_text("// saved on Monday\n" + json.dumps(GOOD, indent=1))
    result = cli("read", path)
    assert result.stderr.count("not valid JSON") == 1 and "agent Hello" in result.stdout


def test_a_document_that_is_being_written_waits_until_it_stands_still(path):
    text, position, effects = json.dumps([GOOD], indent=1), None, []
    for size in (300, 340, None):
        if size:
            path.write_text(text[:size])
        (pulled,) = Files(path).pull(path.name, position)
        position = pulled.position
        effects += [problem.effect for problem in pulled.problems]
    assert effects == ["lost", "later", "lost"]


def test_a_document_past_the_limit_is_refused(cli, path, monkeypatch):
    monkeypatch.setattr(files, "MAX_DOCUMENT_BYTES", 100)
    path.write_text(json.dumps([GOOD], indent=1))
    assert "larger than 100 bytes; write one record a line" in cli("read", path).stderr


@pytest.mark.parametrize(("limit", "value"), [("MAX_SPANS", 3), ("MAX_CHARACTERS", 1000)])
def test_a_conversation_past_the_limit_is_unchecked(read, capsys, monkeypatch, limit, value):
    monkeypatch.setattr(assembly, limit, value)
    turns = read(*(generation(n, [user(f"q{n}")], agent(f"a{n}")) for n in range(9))).turns
    assert 2 < len(turns) < 18 and not turns[-1].answered
    assert "the rest is unchecked" in capsys.readouterr().err


def test_spans_that_are_each_others_parents_are_read(read):
    assert len(read(GOOD | {"parent_id": "s2"}, generation(2, [user("So")], agent("Yes"), parent="s1")).turns) == 4


@pytest.mark.slow
def test_memory_does_not_grow_with_the_file(path):
    path.write_text(jsonl(GOOD))
    conversations(path)
    with path.open("w") as file:
        for n in range(300):
            file.write(jsonl(generation(n, [user(f"{n} " + "x" * 200_000)], agent("Hello"), trace=f"t{n}")))
    tracemalloc.start()
    count = sum(1 for _ in Reading(Files(path), warn))
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert count == 300 and peak < path.stat().st_size / 3


def places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ():
        yield value, key
        yield from places(item)


ODD = st.sampled_from(
    [
        None,
        True,
        -1,
        1e400,
        10**30,
        "",
        "x",
        "\ud83d",
        "[{",
        "[1]",
        [],
        [None],
        [[]],
        {},
        {"type": []},
        {"role": "tool"},
        [{"type": "x"}],
    ]
)


@settings(max_examples=500)
@given(
    st.sampled_from(sorted(MARKED | UNMARKED)), st.lists(st.tuples(st.integers(0, 10_000), ODD), min_size=1, max_size=4)
)
def test_any_damage_gives_conversations_or_problems(name, damage):
    records = json.loads(json.dumps((MARKED | UNMARKED)[name]))
    for number, odd in damage:
        every = list(places(records))
        holder, key = every[number % len(every)]
        holder[key] = json.loads(json.dumps(odd))
    found = [item for record in records for item in read_record(record, "here", EPOCH)]
    stored = [type(item).model_validate_json(item.model_dump_json()) for item in found if not isinstance(item, Problem)]
    if spans := [span for item in stored if isinstance(item, Message) for span in item.spans]:
        conversation = assembly.assemble(spans).conversation
        assert conversation.model_validate_json(conversation.model_dump_json()) == conversation
    assert all(
        item.where.startswith("here") and "pydantic" not in item.message for item in found if isinstance(item, Problem)
    )
