"""Starting, stopping, secrets and the ping."""

import json
import os
import signal
from unittest.mock import patch

import httpx
import pytest

from judge.serving.signals import stopping_gently
from tests.serving.support import PATIENCE, HeldModel, Process, judge_of, several_agents
from tests.standins.loopback import Response
from tests.world import ORDINARY


@pytest.mark.slow
def test_sigterm_keeps_what_is_under_way_and_the_next_round_does_the_rest(world, systemd):
    several_agents(world, 1)
    for _ in range(40):
        world.write("Hello", "Please hold on.")
    with HeldModel(world) as model, Process(world) as server:
        assert systemd.recv(99) == b"READY=1"
        assert httpx.get(server.until("serving")["address"] + "/healthz", timeout=PATIENCE).text == "ok"
        for _ in range(4):
            model.wait()
        server.send_signal(signal.SIGTERM)
        assert systemd.recv(99) == b"STOPPING=1"
        model.let_go.set()
        assert server.until("round ended")["problems"] == [
            "the round was stopped early; the next one goes on from here"
        ]
        assert server.wait(PATIENCE) == 0
    assert world.report("status")["conversations"] == {"checked": 4, "unchecked": 36}
    assert world.round().checked == 36 and len(world.openai.asked("screening")) == 40


def test_the_first_signal_asks_to_stop_and_leaves_the_second_to_kill(world):
    with judge_of(world) as judge, stopping_gently(judge):
        signal.raise_signal(signal.SIGTERM)
        assert judge.stopping.is_set()
        assert signal.getsignal(signal.SIGTERM) == signal.getsignal(signal.SIGINT) == signal.SIG_DFL


@pytest.mark.slow
def test_a_second_signal_ends_a_round_that_hangs_and_nothing_is_lost(world):
    several_agents(world, 1)
    world.write("Hello", "Please hold on.")
    with HeldModel(world) as model, Process(world) as server:
        model.wait()
        server.send_signal(signal.SIGTERM)
        server.until("stopping")
        server.send_signal(signal.SIGTERM)
        assert server.wait(PATIENCE) == -signal.SIGTERM
    assert world.round().checked == 1


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ("[judge]", '[judge]\nevery = "often"', "judge.every"),
        ("rules.toml", "lost.toml", "lost.toml"),
    ],
)
def test_a_bad_config_is_refused_before_anything_starts(world, systemd, old, new, said):
    several_agents(world, 1)
    world.config.write_text(world.config.read_text().replace(old, new))
    result = world.judge("serve")
    error = result.stderr
    assert result.exit_code == 2
    assert error.startswith(f"error: {world.config}") and said in error and "Traceback" not in error
    systemd.setblocking(False)
    with pytest.raises(BlockingIOError):
        systemd.recv(99)


@pytest.mark.parametrize("answer", [Response(), Response(404), Response(hang_up=True)], ids=["ok", "404", "silent"])
def test_the_ping_follows_a_round_and_its_url_is_never_shown(world, monitor, answer):
    monitor.answer = answer
    result = world.judge("round")
    assert result.exit_code == 0 and monitor.pings == [("GET", monitor.SECRET)]
    assert ("ping failed" in result.stderr) == (answer != Response())
    assert "secret" not in result.output and monitor.address not in result.output


def test_a_dry_run_sends_no_ping(world, monitor):
    assert world.judge("round", "--dry-run").exit_code == 0 and monitor.pings == []


@pytest.mark.parametrize("url", ["secret-path", "ftp://127.0.0.1/secret", "http://127.0.0.1:port/secret", "http://"])
def test_a_ping_url_that_is_none_is_refused_without_showing_it(world, monkeypatch, url):
    monkeypatch.setenv("JUDGE_PING_URL", url)
    result = world.judge("round")
    assert result.exit_code == 2 and "JUDGE_PING_URL is not a URL" in result.stderr and "secret" not in result.output


@pytest.fixture
def secrets_in_files(world, monitor, monkeypatch, tmp_path):
    (folder := tmp_path / "credentials").mkdir()
    (folder / "OPENAI_API_KEY").write_bytes(b"\xef\xbb\xbfsk-from-a-file\r\n")
    (folder / "JUDGE_PING_URL").write_text(f"{monitor.address}/overridden")
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(folder))
    several_agents(world, 1)
    HeldModel(world)
    world.customers(*ORDINARY)


def test_secrets_come_from_files_unless_the_variable_is_set(world, monitor, secrets_in_files):
    with patch.dict(os.environ):
        result = world.judge("round")
    assert {request.headers["authorization"] for request in world.openai.requests} == {"Bearer sk-from-a-file"}
    assert monitor.pings == [("GET", monitor.SECRET)]
    assert not [word for word in ("sk-from", "also-secret") if word in result.output]


@pytest.mark.slow
def test_the_daemon_takes_its_secrets_from_files_and_logs_none(world, monitor, secrets_in_files):
    with Process(world) as server:
        server.until("round ended")
        monitor.wait()
        server.send_signal(signal.SIGTERM)
        server.until("stopped")
    assert {request.headers["authorization"] for request in world.openai.requests} == {"Bearer sk-from-a-file"}
    assert monitor.pings == [("GET", monitor.SECRET)]
    assert not [word for word in ("sk-from", "also-secret") if word in json.dumps(server.events)]


def test_a_missing_folder_of_secrets_is_named(world, monkeypatch):
    monkeypatch.setenv("CREDENTIALS_DIRECTORY", str(world.folder / "lost"))
    result = world.judge("round")
    assert result.exit_code == 2 and "lost: No such file or directory; CREDENTIALS_DIRECTORY" in result.stderr
