"""Queries that are read whole in each round: facts, and the bookings that were really made."""

import json
from collections.abc import Iterator, Mapping
from datetime import datetime, tzinfo

from connectors.protocols import ConnectorError
from connectors.tables.columns import BOOKINGS, Columns, listed
from connectors.tables.database import Query, Row
from connectors.tables.moments import AmbiguousDate, moment

MAX_FACT_CHARACTERS = 5_000_000
MAX_BOOKINGS = 200_000
_WHO = ("phone", "email", "customer", "conversation")


def facts(query: Query) -> list[str]:
    """A row each, under its columns' names, which is how a tool would have told it."""
    header, found, size = query.header(), [], 0
    for row in query.rows(query.everything):
        cells = {name: value for name, value in zip(header, row, strict=True) if value is not None}
        found.append(json.dumps(cells, ensure_ascii=False, default=str))
        if (size := size + len(found[-1])) > MAX_FACT_CHARACTERS:
            raise ConnectorError(f"{query.name}: over {MAX_FACT_CHARACTERS:,} characters of facts; narrow the query")
    # In one order, so that a model's cache keeps them.
    return sorted(found)


def bookings(
    query: Query, mapping: Mapping[str, str], zone: tzinfo, day_first: bool | None
) -> Iterator[tuple[list[str], datetime | None]]:
    """For each, what names its customer, and its start. No error quotes a cell."""
    header = query.header()
    try:
        columns = Columns.find(header, mapping, BOOKINGS)
        if not columns.has("start", "date") or not columns.has(*_WHO):
            raise ValueError(
                f"bookings need a start, and one of {', '.join(_WHO)}, but {listed(header)}; map `columns`"
            )
    except ValueError as error:
        raise ConnectorError(f"{query.name}: {error}") from None
    count = dated = 0
    for count, row in enumerate(query.rows(query.everything.limit(MAX_BOOKINGS + 1)), 1):
        if count > MAX_BOOKINGS:
            raise ConnectorError(f"{query.name}: more than {MAX_BOOKINGS:,} bookings; leave out those long past")
        start = _start(query, columns, row, zone, day_first)
        dated += start is not None
        yield [columns.text(row, field) for field in _WHO], start
    if count and not dated:
        raise ConnectorError(f"{query.name}: no booking has a start such as 2026-03-17 10:30; map `start` in `columns`")


def _start(query: Query, columns: Columns, row: Row, zone: tzinfo, day_first: bool | None) -> datetime | None:
    try:
        return moment(columns.when(row, "start"), zone, day_first)
    except AmbiguousDate:
        raise ConnectorError(f"{query.name}: bookings may have the day or the month first; set `day_first`") from None
    except ValueError:
        return None
