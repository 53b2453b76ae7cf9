"""Who is signed in to the dashboard, and the links that are still good for signing in."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class SignInRow(SQLModel, table=True):
    __tablename__ = "sign_in"
    key: str = Field(primary_key=True)
    """The cookie or link, hashed under the token: the database signs nobody in, and a new token signs all out."""
    name: str
    ends_at: datetime
    email: str | None = None
    """A person of the config. None for whoever gave the token."""
