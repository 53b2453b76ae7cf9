"""What the dashboard searches and groups conversations by."""

from datetime import datetime

from sqlalchemy import Index
from sqlmodel import Field, SQLModel


class ListingRow(SQLModel, table=True):
    """A conversation without its prompt and markup, so that a search has little to read."""

    __tablename__ = "listing"
    __table_args__ = (Index(None, "at", "conversation_id"),)
    conversation_id: int = Field(foreign_key="conversation.id", ondelete="CASCADE", primary_key=True)
    agent: str
    at: datetime
    channel: str | None
    language: str | None
    words: str
    """Its id, its customer and all that was said, in lower case and without accents."""
    numbers: str = Field(default="", sa_column_kwargs={"server_default": ""})
    """The digits of each long number in it, those in tool calls and from its channel too."""
