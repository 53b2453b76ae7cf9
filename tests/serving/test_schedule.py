"""Each agent keeps its own schedule."""

import threading
from collections import Counter
from datetime import UTC, datetime

import pytest
from apscheduler.events import EVENT_JOB_MAX_INSTANCES
from sqlmodel import select

from judge.people import tasks
from judge.round import run_round
from judge.store.tables.core import ExamRow, RoundRow
from judge.views.health import health
from tests.repeats import quick_and_slow
from tests.serving.support import PATIENCE, HeldModel, judge_of, scheduled, several_agents
from tests.standins.openai_server import all_kept
from tests.web.support import person


@pytest.mark.parametrize("count", quick_and_slow([10], [50]))
def test_of_more_agents_than_threads_the_others_keep_their_schedule_while_one_hangs(world, monitor, count):
    several_agents(world, count)
    world.write("Hello", "Please hold on.")
    others = sorted(f"a{n}" for n in range(1, count))
    model = HeldModel(world)
    with judge_of(world) as judge, scheduled(judge) as (scheduler, ends), model:
        assert ends.take(count - 1) == others
        model.wait()
        for job in scheduler.get_jobs():
            job.modify(next_run_time=datetime.now(UTC))
        assert ends.take(count - 1) == others
        assert sum(thread.name.startswith("round") for thread in threading.enumerate()) <= 8
        assert Counter(agent.state for agent in health(judge)) == {"idle": count - 1, "working": 1}
        assert monitor.pings == []
        model.let_go.set()
        assert ends.take(2) == ["a0", "a0"]
        with judge.store.begin() as db:
            rounds = db.exec(select(RoundRow)).all()
    assert set(Counter(row.agent for row in rounds).values()) == {2} and not any(row.problems for row in rounds)
    assert len(world.openai.asked("screening")) == count and len(monitor.pings) == 1


def test_waking_runs_a_round_now(world):
    several_agents(world, 1)
    with judge_of(world) as judge, scheduled(judge) as (_, ends):
        ends.take(1)
        world.write("Hello", "Good morning.")
        judge.ask_for_round()
        ends.take(1)
    assert world.report("status")["conversations"]["checked"] == 1


def test_a_round_that_an_owner_asks_for_is_only_their_agents(world):
    several_agents(world, 2)
    world.config.write_text(world.config.read_text() + person("olga@aurora.example", "owner", "a1"))
    with judge_of(world) as judge:
        with scheduled(judge) as (_, ends):
            ends.take(2)
            tasks.run_now(judge.seen_by(judge.config.people[0]), "Olga")
            assert ends.take(1) == ["a1"]
        with judge.store.begin() as db:
            assert Counter(db.exec(select(RoundRow.agent))) == {"a0": 1, "a1": 2}


def test_requests_during_a_round_fold_into_one_that_follows_it_even_after_a_crash(world, monkeypatch):
    started, turned_away, let_go, calls = threading.Semaphore(0), threading.Semaphore(0), threading.Event(), []

    def crashing(judge, settings):
        calls.append(let_go.is_set())
        started.release()
        let_go.wait(PATIENCE)
        raise RuntimeError

    monkeypatch.setattr("judge.serving.daemon.round_for", crashing)
    several_agents(world, 1)
    with judge_of(world) as judge, scheduled(judge) as (scheduler, _):
        scheduler.add_listener(lambda _: turned_away.release(), EVENT_JOB_MAX_INSTANCES)
        assert started.acquire(timeout=PATIENCE)
        for _ in range(5):
            judge.ask_for_round()
            assert turned_away.acquire(timeout=PATIENCE)
        let_go.set()
        assert started.acquire(timeout=PATIENCE)
    judge.ask_for_round()
    assert calls == [False, True]


def test_agents_that_sit_the_same_exam_at_once_share_its_result(world):
    several_agents(world, 8)
    example = '[[boundary.example]]\nbreaks = false\nturns = [{ user = "Hi" }, { agent = "In the exam." }]\n'
    world.rules.write_text(f'[[boundary]]\nid = "rude"\nrule = "The agent is polite."\n{example}')
    together = threading.Barrier(8)

    def screening(request):
        if "In the exam" in request.user:
            together.wait(PATIENCE)
        return all_kept(request)

    world.openai.on["screening"] = screening
    with judge_of(world) as judge:
        assert [summary.problems for summary in run_round(judge)] == [[]] * 8
        with judge.store.begin() as db:
            assert [exam.wrong for exam in db.exec(select(ExamRow))] == [[]]


@pytest.mark.filterwarnings("ignore::pytest.PytestUnhandledThreadExceptionWarning")
@pytest.mark.parametrize("fault", ["the scheduler dies", "every round hangs"])
def test_the_watchdog_is_fed_until(world, systemd, monkeypatch, fault):
    monkeypatch.setenv("WATCHDOG_USEC", "60000")
    several_agents(world, 1)
    world.write("Hello", "Please hold on.")
    model = HeldModel(world)
    with judge_of(world, started_at=world.now) as judge, scheduled(judge) as (scheduler, _), model:
        model.wait()
        assert Counter(systemd.recv(99) for _ in range(6)) == {b"READY=1": 1, b"WATCHDOG=1": 5}
        if fault == "the scheduler dies":
            monkeypatch.setattr(scheduler, "_process_jobs", lambda: 1 / 0)
        else:
            world.now += 2 * judge.config.judge.stalled_after
        # Silence can only be shown by listening: here, for 25 missed feeds. A few may still be on their way.
        systemd.settimeout(0.5)
        with pytest.raises(TimeoutError):
            for _ in range(30):
                systemd.recv(99)
