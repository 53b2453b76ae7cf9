"""Who is talking to whom. No route has an id for a conversation, so threads are keyed on the two parties."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from connectors.conversation import Role, clock_of
from connectors.message import Message

CHANNEL = "whatsapp"
SILENCE = timedelta(hours=24)
"""As long as WhatsApp lets a business answer freely."""

# In Brazil, Mexico and Argentina, one mobile number is written with and without an extra digit.
_EXTRA_DIGIT = re.compile(r"^(55\d\d)9(?=[6-9]\d{7}$)|^(52)1(?=\d{10}$)|^(54)9(?=\d{10}$)")


def address(written: str) -> str:
    """A phone number as `+` and digits. A user id stays as it is."""
    written = written.strip().removeprefix("whatsapp:")
    return "+" + re.sub(r"\D", "", written) if re.fullmatch(r"\+?[\d ()-]+", written) else written


def without_extra_digit(digits: str) -> str:
    return _EXTRA_DIGIT.sub(r"\1\2\3", digits)


def envelope(sender: str, recipient: str) -> str:
    """The agent sees both without being told, so it invents nothing when it uses them."""
    return ", ".join(f"{label} {name}" for label, name in (("from", sender), ("to", recipient)) if name)


@dataclass(frozen=True)
class Parties:
    business: str
    customer: tuple[str, ...]
    """Each name that the customer goes by here: a phone number, a user id, or both. Some may be empty."""
    silence: timedelta
    profile: str = ""
    """The name that the customer shows."""
    dialled: str = ""
    """The business's number, where it is known."""

    def message(self, id: str, at: datetime, role: Role, **content: Any) -> Message:
        names = [address(name) for name in dict.fromkeys(self.customer) if name]
        keys = ("+" + without_extra_digit(name[1:]) if name.startswith("+") else name for name in names)
        return Message(
            id=id,
            at=at,
            clock=clock_of(at),
            role=role,
            # Times are whole seconds, and within one a question comes before its answer.
            order=int(role != "user"),
            envelope=envelope(self.profile, self.dialled) if role == "user" else "",
            conversation=id,
            near=tuple(dict.fromkeys(f"{CHANNEL} {self.business} {key}" for key in keys)),
            silence=self.silence,
            channel=CHANNEL,
            customer=next(iter(names), None),
            **content,
        )
