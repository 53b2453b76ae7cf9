from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from judge.kinds.elevenlabs import ElevenLabsPlatformSettings
from judge.kinds.kind import Context
from tests.standins.elevenlabs_server import AGENT, KEY, ElevenLabsServer


@pytest.fixture
def pauses(monkeypatch):
    """What polling would have slept."""
    slept = []
    monkeypatch.setattr("connectors.elevenlabs.replays.sleep", slept.append)
    return slept


@pytest.fixture
def elevenlabs(monkeypatch, pauses):
    monkeypatch.setenv("ELEVENLABS_API_KEY", KEY)
    with ElevenLabsServer() as server:
        yield server


@pytest.fixture
def open_platform(elevenlabs):
    """Each call opens the platform anew, as each round does."""
    with ExitStack() as stack:

        def opened(**keys):
            keys = {"kind": "elevenlabs", "agent_id": AGENT, "base_url": elevenlabs.address, **keys}
            context = Context("reception", lambda: datetime.now(UTC))
            return stack.enter_context(ElevenLabsPlatformSettings(**keys).open(context))

        yield opened


@pytest.fixture
def platform(open_platform):
    return open_platform()
