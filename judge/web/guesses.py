"""The limit on wrong tokens and on asking for links. A stranger uses up only their own tries."""

import ipaddress
from collections.abc import Hashable
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from math import ceil

TRIES = 10
WINDOW = timedelta(minutes=10)
REMEMBERED = 10_000


@dataclass
class Guesses:
    """Used from the server's event loop alone, so no request comes between `wait` and `missed`."""

    tries: int = TRIES
    window: timedelta = WINDOW
    _misses: dict[Hashable, list[datetime]] = field(default_factory=dict)

    def wait(self, guesser: Hashable, now: datetime) -> int:
        """Seconds until the next try. Asking during the wait does not make it longer."""
        misses = self._misses.get(guesser, [])
        return max(0, ceil((misses[0] + self.window - now).total_seconds())) if len(misses) == self.tries else 0

    def missed(self, guesser: Hashable, now: datetime) -> None:
        self._misses[guesser] = [*self._misses.pop(guesser, []), now][-self.tries :]
        if len(self._misses) > REMEMBERED:
            del self._misses[next(iter(self._misses))]


def network_of(host: str) -> str:
    """One subscriber has a whole /64 of IPv6 addresses."""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return "unknown"
    if isinstance(address, ipaddress.IPv6Address):
        return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))
    return str(address)
