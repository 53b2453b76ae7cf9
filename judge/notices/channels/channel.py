"""What a channel has to do."""

from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from judge.records.notices import Notice


@dataclass(frozen=True)
class Post:
    key: str
    """The same in every try."""
    agent: str
    at: datetime
    notice: Notice


class Channel(Protocol):
    def send(self, post: Post, now: datetime) -> None:
        """Raises ConnectorError, or NotTaken to say whether and when to try again. Neither names a secret."""

    def check(self, now: datetime) -> str:
        """What can be learned without posting news. Raises ConnectorError if a post would fail."""
