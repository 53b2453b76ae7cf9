"""The verdicts of a check that is not finished, and what each conversation has cost."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0006", "0005"


def upgrade() -> None:
    op.create_table(
        "verdict",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("conversation_id", sa.Integer(), nullable=False),
        sa.Column("at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("tokens", sa.Integer(), nullable=False),
        sa.Column("extra", sa.Boolean(), nullable=False),
        sa.Column("content", sa.JSON()),
        sa.PrimaryKeyConstraint("id", name="pk_verdict"),
        sa.ForeignKeyConstraint(
            ["conversation_id"], ["conversation.id"], name="fk_verdict_conversation_id", ondelete="CASCADE"
        ),
    )
    op.create_index("ix_verdict_agent_at", "verdict", ["agent", "at"])
    op.create_index("ix_verdict_agent_extra", "verdict", ["agent", "extra"])
    op.create_index("ix_verdict_conversation_id", "verdict", ["conversation_id"])
