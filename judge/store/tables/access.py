"""Who is signed in to the dashboard, the links that are still good for signing in, and the forms sent lately."""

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


class TapRow(SQLModel, table=True):
    """A form that was carried out lately."""

    __tablename__ = "tap"
    key: str = Field(primary_key=True)
    """A digest of the form and its sender."""
    led_to: str
    last_deed: int
    """The newest action that its sender could see just after."""
    ends_at: datetime
