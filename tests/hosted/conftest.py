import pytest

from tests.standins import vapi_server


@pytest.fixture
def vapi(monkeypatch):
    monkeypatch.setenv("VAPI_API_KEY", vapi_server.KEY)
    with vapi_server.VapiServer() as server:
        monkeypatch.setenv("VAPI_BASE_URL", server.address)
        server.keys = {"kind": "vapi", "assistant_id": vapi_server.ASSISTANT, "base_url": server.address}
        yield server
