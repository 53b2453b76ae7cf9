"""The prompt version that a generation links tells what it ran on, and which of its messages nobody said."""

from collections.abc import Sequence
from functools import lru_cache

from connectors.hosted import examples
from connectors.langfuse.api import Api, Row
from connectors.langfuse.prompts import Version, fetch
from connectors.message import Message
from connectors.protocols import ConnectorError, Found
from connectors.service import Refused, Unreachable
from connectors.traces.span import Span, as_envelope

_GONE = (400, 403, 404, 422)


class Links:
    def __init__(self, api: Api) -> None:
        self._api, self._version = api, lru_cache(200)(self._fetch)

    def followed(self, found: Found, rows: Sequence[Row]) -> Found:
        if not isinstance(found, Message):
            return found
        versions = {
            str(row.get("id")): self._version(str(row["promptName"]), str(row["promptVersion"]))
            for row in rows
            if row.get("promptName") and row.get("promptVersion")
        }
        return found.model_copy(update={"spans": tuple(_on(span, versions.get(span.id)) for span in found.spans)})

    def _fetch(self, name: str, number: str) -> Version | None:
        """An outage is waited out. A version that is deleted or broken must not hold up its traces."""
        try:
            return fetch(self._api, name, version=number)
        except ConnectorError as error:
            if isinstance(error, Unreachable) or (isinstance(error, Refused) and error.status not in _GONE):
                raise
            return None


def _on(span: Span, version: Version | None) -> Span:
    if not version or span.kind != "generation":
        return span
    items = span.given.items
    places = examples.places(version.examples, [(item.kind, item.text) for item in items])
    given = span.given.model_copy(update={"items": as_envelope(items, places)})
    return span.model_copy(update={"given": given, "template": version.text})
