"""Retell's API: its key, and its pages."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any
from urllib.parse import quote

from connectors.hosted.shapes import Table
from connectors.protocols import ConnectorError
from connectors.service import Service, secret

PAGE = 100


class Api(Service):
    def __init__(self, base_url: str, api_key_env: str, timeout: float = 60) -> None:
        def credentials() -> dict[str, str]:
            return {"Authorization": f"Bearer {secret(api_key_env, 'a Retell API key')}"}

        super().__init__("Retell", base_url, credentials, timeout)

    def one(self, path: str, name: str, version: int | str | None = None) -> Table:
        answer = self.get(route(path, name), {} if version is None else {"version": version})
        if not isinstance(answer, dict) or name not in answer.values():
            raise ConnectorError(f"Retell's answer to {path} was not what was asked for; check `base_url`")
        return answer

    def agents(self) -> Iterator[Table]:
        return _rows(partial(self.search, "/v2/list-agents", {}))

    def numbers(self) -> Iterator[Table]:
        return _rows(partial(self.get, "/v2/list-phone-numbers"))

    def conversations(self, kind: str, criteria: Table) -> Iterator[Table]:
        """Oldest first."""
        asked = {"filter_criteria": criteria, "sort_order": "ascending"}
        return _rows(lambda page: self.search(f"/v3/list-{kind}s", asked | page))


def route(path: str, name: str) -> str:
    return f"{path}/{quote(name, safe='')}"


def _rows(ask: Callable[[Table], Any]) -> Iterator[Table]:
    wanted: Table = {"limit": PAGE}
    keys = set()
    while True:
        page = ask(wanted)
        rows = page.get("items") if isinstance(page, dict) else None
        if not isinstance(rows, list) or not all(isinstance(row, dict) for row in rows):
            raise ConnectorError("Retell sent no list; check `base_url`")
        yield from rows
        if not page.get("has_more"):
            return
        if not (key := page.get("pagination_key")) or key in keys:
            raise ConnectorError("Retell's list goes on, but it gave no new key to reach the rest")
        keys.add(key)
        wanted = wanted | {"pagination_key": key}
