"""A backfill fills the reports, and leaves dots, mail and the prompt to the rounds."""

import json
import sqlite3
from datetime import timedelta

import pytest
from sqlmodel import select

from judge.store.database import open_store
from judge.store.tables.core import DotRow
from tests.standins.elevenlabs_server import AGENT, KEY, ElevenLabsServer
from tests.world import ASKING, DECLINED, INVENTED, ORDINARY, helpful

PHONE = "invented-phone-number"


def ago(world, days):
    return world.now - timedelta(days=days)


def dotted(world):
    """The findings that rounds have counted."""
    with open_store(world.folder / "data") as store, store.begin() as db:
        return sum(db.exec(select(DotRow.findings)))


def old_calls(world, days=30):
    for question in (*ASKING, *ORDINARY):
        answer = INVENTED if question in ASKING else helpful(question)
        world.write(question, answer, started_at=ago(world, days).isoformat())


def backfill(world, since="90d"):
    return json.loads(world.judge("backfill", "--since", since, "--json").stdout)["agents"][0]


def rows(world, query):
    with open_store(world.folder / "data") as store, store.engine.connect() as db:
        return db.exec_driver_sql(query).all()


def is_quiet(world):
    return world.is_unchanged and not world.mails and not world.report("status")["defects"]


def use_source(world, keys):
    world.config.write_text(world.config.read_text().replace('kind = "files", path = "logs"', keys))


def test_its_findings_are_reported_and_no_round_ever_acts_on_them(world):
    old_calls(world)
    result = world.judge("backfill", "--since", f"{ago(world, 31):%Y-%m-%d}")
    assert result.exit_code == 0 and f"flagged: {PHONE}, in 3 conversations" in result.stdout
    assert f"backfilled: 3 findings of {PHONE}" in world.judge("status").stdout
    assert rows(world, "select * from position") == rows(world, "select * from round") == []
    assert world.round().checked == 0
    world.edit_rules("only phone numbers", "none but the phone numbers")
    assert world.round().checked == 0 and is_quiet(world)
    assert (backfill(world)["checked"], backfill(world)["checked"]) == (5, 0)
    world.round()
    assert is_quiet(world)


def test_what_is_new_is_still_the_next_rounds_to_dot(world):
    world.configure("never")
    world.customers(ORDINARY[0])
    world.round()
    positions = rows(world, "select * from position")
    old_calls(world)
    world.customers(ASKING[0])
    assert backfill(world)["recent"] == 1 and is_quiet(world)
    assert rows(world, "select * from position") == positions
    world.round()
    assert (world.defect["dots"], dotted(world), world.defect["findings"]) == (["found"], 1, 4)


def test_an_old_conversation_that_goes_on_counts_from_there(world):
    world.configure("never")
    said, began = (ASKING[0], INVENTED), ago(world, 30).isoformat()
    world.write(*said, id="long", started_at=began)
    backfill(world)
    world.write(*said, ASKING[1], INVENTED, id="long", started_at=began)
    world.edit_rules("only phone numbers", "none but the phone numbers")
    world.round()
    assert dotted(world) == 1


def test_old_conversations_give_no_green_and_no_case(world):
    world.write(ASKING[0], INVENTED)
    world.round()
    old_calls(world)
    backfill(world)
    world.round()
    assert world.is_unchanged and len(rows(world, "select * from attempt")) == 1
    world.judge("approve", 1)
    world.write(ASKING[0], DECLINED, started_at=ago(world, 20).isoformat())
    backfill(world)
    world.round()
    assert world.defect["dots"][-1] == "no_occasion"


@pytest.mark.parametrize("cap", ["tokens_per_round", "tokens_per_day"])
def test_it_stops_at_a_cap_and_the_rest_waits_for_the_next_backfill(world, cap):
    world.configure(agent=f"caps = {{ {cap} = 100 }}\n")
    old_calls(world)
    stopped = backfill(world)
    assert stopped["left"] == 3 and cap in stopped["problems"][0] and not world.openai.requests
    world.configure()
    assert world.round().checked == 0
    assert (backfill(world)["findings"], backfill(world)["left"]) == ({"confirmed": 3}, 0)
    world.round()
    assert is_quiet(world)


def test_an_earlier_date_reaches_further_back(world):
    old_calls(world, 30)
    old_calls(world, 60)
    first = backfill(world, "45d")
    assert (first["checked"], first["too_old"], backfill(world, "90d")["checked"]) == (5, 5, 5)


def test_elevenlabs_is_read_past_a_rounds_share_and_up_to_where_the_rounds_began(world, monkeypatch):
    monkeypatch.setenv("ELEVENLABS_API_KEY", KEY)
    monkeypatch.setattr("connectors.elevenlabs.source.OLD_PER_ROUND", 2)
    with ElevenLabsServer() as server:
        world.configure("never")
        use_source(world, f'kind = "elevenlabs", agent_id = "{AGENT}", base_url = "{server.address}"')
        for days in (100, 50, 40, 30, 20, 10):
            server.add_conversation(ago(world, days), ASKING[0], INVENTED)
        assert world.round().new == 0
        server.add_conversation(ago(world, 3), ASKING[0], INVENTED)
        result = backfill(world)
        assert (result["checked"], result["recent"], result["problems"]) == (6, 1, [])
        world.round()
        assert dotted(world) == 1 and not server.writes


@pytest.fixture
def table(world):
    db = sqlite3.connect(world.folder / "chat.db")
    db.execute("create table m (id integer primary key, conversation, role, text, time)")
    for days in (40, 30):
        for minute, (role, text) in enumerate((("user", ASKING[0]), ("assistant", INVENTED))):
            at = ago(world, days) + timedelta(minutes=minute)
            db.execute("insert into m values (null, ?, ?, ?, ?)", (f"c{days}", role, text, at.isoformat()))
    db.commit()
    db.close()
    use_source(world, 'kind = "sql", url = "sqlite:///chat.db", query = "select * from m"')
    return world


def test_single_messages_are_threaded(table):
    assert backfill(table)["flagged"] == {PHONE: 2}
    table.round()
    assert is_quiet(table)


def test_a_round_counts_nothing_that_an_interrupted_backfill_left_unthreaded(table, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(ZeroDivisionError):
        patch.setattr("judge.people.history.backfill.rethread", lambda *_: 1 / 0)
        raise table.judge("backfill", "--since", "90d").exception
    assert table.round().checked == 0 and is_quiet(table)
    assert backfill(table)["flagged"] == {PHONE: 2}


def test_resends_mail_is_read_past_a_rounds_share(world, resend):
    keys = f'kind = "resend", agent = "desk@aurora.example", base_url = "{resend.address}"'
    use_source(world, f"{keys}, per_round = 1, requests_per_second = 1000")
    asked = resend.add_received(ago(world, 30), "kim@x.example", "desk@aurora.example", "Phone", ASKING[0])
    resend.add_sent(ago(world, 29.9), "desk@aurora.example", asked["from"], "Re: Phone", INVENTED)
    result = backfill(world)
    assert (result["flagged"], result["problems"]) == ({PHONE: 1}, [])
    world.round()
    assert is_quiet(world) and not resend.delivered


@pytest.mark.parametrize("since", ["last spring", "2999-01-01", "0001-01-01"])
def test_a_date_that_cannot_be_is_refused(world, since):
    result = world.judge("backfill", "--since", since)
    assert result.exit_code == 2 and f"--since cannot be {since!r}" in result.stderr
