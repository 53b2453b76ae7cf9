import pytest

from tests.standins import retell_server, vapi_server


@pytest.fixture
def vapi(monkeypatch):
    monkeypatch.setenv("VAPI_API_KEY", vapi_server.KEY)
    with vapi_server.VapiServer() as server:
        monkeypatch.setenv("VAPI_BASE_URL", server.address)
        server.keys = {"kind": "vapi", "assistant_id": vapi_server.ASSISTANT, "base_url": server.address}
        yield server


@pytest.fixture
def retell(monkeypatch):
    monkeypatch.setenv("RETELL_API_KEY", retell_server.KEY)
    with retell_server.RetellServer() as server:
        monkeypatch.setenv("RETELL_BASE_URL", server.address)
        server.keys = {"kind": "retell", "agent_id": retell_server.AGENT, "base_url": server.address}
        yield server
