"""Who was forgotten."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class ForgottenRow(SQLModel, table=True):
    """What a source holds of them from before `at` is not read again."""

    __tablename__ = "forgotten"
    key: str = Field(primary_key=True)
    """A digest of one form of a customer's name, or of a conversation's id."""
    at: datetime
