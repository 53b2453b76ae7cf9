"""The main branch's versions, each with its prompt. Reading only."""

from collections.abc import Iterator
from datetime import UTC, datetime

from pydantic import Field

from connectors.elevenlabs.agents import RemoteAgent
from connectors.elevenlabs.api import parsed
from connectors.elevenlabs.payloads import Payload, Text, dig
from connectors.formats.openai_chat import as_text
from connectors.protocols import Revision
from connectors.service import Refused


class _Metadata(Payload):
    version_description: Text = ""
    time_committed_secs: int = Field(ge=0, lt=2**33)
    parents: dict[str, object] = Field(default_factory=dict)
    access_info: dict[str, object] = Field(default_factory=dict)


def revisions(agent: RemoteAgent) -> Iterator[Revision]:
    """A branch lists only its latest versions, so this follows each one's parent, until one is gone."""
    main = agent.main()
    version, seen = main.version_id, {""}
    while version not in seen:
        seen.add(version)
        try:
            about = parsed(_Metadata, agent.api.get(agent.route("versions", version)))
            prompt = agent.version(version_id=version).prompt
        except Refused as refusal:
            if refusal.status == 404 and version != main.version_id:
                return
            raise
        at, author = datetime.fromtimestamp(about.time_committed_secs, UTC), dig(about.access_info, "creator_name")
        yield Revision(f"ElevenLabs {version}", at, prompt, as_text(author), about.version_description)
        version = as_text(about.parents.get("in_branch_parent_id") or about.parents.get("out_of_branch_parent_id"))
