"""Which prompt a conversation showed, and since when a defect's fix has not been live."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0008", "0007"


def upgrade() -> None:
    op.add_column("conversation", sa.Column("shown_version", sa.String()))
    op.add_column("conversation", sa.Column("shown_at", sa.DateTime(timezone=True)))
    op.create_index("ix_conversation_agent_shown_at", "conversation", ["agent", "shown_at"])
    op.add_column("defect", sa.Column("not_live_since", sa.DateTime(timezone=True)))
