"""Which parts of a source gave nothing readable."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0004", "0003"


def upgrade() -> None:
    op.add_column("position", sa.Column("has_read", sa.Boolean(), nullable=False, server_default=sa.true()))
    op.add_column("position", sa.Column("stuck", sa.Boolean(), nullable=False, server_default=sa.false()))
    table = sa.table("position", sa.column("id"), sa.column("position", sa.JSON()))
    # A file that was skipped got a stamp and no offset. Without the stamp it is looked at again.
    for number, position in op.get_bind().execute(sa.select(table)).all():
        if position.get("offset") == 0 and position.pop("stamp", None):
            op.execute(table.update().where(table.c.id == number).values(position=position))
