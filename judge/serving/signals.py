"""Stopping at a safe point."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager

from judge.agent import Judge

_STOPS = (signal.SIGTERM, signal.SIGINT)


@contextmanager
def stopping_gently(judge: Judge) -> Iterator[None]:
    """SIGTERM or Ctrl-C ends each round at its next safe point. A second one kills, which loses nothing stored."""

    def stop(*_: object) -> None:
        for number in _STOPS:
            signal.signal(number, signal.SIG_DFL)
        judge.stopping.set()

    before = {number: signal.signal(number, stop) for number in _STOPS}
    try:
        yield
    finally:
        for number, handler in before.items():
            signal.signal(number, handler)
