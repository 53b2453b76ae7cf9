"""No file is skipped with no word, and one that may hold conversations gives no green while it stays unread."""

import json
import os

import pytest

from connectors.formats.reader import Hints
from connectors.sources import walking
from connectors.sources.files import Files
from tests.world import ASKING, ORDINARY

LINE = json.dumps({"id": "far", "messages": [{"role": "user", "content": "Hello"}]}) + "\n"
EVENT = '{"event": "heartbeat", "service": "reception", "uptime": 12345, "region": "eu-west-1"}\n'
CHAT = "16/03/2026, 13:01 - Anna: When do you open?\n16/03/2026, 13:02 - Desk: At nine.\n"


def read(folder):
    """How much was read, and each problem's effect by its file's name."""
    files = Files(folder, Hints(agent=("Desk",)))
    batches = [batch for part in files.parts() for batch in files.pull(part, None)]
    effects = {batch.part: problem.effect for batch in batches for problem in batch.problems}
    return sum(len(batch.conversations) + len(batch.messages) for batch in batches), effects


@pytest.fixture
def logs(tmp_path):
    (folder := tmp_path / "own").mkdir()
    (folder / "calls.jsonl").write_text(LINE)
    return folder


def test_linked_folders_are_read_once_and_never_lead_above_the_logs(logs, tmp_path):
    (far := tmp_path / "far").mkdir()
    (far / "more.JSONL").write_text(LINE.replace("far", "further"))
    (tmp_path / "private.jsonl").write_text(LINE.replace("far", "private"))
    for link, target in {logs / "a": far, logs / "b": far, far / "back": logs, logs / "up": tmp_path}.items():
        link.symlink_to(target)
    assert read(logs) == (2, {"up": "passed"})


def test_what_cannot_be_opened_is_named_and_stops_nothing_else(logs, monkeypatch):
    (logs / "gone").symlink_to("nowhere")
    (logs / "self").symlink_to("self")
    (logs / "shut").mkdir()
    os.mkfifo(logs / "pipe.jsonl")
    scandir = os.scandir
    # Root may list any folder.
    monkeypatch.setattr(walking.os, "scandir", lambda path: scandir("" if str(path).endswith("shut") else path))
    assert read(logs) == (1, dict.fromkeys(("gone", "self", "shut", "pipe.jsonl"), "lost"))


@pytest.mark.parametrize("lines", [4, 400])
def test_an_export_is_read_under_a_banner_of_any_length(logs, lines):
    (logs / "chat.TXT").write_text("Exported by the front desk, to be kept private\n" * lines + CHAT)
    assert read(logs) == (3, {})


@pytest.mark.parametrize(("name", "events"), [("app.jsonl", 5000), ("app.out", 5000), ("app.jsonl", 3)])
def test_conversations_are_read_after_any_number_of_other_events(logs, name, events):
    (logs / name).write_text(EVENT * events + LINE.replace("far", "late") + EVENT)
    assert read(logs) == (2, {name: "passed"})


@pytest.mark.parametrize(
    ("name", "content", "effect"),
    [
        ("calls.parquet", b"PAR1\0\1", "lost"),
        ("calls.xml", b"<calls/>", "lost"),
        ("chat.txt", CHAT.encode("utf-16"), "lost"),
        ("call.txt", b"Customer: Hello\nAgent: Hi\n", "lost"),
        ("call.md", b"Anna: Hello\nDesk: Hi\nAnna: Bye\n", "lost"),
        ("new.jsonl", b'{"id": 1, "turns": ["Hello"]}\n' * 3, "lost"),
        ("mixed.jsonl", EVENT.encode() * 3 + b"{broken\n", "lost"),
        ("README.md", b"A log reads:\n" + CHAT.encode(), "passed"),
        ("notes.txt", b"Rotated each night.\n", "passed"),
        ("server.log", b"2026-03-16 13:01:00 INFO started\n" * 3, "passed"),
        ("door.JPG", b"\xff\xd8\xff\0", "passed"),
        (".old.jsonl", LINE.encode(), "passed"),
        (".DS_Store", b"\0\0\0\1Bud1", None),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_in_no_format_is_lost_unless_it_holds_no_talk(logs, name, content, effect):
    (logs / name).write_bytes(content)
    assert read(logs) == (1, {name: effect} if effect else {})


@pytest.mark.slow
def test_an_unread_file_is_named_and_withholds_greens_until_it_is_gone(world):
    assert world.first_round().published
    (world.log.parent / "README").write_text("The logs of the desk.\n")
    (unread := world.log.with_name("calls.parquet")).write_bytes(b"PAR1\0")
    for _ in range(3):
        world.write(ASKING[1], "I have no number to give.")
        assert "calls.parquet: binary data in no format" in world.round().problems[0]
    assert "not_happened" not in world.defect["dots"] and "unread files in logs" in world.subjects[-1]
    unread.unlink()
    world.write(ASKING[2], "I have no number to give.")
    assert world.round().problems == [] and world.defect["dots"][-1] == "not_happened"
    assert "README: shows no sign of a conversation" in world.judge("status").stdout


@pytest.mark.parametrize(("before", "bad"), [(0, "{oops\n"), (1, "{oops\n"), (0, EVENT)])
def test_a_source_fails_from_when_all_is_unreadable_until_something_is_readable(world, before, bad):
    world.configure("never", model=False, platform=False)
    world.customers(*ORDINARY[:before])
    world.round()
    with world.log.open("a") as log:
        log.write(bad * 3)
    assert all(world.round().problems for _ in range(3))
    assert world.subjects == ["[reception] the judge cannot work: trouble with the source files"]
    world.customers(ORDINARY[1])
    assert world.round().problems == []


def test_a_last_line_that_is_never_finished_stays_in_the_status(world):
    world.configure("never", model=False, platform=False)
    world.round()
    assert "no file has been found" in world.report("status")["agents"][0]["notes"][0]
    world.log.write_text(LINE + LINE[:20])
    world.round(), world.round()
    assert "line 2: incomplete" in world.report("status")["agents"][0]["notes"][0]
    world.log.write_text(LINE + LINE)
    world.round()
    assert world.report("status")["agents"][0]["notes"] == []
