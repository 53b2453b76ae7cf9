"""What tells conversations with the same id apart, and finds a thread that has none."""

import hashlib
import json
import re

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
    table = sa.table("conversation", *map(sa.column, ("id", "agent", "source_id", "body", "expired", "ending")))
    run = op.get_bind().execute
    for number, agent, name in run(
        sa.select(table.c.id, table.c.agent, table.c.source_id).where(~table.c.expired)
    ).all():
        if _NAMED_BY_CONTENT.fullmatch(name):
            body = run(sa.select(table.c.body).where(table.c.id == number)).scalar_one()
            run(table.update().where(table.c.id == number).values(ending=_ending(agent, body)))


def _ending(agent: str, body: str) -> str:
    ending = agent
    for turn in json.loads(body)["turns"]:
        is_call = turn["role"] == "tool"
        said = (turn.get("name"), turn.get("arguments", "")) if is_call else (turn["role"], turn.get("text", ""))
        ending = hashlib.sha256(json.dumps((ending, said)).encode()).hexdigest()[:20]
    return ending
