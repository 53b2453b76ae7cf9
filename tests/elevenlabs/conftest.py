from contextlib import ExitStack
from datetime import UTC, datetime

import pytest

from judge.kinds.elevenlabs import ElevenLabsPlatformSettings
from judge.kinds.kind import Context
from tests.elevenlabs.parts import CLIENT, LIVE
from tests.standins.elevenlabs_server import AGENT, KEY, ElevenLabsServer, in_prompt
from tests.world import receptionist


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


@pytest.fixture
def studio(world, elevenlabs):
    keys = f'{{ kind = "elevenlabs", agent_id = "{AGENT}", base_url = "{elevenlabs.address}" }}'
    world.configure(platform=False, agent=f"platform = {keys}\n")
    world.config.write_text(world.config.read_text().replace('{ kind = "files", path = "logs" }', keys))
    elevenlabs.commit(in_prompt(prompt=LIVE))
    elevenlabs.answer = lambda prompt, history: receptionist(prompt, history[-1]["message"])

    def customers(*questions, **more):
        for question in questions:
            answer = receptionist(elevenlabs.prompt, question)
            elevenlabs.add_conversation(
                world.now, question, answer, **{"conversation_initiation_client_data": CLIENT, **more}
            )

    world.customers = customers
    return world
