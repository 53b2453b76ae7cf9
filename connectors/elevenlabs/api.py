"""The ElevenLabs Agents API: its key, its errors and its pages."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, TypeVar
from urllib.parse import quote

from pydantic import ValidationError

from connectors.elevenlabs.payloads import Payload, first_fault
from connectors.protocols import ConnectorError, OutOfCredit
from connectors.service import Refused, Service, secret

Shape = TypeVar("Shape", bound=Payload)
Thing = TypeVar("Thing")

_NO_CREDIT = ("quota_exceeded", "insufficient_credits")
_REMEDIES = {
    401: "; an account with data residency also needs its own `base_url`, which `judge init` takes as --elevenlabs-url",
    404: "; check `agent_id` and `base_url`",
    429: "; lower the platform's `concurrency` if this lasts",
}


class Misshapen(ConnectorError):
    """An answer came, and it is not what the API describes."""


def route(*parts: str) -> str:
    return "/v1/convai/" + "/".join(quote(part, safe="") for part in parts)


def parsed(shape: type[Shape], answer: object) -> Shape:
    try:
        return shape.model_validate(answer)
    except ValidationError as error:
        raise Misshapen(f"ElevenLabs sent an answer that cannot be read ({first_fault(error)})") from None


def for_each(things: Iterable[Thing], action: Callable[[Thing], object]) -> None:
    """One that is refused does not stop the rest. The first refusal is raised at the end."""
    refusals = []
    for thing in things:
        try:
            action(thing)
        except Refused as refusal:
            refusals.append(refusal)
    if refusals:
        raise refusals[0]


class Api:
    def __init__(self, base_url: str, api_key_env: str, timeout: float = 60) -> None:
        # People paste the address with or without the start of the routes.
        host = re.sub(r"(/v1(/convai)?)?/*$", "", base_url)
        self._service = Service(
            "ElevenLabs", host, lambda: {"xi-api-key": secret(api_key_env, "an ElevenLabs API key")}, timeout
        )

    def get(self, path: str, **params: object) -> Any:
        with _explained():
            return self._service.get(path, params)

    def send(self, method: str, path: str, body: object = None, **params: object) -> Any:
        """Sent once: no route takes an idempotency key."""
        with _explained():
            return self._service.send(method, path, body, params)

    def rows(self, path: str, key: str, shape: type[Shape], **params: object) -> Iterator[Shape]:
        """Every row of a list, fetching each page only when it is reached."""
        cursors: set[str] = set()
        while True:
            page = self.get(path, page_size=100, **params)
            if not isinstance(page, dict) or not isinstance(page.get(key), list):
                raise Misshapen(f"ElevenLabs sent no list of {key}; check `base_url`")
            yield from (parsed(shape, row) for row in page[key])
            if not page.get("has_more"):
                return
            cursor = str(page.get("next_cursor") or "")
            if not cursor or cursor in cursors:
                raise Misshapen(f"ElevenLabs has more {key}, but gave no new cursor to reach them")
            cursors.add(cursor)
            params["cursor"] = cursor

    def close(self) -> None:
        self._service.close()


@contextmanager
def _explained() -> Iterator[None]:
    try:
        yield
    except Refused as refusal:
        code = _code(refusal.body)
        # An empty account also answers 400 or 401, which would read as a bad request or key.
        if code in _NO_CREDIT or refusal.status == 402:
            raise OutOfCredit("the ElevenLabs account is out of credits; add some, or raise the key's limit") from None
        message = f"{refusal}{_REMEDIES.get(refusal.status, '')}{f' ({code})' if code else ''}"
        raise Refused(message, refusal.status, None) from None


def _code(body: object) -> str:
    """Only the code is told, because the rest of an error can echo a customer's words."""
    detail = body.get("detail") if isinstance(body, Mapping) else None
    codes = [str(detail.get(key) or "") for key in ("code", "status")] if isinstance(detail, Mapping) else []
    codes = [code for code in codes if re.fullmatch(r"[a-z_]{1,60}", code)]
    return max(codes, key=lambda code: code in _NO_CREDIT, default="")
