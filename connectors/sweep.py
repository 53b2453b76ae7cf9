"""Noticing what arrives behind a source's position, however late.

Each day that was read has a checksum. Once a day the past is listed again, from the newest back and a bounded share
in each round, and only a day whose checksum has changed is read again.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from zlib import crc32

from pydantic import BaseModel

from connectors.protocols import ConnectorError, Problem

DAY = 86_400
_MOST_DAYS, _MOST_STRETCHES = 32, 20


def mark_of(*state: object) -> int:
    """What one record adds to a checksum."""
    return crc32(repr(state).encode()) + 1


def day_of(at: float) -> int:
    return int(at // DAY)


def put_off(error: ConnectorError) -> Problem:
    """What is new has been read, so this is no outage."""
    return Problem("The search for late conversations", f"goes on later, because {error}", "told")


@dataclass
class Stretch:
    """What is listed from `start` up to but without `end`."""

    start: float
    end: float
    marks: Counter[int] = field(default_factory=Counter)
    listed: int = 0
    """What the listing cost, in rows."""

    def add(self, at: float, mark: int) -> None:
        if self.start <= at < self.end:
            self.marks[day_of(at)] += mark


class Sweep(BaseModel):
    """Part of a position. Times are Unix times."""

    first: float
    """Nothing before this is wanted."""
    began: float = 0
    back_to: float | None = None
    """Where it goes on, if it is under way."""
    marks: dict[int, int] = {}

    def note(self, at: float, mark: int) -> None:
        """A record that was read, and that the ordinary listing leaves behind."""
        if at >= self.first:
            self.marks[day_of(at)] = self.marks.get(day_of(at), 0) + mark

    def changed(self, stretch: Stretch) -> set[int]:
        return {day for day, mark in stretch.marks.items() if self.marks.get(day) != mark}

    def settle(self, stretch: Stretch) -> None:
        kept = {day: mark for day, mark in self.marks.items() if not day_of(stretch.start) <= day < stretch.end / DAY}
        self.marks = kept | stretch.marks

    def stretches(self, edge: float, now: float, rows: int, earliest: float = 0) -> Iterator[Stretch]:
        """Before `edge`, until about so many rows were listed. One is settled when the next is asked for."""
        if self.back_to is None and abs(now - self.began) < DAY:
            return
        end, days, left = min(edge, self.back_to or edge), 1, rows
        while end > max(self.first, earliest):
            if left <= 0:
                return
            yield (stretch := Stretch(max(self.first, (day_of(end - 1) + 1 - days) * DAY), end))
            self.settle(stretch)
            self.began = now if self.back_to is None else self.began
            self.back_to = end = stretch.start
            days, left = min(2 * days, _MOST_DAYS), left - max(stretch.listed, rows // _MOST_STRETCHES)
        self.back_to = None
