"""The keys of a platform whose agent runs at a vendor, and is replayed on its model directly."""

from typing import TYPE_CHECKING

from boundaries.settings import Text
from judge.kinds.fields import Seconds, Url, Variable
from judge.kinds.kind import PlatformSettings

if TYPE_CHECKING:
    from connectors.hosted.direct import Direct


class HostedPlatformSettings(PlatformSettings):
    model: Text | None = None
    model_base_url: Url | None = None
    model_api_key_env: Variable | None = None
    replay_timeout: Seconds = 120
    replays_leave_traces = False

    def _direct(self) -> "Direct":
        from connectors.hosted.direct import Direct

        return Direct(self.model, self.model_base_url, self.model_api_key_env, self.replay_timeout)
