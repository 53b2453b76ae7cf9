import inspect
import socket

import pytest
import stamina
from hypothesis import settings
from typer.testing import CliRunner

from judge.cli.app import app
from tests.stages import StagedWorld, Stages
from tests.standins.openai_server import OpenAIServer
from tests.standins.resend_server import KEY, ResendServer
from tests.world import World

pytest_plugins = ["tests.databases", "tests.shortcuts", "tests.standins.in_process"]

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
stamina.set_testing(True, attempts=3, cap=True)


def pytest_configure(config):
    config.addinivalue_line(
        "markers", "slow: for `make test-slow`: a benchmark, or a repeat of what a quick test covers"
    )
    config.addinivalue_line("markers", "staged: the world's first round may be a copy, so no fixture may patch it")


@pytest.fixture(scope="session")
def _no_authorities(tmp_path_factory):
    return str(tmp_path_factory.mktemp("authorities"))


@pytest.fixture(autouse=True)
def _this_machine_only(monkeypatch, _no_authorities):
    # No test needs the public certificates, which each new client would read.
    monkeypatch.delenv("SSL_CERT_FILE", raising=False)
    monkeypatch.setenv("SSL_CERT_DIR", _no_authorities)
    for name in ("OPENAI_API_KEY", "RESEND_API_KEY", "RESEND_API_URL", "ELEVENLABS_API_KEY", "JUDGE_CONFIG"):
        monkeypatch.delenv(name, raising=False)
    for name in ("JUDGE_DATABASE_URL", "VAPI_API_KEY", "RETELL_API_KEY", "ANTHROPIC_API_KEY"):
        monkeypatch.delenv(name, raising=False)
    for name in ("JUDGE_PING_URL", "CREDENTIALS_DIRECTORY", "NOTIFY_SOCKET", "WATCHDOG_USEC", "WATCHDOG_PID"):
        monkeypatch.delenv(name, raising=False)
    for name in ("PUBLIC_KEY", "SECRET_KEY", "BASE_URL", "HOST"):
        monkeypatch.delenv(f"LANGFUSE_{name}", raising=False)
    for name in ("GITHUB_TOKEN", "GITHUB_API_URL"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("NO_PROXY", "*")
    resolve = socket.getaddrinfo

    def loopback_only(host, *rest, **named):
        if host not in ("127.0.0.1", "localhost"):
            pytest.fail(f"a test tried to reach {host}")
        return resolve(host, *rest, **named)

    monkeypatch.setattr(socket, "getaddrinfo", loopback_only)


@pytest.fixture
def openai():
    with OpenAIServer() as server:
        yield server


@pytest.fixture
def resend(monkeypatch):
    with ResendServer() as server:
        monkeypatch.setenv("RESEND_API_KEY", KEY)
        monkeypatch.setenv("RESEND_API_URL", server.address)
        yield server


@pytest.fixture
def cli():
    """Runs `judge` with these arguments. A traceback fails the test."""
    return lambda *arguments: CliRunner().invoke(app, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(scope="session")
def _stages(tmp_path_factory):
    return Stages(tmp_path_factory.mktemp("stages"))


@pytest.fixture
def world(request, tmp_path, openai, cli, database, _stages):
    may_patch = "monkeypatch" in inspect.signature(request.function).parameters
    if may_patch or not request.node.get_closest_marker("staged"):
        yield World(tmp_path, openai, cli)
        return
    _stages.home.mkdir()
    yield StagedWorld(_stages, openai, cli)
    _stages.home.rename(tmp_path / "world")
