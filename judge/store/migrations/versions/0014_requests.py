"""Changes to a prompt that wait for review on its platform."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0014", "0013"


def upgrade() -> None:
    op.create_table(
        "request",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("agent", sa.String(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("opened_at", sa.DateTime(timezone=True), nullable=False),
        sa.Column("state", sa.String(), nullable=False),
        sa.Column("base_id", sa.Integer(), nullable=False),
        sa.Column("attempt_id", sa.Integer()),
        sa.Column("restores_id", sa.Integer()),
        sa.Column("asked_by", sa.String()),
        sa.Column("url", sa.String()),
        sa.ForeignKeyConstraint(["base_id"], ["diary.id"], name="fk_request_base_id_diary"),
        sa.ForeignKeyConstraint(["attempt_id"], ["attempt.id"], name="fk_request_attempt_id_attempt"),
        sa.ForeignKeyConstraint(["restores_id"], ["diary.id"], name="fk_request_restores_id_diary"),
        sa.PrimaryKeyConstraint("id", name="pk_request"),
    )
    op.create_index("ix_request_agent_state", "request", ["agent", "state"])
