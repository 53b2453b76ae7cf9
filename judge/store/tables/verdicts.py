"""What each conversation has bought from the model."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, Index
from sqlmodel import Field

from judge.records.bills import Bill
from judge.store.tables.columns import BillColumn
from judge.store.tables.core import Row


class VerdictRow(Row, table=True):
    """One answer. Its words stay until the conversation is checked, and its cost for a day."""

    __tablename__ = "verdict"
    __table_args__ = (Index(None, "agent", "at"), Index(None, "agent", "extra"))
    conversation_id: int = Field(foreign_key="conversation.id", ondelete="CASCADE", index=True)
    at: datetime
    tokens: int
    bill: Bill | None = Field(default=None, sa_type=BillColumn)
    """Kept only under a cap in money."""
    extra: bool
    """It was past what an ordinary check needs."""
    content: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    """Empty for an answer that was of no use, and None once the check is done."""
