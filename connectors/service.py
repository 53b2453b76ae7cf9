"""A JSON service over HTTP. A read is tried again after a passing failure; a write never is."""

import contextlib
import json
import os
from collections.abc import Callable, Iterator, Mapping
from typing import Any

import httpx
import stamina

from connectors.protocols import ConnectorError
from connectors.tls import shared_context

MAX_REPLY_BYTES = 64_000_000
_LONGEST_WAIT = 60


class Unreachable(ConnectorError):
    """No whole answer came. A write may have happened all the same."""


class Refused(ConnectorError):
    """An answer other than 2xx. Its body can echo the request, so it stays out of the message."""

    def __init__(self, message: str, status: int, body: Any, retry_after: float | None = None) -> None:
        super().__init__(message)
        self.status, self.body, self.retry_after = status, body, retry_after


@contextlib.contextmanager
def ignoring(*statuses: int) -> Iterator[None]:
    """Like `suppress`, for refusals with these statuses."""
    try:
        yield
    except Refused as refusal:
        if refusal.status not in statuses:
            raise


def secret(variable: str, what: str) -> str:
    value = os.environ.get(variable, "").strip()
    if not value:
        raise ConnectorError(f"{variable} is not set; put {what} in that environment variable")
    if not value.isprintable():
        raise ConnectorError(f"{variable} holds a line break or a control character; put only {what} in it")
    return value


class Service:
    def __init__(self, name: str, base_url: str, credentials: Callable[[], Mapping[str, str]], timeout: float) -> None:
        """`credentials` gives headers. It is asked at each request, so a missing key stops only what needs it."""
        self.name, self._credentials = name, credentials
        self._client = httpx.Client(
            base_url=base_url,
            timeout=timeout,
            headers={"User-Agent": "boundary-judge"},
            verify=shared_context(httpx.create_ssl_context),
        )

    def get(self, path: str, params: Mapping[str, Any] | None = None) -> Any:
        return _patiently(lambda: self.send("GET", path, params=params))

    def search(self, path: str, body: object, params: Mapping[str, Any] | None = None) -> Any:
        """A POST that only reads."""
        return _patiently(lambda: self.send("POST", path, body, params))

    def send(self, method: str, path: str, body: object = None, params: Mapping[str, Any] | None = None) -> Any:
        """One request. Gives the JSON of the answer, or its text if that is not JSON."""
        url = self._client.build_request(method, path).url
        if (url.scheme, url.netloc) != (self._client.base_url.scheme, self._client.base_url.netloc):
            raise ConnectorError(f"{self.name} pointed at another host, {url.host}, which was not followed")
        headers = {name.encode(): value.encode() for name, value in self._credentials().items()}
        try:
            with self._client.stream(method, url, json=body, params=params, headers=headers) as response:
                content = self._content(response)
        except httpx.HTTPError as error:
            cause = f"{type(error).__name__} at {url.host}"
            raise Unreachable(f"{self.name} gave no answer ({cause}); check its address and the network") from None
        if not response.is_success:
            raise _refusal(f"{self.name} answered {response.status_code} to {method} {url.path}", response, content)
        return content

    def _content(self, response: httpx.Response) -> Any:
        raw = bytearray()
        for chunk in response.iter_bytes():
            raw += chunk
            if len(raw) > MAX_REPLY_BYTES:
                raise ConnectorError(f"{self.name} sent an answer of more than {MAX_REPLY_BYTES:,} bytes")
        with contextlib.suppress(ValueError, RecursionError):
            return json.loads(raw)
        return raw.decode(errors="replace")

    def close(self) -> None:
        self._client.close()


def _patiently(read: Callable[[], Any]) -> Any:
    # Stamina logs a call's arguments, which may name a customer, so it is given none.
    return stamina.retry(on=_may_pass, attempts=3, timeout=None)(read)()


def _refusal(message: str, response: httpx.Response, content: Any) -> Refused:
    remedy = "; check its key, and that key's permissions" if response.status_code in (401, 403) else ""
    wait = response.headers.get("Retry-After", "")
    # GitHub says so with a 403, which is not about the key.
    if response.status_code == 403 and (wait or response.headers.get("X-RateLimit-Remaining") == "0"):
        remedy = "; its rate limit is spent, so try again later"
    return Refused(message + remedy, response.status_code, content, float(wait) if wait.isdecimal() else None)


def _may_pass(error: BaseException) -> bool | float:
    if isinstance(error, Refused) and (error.status in (408, 429) or error.status >= 500):
        return True if not error.retry_after else error.retry_after <= _LONGEST_WAIT and error.retry_after
    return isinstance(error, Unreachable)
