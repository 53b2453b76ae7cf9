"""A server's count of a request's tokens, in the words of Chat Completions, of Responses or of a compatible vendor."""

from typing import Annotated, Any

from pydantic import (
    AliasChoices,
    AliasPath,
    BaseModel,
    Field,
    ValidationError,
    ValidatorFunctionWrapHandler,
    WrapValidator,
)

from connectors.protocols import Usage


def _or_nothing(written: object, read: ValidatorFunctionWrapHandler) -> Any:
    """An odd count must not cost the answer that it came with."""
    try:
        return read(written)
    except ValidationError:
        return None


_Count = Annotated[Annotated[int, Field(ge=0, le=10**8)] | None, WrapValidator(_or_nothing)]


def _detail(name: str) -> AliasChoices:
    return AliasChoices(AliasPath("prompt_tokens_details", name), AliasPath("input_tokens_details", name))


class Counts(BaseModel):
    read: _Count = Field(None, validation_alias=AliasChoices("prompt_tokens", "input_tokens"))
    """The cached ones included."""
    written: _Count = Field(None, validation_alias=AliasChoices("completion_tokens", "output_tokens"))
    total_tokens: _Count = None
    cached: _Count = Field(None, validation_alias=_detail("cached_tokens"))
    cache_write: _Count = Field(None, validation_alias=_detail("cache_write_tokens"))
    prompt_cache_hit_tokens: _Count = None  # DeepSeek
    cached_tokens: _Count = None  # Moonshot and Together
    cache_read_input_tokens: _Count = None  # Anthropic's names, which LiteLLM passes on
    cache_creation_input_tokens: _Count = None

    def usage(self, model: str) -> tuple[Usage, ...]:
        """Nothing, unless the counts are whole and agree."""
        cached = self.cached or self.prompt_cache_hit_tokens or self.cached_tokens or self.cache_read_input_tokens or 0
        cache_write = self.cache_write or self.cache_creation_input_tokens or 0
        if not self.read or self.written is None or cached + cache_write > self.read:
            return ()
        # Gemini and xAI charge reasoning as output, and count it only in the total.
        output = max(self.written, (self.total_tokens or 0) - self.read)
        return (Usage(model, self.read - cached - cache_write, cached, cache_write, output),)
