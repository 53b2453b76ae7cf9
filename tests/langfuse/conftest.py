import pytest

from tests.standins.langfuse_server import PUBLIC, SECRET, LangfuseServer


@pytest.fixture
def langfuse(monkeypatch):
    with LangfuseServer() as server:
        monkeypatch.setenv("LANGFUSE_PUBLIC_KEY", PUBLIC)
        monkeypatch.setenv("LANGFUSE_SECRET_KEY", SECRET)
        monkeypatch.setenv("LANGFUSE_HOST", server.address)
        yield server
