"""Which version of an agent customers meet. Each phone number decides that for itself."""

from collections.abc import Iterator
from dataclasses import dataclass

from connectors.hosted.shapes import dig
from connectors.retell.agents import Version, fetch
from connectors.retell.api import Api
from connectors.service import ignoring

PUBLISHED, NEWEST = "latest_published", "latest"
_USES = ("inbound_agents", "outbound_agents", "inbound_sms_agents", "outbound_sms_agents")


@dataclass(frozen=True)
class Binding:
    by: str
    """As a person would name it."""
    version: int | str
    """A number that no publish moves, PUBLISHED or NEWEST."""


def bindings(api: Api, agent_id: str) -> list[Binding]:
    named = list(_named_by_numbers(api, agent_id))
    tags = {}
    if not named or any(isinstance(version, str) and version not in (PUBLISHED, NEWEST) for _, version in named):
        row = next((row for row in api.agents() if row.get("agent_id") == agent_id), {})
        tags = {tag: dig(one, "version") for tag, one in (row.get("tags") or {}).items()}
        tags = {tag: int(version) for tag, version in tags.items() if version is not None}
    if not named:
        # The owner's code starts its conversations, by a tag if there is one, or else on the newest version.
        return [Binding(f"the tag {tag}", at) for tag, at in tags.items()] or [Binding("a call by the API", NEWEST)]
    # A tag that is not assigned means the newest.
    return [Binding(by, at if isinstance(at, int) or at == PUBLISHED else tags.get(at, NEWEST)) for by, at in named]


def _named_by_numbers(api: Api, agent_id: str) -> Iterator[tuple[str, int | str]]:
    for number in api.numbers():
        for use in (use for key in _USES for use in number.get(key) or ()):
            if use.get("agent_id") == agent_id and use.get("weight") != 0:
                version = NEWEST if use.get("agent_version") is None else use["agent_version"]
                yield f"the number {number.get('phone_number')}", int(version) if str(version).isdecimal() else version


def published(api: Api, agent_id: str) -> Version | None:
    with ignoring(400, 404, 422):
        return fetch(api, agent_id, PUBLISHED)
    return None


def live(api: Api, agent_id: str) -> Version:
    """Where numbers differ, the oldest that is in use, so that no fix counts as live while one of them lacks it."""
    found = []
    for version in dict.fromkeys(binding.version for binding in bindings(api, agent_id)):
        if version == PUBLISHED:
            found.append(published(api, agent_id) or fetch(api, agent_id, None))
        else:
            found.append(fetch(api, agent_id, None if version == NEWEST else version))
    return min(found, key=lambda version: version.number)
