"""What the release stored opens whole, and reads as it did."""

import re
import shutil

import httpx
import pytest

from tests.releases.comparing import changed_answers, lost_rows
from tests.releases.support import RELEASE, recorded, rows_of
from tests.world import INSTEAD

pytestmark = pytest.mark.slow

LISTS = (
    "/ /defects /defects?solved=true /attempts /diary /decisions /decisions?tab=settled /decisions?tab=rulings"
    " /conversations/1 /conversations/8 /conversations/9 /conversations/13 /conversations/22"
    " /conversations /conversations?q=number /corrections /corrections/new /diagnose /activity /boundaries"
    " /suite?agent=reception /suite?agent=travel /suite/runs/1 /suite/runs/8 /findings/1 /findings/14"
)
PAGES = {
    "defect": "defects",
    "attempt": "attempts",
    "diary": "diary",
    "decision": "decisions",
    "correction": "corrections",
}


def test_no_row_and_no_value_is_lost(site):
    site.do("status")
    today = site.rows()
    assert list(lost_rows(site.released, today)) == []
    # A table that is rebuilt can lose its counter, and then gives out the ids of deleted rows again.
    assert {row["name"] for row in site.released["sqlite_sequence"]} <= {
        row["name"] for row in today["sqlite_sequence"]
    }


def test_commands_and_routes_give_every_key_and_value_that_they_gave(site):
    changed = changed_answers(site)
    assert not changed, changed


def test_the_old_sign_in_opens_every_page(site):
    pages = LISTS.split() + [f"/{page}/{row['id']}" for table, page in PAGES.items() for row in site.released[table]]
    with httpx.Client(base_url=site.http.base_url, cookies={"judge_sign_in": recorded("held")["cookie"]}) as browser:
        answers = {page: browser.get(page) for page in pages}
    # A finding's address leads to its conversation.
    failed = {page: answer.status_code for page, answer in answers.items() if answer.status_code != 200}
    assert failed == {"/findings/1": 303, "/findings/14": 303}
    assert "Priya Raman" in answers["/decisions/5"].text


def restore_a_backup(site):
    shutil.move(site.database, site.folder / "old.sqlite")
    site.do("backup restore old.sqlite")
    site.do("status")


def test_a_backup_of_the_release_is_restored_whole(site):
    restore_a_backup(site)
    assert list(lost_rows(site.released, site.rows())) == []


def load_into_postgres(site, db):
    schema = (RELEASE / "postgres.sql").read_text()
    db.execute(f"SET timezone = 'UTC'; CREATE SCHEMA boundary_judge; {schema}")
    for table in re.findall(r"CREATE TABLE (\w+)", schema)[1:]:
        if not (rows := site.released[table]):
            continue
        columns, places = ", ".join(f'"{column}"' for column in rows[0]), ", ".join(["%s"] * len(rows[0]))
        # As text, which PostgreSQL reads as the column's type: SQLite's booleans are numbers.
        values = [[str(value) if isinstance(value, int) else value for value in row.values()] for row in rows]
        db.cursor().executemany(f'INSERT INTO "{table}" ({columns}) VALUES ({places})', values)
        if "id" in rows[0]:
            db.execute(f"SELECT setval(pg_get_serial_sequence('{table}', 'id'), max(id)) FROM \"{table}\"")
    site.database.unlink()


@pytest.mark.parametrize("way_in", ["migrated", "restored"])
def test_the_same_holds_on_postgres(site, postgres, monkeypatch, way_in):
    name = postgres.new_database()
    monkeypatch.setenv("JUDGE_DATABASE_URL", postgres.url(name))
    with postgres.connect(name) as db:
        db.execute("SET search_path = boundary_judge")
        if way_in == "migrated":
            load_into_postgres(site, db)
            site.do("status")
        else:
            restore_a_backup(site)
        today = rows_of(db, "SELECT tablename FROM pg_tables WHERE schemaname = 'boundary_judge'")
    assert list(lost_rows(site.released, today)) == []
    changed = changed_answers(site)
    assert not changed, changed
    site.do("approve 5")
    assert INSTEAD in (site.folder / "prompts" / "desk.md").read_text()


def test_a_conversation_of_the_release_is_found_by_a_number_in_another_notation(site):
    def found(words):
        return [item["id"] for item in site.ask(f"GET /api/conversations?search={words}")[1]["items"]]

    assert found("%2B442079460958") == found("020-7946-0958") != []
