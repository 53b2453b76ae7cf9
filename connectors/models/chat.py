"""One request to any server that speaks OpenAI's API, with every failure turned into a ModelError."""

import json
import os
from typing import Any, TypeVar
from urllib.parse import urlsplit

import httpx2
import openai
from pydantic import BaseModel, Field, ValidationError

from connectors.models.refusals import Need, Needs, is_lasting, refusal
from connectors.models.usage import Counts
from connectors.protocols import ModelDown, ModelError, ModelUnavailable, Usage
from connectors.tls import shared_context

T = TypeVar("T", bound=BaseModel)
# The SDK would describe this machine in every request, and checking those headers takes time.
_NO_TELEMETRY = {
    f"X-Stainless-{name}": openai.omit
    for name in ("Arch", "Async", "Lang", "OS", "Package-Version", "Read-Timeout", "Runtime", "Runtime-Version")
}


class _Choice(BaseModel):
    message: dict[str, Any] = {}
    finish_reason: str | None = None
    error: dict[str, Any] | None = None


class _Response(BaseModel):
    choices: list[_Choice] = Field(min_length=1)
    usage: Counts | None = None
    system_fingerprint: str | None = None


class _Failure(BaseModel):
    error: dict[str, Any] | None = None


class Completion(BaseModel):
    message: dict[str, Any]
    finish_reason: str | None
    tokens: int
    usage: tuple[Usage, ...]
    tokens_read: int | None
    """As the server counted them, if it said."""
    by_ollama: bool = False


def _no_retry_in_vain(response: httpx2.Response) -> None:
    """Lack of credit arrives as a 429, which the SDK would otherwise repeat."""
    if response.is_error and is_lasting(response.status_code, response.read().decode(errors="replace")):
        response.headers["x-should-retry"] = "false"


def tokens_of(request: object, answer: object, counts: Counts) -> int:
    """A server that reports no usage must not escape the caps."""
    if usage := counts.usage(""):
        return usage[0].tokens
    read = counts.read or len(json.dumps(request, default=str)) // 4
    return read + (counts.written or len(json.dumps(answer)) // 4 + 1)


class Chat:
    """It learns from refusals how its server differs, since a gateway or a deployment's name hides the vendor."""

    def __init__(self, model: str, base_url: str, api_key_env: str, timeout: float) -> None:
        self.model, self.host = model, urlsplit(base_url).hostname
        self._key_name, self._key = api_key_env, os.environ.get(api_key_env, "").strip()
        # The SDK retries twice and honours Retry-After. It insists on a key, which local servers ignore.
        self._client = openai.OpenAI(
            base_url=base_url,
            api_key=self._key or "unset",
            timeout=timeout,
            http_client=openai.DefaultHttpxClient(
                verify=shared_context(httpx2.create_ssl_context), event_hooks={"response": [_no_retry_in_vain]}
            ),
        )
        self._takes_store: bool | None = None
        self._needs_new_limit = False

    @property
    def is_openai(self) -> bool:
        return f".{self.host}".endswith(".api.openai.com")

    def close(self) -> None:
        self._client.close()

    def complete(self, request: dict[str, Any]) -> Completion:
        """Through Chat Completions."""
        if self.is_openai or self._needs_new_limit:
            # OpenAI's newer models refuse the old name, and some other servers ignore the new one.
            request = {"max_completion_tokens" if key == "max_tokens" else key: item for key, item in request.items()}
        try:
            response = self._unstored(request)
        except Needs as error:
            if error.need is not Need.NEW_TOKEN_LIMIT or "max_tokens" not in request:
                raise
            self._needs_new_limit = True
            return self.complete(request)
        choice, counts = response.choices[0], response.usage or Counts()
        tokens, usage = tokens_of(request, choice.message, counts), counts.usage(self.model)
        if choice.error or choice.finish_reason == "error":
            failure = self._late_failure(choice.error or {"message": "the model failed in the middle of its answer"})
            failure.tokens, failure.usage = tokens, usage
            raise failure
        return Completion(
            message=choice.message,
            finish_reason=choice.finish_reason,
            tokens=tokens,
            usage=usage,
            tokens_read=counts.read,
            by_ollama=response.system_fingerprint == "fp_ollama",
        )

    def _unstored(self, request: dict[str, Any]) -> _Response:
        """Asks the server to keep nothing. Some refuse that field, and not all of them say which field it was."""
        if self._takes_store is not False:
            try:
                response = self.post("chat/completions", {**request, "store": False}, _Response)
            except ModelError as error:
                if self._takes_store or self.is_openai or type(error) is not ModelError:
                    raise
            else:
                self._takes_store = True
                return response
        response = self.post("chat/completions", request, _Response)
        self._takes_store = False
        return response

    def post(self, route: str, request: dict[str, Any], answer: type[T]) -> T:
        try:
            # The plain `post` of bytes skips the SDK's slow walks over the request.
            body = json.dumps({"model": self.model, **request}, default=str).encode()
            url = str(self._client.base_url.join(route))
            raw = self._client.post(url, cast_to=bytes, content=body, options={"headers": _NO_TELEMETRY})
            if failure := _Failure.model_validate_json(raw).error:
                raise self._late_failure(failure)
            return answer.model_validate_json(raw)
        except openai.APIStatusError as error:
            raise self._refusal(error.status_code, error.response.text) from None
        except openai.APITimeoutError:
            raise ModelDown(f"{self.host} did not answer in time; raise `timeout` if it is slow") from None
        except openai.OpenAIError:
            raise ModelDown(f"{self.host} cannot be reached; check `base_url`") from None
        except UnicodeError:
            raise ModelUnavailable(f"{self._key_name} holds characters that no key has; copy it again") from None
        except ValidationError:
            raise ModelDown(f"{self.host} did not answer as OpenAI's API does; check `base_url`") from None

    def _late_failure(self, error: dict[str, Any]) -> ModelError:
        """Once a model has begun, its failure arrives under status 200. OpenRouter gives the real one as the code."""
        code = error.get("code")
        return self._refusal(code if isinstance(code, int) else 502, json.dumps(error))

    def _refusal(self, status: int, said: str) -> ModelError:
        return refusal(status, said.replace(self._key, "[key]") if self._key else said, self.host, self._key_name)
