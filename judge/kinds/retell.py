"""Source and platform `retell`. Their code loads only when one is opened."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING

from boundaries.settings import Settings, Text, validate
from connectors.protocols import Platform, Source
from judge.kinds.fields import Seconds, Url, Variable
from judge.kinds.hosted import HostedPlatformSettings
from judge.kinds.kind import Context, Discovered, LiveSourceSettings

if TYPE_CHECKING:
    from connectors.retell.api import Api


class _Account(Settings):
    base_url: Url = "https://api.retellai.com"
    api_key_env: Variable = "RETELL_API_KEY"
    timeout: Seconds = 60

    def _api(self) -> "closing[Api]":
        from connectors.retell.api import Api

        return closing(Api(self.base_url, self.api_key_env, self.timeout))


class _AgentKeys(_Account):
    agent_id: Text


class RetellSourceSettings(LiveSourceSettings, _AgentKeys):
    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.retell.source import Conversations

        with self._api() as api:
            yield Conversations(api, self.agent_id, self.start(context), context.clock())

    @classmethod
    def discover(cls, base_url: str | None) -> Iterator[Discovered]:
        where = {"base_url": base_url} if base_url else {}
        account = validate(_Account, where, "RETELL_BASE_URL")
        if os.environ.get(account.api_key_env, "").strip():
            with account._api() as api:
                for row in api.agents():
                    keys = {"kind": "retell", "agent_id": row["agent_id"], **where}
                    packs = [] if row.get("channel") == "chat" else ["voice"]
                    yield Discovered(str(row.get("agent_name") or ""), row["agent_id"], keys, keys, packs)

    def facts(self, context: Context) -> Sequence[str]:
        from connectors.retell.routing import live

        with self._api() as api:
            return live(api, self.agent_id).facts


class RetellPlatformSettings(HostedPlatformSettings, _AgentKeys):
    @property
    def place(self) -> str:
        return f"the Retell agent {self.agent_id}"

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        from connectors.retell.platform import Retell

        with self._api() as api, self._direct() as direct:
            yield Retell(api, self.agent_id, direct, context.clock)
