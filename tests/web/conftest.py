from contextlib import ExitStack

import httpx
import pytest

from judge.agent import Judge
from judge.config import read_config
from judge.store.database import open_store
from judge.web.server import listening
from tests.web.support import BEARER, TOKEN


@pytest.fixture
def serve(world, monkeypatch):
    """Starts the server with these lines under [web], and gives a client that has no token."""
    monkeypatch.setenv("JUDGE_WEB_TOKEN", TOKEN)
    with ExitStack() as stack:

        def start(web=""):
            served = world.folder / "served.toml"
            served.write_text(f"[web]\nport = 0\n{web}\n{world.config.read_text()}")
            store = stack.enter_context(open_store(world.folder / "data"))
            judge = Judge(read_config(served), store, clock=lambda: world.now)
            client = stack.enter_context(httpx.Client(base_url=stack.enter_context(listening(judge))))
            client.judge = judge
            return client

        yield start


@pytest.fixture
def stranger(serve):
    return serve()


@pytest.fixture
def api(serve):
    client = serve()
    client.headers.update({**BEARER, "X-Judge-By": "Dana"})
    return client
