"""Writing the prompt to main, and nothing else."""

from collections.abc import Sequence
from typing import Any

from connectors.elevenlabs.agents import Branch, RemoteAgent, Version
from connectors.protocols import ConnectorError
from connectors.service import Refused, Unreachable


def why_no_write(live: Version, branches: Sequence[Branch]) -> str | None:
    main = next((branch for branch in branches if branch.id == live.main_branch_id), None)
    if not main:
        return "ElevenLabs does not list the agent's main branch; turn on versioning, and keep under 100 open branches"
    if main.draft_exists:
        return "main has a draft, which a publish would discard; publish or discard the draft in ElevenLabs"
    if main.protection_status == "admin_perms_required" and main.access_info.get("role", "admin") != "admin":
        return "only an admin may change main; use an admin's key, or set `write = false` on the platform"
    if not all(procedure.get("version_id") for procedure in live.procedures.values()):
        return "a procedure was never published, and would go live with the prompt; publish or delete it in ElevenLabs"
    if not main.current_live_percentage and any(branch.current_live_percentage for branch in branches):
        return "other branches take all the traffic, so a patch of main would reach nobody; give main traffic"
    return None


def publish(agent: RemoteAgent, base: Version, prompt: str) -> Version:
    """Commit `prompt` on top of `base`, and give what is live afterwards."""
    if why := why_no_write(base, agent.branches()):
        raise ConnectorError(f"the prompt was not written, because {why}")
    # The API cannot compare and write in one step, so this is the last request before the write.
    if (before := agent.main()).version_id != base.version_id:
        raise ConnectorError("the prompt was not written, because main has changed since it was read")
    try:
        agent.api.send("PATCH", agent.route(), _body(base, prompt), branch_id=base.main_branch_id)
    except (Unreachable, Refused):
        # It may have been committed all the same. Look, and never send it again.
        if agent.main().prompt != prompt:
            raise
    live = agent.main()
    if live.version_id == base.version_id and live.prompt != prompt:
        raise ConnectorError("the write was accepted, yet main is unchanged; check any proxy in front of ElevenLabs")
    if live.prompt == prompt and _all_but_the_prompt(live) != _all_but_the_prompt(before):
        versions = f"compare versions {base.version_id} and {live.version_id} in ElevenLabs"
        raise ConnectorError(f"the prompt was written, and another setting changed at the same time; {versions}")
    return live


def _all_but_the_prompt(version: Version) -> object:
    return version.fingerprint, {**version.conversation_config, "agent": None}, version.platform_settings


def _body(base: Version, prompt: str) -> dict[str, Any]:
    body: dict[str, Any] = {
        "conversation_config": {"agent": {"prompt": {"prompt": prompt}}},
        "version_description": "Prompt changed by Boundary Judge. `judge diary` tells why.",
    }
    if base.procedures:
        # Unless their versions are named, a commit also publishes pending edits of procedures.
        body["procedures"] = {
            name: {key: procedure.get(key) for key in ("procedure_id", "version_id")}
            for name, procedure in base.procedures.items()
        }
    return body
