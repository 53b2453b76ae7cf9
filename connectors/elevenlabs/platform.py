"""Platform `elevenlabs`: the live prompt is main's, and replays are next-reply tests on a branch."""

from collections.abc import Iterator, Mapping, Sequence

from connectors.conversation import Conversation, Turn
from connectors.elevenlabs import aliases, isolation, publishing
from connectors.elevenlabs.agents import RemoteAgent, Version
from connectors.elevenlabs.copies import Copies, why_stopped
from connectors.elevenlabs.history import next_reply_test, step_of
from connectors.elevenlabs.payloads import Item, dig
from connectors.elevenlabs.replays import Run, Tests
from connectors.elevenlabs.revisions import revisions
from connectors.elevenlabs.state import NODE, setting
from connectors.elevenlabs.transcript import Use, tool_uses
from connectors.elevenlabs.twins import why_no_twin
from connectors.protocols import (
    ConnectorError,
    ModelError,
    ModelUnavailable,
    NoReply,
    Obstacles,
    Platform,
    Reply,
    Revision,
)
from connectors.service import Refused

_STUB = "testing_tool_result"


class ElevenLabs(Platform):
    def __init__(self, agent: RemoteAgent, replay_timeout: float, allow_custom_llm: bool = False) -> None:
        self._agent, self._allow_custom_llm = agent, allow_custom_llm
        self._copies, self._tests = Copies(agent, allow_custom_llm), Tests(agent, replay_timeout)
        self._last_read: Version | None = None
        self._tested_on: str | None = None
        self._offered: dict[str, dict[str, str | None]] = {}

    @property
    def _base(self) -> Version:
        """Main as it was last read. Copies are made from it, and a write goes only on top of it."""
        self._last_read = self._last_read or self._agent.main()
        return self._last_read

    @property
    def fingerprint(self) -> str:
        return self._base.fingerprint

    def read(self) -> str:
        self._last_read = self._agent.main()
        return self._last_read.prompt

    def write(self, prompt: str) -> None:
        if self._tested_on not in (None, self.fingerprint):
            raise ConnectorError("the prompt was not written, because the agent's settings changed during the test")
        self._last_read = publishing.publish(self._agent, self._base, prompt)

    def revisions(self) -> Iterator[Revision]:
        return revisions(self._agent)

    def obstacles(self) -> Obstacles:
        live, branches = self._agent.main(), self._agent.branches()
        unsafe = isolation.why_no_copy(live, self._allow_custom_llm) or why_stopped(branches)
        return Obstacles(replay=unsafe or self._why_denied(live), write=publishing.why_no_write(live, branches))

    def _why_denied(self, live: Version) -> str | None:
        """As far as reading can tell. Only a write would show whether the key may write."""
        if live.access_info.get("role") in ("viewer", "commenter"):
            return "the key's owner may not edit this agent, and so cannot make a test copy; use an editor's key"
        try:
            self._agent.tools(live)
            self._tests.left_behind()
        except Refused as refusal:
            if refusal.status not in (401, 403):
                raise
            return f"the key must be able to read the agent's tools and tests, and {refusal}"
        return None

    def clean_up(self) -> None:
        try:
            self._tests.delete_all()
        finally:
            self._copies.archive()

    def own_tools(self) -> Mapping[str, str | None]:
        base = self._base
        if base.version_id not in self._offered:
            found: dict[str, str | None] = {}
            for tool in isolation.offered(base, self._agent.tools(base)):
                found[dig(tool, "name")] = found.get(dig(tool, "name")) or why_no_twin(tool)
            self._offered[base.version_id] = found
        return self._offered[base.version_id]

    def replay(self, prompt: str, history: Conversation, recorded: Sequence[Turn]) -> Reply:
        return self.replay_described({}, prompt, history, recorded)

    def replay_described(
        self, descriptions: Mapping[str, str], prompt: str, history: Conversation, recorded: Sequence[Turn]
    ) -> Reply:
        for name in descriptions:
            if why := self.own_tools().get(name, "the test copy has no tool of that name"):
                raise ModelUnavailable(f"{name} cannot be described anew, because {why}; leave it out")
        base = self._base
        self._tested_on = base.fingerprint
        credits, known = 0, aliases.values_for(history, base)
        try:
            copy = self._copies.of(base, prompt, descriptions, aliases.needed(known, base, prompt))
            test = next_reply_test(self._tests.new_name(), copy, history, known)
            run = self._tests.run(test, copy, step_of(copy, history))
            credits = run.credits
            return Reply(self._read(run, copy), credits=credits)
        except ConnectorError as error:
            denied = isinstance(error, Refused) and error.status in (401, 403)
            kind = type(error) if isinstance(error, ModelError) else ModelUnavailable if denied else ModelError
            raise kind(str(error), credits=credits) from None

    def _read(self, run: Run, copy: Version) -> tuple[Turn, ...]:
        uses = tool_uses(run.agent_responses)
        if any(_may_have_run(use) for in_item in uses for use in in_item):
            raise ModelUnavailable(self._copies.stop(copy.branch_id))
        if not run.ran_on(copy):
            raise ModelUnavailable("ElevenLabs ran a test on something other than the test copy, so it does not count")
        turns = _up_to_the_stub(run.agent_responses, uses)
        if (is_unfinished := run.status not in ("passed", "failed")) or not turns:
            raise (ModelError if is_unfinished else NoReply)("ElevenLabs' test gave no reply")
        # The next test goes on where this one ended.
        step = next((node for item in run.agent_responses[::-1] if (node := item.agent_metadata.workflow_node_id)), "")
        return (*turns[:-1], setting(turns[-1], {NODE: step} if step else {}))


def _is_inert(use: Use) -> bool:
    is_harmless = use.updates_state or use.call.tool_name in isolation.HARMLESS_TOOLS
    return use.is_routing or is_harmless or _moves_within_workflow(use)


def _moves_within_workflow(use: Use) -> bool:
    """A test copy has no other agent to transfer to."""
    return use.in_workflow and use.call.tool_name == "transfer_to_agent"


def _may_have_run(use: Use) -> bool:
    # A test has no client, so a client tool runs nowhere.
    if _is_inert(use) or use.call.type == "client":
        return False
    if not use.result:
        return use.call.tool_has_been_called
    return use.result.kind != _STUB and (use.result.tool_has_been_called or not use.result.is_error)


def _up_to_the_stub(items: Sequence[Item], uses: Sequence[Sequence[Use]]) -> list[Turn]:
    """What the agent did, and the calls that it then waited for. Words after those rest on a made-up success."""
    turns: list[Turn] = []
    for item, in_item in zip(items, uses, strict=True):
        if item.role == "agent" and item.message.strip():
            turns.append(Turn(role="agent", text=item.message.strip()))
        own = [use for use in in_item if not use.is_routing and not _moves_within_workflow(use)]
        turns += [use.turn.model_copy(update={"answered": True}) for use in own if _is_inert(use)]
        if calls := [Use(use.call).turn for use in own if not _is_inert(use)]:
            return turns + calls
    return turns
