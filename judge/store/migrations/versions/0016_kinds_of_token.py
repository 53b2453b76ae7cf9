"""Tokens by the price that they go at. Those from before have no kind, so what they cost stays unknown."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0016", "0015"


def upgrade() -> None:
    for name in ("input", "cached_input", "cache_write", "output", "unreported"):
        op.add_column("spend", sa.Column(name, sa.BigInteger(), nullable=False, server_default="0"))
    op.execute("UPDATE spend SET unreported = requests WHERE purpose = 'replay' AND tokens = 0")
    op.add_column("attempt", sa.Column("bill", sa.JSON()))
    op.add_column("verdict", sa.Column("bill", sa.JSON()))
