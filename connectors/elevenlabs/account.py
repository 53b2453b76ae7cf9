"""The agents of an account, for `judge init`."""

from contextlib import closing

from connectors.elevenlabs.api import Api, route
from connectors.elevenlabs.payloads import Payload, Text


class _Listed(Payload):
    agent_id: str
    name: Text = ""
    archived: bool = False


def list_agents(base_url: str, api_key_env: str) -> list[tuple[str, str]]:
    """The id and name of each agent that is in use."""
    with closing(Api(base_url, api_key_env)) as api:
        return [(row.agent_id, row.name) for row in api.rows(route("agents"), "agents", _Listed) if not row.archived]
