"""A second tap on a button waits for the first, and shares its outcome."""

import threading
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from judge.agent import Judge
from judge.views.activity import actions

_MOST_KEPT, _KEPT_FOR = 256, timedelta(minutes=10)


@dataclass
class _Tap:
    lock: threading.Lock = field(default_factory=threading.Lock)
    led_to: str = ""
    at: datetime | None = None
    last_deed: int = 0


@dataclass
class Taps:
    _kept: dict[str, _Tap] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def once(self, judge: Judge, form: str, work: Callable[[], str]) -> str:
        """After a refusal, or once anyone has done something else, the same form is a new request."""
        with self._lock:
            tap = self._kept.setdefault(form, _Tap())
            if len(self._kept) > _MOST_KEPT:
                del self._kept[next(iter(self._kept))]
        with tap.lock:
            if not tap.at or judge.clock() - tap.at > _KEPT_FOR or tap.last_deed != _last_deed(judge):
                tap.led_to, tap.at, tap.last_deed = work(), judge.clock(), _last_deed(judge)
            return tap.led_to


def _last_deed(judge: Judge) -> int:
    return next((deed.id for deed in actions(judge, most=1).items), 0)
