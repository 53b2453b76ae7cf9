"""Backups, restores and migrations lose nothing."""

import os
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import text
from sqlmodel import delete

from judge.errors import JudgeError
from judge.intake import deliveries
from judge.kinds.database import VARIABLE, from_variable
from judge.store import schema
from judge.store.database import open_backend
from judge.store.tables.core import ConversationRow, FindingRow, SpendRow
from judge.store.tables.messages import DeliveryRow
from tests.data.support import done, everything, holding, opened, refused, rows
from tests.world import ASKING, INVENTED, ORDINARY

pytestmark = [pytest.mark.staged, pytest.mark.slow]
SECOND = """
import sqlalchemy as sa
from alembic import op

revision, down_revision = "next", "{after}"

def upgrade():
    with op.batch_alter_table("conversation") as table:
        table.add_column(sa.Column("mood", sa.String()))
        table.alter_column("reason", nullable=True)
    {more}
"""


@pytest.fixture
def watched(world):
    world.configure("never")
    world.write("Your\0 number? 😀", INVENTED, id="odd\0")
    world.first_round()
    return world


@pytest.fixture
def release(tmp_path, monkeypatch):
    """Installs a later release, with one more migration."""

    def install(more=""):
        scripts = shutil.copytree(schema.SCRIPTS, tmp_path / "later")
        (scripts / "versions/next.py").write_text(SECOND.format(after=schema.latest(), more=more))
        monkeypatch.setattr(schema, "SCRIPTS", scripts)

    return install


def backup(world):
    return Path(done(world, "backup").strip())


def kept(world, label):
    return sorted(world.folder.glob(f"data/backups/{label}*.sqlite"))


def test_a_restore_brings_back_every_row_and_keeps_what_it_replaced(watched):
    then, file = everything(watched), backup(watched)
    watched.customers("Your number, once more?")
    watched.round()
    later = everything(watched)

    assert str(watched.folder / "data/backups/before-restore") in done(watched, "backup", "restore", file)
    assert everything(watched) == then != later
    assert (watched.round().checked, watched.defect["findings"]) == (1, 5)
    done(watched, "backup", "restore", kept(watched, "before-restore")[0])
    assert everything(watched) == later


@pytest.mark.parametrize("word", [("restore", 1), ("pause",)])
def test_a_restore_publishes_nothing_that_a_person_has_since_refused(world, word):
    world.customers(*ASKING, *ORDINARY)
    world.configure("never")
    world.round()
    file = backup(world)
    world.configure()
    if word[0] == "restore":
        assert world.round().published
    done(world, *word)

    assert "paused for reception" in done(world, "backup", "restore", file)
    assert world.round().published == [] and world.is_unchanged


def test_a_backup_beside_a_working_daemon_holds_only_what_was_committed(watched):
    with opened(watched) as judge, judge.store.lock("reception"), judge.store.begin() as db:
        db.add(SpendRow(agent="reception", at=watched.now, purpose="half done"))
        db.flush()
        file = backup(watched)
        assert "stop `judge serve`" in refused(watched, "backup", "restore", file)
    assert rows(watched, SpendRow)[-1].purpose == "half done"
    done(watched, "backup", "restore", file)
    assert "half done" not in {row.purpose for row in rows(watched, SpendRow)} and len(rows(watched, FindingRow)) == 4


def test_an_idle_daemon_stops_a_restore_and_a_restore_stops_a_daemon(watched):
    file = backup(watched)
    with opened(watched):
        assert "another process is using" in refused(watched, "backup", "restore", file)
    with open_backend(watched.folder / "data", from_variable(VARIABLE), alone=True):
        assert "being restored" in refused(watched, "round")


@pytest.mark.only_on("postgres")
def test_a_backup_moves_the_store_to_the_other_database_and_back(watched, monkeypatch, postgres):
    with opened(watched) as judge:
        for body in (b"\0\xff", b"read and pruned"):
            deliveries.keep(judge.store, "reception", body, watched.now)
        with judge.store.begin() as db:
            db.exec(delete(DeliveryRow).filter_by(id=2))
    before = everything(watched)
    for url in ("", postgres.url(postgres.new_database())):
        file = backup(watched)
        monkeypatch.setenv(VARIABLE, url)
        done(watched, "backup", "restore", file)
        assert everything(watched) == before
    with opened(watched) as judge:
        deliveries.keep(judge.store, "reception", b"new", watched.now)
    assert [row.id for row in rows(watched, DeliveryRow)] == [1, 3]


