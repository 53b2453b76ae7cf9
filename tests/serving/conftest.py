import socket
import tempfile

import pytest

from tests.serving.support import Monitor


@pytest.fixture
def systemd(monkeypatch):
    """A socket of the test's own, in systemd's place. Its path must be short."""
    with tempfile.TemporaryDirectory() as folder, socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as channel:
        channel.bind(f"{folder}/notify")
        channel.settimeout(60)
        monkeypatch.setenv("NOTIFY_SOCKET", f"{folder}/notify")
        yield channel


@pytest.fixture
def monitor(monkeypatch):
    with Monitor() as server:
        monkeypatch.setenv("JUDGE_PING_URL", server.address + server.SECRET)
        yield server
