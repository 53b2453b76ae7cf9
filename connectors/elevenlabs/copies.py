"""Test copies: branches with no traffic, made from an exact version and archived afterwards."""

import secrets
import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress

from connectors.elevenlabs import aliases, isolation
from connectors.elevenlabs.agents import Branch, RemoteAgent, Version
from connectors.elevenlabs.api import for_each, parsed, route
from connectors.elevenlabs.payloads import Payload, Text, dig
from connectors.elevenlabs.twins import Twins
from connectors.protocols import ConnectorError, ModelUnavailable
from connectors.service import ignoring

PREFIX = "boundary-judge/"
_DESCRIPTION = "A test copy made by Boundary Judge. Give it no traffic and do not merge it: parts are left out."
_STOPPED = f"{PREFIX}STOPPED-"


class _Created(Payload):
    created_branch_id: Text
    created_version_id: Text


def why_stopped(branches: Sequence[Branch]) -> str | None:
    names = [branch.name for branch in branches if branch.name.startswith(_STOPPED)]
    return _stopped_by(names[0]) if names else None


def _stopped_by(name: str) -> str:
    return (
        f"a replay on the branch {name} may have run a real tool; "
        "look at the tool's executions in ElevenLabs, and archive that branch to allow replays again"
    )


def _is_a_copy(branch: Branch) -> bool:
    ours = branch.name.startswith(PREFIX) and branch.description == _DESCRIPTION
    return ours and not branch.current_live_percentage and not branch.name.startswith(_STOPPED)


class Copies:
    def __init__(self, agent: RemoteAgent, allow_custom_llm: bool) -> None:
        self._agent, self._allow_custom_llm = agent, allow_custom_llm
        self._made: dict[tuple[str, str, frozenset[tuple[str, str]], frozenset[str]], Version] = {}
        self._twins = Twins(agent)
        self._lock = threading.Lock()
        self._refusal: ModelUnavailable | None = None
        self._suspect: set[str] = set()

    def of(self, base: Version, prompt: str, descriptions: Mapping[str, str], aliased: frozenset[str]) -> Version:
        """The copy of `base` with this prompt and these descriptions. After a failure, none until the next round."""
        key = base.version_id, prompt, frozenset(descriptions.items()), aliased
        with self._lock:
            if not self._refusal and key not in self._made:
                try:
                    self._made[key] = self._make(base, prompt, descriptions, aliased)
                except ConnectorError as error:
                    self._refusal = error if isinstance(error, ModelUnavailable) else ModelUnavailable(str(error))
            if self._refusal:
                raise type(self._refusal)(str(self._refusal))
            return self._made[key]

    def _make(self, base: Version, prompt: str, descriptions: Mapping[str, str], aliased: frozenset[str]) -> Version:
        agent, prompt = self._agent, aliases.prompt_of_copy(base, prompt, aliased)
        if why := isolation.why_no_copy(base, self._allow_custom_llm) or why_stopped(agent.branches()):
            raise ConnectorError(why)
        shared = agent.tools(base)
        unsafe = isolation.unsafe_tools(shared)
        kept = isolation.offered(base, shared)
        twins = self._twins.make({id: tool for id, tool in shared.items() if tool in kept}, descriptions)
        # A name stays taken after its branch is archived.
        named = {"name": PREFIX + secrets.token_hex(6), "description": _DESCRIPTION}
        body = {
            "parent_version_id": base.version_id,
            **named,
            **isolation.changes(base, prompt, unsafe, twins, aliased),
        }
        created = parsed(_Created, agent.api.send("POST", agent.route("branches"), body))
        copy = agent.version(branch_id=created.created_branch_id)
        # ElevenLabs drops settings that it does not take, without an error.
        if copy.branch_id != created.created_branch_id or copy.branch_id == base.branch_id or copy.prompt != prompt:
            raise ConnectorError("the test copy does not hold the prompt that it was given, so it was not used")
        if twins.keys() & set(copy.tool_ids) or not set(twins.values()) <= set(copy.tool_ids):
            raise ConnectorError("the test copy does not hold the twins in place of the tools, so it was not used")
        if left := isolation.hazards(copy, unsafe):
            remedy = 'take it off the agent, or set publish = "never"'
            raise ConnectorError(f"the test copy still has {', '.join(left)}, which a replay could reach; {remedy}")
        return copy

    def stop(self, branch: str) -> str:
        """Allow no more replays, and say why. The branch's name carries this over to later rounds."""
        name = _STOPPED + secrets.token_hex(6)
        with self._lock:
            if branch not in self._suspect:
                self._suspect.add(branch)
                self._refusal = ModelUnavailable(_stopped_by(name))
                with suppress(ConnectorError):  # If this fails, the branch is still not archived.
                    self._agent.api.send("PATCH", self._agent.route("branches", branch), {"name": name})
            return str(self._refusal)

    def archive(self) -> None:
        """Every copy and twin, whichever process made it. A copy that a person has given traffic is theirs now."""
        agent, alarms = self._agent, []
        self._made.clear()
        copies = list(filter(_is_a_copy, agent.branches()))
        dialled = agent.main().dialled_branches if copies else set()
        twins = self._twins.left_behind()

        def put_away(branch: Branch) -> None:
            copy = agent.version(branch_id=branch.id)
            if branch.id in self._suspect or self._ran_a_tool(branch, set(copy.tool_ids) - set(twins)):
                self._suspect.discard(branch.id)
                alarms.append(self.stop(branch.id))
                return
            if held := set(twins) & set(copy.tool_ids):
                # A tool that a branch names cannot be deleted, and an archived branch cannot be changed.
                without = isolation.changes(copy, copy.prompt, (), dict.fromkeys(held))
                agent.api.send("PATCH", agent.route(), without, branch_id=branch.id)
            agent.api.send("PATCH", agent.route("branches", branch.id), {"is_archived": True})

        try:
            for_each((copy for copy in copies if copy.id not in dialled), put_away)
            self._twins.delete(twins)
        finally:
            if alarms:  # It matters more than any other failure.
                raise ConnectorError(alarms[-1])

    def _ran_a_tool(self, branch: Branch, tools: set[str]) -> bool:
        """By ElevenLabs' own log of tool executions, which does not depend on what a test reports."""
        agent = self._agent
        for tool in sorted(tools):
            with ignoring(401, 403, 404):  # The tool is gone, or belongs to someone who has not shared it.
                log = agent.api.get(route("tools", tool, "executions"), agent_id=agent.id, branch_id=branch.id)
                if any(dig(execution, "branch_id") == branch.id for execution in dig(log, "executions") or ()):
                    return True
        return False
