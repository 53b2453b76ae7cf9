"""Each vendor's log reads the same however it is saved, and what is not understood is never called clean."""

import json
from pathlib import Path

import pytest

from connectors.formats import arrays
from connectors.protocols import ConnectorError
from judge.store.tables.core import ConversationRow
from tests.traces.support import agent, conversations, generation, jsonl, said, user
from tests.traces.test_rounds import arrive, rows, stored

REPORTS = Path(__file__).with_name("reports")
EXPECTED = json.loads((REPORTS / "expected.json").read_text())
SAVED = {
    "lines": lambda records: jsonl(*records),
    "array": json.dumps,
    "indented": lambda records: "\ufeff" + "\r\n".join(json.dumps(record, indent=2) for record in records),
}


def records_in(name):
    text = (REPORTS / name).read_text()
    loaded = [json.loads(line) for line in text.splitlines()] if name.endswith("l") else json.loads(text)
    return loaded if isinstance(loaded, list) else [loaded]


def turns(found):
    def brief(turn):
        return {"role": "tool", "name": turn.name} if turn.role == "tool" else {"role": turn.role, "text": turn.text}

    return [[brief(turn) for turn in conversation.turns] for conversation in found]


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("name", EXPECTED)
def test_a_log_reads_the_same_however_it_is_saved(path, name, saved, capsys):
    path.write_text(SAVED[saved](records_in(name)))
    assert turns(conversations(path)) == EXPECTED[name] and not capsys.readouterr().err


@pytest.mark.slow
@pytest.mark.parametrize("name", EXPECTED)
def test_a_log_that_grows_and_is_copied_counts_once(world, name):
    world.configure("never", model=False, platform=False)
    for record in records_in(name):
        assert not arrive(world, record).problems
    assert arrive(world, *records_in(name), name="copy.jsonl").new == 0
    assert turns(stored(world)) == EXPECTED[name]


UNKNOWN_PARTS = {
    "gemini": {"contents": [{"role": "user", "parts": [{"text": "Hey"}]}, {"role": "model", "parts": [{"beam": {}}]}]},
    "customer's": generation(1, [user([{"type": "beam"}])], agent("Hello"), trace="t2"),
    "agent's": generation(1, [user("Hi")], agent([{"type": "text", "text": "Hello"}, {"type": "beam"}])),
    "memory": {"session_id": "s", "message": {"type": "ai", "content": ["Hello", {"type": "beam"}]}},
    "row": {"session_id": "r", "message": {"type": "beam", "content": "Hello", "additional_kwargs": {}}},
    "livekit": {"items": [user(["Hi"]), {"type": "beam"}, agent(["Hello"])]},
}


@pytest.mark.parametrize("name", UNKNOWN_PARTS)
def test_a_part_that_is_not_understood_is_reported(read, name, capsys):
    assert read(UNKNOWN_PARTS[name]).unread == ("beam",) and "1 beam" in capsys.readouterr().err


@pytest.mark.slow
def test_such_a_conversation_is_unchecked_and_costs_no_later_round(world):
    world.configure("never", model=False, platform=False)
    arrive(world, *UNKNOWN_PARTS.values())
    world.round()
    assert [row.status for row in rows(world, ConversationRow)] == ["unchecked"] * len(UNKNOWN_PARTS)
    assert world.round().new == 0


@pytest.mark.parametrize("saved", SAVED)
def test_an_unknown_shape_is_described_beside_the_known_ones(tmp_path, saved, capsys):
    (file := tmp_path / "log.json").write_text(SAVED[saved]([{"utterance": "Hi", "text": "Hello"}]))
    with pytest.raises(ConnectorError):
        conversations(file)
    told = capsys.readouterr().err
    assert "'utterance', 'text'" in told and "Chatwoot" in told and "must be a list" not in told


def test_messages_that_name_their_sessions_are_not_mixed(path):
    path.write_text(json.dumps([user(name) | {"sessionId": name} for name in "aba"]))
    assert list(map(said, conversations(path))) == [["user: a", "user: a"], ["user: b"]]


@pytest.mark.parametrize("chunk", [1, 7, 300])
def test_a_long_array_is_read_in_pieces_and_its_lost_end_is_told(path, monkeypatch, capsys, chunk):
    monkeypatch.setattr(arrays, "CHUNK_CHARACTERS", chunk)
    monkeypatch.setattr("connectors.traces.files.MAX_DOCUMENT_BYTES", 0)
    path.write_text(whole := json.dumps(records_in(name := "langchain-memory-a.json"), indent=1))
    assert turns(conversations(path)) == EXPECTED[name] and not capsys.readouterr().err
    for cut, lost in ((1, 9), (30, 8)):
        path.write_text(whole[:-cut])
        assert len(conversations(path)) == 2 and f"entry {lost}: not valid JSON" in capsys.readouterr().err
