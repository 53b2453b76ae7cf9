"""Taking secrets out of a database that an earlier release wrote, and card numbers out of its mail.

It goes by the tables that it finds, so it works on the backup that is made before a migration too.
"""

import json
import re
import uuid
from collections import defaultdict
from collections.abc import Callable, Iterator
from typing import Any

import sqlalchemy as sa

from connectors.conversation import Conversation
from connectors.nested import rewritten
from connectors.secret_values import SECRET, Named
from connectors.withholding import Mark, Secrets
from judge.records.turn_keys import turn_key, words_key
from judge.text import digest, no_cards

REVISION = "0007"
"""From this one on, a database holds none."""

Row = dict[str, Any]
_WITH_PROMPTS = ("conversation", "frozen_case", "correction", "message", "diary")
_JSON = {"body", "terms", "reply", "outcome", "tries", "unquoted"}
"""Some are text, and in a backup of PostgreSQL all are."""
_NOT_HASHED = {"id", "started_at", "customer", "overridden", "prompt", "events"}
_HASH = re.compile(r"[0-9a-f]{20}")
_SHORTEST_PIECE = 8


def purge(db: sa.Connection) -> list[Mark]:
    schema = sa.MetaData()
    schema.reflect(db)
    tables = {name: table for name, table in schema.tables.items() if name != "alembic_version"}
    for table in (table for table in tables.values() if not table.primary_key):
        # A backup of PostgreSQL has no constraints.
        table.append_column(sa.Column("rowid", sa.Integer, primary_key=True))
    for name in ("notice", "mail"):
        _rewrite(db, tables[name], _mail_without_cards)
    secrets, own = _found(db, tables)
    if not own:
        return []
    renamed: dict[str, str] = {}
    """Hashes of what has changed, and what they are now."""
    taken = {(row["agent"], row["digest"]) for row in _rows(db, tables["frozen_case"])}

    def clean(table: str, row: Row) -> Row:
        conversation = row["id"] if table == "conversation" else row.get("conversation_id")
        values = own.get((table, row.get("id"))) or own.get(("conversation", conversation), [])
        hidden = secrets.hide(row, values)
        return rewritten(hidden, lambda text, _: _HASH.sub(lambda old: renamed.get(old[0], old[0]), text))

    def clean_case(row: Row) -> Row:
        new = clean("frozen_case", row)
        # One that was tampered with must not become valid.
        if new["body"] != row["body"] and isinstance(row["body"], dict) and _hash(row["body"]) == row["digest"]:
            if (row["agent"], _hash(new["body"])) in taken:
                # Two cases that differed only in the secret each keep their own history.
                new["body"]["history"].setdefault("variables", {})["case"] = str(row["id"])
            renamed[row["digest"]] = new["digest"] = _hash(new["body"])
            taken.add((row["agent"], new["digest"]))
        return new

    def clean_goal(row: Row) -> Row:
        new = clean("goal", row)
        return new | {"digest": digest(new["terms"])} if digest(row["terms"]) == row["digest"] else new

    finding, ruling = tables["finding"], tables["ruling"]
    ruled = set(db.scalars(sa.select(finding.c.conversation_id).join(ruling, ruling.c.finding_id == finding.c.id)))

    def clean_conversation(row: Row) -> Row:
        new = clean("conversation", row)
        if row["id"] in ruled and new["body"] != row["body"]:
            renamed.update(zip(_keys(row["body"]), _keys(new["body"]), strict=True))
        return new

    _rewrite(db, tables.pop("conversation"), clean_conversation)
    _rewrite(db, tables.pop("frozen_case"), clean_case)
    _rewrite(db, tables.pop("goal"), clean_goal)
    for name, table in tables.items():
        _rewrite(db, table, lambda row, name=name: clean(name, row))  # type: ignore[misc]
    return secrets.new_marks()


def _keys(body: Row) -> list[str]:
    """By which a ruling knows its turn."""
    conversation = Conversation.model_validate(body)
    return [key(conversation, number) for number, _ in conversation.numbered() for key in (turn_key, words_key)]


def _mail_without_cards(row: Row) -> Row:
    return row | no_cards({key: row[key] for key in row.keys() & {"subject", "text", "html", "unquoted", "body"}})


def _hash(case: Row) -> str:
    return digest(case | {"history": {key: value for key, value in case["history"].items() if key not in _NOT_HASHED}})


def _found(db: sa.Connection, tables: dict[str, sa.Table]) -> tuple[Secrets, dict[tuple[str, Any], list[Named]]]:
    """All values, and those of each row that gives some away."""
    prompts = defaultdict(list)
    for row in _rows(db, tables["diary"]):
        # A version that was imported from the logs may have them filled in.
        if SECRET in row["prompt"].lower() or not (row["origin"] or "").startswith("logs "):
            prompts[row["agent"]].append(row["prompt"])
    secrets, own = Secrets(), {}
    for name in _WITH_PROMPTS:
        for row in _rows(db, tables[name]):
            if values := secrets.learn(row, prompts[row["agent"]]):
                own[name, row["id"]] = values
    for name, value in {pair for values in own.values() for pair in values}:
        # Mails and reasons cut long texts short.
        sizes = range(_SHORTEST_PIECE, min(len(value), 300))
        secrets.remember(name, (piece for size in sizes for piece in (f"{value[:size]}…", f"…{value[-size:]}")))
    return secrets, own


def _rows(db: sa.Connection, table: sa.Table) -> Iterator[Row]:
    """With their key and their texts, a page at a time."""
    keys = list(table.primary_key)
    texts = [
        one for one in table.c if not one.primary_key and isinstance(one.type, sa.String | sa.JSON | sa.LargeBinary)
    ]
    page = sa.select(*keys, *texts, *(one for one in table.c if one.name == "conversation_id" and not one.primary_key))
    query = page = page.order_by(*keys).limit(200)
    while rows := db.execute(query).mappings().all():
        yield from ({key: _opened(table.c[key], value) for key, value in row.items()} for row in rows)
        query = page.where(sa.tuple_(*keys) > tuple(rows[-1][key.name] for key in keys))


def _opened(column: sa.Column[Any], value: Any) -> Any:
    if isinstance(value, bytes):
        return value.decode(errors="surrogateescape")
    try:
        return json.loads(value) if value and column.name in _JSON and isinstance(column.type, sa.String) else value
    except ValueError:
        return value


def _closed(column: sa.Column[Any], value: Any) -> Any:
    if isinstance(column.type, sa.LargeBinary):
        return value.encode(errors="surrogateescape")
    if isinstance(column.type, sa.String) and isinstance(value, dict | list):
        return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
    return value


def _rewrite(db: sa.Connection, table: sa.Table, change: Callable[[Row], Row]) -> None:
    for row in _rows(db, table):
        if values := {key: _closed(table.c[key], value) for key, value in change(row).items() if value != row[key]}:
            if table.name == "mail":
                # Resend refuses a known key with another body.
                values["key"] = uuid.uuid4().hex
            db.execute(table.update().where(*(key == row[key.name] for key in table.primary_key)).values(values))
