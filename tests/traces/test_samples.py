"""Awkward files, and their right reading."""

import json

import pytest

from tests.traces.support import INPUTS

EXPECTED = json.loads((INPUTS / "expected.json").read_text())
WARNINGS = {
    "openai-chat.jsonl": ": incomplete, so it was left for the next run",
    "agents-sdk-spans.jsonl": "chat-42: the trace has no text, so it cannot be checked; it has only a response id",
    "otlp-genai.jsonl": "conv-8: the trace has no text, so it cannot be checked; turn on content capture",
}
SAVED = {
    "as it is": lambda content: content,
    "with CRLF": lambda content: content.replace(b"\n", b"\r\n"),
    "with CR": lambda content: content.replace(b"\n", b"\r"),
    "with a byte order mark": lambda content: b"\xef\xbb\xbf" + content,
    "after empty lines": lambda content: b"\n\n" + content,
}
LAID_OUT = {
    "an array": json.dumps,
    "an indented array": lambda records: json.dumps(records, indent=2),
    "an array with a record a line": lambda records: "[" + ",\n".join(map(json.dumps, records)) + "]",
    "indented documents": lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
    "lines with sorted keys": lambda records: "\n".join(json.dumps(record, sort_keys=True) for record in records),
    "lines in reverse": lambda records: "\n".join(map(json.dumps, reversed(records))),
    "every line twice": lambda records: "\n".join(map(json.dumps, records * 2)),
}


def shown(result):
    return [
        [{"role": t["role"]} | ({"name": t["name"]} if "name" in t else {"text": t["text"]}) for t in line["turns"]]
        for line in map(json.loads, result.stdout.splitlines())
    ]


def expected(name):
    return [conversation["turns"] for conversation in EXPECTED[name]["conversations"]]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_sample_is_read_as_expected_whatever_its_name(cli, path, name, saved):
    path.write_bytes(SAVED[saved]((INPUTS / name).read_bytes()))
    result = cli("read", path, "--json")
    assert (shown(result), result.exit_code) == (expected(name), 0)
    assert WARNINGS[name] in result.stderr if name in WARNINGS else not result.stderr


@pytest.mark.parametrize("layout", LAID_OUT)
@pytest.mark.parametrize("name", ["agents-sdk-spans.jsonl", "otlp-genai.jsonl", "anthropic-blocks.json"])
def test_any_layout_reads_alike_in_a_folder(cli, path, name, layout):
    text = (INPUTS / name).read_text()
    path.write_text(LAID_OUT[layout](list(map(json.loads, text.splitlines() if name.endswith("l") else [text]))))
    assert shown(cli("read", path.parent, "--json")) == expected(name)


def test_read_shows_events_and_failures_where_they_happened(cli):
    assert cli("read", INPUTS / "agents-sdk-spans.jsonl").stdout.splitlines()[:7] == [
        "chat-41: 6 turns",
        "   - guardrail on_topic",
        "   1 user  I would like a check-up on Tuesday.",
        '   2 tool  transfer_to_booking {} -> {"assistant": "Booking"}',
        "   - handoff Booking: from Triage",
        """   3 tool  check_calendar {"day": "2026-09-15"} -> {'free': ['10:30'], 'closed': False}""",
        '   - custom calendar_cache: {"hit": false}',
    ]
    events = json.loads(cli("read", INPUTS / "agents-sdk-spans.jsonl", "--json").stdout)["events"]
    assert [(event["kind"], event["after"]) for event in events] == [("guardrail", 0), ("handoff", 2), ("custom", 3)]
    assert "-> (failed) closed" in cli("read", INPUTS / "anthropic-blocks.json").stdout


@pytest.mark.parametrize(
    ("name", "statuses", "code"),
    [
        ("agents-sdk-spans.jsonl", ["clean", "unchecked"], 2),
        ("otlp-genai.jsonl", ["clean", "unchecked"], 2),
        ("anthropic-blocks.json", ["clean"], 0),
    ],
)
def test_a_trace_with_no_text_is_unchecked_and_a_thought_is_not_speech(cli, world, name, statuses, code):
    result = cli("check", INPUTS / name, "--json", "-b", world.rules)
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == statuses
    assert result.exit_code == code
