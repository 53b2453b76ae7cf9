"""Who is signed in to the dashboard."""

from datetime import datetime

from sqlmodel import Field, SQLModel


class SignInRow(SQLModel, table=True):
    __tablename__ = "sign_in"
    key: str = Field(primary_key=True)
    """The cookie, hashed under the token: a copy of the database signs nobody in, and a new token signs all out."""
    name: str
    ends_at: datetime
