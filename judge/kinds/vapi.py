"""Source and platform `vapi`. Their code loads only when one is opened."""

import os
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import TYPE_CHECKING, Self

from pydantic import model_validator

from boundaries.settings import Settings, Text, validate
from connectors.protocols import Platform, Source
from judge.kinds.fields import Seconds, Url, Variable
from judge.kinds.hosted import HostedPlatformSettings
from judge.kinds.kind import Context, Discovered, LiveSourceSettings

if TYPE_CHECKING:
    from connectors.vapi.api import Api


class _Account(Settings):
    base_url: Url = "https://api.vapi.ai"
    api_key_env: Variable = "VAPI_API_KEY"
    timeout: Seconds = 60

    def _api(self) -> "closing[Api]":
        from connectors.vapi.api import Api

        return closing(Api(self.base_url, self.api_key_env, self.timeout))


class _AgentKeys(_Account):
    assistant_id: Text | None = None
    squad_id: Text | None = None

    @model_validator(mode="after")
    def _names_one(self) -> Self:
        if bool(self.assistant_id) == bool(self.squad_id):
            raise ValueError("needs either `assistant_id` or `squad_id`; `judge init` lists the account's")
        return self


class VapiSourceSettings(LiveSourceSettings, _AgentKeys):
    @contextmanager
    def open(self, context: Context) -> Iterator[Source]:
        from connectors.vapi.source import Conversations

        with self._api() as api:
            yield Conversations(api, self.assistant_id, self.squad_id, self.start(context), context.clock())

    @classmethod
    def discover(cls, base_url: str | None) -> Iterator[Discovered]:
        where = {"base_url": base_url} if base_url else {}
        account = validate(_Account, where, "VAPI_BASE_URL")
        if os.environ.get(account.api_key_env, "").strip():
            with account._api() as api:
                for kind in ("assistant", "squad"):
                    for one in api.every(kind):
                        keys = {"kind": "vapi", f"{kind}_id": one["id"], **where}
                        yield Discovered(str(one.get("name") or ""), one["id"], keys, keys, ["voice"])

    def facts(self, context: Context) -> Sequence[str]:
        from connectors.vapi.assistants import fetch

        with self._api() as api:
            return fetch(api, self.assistant_id, self.squad_id).facts


class VapiPlatformSettings(HostedPlatformSettings, _AgentKeys):
    @property
    def place(self) -> str:
        return f"the Vapi assistant {self.assistant_id}" if self.assistant_id else f"the Vapi squad {self.squad_id}"

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        from connectors.vapi.platform import Vapi

        with self._api() as api, self._direct() as direct:
            yield Vapi(api, self.assistant_id, self.squad_id, direct, context.clock)
