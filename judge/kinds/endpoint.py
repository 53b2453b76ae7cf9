"""The keys of a model behind OpenAI's API, be it the judge's or the agent's."""

from typing import Annotated, Any

from pydantic import Field

from boundaries.settings import AnyCase, Settings, Text
from judge.kinds.fields import Seconds, Url, Variable

OPENAI_URL = "https://api.openai.com/v1"


class Endpoint(Settings):
    base_url: Url = OPENAI_URL
    api_key_env: Variable = "OPENAI_API_KEY"
    timeout: Seconds = 120
    temperature: Annotated[float, Field(ge=0, le=2)] | None = None
    max_tokens: Annotated[int, Field(gt=0)] | None = None
    reasoning_effort: Annotated[Text, AnyCase] | None = None
    concurrency: Annotated[int, Field(ge=1, le=64)] = 4

    @property
    def sampling(self) -> dict[str, Any]:
        return self.model_dump(include={"temperature", "max_tokens", "reasoning_effort"}, exclude_none=True)
