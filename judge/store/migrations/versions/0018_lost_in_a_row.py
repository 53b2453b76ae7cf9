"""How many items a source has lost since it last gave a readable one."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0018", "0017"


def upgrade() -> None:
    op.add_column("position", sa.Column("lost_in_a_row", sa.Integer(), nullable=False, server_default="0"))
    op.execute(sa.text("UPDATE position SET lost_in_a_row = lost WHERE stuck"))
    op.drop_column("position", "stuck")
