import pytest

from tests.standins.github_server import TOKEN, GitHubServer, Repository
from tests.world import PROMPT


@pytest.fixture
def github(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", TOKEN)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    with GitHubServer(Repository(tmp_path, PROMPT)) as server:
        yield server
