"""What today's rows and answers lack of the release's. What they add is allowed."""

import json
from contextlib import suppress
from datetime import UTC, datetime

from tests.releases import changes
from tests.releases.support import recorded

_KEYS = {
    "dot": ("defect_id", "round_id"),
    "exam": ("models", "boundary_version"),
    "forgotten": ("key",),
    "listing": ("conversation_id",),
    "sign_in": ("key",),
}
_MAY_CHANGE = {str: changes.REWORDED, int: changes.RECOUNTED}
_BOOKKEEPING = ("alembic_version", "sqlite_sequence")


def _plain(value):
    """The same for a value from either database, however its JSON is spaced."""
    if isinstance(value, datetime):
        return f"{value.astimezone(UTC):%Y-%m-%d %H:%M:%S.%f}"
    if isinstance(value, str) and (value.startswith(("{", "[")) or value == "null"):
        with suppress(ValueError):
            return json.loads(value)
    return value


def _in_order(rows, table):
    plain = [{column: _plain(value) for column, value in row.items()} for row in rows]
    return sorted(plain, key=lambda row: [row[key] for key in _KEYS.get(table, ["id"])])


def lost_rows(released, today):
    for table in (table for table in released if table not in _BOOKKEEPING):
        old, new = _in_order(released[table], table), _in_order(today.get(changes.TABLES.get(table, table), []), table)
        if len(old) != len(new):
            yield f"{table} had {len(old)} rows, and has {len(new)}"
            continue
        for column in old[0]:
            heirs = [column] if column in new[0] else new[0].keys() - old[0].keys()
            if kept := changes.COLUMNS.get((table, column)):
                whole = all(map(kept, old, new))
            else:
                whole = any([row[column] for row in old] == [row[heir] for row in new] for heir in heirs)
            if not whole:
                yield f"{table}.{column} has lost values"


def differences(old, new, path=""):
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old:
            yield from differences(old[key], new[key], f"{path}.{key}") if key in new else [f"{path}.{key} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        if path in changes.REORDERED:
            old, new = (sorted(items, key=lambda item: item["id"]) for items in (old, new))
        for pair in zip(old, new, strict=True):
            yield from differences(*pair, f"{path}[]")
    elif type(old) is type(new) and path.endswith(tuple(_MAY_CHANGE.get(type(old), ()))):
        return
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{path} was {old!r:.200}, and is {new!r:.200}"


def changed_answers(site):
    """As one text, since pytest cuts a long list short."""
    found = (
        difference
        for request, answer in recorded("answers").items()
        for difference in differences(answer, site.ask(request), request)
    )
    return "\n".join(dict.fromkeys(found))
