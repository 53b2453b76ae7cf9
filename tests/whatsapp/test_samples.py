"""Awkward files, and their right reading."""

import json

import pytest

from tests.whatsapp.support import AGENT, INPUTS, said

EXPECTED = json.loads((INPUTS / "expected.json").read_text())
WARNINGS = {
    "ambiguous-day-month.txt": "set `day_first`",
    "cloud-statuses-only.jsonl": "2 outbound messages have no text in this file, because Meta does not echo",
}
SAVED = {
    "as it is": lambda content: content,
    "with CRLF": lambda content: content.replace(b"\n", b"\r\n"),
    "with a byte order mark": lambda content: b"\xef\xbb\xbf" + content,
    "with empty lines around it": lambda content: b"\n\n" + content + b"\n\n",
}


@pytest.mark.parametrize(
    ("name", "saved"), [(name, how) for name in EXPECTED for how in SAVED if how == "as it is" or "zip" not in name]
)
def test_a_sample_is_read_as_expected_whatever_its_name(run, name, saved):
    result = run(SAVED[saved]((INPUTS / name).read_bytes()), name="sample")
    worded = [[{"role": role, "text": text} for role, text in turns if text] for turns in said(result)]
    assert worded == [conversation["turns"] for conversation in EXPECTED[name]["conversations"]]
    assert result.exit_code == 0
    assert WARNINGS[name] in result.stderr if name in WARNINGS else not result.stderr


@pytest.mark.parametrize(
    ("name", "statuses"),
    [
        ("cloud-statuses-only.jsonl", ["unchecked"]),
        ("cloud-coexistence-user-id.jsonl", ["clean"]),
        # Its phone number follows a photo, which the judge cannot read.
        ("cloud-standby-retries.jsonl", ["clean", "unchecked"]),
    ],
)
def test_only_the_agents_recorded_words_are_judged(cli, world, name, statuses):
    result = cli("check", INPUTS / name, "--json", "--agent", AGENT, "-b", world.rules)
    assert [json.loads(line)["status"] for line in result.stdout.splitlines()] == statuses
