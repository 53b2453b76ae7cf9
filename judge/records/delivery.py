"""The life of a mail, or of a post to a channel."""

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
    REFUSED = auto()
    """Its channel will never take it, or has not for days."""
    DROPPED = auto()
    """Its reader or channel left the config before it arrived."""

    def to(self, new: "Delivery") -> "Delivery":
        d = Delivery
        allowed = {
            d.UNSENT: (d.ACCEPTED, d.DELIVERED, d.REFUSED, d.DROPPED),
            d.RETURNED: (d.ACCEPTED, d.DELIVERED, d.DROPPED),
            d.ACCEPTED: (d.DELIVERED, d.RETURNED, d.UNCONFIRMED),
        }
        if new not in allowed.get(self, ()):
            raise JudgeError(f"a mail that is {self} cannot become {new}")
        return new
