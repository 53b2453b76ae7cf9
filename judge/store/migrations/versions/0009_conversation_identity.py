"""What tells conversations with the same id apart, and finds a thread that has none."""

import hashlib
import json
import re
from functools import reduce

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0009", "0008"

_NAMED_BY_CONTENT = re.compile(r"[0-9a-f]{12}|[0-9a-f]{16}")


def upgrade() -> None:
    op.add_column("conversation", sa.Column("traits", sa.JSON()))
    op.add_column("conversation", sa.Column("ending", sa.String()))
    op.create_index("ix_conversation_ending", "conversation", ["ending"])
    op.create_table(
        "record", sa.Column("key", sa.String(), nullable=False), sa.PrimaryKeyConstraint("key", name="pk_record")
    )
    names = "id", "agent", "source_id", "body", "expired", "ending"
    table = sa.table("conversation", *map(sa.column, names), sa.column("turn_digests", sa.JSON()))
    run = op.get_bind().execute
    for number, name in run(sa.select(table.c.id, table.c.source_id)).all():
        if _NAMED_BY_CONTENT.fullmatch(name):
            row = run(sa.select(table).where(table.c.id == number)).one()
            turns = json.loads(row.body)["turns"]
            # An expired one has only the digests left.
            said = row.turn_digests if row.expired else [_digest((one["role"], one.get("text", ""))) for one in turns]
            spoken = ["tool" if one["role"] == "tool" else words for one, words in zip(turns, said, strict=True)]
            run(table.update().where(table.c.id == number).values(ending=reduce(_digest, spoken, row.agent)))


def _digest(*parts: object) -> str:
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:20]
