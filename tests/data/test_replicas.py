"""Several processes on one database: one works on an agent at a time, and the others take over if it dies."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import timedelta
from threading import Event

import pytest
from sqlalchemy import text

from judge.errors import Busy, LockLost
from judge.intake import deliveries
from judge.repair import publish
from judge.serving import daemon
from judge.serving.ping import Ping
from judge.serving.replicas import round_if_due
from judge.store.tables.core import RoundRow, SpendRow
from judge.store.tables.messages import DeliveryRow
from judge.store.tables.repair import AttemptRow
from tests.data.support import everything, opened, rows
from tests.standins.openai_server import all_kept
from tests.world import ASKING, INSTEAD, ORDINARY

pytestmark = pytest.mark.slow

HOLDER = """
import sys, pathlib
from judge.store.database import open_store
with open_store(pathlib.Path(sys.argv[1])) as store, store.lock("reception"):
    print("holding", flush=True)
    sys.stdin.read()
"""
LOCKS = "SELECT pg_terminate_backend(pid, 10000) FROM pg_locks JOIN pg_database d ON d.oid = database"


def cut_the_locks(world):
    with opened(world) as judge, judge.store.engine.connect() as connection:
        held = "datname = current_database() AND locktype = 'advisory' AND mode = 'ExclusiveLock'"
        assert connection.execute(text(f"{LOCKS} WHERE {held}")).all()


def test_a_second_process_changes_nothing_and_takes_over_once_the_first_is_killed(world):
    world.configure("never")
    world.customers(*ASKING)
    command = [sys.executable, "-c", HOLDER, world.folder / "data"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "holding\n"
        before = everything(world)
        assert "another process" in world.round().problems[0]
        assert everything(world) == before and not world.mails
        holder.kill()
    with opened(world) as judge, judge.store.lock("reception", wait=30):
        pass
    assert world.round().checked == 3


def test_a_lock_holds_up_only_its_own_agent(world):
    with opened(world) as one, opened(world) as other, one.store.lock("reception"), other.store.lock("billing"):
        with pytest.raises(Busy), other.store.lock("reception"):
            pass
        other.store.confirm_locks()


def test_rounds_that_start_together_count_each_conversation_once_and_publish_once(world):
    world.customers(*ASKING, *ORDINARY)
    with ThreadPoolExecutor(3) as pool:
        summaries = list(pool.map(lambda _: world.round(hours=0), range(3)))
    assert sum(summary.checked for summary in summaries) == 5
    assert (len(world.diary), len(world.mails), world.defect["findings"]) == (2, 1, 3)


@pytest.mark.only_on("postgres")
def test_a_holder_that_lost_its_lock_commits_nothing(world):
    with opened(world) as judge, judge.store.lock("reception"), pytest.raises(LockLost), judge.store.begin() as db:
        db.add(SpendRow(agent="reception", at=world.now, purpose=""))
        db.flush()
        cut_the_locks(world)
    assert rows(world, SpendRow) == []


@pytest.mark.only_on("postgres")
def test_a_lock_lost_just_before_a_publish_stops_it_and_the_next_holder_finishes(world, monkeypatch):
    real, left = publish.carry_out, []

    def after_the_intent(*arguments):
        cut_the_locks(world)
        left.append(everything(world))
        return real(*arguments)

    with monkeypatch.context() as patched:
        patched.setattr(publish, "carry_out", after_the_intent)
        assert "dropped the lock" in world.first_round().problems[-1]
    assert world.is_unchanged and left == [everything(world)] and not world.mails
    assert [row.state for row in rows(world, AttemptRow)] == ["publishing"]
    world.round()
    assert INSTEAD in world.prompt.read_text() and (len(world.diary), len(world.mails)) == (2, 1)


@pytest.mark.only_on("postgres")
def test_replicas_share_each_hours_round_and_a_busy_agent_is_no_failure(world):
    world.configure("never")
    world.rules.write_text('[[boundary]]\nid = "polite"\nrule = "The agent is polite."\n')
    world.customers(ORDINARY[0])
    meanwhile = []
    with opened(world) as one, opened(world) as other:
        world.openai.on["screening"] = lambda request: (
            meanwhile.append(round_if_due(other, "reception")) or all_kept(request)
        )
        ran = []
        for minutes, judge in ((0, one), (1, other), (58, one), (1, other), (0, one)):
            world.now += timedelta(minutes=minutes)
            ran.append(bool(round_if_due(judge, "reception")))
    assert ran == [True, False, False, True, False] and meanwhile == [None]
    assert [row.problems for row in rows(world, RoundRow)] == [[], []]


@pytest.mark.only_on("postgres")
def test_a_round_that_a_dead_replica_began_is_taken_over_at_once(world):
    with opened(world) as judge:
        with judge.store.begin() as db:
            db.add(RoundRow(agent="reception", started_at=world.now))
        assert round_if_due(judge, "reception") and not round_if_due(judge, "reception")


@pytest.mark.only_on("postgres")
def test_a_replica_that_starts_runs_no_round_that_is_done_until_a_person_asks(world):
    world.round()
    turns, seen = [], [Event(), Event()]

    class Counting(Ping):
        def round_ended(self, agent):
            turns.append(len(rows(world, RoundRow)))
            seen[min(len(turns), 2) - 1].set()

    with opened(world) as judge, ThreadPoolExecutor(1) as pool:
        judge = replace(judge, started_at=world.now)
        pool.submit(daemon.Schedule(judge, Counting(judge)).keep)
        try:
            assert seen[0].wait(30)
            judge.ask_for_round()
            assert seen[1].wait(30)
        finally:
            judge.stopping.set()
    assert turns[:2] == [1, 2]


@pytest.mark.only_on("postgres")
def test_webhooks_are_committed_in_the_order_of_their_ids(world):
    def committed():
        with judge.store.engine.connect() as connection:
            return connection.execute(text("SELECT id FROM delivery ORDER BY id")).scalars().all()

    with opened(world) as judge, ThreadPoolExecutor(8) as pool:
        writes = [pool.submit(deliveries.keep, judge.store, "a", b"{}", world.now) for _ in range(100)]
        while not all(write.done() for write in writes):
            ids = committed()
            assert ids == list(range(1, len(ids) + 1))
    assert len(rows(world, DeliveryRow)) == 100
