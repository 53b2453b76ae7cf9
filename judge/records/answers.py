"""What an answer said before."""

from datetime import datetime

from connectors.conversation import Record


class Amendment(Record):
    """A person corrected or withdrew the answer."""

    at: datetime
    by: str
    was: str
    fixes: tuple[int, ...] = ()
    """The attempts that were made from the old text, and had been published."""
