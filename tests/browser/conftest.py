from contextlib import ExitStack

import httpx
import pytest
from playwright.sync_api import Locator

from judge.agent import Judge
from judge.config import read_config
from judge.store.database import open_store
from judge.web.server import listening
from tests.browser.chromium import chromium
from tests.web.support import BEARER, TOKEN


@pytest.fixture
def serve(world, monkeypatch):
    """Starts the dashboard on the world as it is configured now, and gives a client that has the token."""
    monkeypatch.setenv("JUDGE_WEB_TOKEN", TOKEN)
    with ExitStack() as stack:

        def start(config=None):
            served = world.folder / "served.toml"
            served.write_text(config or f"[web]\nport = 0\n{world.config.read_text()}")
            store = stack.enter_context(open_store(world.folder / "data"))
            judge = Judge(read_config(served), store, clock=lambda: world.now)
            address, headers = stack.enter_context(listening(judge)), {**BEARER, "X-Judge-By": "Dana"}
            client = httpx.Client(base_url=address, headers=headers, follow_redirects=True, timeout=60)
            client.judge, client.address = judge, address
            return stack.enter_context(client)

        yield start


@pytest.fixture(scope="module")
def browser():
    with chromium() as started, pytest.MonkeyPatch.context() as patch:
        for name in ("click", "dblclick"):
            patch.setattr(Locator, name, _until_loaded(getattr(Locator, name)))
        yield started


def _until_loaded(press):
    """A click returns as the next page begins to arrive, when it may still lack its content and its styles."""

    def pressed(locator, **options):
        press(locator, **options)
        locator.page.wait_for_load_state()

    return pressed


@pytest.fixture
def page(browser):
    """With scripts off. Anything that the content security policy blocks fails the test."""
    with browser.new_context(java_script_enabled=False) as context:
        page, complaints = context.new_page(), []
        page.on("console", lambda line: complaints.append(line.text) if "Security Policy" in line.text else None)
        yield page
    assert not complaints
