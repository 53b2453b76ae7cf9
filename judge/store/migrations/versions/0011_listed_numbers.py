"""The phone numbers of each conversation, for the search."""

import json

import sqlalchemy as sa
from alembic import op

from judge.store.numbers import numbers_in

revision, down_revision = "0011", "0010"

_NEXT = sa.text("SELECT id, body FROM conversation WHERE id > :after AND NOT expired ORDER BY id LIMIT 200")
_FILL = sa.text("UPDATE listing SET numbers = :numbers WHERE conversation_id = :id")


def upgrade() -> None:
    op.add_column("listing", sa.Column("numbers", sa.String(), nullable=False, server_default=""))
    db, after = op.get_bind(), 0
    while rows := db.execute(_NEXT, {"after": after}).all():
        db.execute(_FILL, [{"id": number, "numbers": _numbers(body)} for number, body in rows])
        after = rows[-1].id


def _numbers(body: str) -> str:
    whole = json.loads(body or "{}")
    texts = [whole.get("id"), whole.get("customer"), *whole.get("variables", {}).values()]
    for turn in whole.get("turns", ()):
        texts += [turn.get("text"), turn.get("arguments"), turn.get("envelope")]
        texts += [value for _, value in turn.get("sets", ())]
    return numbers_in(texts)
