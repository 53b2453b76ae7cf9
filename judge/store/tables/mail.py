"""What the mails have to remember between rounds."""

from datetime import datetime

from sqlalchemy import UniqueConstraint

from judge.store.tables.core import Row


class OutageRow(Row, table=True):
    """A part that has failed in every round since it last worked. The row goes when it works again."""

    __tablename__ = "outage"
    __table_args__ = (UniqueConstraint("agent", "part"),)
    part: str
    since: datetime
    rounds: int = 0
