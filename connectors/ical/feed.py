"""The bytes of a calendar, from a file or a URL. Whoever has a private feed's URL can read it, so no error shows it."""

import os
import re
import time
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from pathlib import Path

import httpx
import stamina

from connectors.protocols import ConnectorError
from connectors.service import Unreachable
from connectors.tls import shared_context

MAX_BYTES = 20_000_000
_REDIRECTS = 5


@dataclass(frozen=True)
class Copy:
    name: str
    content: bytes
    made_at: datetime
    """The latest that it can have been written."""


def feed_url(written: str) -> httpx.URL:
    """Raises ValueError."""
    with suppress(httpx.InvalidURL, ValueError):
        url = httpx.URL(re.sub(r"(?i)^webcals?://", "https://", written))
        if url.host and (url.scheme == "https" or (url.scheme == "http" and url.host in ("localhost", "127.0.0.1"))):
            return url
    raise ValueError("is no https:// or webcal:// address; copy the calendar's iCal address")


def from_file(path: Path) -> Copy:
    try:
        with path.open("rb") as file:
            saved = datetime.fromtimestamp(os.fstat(file.fileno()).st_mtime, UTC)
            return Copy(str(path), _within_limit(str(path), file.read(MAX_BYTES + 1)), saved)
    except OSError as error:
        raise ConnectorError(f"{path}: {error.strerror}; check `path`") from None


def from_url(url: httpx.URL, timeout: float, now: datetime) -> Copy:
    name, headers = f"the calendar at {url.host}", {"User-Agent": "boundary-judge", "Cache-Control": "no-cache"}
    with httpx.Client(timeout=timeout, headers=headers, verify=shared_context(httpx.create_ssl_context)) as client:
        # Stamina logs a call's arguments.
        retried = stamina.retry(on=Unreachable, attempts=3, timeout=None)
        fields, content = retried(lambda: _download(client, name, url, time.monotonic() + timeout))()
    age = fields.get("Age", "")
    made_at = now - timedelta(seconds=int(age) if re.fullmatch(r"\d{1,9}", age) else 0)
    with suppress(ValueError, TypeError, OverflowError):
        made_at = min(made_at, parsedate_to_datetime(fields.get("Last-Modified", "")))
    return Copy(name, content, made_at)


def _download(client: httpx.Client, name: str, url: httpx.URL, deadline: float) -> tuple[httpx.Headers, bytes]:
    try:
        for _ in range(_REDIRECTS + 1):
            with client.stream("GET", url) as response:
                if not response.next_request:
                    return response.headers, _body(name, response, deadline)
                following = response.next_request.url
            if following.scheme != "https" and (following.scheme, following.netloc) != (url.scheme, url.netloc):
                raise ConnectorError(f"{name} leads to an address without https, which was not followed")
            url = following
    except (httpx.HTTPError, httpx.InvalidURL, UnicodeError) as error:
        raise Unreachable(f"{name} gave no whole answer ({type(error).__name__}); check the network") from None
    raise ConnectorError(f"{name} redirects more than {_REDIRECTS} times; copy its iCal address anew")


def _body(name: str, response: httpx.Response, deadline: float) -> bytes:
    if (status := response.status_code) >= 500:
        raise Unreachable(f"{name} answered {status}; the next round tries again")
    if status != 200:
        remedy = "the next round tries again" if status == 429 else "its address may have been reset, so copy it anew"
        raise ConnectorError(f"{name} answered {status}; {remedy}")
    content = bytearray()
    for chunk in response.iter_bytes():
        content += chunk
        if len(content) > MAX_BYTES:
            break
        if time.monotonic() > deadline:
            raise ConnectorError(f"{name} is too slow; raise `timeout`")
    return _within_limit(name, bytes(content))


def _within_limit(name: str, content: bytes) -> bytes:
    if len(content) > MAX_BYTES:
        raise ConnectorError(f"{name}: more than {MAX_BYTES:,} bytes; give the bookings a calendar of their own")
    return content
