"""Posting JSON to a URL that is itself a secret, so that no part of it is ever named."""

import logging
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

import httpx
import stamina

from connectors.protocols import ConnectorError
from connectors.service import secret
from connectors.tls import shared_context

TIMEOUT = 15.0
_WAITED_OUT = timedelta(seconds=5)
_LONGEST_PAUSE = timedelta(days=1)

# httpx logs each request's URL, and OPENAI_LOG would switch that on.
logging.getLogger("httpx").disabled = True


@dataclass(frozen=True)
class Reply:
    status: int
    start: str
    """Of a refusal's body, which may echo the URL."""
    retry_after: timedelta | None


class NotTaken(ConnectorError):
    def __init__(self, message: str, for_good: bool, retry_after: timedelta | None = None) -> None:
        super().__init__(message)
        self.for_good, self.retry_after = for_good, retry_after


def post(variable: str, body: bytes, headers: Mapping[str, str], now: datetime) -> Reply:
    """To the URL in this variable. A short Retry-After is waited out, and a redirect is not followed."""
    url, reply = _url(variable), Reply(0, "", None)

    def pause(error: BaseException) -> bool | float:
        wait = reply.retry_after
        return isinstance(error, NotTaken) and wait is not None and wait <= _WAITED_OUT and wait.total_seconds()

    with suppress(NotTaken):
        for attempt in stamina.retry_context(on=pause, attempts=3, timeout=None):
            with attempt:
                if (reply := _in_time(url, body, headers, now)).status == httpx.codes.TOO_MANY_REQUESTS:
                    raise NotTaken("too many requests", for_good=False)
    return reply


def _url(variable: str) -> httpx.URL:
    written = secret(variable, "the channel's URL")
    with suppress(httpx.InvalidURL, UnicodeError):
        if (url := httpx.URL(written)).scheme in ("http", "https") and url.host:
            return url
    raise ConnectorError(f"{variable} is not a URL; put the whole address in it, from https:// on")


def _in_time(url: httpx.URL, body: bytes, headers: Mapping[str, str], now: datetime) -> Reply:
    """httpx times each read, so a server that trickles its answer could hold the caller for ever."""
    reply: Future[Reply] = Future()

    def ask() -> None:
        try:
            reply.set_result(_ask(url, body, headers, now))
        except Exception as error:
            reply.set_exception(error)

    threading.Thread(target=ask, daemon=True).start()
    try:
        return reply.result(TIMEOUT)
    except Exception as error:  # Any of them may quote the URL.
        raise ConnectorError(f"it gave no answer ({type(error).__name__}); check its URL and the network") from None


def _ask(url: httpx.URL, body: bytes, headers: Mapping[str, str], now: datetime) -> Reply:
    headers = {"User-Agent": "boundary-judge", "Content-Type": "application/json", **headers}
    trusted = shared_context(httpx.create_ssl_context)
    with httpx.stream("POST", url, content=body, headers=headers, timeout=TIMEOUT, verify=trusted) as response:
        start = b"" if response.is_success else next(response.iter_raw(200), b"")
        pause = _retry_after(response.headers.get("Retry-After", ""), now)
        return Reply(response.status_code, start.decode(errors="replace").strip(), pause)


def _retry_after(written: str, now: datetime) -> timedelta | None:
    """Seconds, or a date."""
    try:
        if written.isdecimal():
            seconds = float(written)
        else:
            at = parsedate_to_datetime(written)
            seconds = (at.replace(tzinfo=at.tzinfo or UTC) - now).total_seconds()
    except (ValueError, OverflowError):
        return None
    return timedelta(seconds=min(seconds, _LONGEST_PAUSE.total_seconds())) if seconds > 0 else None
