"""Langfuse's public API: its keys, its errors and its pages."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from connectors.protocols import ConnectorError
from connectors.service import Refused, Service, secret

Row = dict[str, Any]

_TOO_LARGE = (413, 422)
_NO_ROUTE = "Langfuse lists no observations there; check `base_url`, and that your own server has version 4.59 or later"


class TooLarge(ConnectorError):
    """Langfuse will not send even one row of these."""


def any_of(column: str, values: Sequence[str]) -> str:
    """A value for `filter`."""
    return json.dumps([{"type": "stringOptions", "column": column, "operator": "any of", "value": list(values)}])


class Api:
    def __init__(self, base_url: str, public_key_env: str, secret_key_env: str, timeout: float) -> None:
        def credentials() -> dict[str, str]:
            public = secret(public_key_env, "the Langfuse project's public key")
            pair = f"{public}:{secret(secret_key_env, 'the secret key of the Langfuse project')}"
            return {"Authorization": f"Basic {b64encode(pair.encode()).decode()}"}

        # People paste the address of a page, or the start of the routes.
        host = re.sub(r"(/project/.*|/api(/public(/v2|/otel)?)?)?/*$", "", base_url)
        self._service = Service("Langfuse", f"{host}/api/public/v2/", credentials, timeout)

    def get(self, path: str, params: Mapping[str, object]) -> Row:
        try:
            answer = self._service.get(path, params)
        except Refused as refusal:
            remedy = "; keys work only in their own region, which `base_url` names" * (refusal.status == 401)
            raise Refused(f"{refusal}{remedy}", refusal.status, None) from None
        if not isinstance(answer, dict):
            raise ConnectorError("Langfuse's answer was no JSON object; check `base_url`")
        return answer

    def post(self, path: str, body: Row) -> None:
        """Sent once: no route takes an idempotency key."""
        self._service.send("POST", path, body)

    def observations(self, fields: str, limit: int, **params: object) -> Iterator[Row]:
        """Newest first. A page may be empty and still have one after it."""
        cursors: set[str] = set()
        while True:
            try:
                page = self.get("observations", {"fields": fields, "limit": limit, **params})
            except Refused as refusal:
                if refusal.status not in _TOO_LARGE:
                    raise ConnectorError(_NO_ROUTE) if refusal.status == 404 else refusal from None
                if not (limit := limit // 4):
                    raise TooLarge(str(refusal)) from None
                continue
            rows, meta = page.get("data"), page.get("meta")
            if not (isinstance(rows, list) and isinstance(meta, dict) and all(isinstance(r, dict) for r in rows)):
                raise ConnectorError(_NO_ROUTE)
            yield from rows
            if not (cursor := str(meta.get("cursor") or "")):
                return
            if cursor in cursors:
                raise ConnectorError("Langfuse has more observations, but gave no new cursor to reach them")
            cursors.add(cursor)
            params["cursor"] = cursor

    def close(self) -> None:
        self._service.close()
