"""Conversations that a vendor lists late, or finishes after the judge has given up on them."""

from collections.abc import Callable, Iterable, Iterator

from pydantic import Field

from connectors.sweep import DAY, Sweep, day_of, mark_of

_LISTED_PER_ROUND, _FETCHED_PER_ROUND, _UNFINISHED = 2000, 1000, 100

Listing = Callable[[float, float], Iterable[tuple[str | None, float]]]
"""The ids and times of a stretch. One that is not this agent's has no id."""


class Late(Sweep):
    again: dict[str, float] = Field(default_factory=dict)
    """When each is to be fetched."""

    def leave_behind(self, name: str, at: float) -> None:
        self.note(at, mark_of(name))

    def try_tomorrow(self, name: str, now: float) -> None:
        """Only the latest, since some accounts keep no transcript at all."""
        self.again[name] = now + DAY
        for oldest in [one for one, due in self.again.items() if due > now][:-_UNFINISHED]:
            del self.again[oldest]

    def due(self, edge: float, now: float, listing: Listing) -> Iterator[str]:
        """The ids to fetch. Each stays in `again` until the caller takes it out, or puts it off."""
        for stretch in self.stretches(edge, now, _LISTED_PER_ROUND):
            rows = list(listing(stretch.start, stretch.end))
            own = {name: at for name, at in rows if name and stretch.start <= at < stretch.end}
            stretch.listed = len(rows)
            for name, at in own.items():
                stretch.add(at, mark_of(name))
            changed = self.changed(stretch)
            self.again |= {name: 0 for name, at in own.items() if day_of(at) in changed}
        yield from [name for name, due in self.again.items() if not now < due <= now + DAY][:_FETCHED_PER_ROUND]
