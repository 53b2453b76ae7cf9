"""The channels beside mail, and which notices each takes."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from boundaries.settings import AnyCase, OneOrMore, Settings, Texts
from judge.kinds.fields import Variable
from judge.records.notices import Kind


class ChannelSettings(Settings):
    kind: Annotated[Literal["slack", "webhook"], AnyCase]
    url_env: Variable
    key_env: Variable | None = None
    agents: Annotated[Texts, Field(min_length=1)] = ()
    """With none, all."""
    notices: Annotated[tuple[Annotated[Kind, AnyCase], ...], OneOrMore, Field(min_length=1)] = ()
    """With none, all."""

    @model_validator(mode="after")
    def _only_a_webhook_is_signed(self) -> Self:
        if self.kind == "slack" and self.key_env:
            raise ValueError("key_env: Slack takes no signing key; take it out")
        if self.kind == "webhook" and not self.key_env:
            raise ValueError("key_env: missing; name the environment variable that holds the signing key")
        if self.key_env and self.key_env.startswith("whsec_"):
            raise ValueError("key_env: that is the key itself; put it in an environment variable, and name that")
        return self

    @property
    def name(self) -> str:
        """As the outbox and people know it. Its URL is a secret, and may change."""
        return f"{self.kind} {self.url_env}"

    def takes(self, agent: str, kind: str | None) -> bool:
        return (not self.agents or agent in self.agents) and (not kind or not self.notices or kind in self.notices)
