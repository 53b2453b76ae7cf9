"""No value of a `secret__` variable in any table, and no card number in a mail."""

import sqlalchemy as sa
from alembic import op

from judge.store.purging import purge

revision, down_revision = "0007", "0006"


def upgrade() -> None:
    marks = purge(op.get_bind())
    secret = op.create_table(
        "secret",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("head", sa.Integer(), nullable=False),
        sa.Column("length", sa.Integer(), nullable=False),
        sa.Column("digest", sa.String(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_secret"),
    )
    op.bulk_insert(secret, [mark._asdict() for mark in marks])
