"""What can fail as a whole. An outage is stored under its part's key, so the words for it are free to change."""

from enum import StrEnum, auto

from judge.wording import in_english


class Part(StrEnum):
    SETUP = auto()
    CONFIG = auto()
    ROUND = auto()
    MODEL = auto()
    CREDIT = auto()
    REPLAYS = auto()
    PLATFORM = auto()
    FACTS = auto()
    POLICY = auto()
    SOURCE = auto()
    UNREAD = auto()
    MAIL = auto()
    CHANNEL = auto()

    def key(self, name: str) -> str:
        """Of one among several, such as a source."""
        return f"{self}:{name}"

    @classmethod
    def of(cls, key: str) -> "Part":
        return cls(key.partition(":")[0])

    @property
    def only_tells(self) -> bool:
        """While it fails, conversations are still read and checked."""
        return self in (Part.MAIL, Part.CHANNEL)


def named(key: str) -> str:
    name = key.partition(":")[2]
    return {
        Part.SETUP: in_english("its files"),
        Part.CONFIG: in_english("the config"),
        Part.ROUND: in_english("the round"),
        Part.MODEL: in_english("the model"),
        Part.CREDIT: in_english("the model's credit"),
        Part.REPLAYS: in_english("the replays"),
        Part.PLATFORM: in_english("the platform"),
        Part.FACTS: in_english("the facts"),
        Part.POLICY: in_english("the policy"),
        Part.SOURCE: in_english("the source {source}", source=name),
        Part.UNREAD: in_english("unread files in {folder}", folder=name),
        Part.MAIL: in_english("the mail"),
        Part.CHANNEL: in_english("the channel {channel}", channel=name),
    }[Part.of(key)]
