"""Vapi's API. Its lists have no cursor, so they are read in stretches of time."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import quote

from connectors.hosted.shapes import Table, dig
from connectors.protocols import ConnectorError
from connectors.service import Service, secret

PAGE, LARGEST_PAGE = 100, 1000
_EARLIEST, _LATEST = datetime(2020, 1, 1, tzinfo=UTC), datetime(2100, 1, 1, tzinfo=UTC)
_TICK = timedelta(milliseconds=1)


class Api(Service):
    def __init__(self, base_url: str, api_key_env: str, timeout: float = 60) -> None:
        def credentials() -> dict[str, str]:
            return {"Authorization": f"Bearer {secret(api_key_env, 'a private Vapi key')}"}

        super().__init__("Vapi", base_url, credentials, timeout)

    def one(self, kind: str, name: str) -> Table:
        answer = self.get(route(kind, name))
        if not isinstance(answer, dict) or "id" not in answer:
            raise ConnectorError(f"Vapi's answer was no {kind}; check `base_url`")
        return answer

    def every(self, kind: str, **filters: str) -> Iterator[Table]:
        return self.between(kind, "createdAt", _EARLIEST, _LATEST, LARGEST_PAGE, **filters)

    def between(
        self, kind: str, by: str, first: datetime, last: datetime, page: int | None = None, **filters: str
    ) -> Iterator[Table]:
        """Oldest first, up to but without `last`. A stretch that fills a page is halved, whatever the page's order."""
        stretches = [(first, last)]
        while stretches:
            first, last = stretches.pop()
            half = (last - first) // _TICK // 2 * _TICK
            limit = (page or PAGE) if half else LARGEST_PAGE
            bounds = {f"{by}Ge": _written(first), f"{by}Lt": _written(last)}
            rows = _rows(self.get(route(kind), {**filters, **bounds, "limit": limit}), kind)
            if len(rows) < limit:
                yield from sorted(rows, key=lambda row: str(row.get(by)))
            elif half:
                stretches += [(first + half, last), (first, first + half)]
            else:
                raise ConnectorError(f"Vapi lists {limit:,} {kind}s or more for one instant, and no way to the rest")


def route(*parts: str) -> str:
    return "/" + "/".join(quote(part, safe="") for part in parts)


def _written(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")


def _rows(answer: Any, kind: str) -> list[Table]:
    rows = answer if isinstance(answer, list) else dig(answer, "results")
    if not isinstance(rows, list) or not all(isinstance(row, dict) and "id" in row for row in rows):
        raise ConnectorError(f"Vapi sent no list of {kind}s; check `base_url`")
    return rows
