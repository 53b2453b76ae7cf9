"""What became of each mail after it was handed over."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0005", "0004"


def upgrade() -> None:
    op.add_column("mail", sa.Column("delivery", sa.String(), nullable=False, server_default="unsent"))
    op.add_column("mail", sa.Column("addressed", sa.String(), nullable=False, server_default=""))
    op.add_column("mail", sa.Column("tried_at", sa.DateTime(timezone=True)))
    # Old mail is never followed up, so none is sent again.
    op.execute("UPDATE mail SET delivery = 'delivered' WHERE sent_at IS NOT NULL")
