"""A sign-in may be a person's."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0015", "0014"


def upgrade() -> None:
    op.add_column("sign_in", sa.Column("email", sa.String()))
