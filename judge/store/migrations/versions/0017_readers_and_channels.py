"""A row of the outbox is for one reader or one channel. Those that exist are mails to `email.to`."""

import sqlalchemy as sa
from alembic import op

revision, down_revision = "0017", "0016"


def upgrade() -> None:
    op.add_column("mail", sa.Column("channel", sa.String(), nullable=False, server_default="mail"))
    op.add_column("mail", sa.Column("reader", sa.String(), nullable=False, server_default=""))
    op.add_column("mail", sa.Column("batch", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("mail", sa.Column("notice_id", sa.Integer()))
    op.add_column("mail", sa.Column("not_before", sa.DateTime(timezone=True)))
    op.add_column("notice", sa.Column("aside", sa.String(), nullable=False, server_default=""))
    op.execute("UPDATE mail SET batch = id")
    op.create_index(op.f("ix_mail_batch"), "mail", ["batch"])
    op.create_index(op.f("ix_mail_channel_not_before"), "mail", ["channel", "not_before"])
