"""The life of a mail."""

from enum import StrEnum, auto

from judge.errors import JudgeError


class Delivery(StrEnum):
    UNSENT = auto()
    ACCEPTED = auto()
    """Resend has it, and has not yet said that it arrived."""
    RETURNED = auto()
    """It was accepted and never arrived, so it is back in the outbox."""
    DELIVERED = auto()
    UNCONFIRMED = auto()
    """It was accepted, and the key cannot find out more."""

    def to(self, new: "Delivery") -> "Delivery":
        d = Delivery
        allowed = {
            d.UNSENT: (d.ACCEPTED, d.DELIVERED),
            d.RETURNED: (d.ACCEPTED, d.DELIVERED),
            d.ACCEPTED: (d.DELIVERED, d.RETURNED, d.UNCONFIRMED),
        }
        if new not in allowed.get(self, ()):
            raise JudgeError(f"a mail that is {self} cannot become {new}")
        return new
