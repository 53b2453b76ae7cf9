"""Running one next-reply test on a test copy, and leaving nothing behind: a test holds a customer's words."""

import math
import secrets
from contextlib import suppress
from dataclasses import dataclass
from time import sleep
from typing import Any

from pydantic import Field

from connectors.elevenlabs.agents import RemoteAgent, Version
from connectors.elevenlabs.api import for_each, parsed, route
from connectors.elevenlabs.copies import PREFIX
from connectors.elevenlabs.payloads import Item, Payload, Text
from connectors.protocols import ConnectorError, ModelDown
from connectors.service import ignoring

_FIRST_PAUSE, _LONGEST_PAUSE = 0.25, 4.0


class Run(Payload):
    status: Text
    branch_id: Text = ""
    version_id: Text = ""
    ran_against_draft: bool = False
    agent_responses: list[Item] = Field(default_factory=list)
    credits_used: float = 0

    @property
    def credits(self) -> int:
        return math.ceil(self.credits_used)

    def ran_on(self, copy: Version) -> bool:
        same_version = self.version_id in ("", copy.version_id)
        return self.branch_id == copy.branch_id and same_version and not self.ran_against_draft


class Invocation(Payload):
    id: Text
    test_runs: list[Run] = Field(default_factory=list)

    @property
    def is_finished(self) -> bool:
        return bool(self.test_runs) and all(run.status != "pending" for run in self.test_runs)


class _Test(Payload):
    id: Text
    name: Text = ""


@dataclass(frozen=True)
class Tests:
    agent: RemoteAgent
    patience: float

    @property
    def _prefix(self) -> str:
        """Tests belong to the workspace, so the name tells whose they are."""
        return f"{PREFIX}{self.agent.id}/"

    def new_name(self) -> str:
        return self._prefix + secrets.token_hex(6)

    def run(self, test: dict[str, Any], copy: Version, step: str | None) -> Run:
        api = self.agent.api
        test_id = parsed(_Test, api.send("POST", route("agent-testing", "create"), test)).id
        try:
            # Without `branch_id` it would test main.
            order = {
                "tests": [{"test_id": test_id, **({"workflow_node_id": step} if step else {})}],
                "branch_id": copy.branch_id,
            }
            return self._finished(parsed(Invocation, api.send("POST", self.agent.route("run-tests"), order)))
        finally:
            with suppress(ConnectorError):  # `delete_all` tries again, and reports it.
                self._delete(test_id)

    def _finished(self, invocation: Invocation) -> Run:
        api, pause, waited = self.agent.api, 0.0, 0.0
        while not invocation.is_finished:
            if waited >= self.patience:
                with suppress(ConnectorError):
                    api.send("POST", route("test-invocations", invocation.id, "cancel"))
                raise ModelDown(f"ElevenLabs did not finish a test in {self.patience:g} s; raise `replay_timeout`")
            sleep(pause)
            waited, pause = waited + pause, min(max(pause * 2, _FIRST_PAUSE), _LONGEST_PAUSE)
            invocation = parsed(Invocation, api.get(route("test-invocations", invocation.id)))
        return invocation.test_runs[0]

    def left_behind(self) -> list[str]:
        listed = self.agent.api.rows(route("agent-testing"), "tests", _Test, search=self._prefix)
        return [test.id for test in listed if test.name.startswith(self._prefix)]

    def delete_all(self) -> None:
        # Listed in full first, since deleting shifts the pages.
        for_each(self.left_behind(), self._delete)

    def _delete(self, test_id: str) -> None:
        with ignoring(404):
            self.agent.api.send("DELETE", route("agent-testing", test_id))
