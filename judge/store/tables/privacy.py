"""Who was forgotten, and which secrets were taken out."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class ForgottenRow(SQLModel, table=True):
    """What a source holds of them from before `at` is not read again."""

    __tablename__ = "forgotten"
    key: str = Field(primary_key=True)
    """A digest of one form of a customer's name, or of a conversation's id."""
    at: datetime


class SecretRow(SQLModel, table=True):
    """Enough to know one spelling of a secret's value again, and not enough to tell it."""

    __tablename__ = "secret"
    id: int = Field(default=None, primary_key=True)
    head: int
    length: int
    digest: str
    name: str
