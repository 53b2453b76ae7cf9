"""Telling an outside monitor that every agent has had its round. The URL is a secret: whoever has it can ping."""

import os
import threading
from contextlib import suppress

import httpx
import structlog

from judge.agent import Judge
from judge.errors import JudgeError
from judge.views.health import all_running

log = structlog.get_logger()

VARIABLE = "JUDGE_PING_URL"
_TIMEOUT = 10


class Ping:
    def __init__(self, judge: Judge) -> None:
        self._judge, self._url = judge, _url()
        self._lock = threading.Lock()
        self._done: set[str] = set()

    def round_ended(self, agent: str) -> None:
        with self._lock:
            self._done.add(agent)
            if any(one.name not in self._done for one in self._judge.config.agents):
                return
            self._done.clear()
        # A round that another process held the lock for counts only while that process gets on with it.
        if self._url and not self._judge.stopping.is_set() and all_running(self._judge):
            _send(self._url)


def _url() -> httpx.URL | None:
    if not (written := os.environ.get(VARIABLE, "").strip()):
        return None
    with suppress(httpx.InvalidURL, UnicodeError):
        if (url := httpx.URL(written)).scheme in ("http", "https") and url.host:
            return url
    raise JudgeError(f"{VARIABLE} is not a URL; give the monitor's whole address, from https:// on, or unset it")


def _send(url: httpx.URL) -> None:
    try:
        with httpx.stream("GET", url, timeout=_TIMEOUT) as response:
            problem = None if response.is_success else f"the monitor answered {response.status_code}"
    except (httpx.HTTPError, UnicodeError) as error:
        problem = f"the monitor gave no answer ({type(error).__name__})"
    if problem:
        log.warning("ping failed", problem=f"{problem}; check {VARIABLE}")
