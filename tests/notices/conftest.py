from dataclasses import replace
from datetime import timedelta
from itertools import count

import pytest

from judge.config import read_config
from judge.job import Job
from judge.notices import outbox
from judge.notices.delivery import follow_up, holding
from judge.notices.tell import tell
from judge.records.notices import Notice
from judge.store.database import open_store
from tests.standins.hook_servers import SIGNING_KEY, SlackServer, WebhookServer

SHOP = '[[agents]]\nname = "shop"\npublish = "never"\nsources = [{ kind = "files", path = "logs" }]\n'
SLACK = '[[channels]]\nkind = "slack"\nurl_env = "SLACK_URL"\n'
WEBHOOK = '[[channels]]\nkind = "webhook"\nurl_env = "HOOK_URL"\nkey_env = "HOOK_KEY"\n'


def person(name, agent, role="owner"):
    return f'[[people]]\nemail = "{name}@aurora.example"\nrole = "{role}"\nagents = ["{agent}"]\n'


def edit(world, old, new=""):
    assert old in world.config.read_text()
    world.config.write_text(world.config.read_text().replace(old, new))


def notice(kind="critical", title="news", *blocks):
    return Notice(kind, 0, title, "bad", "Needs you", f"There is {title}.", blocks)


class Desk:
    """The end of a round alone, for the agents `reception` and `shop`."""

    def __init__(self, world, store):
        self.world, self.store, self._numbers = world, store, count()

    def configure(self, *tables):
        self.world.configure("never", model=False, platform=False, agent=SHOP + "".join(tables))

    def tell(self, *notices, agent="reception", hours=1):
        self.world.now += timedelta(hours=hours)
        job, config = Job(agent, self.store, lambda: self.world.now), read_config(self.world.config)
        follow_up(job, config)
        with job.begin() as db:
            for one in notices:
                outbox.add(db, agent, replace(one, about=next(self._numbers)))
        tell(job, config)
        return job.problems

    @property
    def is_held(self):
        with self.store.begin() as db:
            return bool(holding(db, "reception"))


@pytest.fixture
def desk(world):
    settings = read_config(world.config).judge
    with open_store(settings.data_dir, settings.database) as store:
        yield Desk(world, store)


@pytest.fixture
def slack(monkeypatch):
    monkeypatch.setattr("judge.notices.channels.slack._last_turn", {})
    with SlackServer() as server:
        server.waits = []
        monkeypatch.setattr("judge.notices.channels.slack.sleep", server.waits.append)
        monkeypatch.setenv("SLACK_URL", server.url)
        yield server


@pytest.fixture
def webhook(world, monkeypatch):
    with WebhookServer(lambda: world.now) as server:
        monkeypatch.setenv("HOOK_URL", server.url)
        monkeypatch.setenv("HOOK_KEY", SIGNING_KEY)
        yield server
