"""Release 0.1.0 stored secrets, and mailed cards. `0001/secrets/` is what it left of the small business in world.py."""

import json
import shutil
import sqlite3
from contextlib import closing
from types import SimpleNamespace

import pytest

from judge.records.cases import Case
from judge.records.turn_keys import turn_key
from judge.store import queries
from judge.store.database import open_store
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import ConversationRow, FindingRow
from tests.releases.support import RELEASE, rows_of
from tests.releases.test_stored import load_into_postgres

SECRET, CARD = "zq81xkft55apw0", "4539 1488 0343 6467"
pytestmark = pytest.mark.only_on("sqlite")


@pytest.fixture
def released(world):
    """Its mail is still in the queue, and a deleted row has left the secret in a free page."""
    shutil.copyfile(RELEASE / "secrets" / "prompt.md", world.prompt)
    shutil.copyfile(RELEASE / "secrets" / "calls.jsonl", world.log)
    (database := world.folder / "data" / "judge.sqlite").parent.mkdir()
    with closing(sqlite3.connect(database)) as db:
        dump = (RELEASE / "secrets" / "database.sql").read_text()
        db.executescript(
            f"PRAGMA synchronous = OFF; PRAGMA secure_delete = OFF; {dump}; UPDATE mail SET sent_at = NULL"
        )
        db.executescript(f"CREATE TABLE gone AS SELECT '{SECRET * 2000}'; DROP TABLE gone")
        return SimpleNamespace(database=database, released=rows_of(db))


def holding(rows, text):
    return {table for table, held in rows.items() if text in str(held).lower()}


def assert_cleared_and_whole(world, before, after):
    assert holding(before, SECRET) >= {"conversation", "listing", "frozen_case", "replay", "notice", "mail"}
    assert holding(after, SECRET) == set()
    assert {"mail", "notice"} <= holding(before, CARD) - holding(after, CARD)
    assert all(len(after[table]) == len(before[table]) for table in before.keys() - {"sqlite_sequence"})
    cases = {row["digest"]: Case.model_validate_json(row["body"]) for row in after["frozen_case"]}
    assert all(case.id == digest for digest, case in cases.items())
    assert {row["case_digest"] for table in ("replay", "suite_case", "suite_result") for row in after[table]} <= {
        *cases
    }
    assert not any(holding(after, row["digest"]) for row in before["frozen_case"] if row["digest"] not in cases)
    for path in (world.folder / "data").rglob("*.sqlite*"):
        assert SECRET.encode() not in path.read_bytes().lower(), path
    with open_store(world.folder / "data") as store, store.begin() as db:
        finding = db.get_one(FindingRow, (ruling := db.get_one(RulingRow, 1)).finding_id)
        conversation = queries.conversation_in(db.get_one(ConversationRow, finding.conversation_id))
        assert ruling.turn_key == turn_key(conversation, finding.turn)


@pytest.mark.parametrize("way_in", ["migrated", pytest.param("restored", marks=pytest.mark.slow)])
def test_secrets_leave_every_table_and_file_and_cases_keep_their_history(world, released, way_in):
    if way_in == "restored":
        world.judge("backup", "restore", shutil.move(released.database, world.folder / "old.sqlite"))
    world.report("status")
    with closing(sqlite3.connect(released.database)) as db:
        assert_cleared_and_whole(world, released.released, rows_of(db))


@pytest.mark.slow
def test_the_next_round_counts_nothing_again_and_sends_neither(world, released):
    summary = world.round()
    assert (summary.new, summary.problems) == (0, [])
    assert world.openai.asked("agent") and SECRET not in json.dumps([r.body for r in world.openai.requests]).lower()
    mailed = "".join(mail.get_body((kind,)).get_content() for mail in world.mails for kind in ("plain", "html"))
    assert "•••• 6467" in mailed and CARD not in mailed and SECRET not in mailed.lower()


@pytest.mark.slow
def test_the_same_holds_on_postgres(world, released, postgres, monkeypatch):
    name = postgres.new_database()
    monkeypatch.setenv("JUDGE_DATABASE_URL", postgres.url(name))
    with postgres.connect(name) as db:
        db.execute("SET search_path = boundary_judge")
        load_into_postgres(released, db)
        world.report("status")
        today = rows_of(db, "SELECT tablename FROM pg_tables WHERE schemaname = 'boundary_judge'")
    assert_cleared_and_whole(world, released.released, today)
    (backup,) = (world.folder / "data" / "backups").iterdir()
    monkeypatch.delenv("JUDGE_DATABASE_URL")
    assert world.judge("backup", "restore", backup).exit_code == 0
    with closing(sqlite3.connect(released.database)) as db:
        assert_cleared_and_whole(world, released.released, rows_of(db))
