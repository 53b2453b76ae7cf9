"""The table in which n8n and LangChain keep a chat's memory."""

import csv
import json

import pytest

from connectors.tables import memory_table
from tests.traces.support import conversations, said
from tests.traces.test_rounds import stored
from tests.traces.test_shapes import EXPECTED, records_in, turns

NAME = "langchain-memory-a.json"
ROWS = [(row["id"], row["session_id"], json.dumps(row["message"])) for row in records_in(NAME)]


@pytest.mark.parametrize("delimiter", ",;")
def test_an_export_is_read_in_the_order_of_its_ids(tmp_path, delimiter):
    with (tmp_path / "memory.csv").open("w", newline="") as file:
        csv.writer(file, delimiter=delimiter).writerows([("id", "session_id", "message"), *reversed(ROWS)])
    assert turns(conversations(tmp_path)) == EXPECTED[NAME]


def test_rows_with_no_id_may_repeat_their_words(tmp_path):
    row = json.dumps({"SessionId": "s", "History": json.dumps({"type": "human", "data": {"content": "Yes"}})})
    (tmp_path / "memory.jsonl").write_text(f"{row}\n{row}\n")
    assert list(map(said, conversations(tmp_path))) == [["user: Yes", "user: Yes"]]


def test_the_table_is_followed_by_its_ids_and_each_row_counts_once_however_late(world, shop, monkeypatch):
    monkeypatch.setattr(memory_table, "ROWS_PER_ROUND", 2)
    monkeypatch.setattr(memory_table, "_BLOCK", 2)
    shop.run("CREATE TABLE memory (id int, session_id text, message jsonb)")
    shop.watch("SELECT * FROM memory")
    assert not world.round().problems
    for row in ROWS[1:]:
        shop.add("memory", *row)
    news = [world.round().new for _ in range(5)]
    assert all(news[:3]) and not news[-1]
    shop.add("memory", *ROWS[0])
    assert [world.round().new for _ in range(2)] == [1, 0]
    assert turns(stored(world)) == EXPECTED[NAME]


def test_an_export_may_keep_each_message_as_text(tmp_path):
    message = json.dumps({"lc": 1, "id": ["langchain_core", "HumanMessage"], "kwargs": {"content": "Hi"}})
    (tmp_path / "memory.json").write_text(json.dumps([{"id": 1, "session_id": "s", "message": message}], indent=1))
    assert list(map(said, conversations(tmp_path))) == [["user: Hi"]]