def test_what_is_no_whole_backup_changes_nothing(watched):
    before, file = everything(watched), backup(watched)
    assert "overwrites nothing" in refused(watched, "backup", "--to", file)
    assert "No such file" in refused(watched, "backup", "--to", watched.folder / "gone/copy.sqlite")
    assert "is not a file" in refused(watched, "backup", "restore", watched.folder / "gone.sqlite")
    whole = file.read_bytes()
    for content in (b"", b"some text", whole[: len(whole) // 2]):
        file.write_bytes(content)
        assert "nothing was changed" in refused(watched, "backup", "restore", file)
    for change, cause in (("UPDATE alembic_version SET version_num = '9'", "newer release"), ("DROP TABLE dot", "dot")):
        file.write_bytes(whole)
        with closing(sqlite3.connect(file)) as copy, copy:
            copy.execute(change)
        assert cause in refused(watched, "backup", "restore", file)
    assert everything(watched) == before


@pytest.mark.only_on("sqlite")
def test_a_damaged_database_can_be_restored_and_is_kept_as_it_was(watched):
    file = backup(watched)
    (watched.folder / "data/judge.sqlite").write_bytes(b"damaged" * 1000)
    assert "run `judge forget` for them again" in watched.judge("backup", "restore", file).stderr
    assert watched.defect["findings"] == 4
    assert kept(watched, "before-restore")[0].read_bytes() == b"damaged" * 1000


def test_a_restore_does_not_bring_back_a_customer_who_was_forgotten_since(watched):
    watched.write("My quince tooth hurts. Your number?", INVENTED, customer="anna@example.com")
    watched.round()
    done(watched, "backup", "--to", file := watched.folder / "copy.sqlite")
    done(watched, "forget", "anna@example.com")
    assert "Erased again: 1 conversation" in done(watched, "backup", "restore", file)
    assert holding(watched, "quince", "anna@") == set() and len(rows(watched, ConversationRow)) == 6


def test_processes_that_start_together_migrate_once_after_one_backup(watched, release, monkeypatch):
    before, scripts = everything(watched), schema.SCRIPTS
    release()
    with ThreadPoolExecutor(3) as pool:
        after, *_ = pool.map(everything, [watched] * 3)
    assert after["conversation"] == [(*row, None) for row in before["conversation"]]
    assert after["finding"] == before["finding"] != []
    (automatic,) = kept(watched, "before-next")

    done(watched, "backup", "restore", automatic)
    assert everything(watched) == after

    monkeypatch.setattr(schema, "SCRIPTS", scripts)
    assert "newer release" in refused(watched, "status")
    done(watched, "backup", "restore", automatic)
    assert everything(watched) == before


def test_a_migration_that_fails_leaves_the_database_as_it_was(watched, release, monkeypatch):
    before, scripts = everything(watched), schema.SCRIPTS
    release("op.execute('SELECT * FROM nowhere')")
    assert "nowhere" in refused(watched, "status")
    monkeypatch.setattr(schema, "SCRIPTS", scripts)
    assert everything(watched) == before


def test_nothing_is_migrated_without_a_backup(watched, release, monkeypatch):
    before, scripts = everything(watched), schema.SCRIPTS
    (watched.folder / "data/backups").write_text("in the way")
    release()
    assert "backups" in refused(watched, "status")
    monkeypatch.setattr(schema, "SCRIPTS", scripts)
    assert everything(watched) == before


def test_a_daemon_stops_working_once_a_newer_release_has_migrated(world):
    with opened(world) as judge:
        with judge.store.engine.begin() as connection:
            connection.execute(text("UPDATE alembic_version SET version_num = '9999'"))
        with pytest.raises(JudgeError, match="newer release"), judge.store.lock("reception"):
            pass


def test_processes_that_start_together_on_nothing_make_the_tables_once(world, request):
    if os.environ.get(VARIABLE):
        server = request.getfixturevalue("postgres")
        request.getfixturevalue("monkeypatch").setenv(VARIABLE, server.url(server.new_database()))
    with ThreadPoolExecutor(3) as pool:
        assert list(pool.map(rows, [world] * 3, [FindingRow] * 3)) == [[]] * 3
    assert kept(world, "") == []
