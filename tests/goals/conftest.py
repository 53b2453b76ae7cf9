import pytest

from tests.goals.support import Shop


@pytest.fixture
def shop(world, monkeypatch, tmp_path_factory):
    """A business with one open defect, and its prompt in a git repository."""
    monkeypatch.setenv("HOME", str(tmp_path_factory.mktemp("home")))
    monkeypatch.delenv("XDG_CONFIG_HOME", raising=False)
    monkeypatch.chdir(world.folder)
    return Shop(world)
