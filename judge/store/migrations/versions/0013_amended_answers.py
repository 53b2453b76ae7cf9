"""An answer's earlier texts and its place among the attempts. An approval whose patch was overtaken is withdrawn."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0013", "0012"


def upgrade() -> None:
    op.add_column("decision", sa.Column("amendments", sa.JSON(), nullable=False, server_default="[]"))
    op.add_column("decision", sa.Column("last_attempt", sa.Integer(), nullable=False, server_default="0"))
    op.execute(
        "UPDATE decision SET last_attempt = "
        "(SELECT coalesce(max(id), 0) FROM attempt WHERE started_at < decision.closed_at) WHERE state = 'answered'"
    )
    op.execute(
        "UPDATE decision SET state = 'withdrawn' "
        "WHERE state = 'approved' AND attempt_id IN (SELECT id FROM attempt WHERE state = 'superseded')"
    )
