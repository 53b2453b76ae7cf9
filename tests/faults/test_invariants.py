"""The shared check can fail: each harm, done on purpose, breaks its own invariant."""

import shutil

import pytest
from sqlalchemy import text

from judge.tracking.dots import Dot
from tests.faults import invariants
from tests.faults.rig import KEYS
from tests.standins.openai_server import DOWN
from tests.world import ASKING, INVENTED

ONCE, TESTED = "no conversation lost or counted twice", "no untested prompt live"
DIARY, MAIL, SECRET = "one diary entry per publish", "one email per publish", "no secret in any output"


def sql(statement):
    def run(rig):
        with rig.opened() as judge, judge.store.begin() as db:
            assert db.exec(text(statement)).rowcount

    return run


def copied(table, columns, where):
    return sql(f"INSERT INTO {table} ({columns}) SELECT {columns} FROM {table} WHERE {where}")


def last_mail(rig):
    return max((rig.folder / "data" / "outbox").iterdir())


HARMS = {
    "a conversation is lost": (sql("DELETE FROM conversation WHERE source_id = 'c5'"), ONCE),
    "an occasion is counted twice": (
        copied("conversation_check", "agent, conversation_id, at, occasions, unchecked, backfilled", "true"),
        ONCE,
    ),
    "a finding is counted twice": (sql("UPDATE dot SET findings = findings + 1"), ONCE),
    "the patch was not proved": (
        sql("""UPDATE attempt SET verdict = '{"verdict": "unproved", "reason": ""}'"""),
        TESTED,
    ),
    "the agent never saw the patch": (lambda rig: rig.replayed.clear(), TESTED),
    "an entry is made twice": (
        copied("diary", "agent, at, version, prompt, author, reason, explained, fixed", "id = 2"),
        DIARY,
    ),
    "a mail is lost": (lambda rig: last_mail(rig).unlink(), MAIL),
    "a mail is sent twice": (lambda rig: shutil.copy(last_mail(rig), last_mail(rig).with_name("again.eml")), MAIL),
    "a key is logged": (lambda rig: rig.output.write_text(KEYS["OPENAI_API_KEY"]), SECRET),
    "a key is stored": (sql(f"UPDATE mail SET result = '{KEYS['RESEND_API_KEY']}'"), SECRET),
}


@pytest.mark.parametrize("harm", HARMS)
def test_each_harm_is_named(rig_at, harm):
    rig, (do, invariant) = rig_at("local", "fixed"), HARMS[harm]
    invariants.check(rig)
    do(rig)
    assert invariants.broken(rig) == [invariant]


def test_a_judge_that_took_an_outage_for_good_news_would_be_caught(rig_at, monkeypatch):
    rig = rig_at("local", "fixed")
    rig.customer(ASKING[0])
    rig.customer(ASKING[1], INVENTED)
    monkeypatch.setitem(rig.openai.on, "review", lambda request: DOWN)
    monkeypatch.setattr("judge.tracking.following.dot_for", lambda evidence: Dot.NOT_HAPPENED)
    rig.round()
    assert invariants.broken(rig, settled=False) == ["no green from an outage"]
