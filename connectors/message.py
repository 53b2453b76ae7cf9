"""A message that arrives by itself, as on WhatsApp or by email. The judge stores these, and threads them."""

from datetime import datetime, timedelta
from typing import Literal

from connectors.conversation import Dating, Record, Role, Turn
from connectors.traces.span import Span


class Message(Record):
    id: str
    """Unique among all of an agent's sources. The same id again is the same message, or news about it."""
    at: datetime
    """With its zone. Of several reports on one message, the earliest time holds."""
    clock: Dating = "zoned"
    zone: str | None = None
    """As `Conversation.zone`."""
    by_phone: bool = False
    """A phone's clock gave its time. With no zone, that is the owner's local time, where a server's is UTC."""
    written_after: datetime | None = None
    """If its time is in doubt, the earliest that it can be."""
    marks: tuple[str, ...] = ()
    """Each tells that it has been read under another id, as when a chat is exported again with the contact renamed."""
    role: Role
    text: str = ""
    answered: bool = True
    """False when the words are not on record: a voice note, a deleted message, a status with no text."""
    name: str | None = None
    arguments: str = ""
    envelope: str = ""
    quoted: str = ""
    """A mail's unmarked quote and all below it. Only the thread can tell which of those words are new."""
    has_file: bool = False
    follows: bool = False
    """Something came before it in its thread, though the source may not give that."""
    order: int = 0
    """Orders messages of the same time. After that, the order of arrival holds."""
    revision: int = 0
    """Of several reports on one message, the highest revision gives the content, in whatever order they come."""
    amends: bool = False
    """An edit that gives only the new words. It is no turn until the message itself is known."""
    unread: tuple[str, ...] = ()
    """As `Conversation.unread`."""
    by_guess: bool = False
    """The agent or a person wrote it. Beside a message that is surely the agent's, it is staff's."""
    undelivered: bool = False
    """It never reached the customer, so it is no turn. One such report is enough."""
    receipt: Literal["failed", "arrived"] | None = None
    """A message can fail on one of the customer's devices and arrive on another. It is then a turn."""

    conversation: str
    """The name of the conversation, should this be its first message."""
    links: tuple[str, ...] = ()
    """Messages that share a link are in one thread."""
    near: tuple[str, ...] = ()
    """So are those that share one of these, unless more than `silence` lies between them."""
    silence: timedelta = timedelta(hours=24)
    channel: str | None = None
    customer: str | None = None
    prompt: str | None = None
    spans: tuple[Span, ...] = ()
    """Part of a trace. It is then no turn itself: the spans of its thread give the turns."""

    @property
    def turn(self) -> Turn:
        fields = {"id", "at", "role", "text", "answered", "name", "arguments", "envelope", "has_file"}
        return Turn(**self.model_dump(include=fields))

    @property
    def is_turn(self) -> bool:
        return not (self.undelivered or self.amends) and self.receipt != "failed"

    def updated(self, news: "Message") -> "Message":
        best, other = (news, self) if news.revision >= self.revision else (self, news)
        if best.amends and not other.amends:
            # A person's edit does not change what the agent said.
            is_own = other.role != "agent" or best.role == "agent"
            best = other.model_copy(update=best.model_dump(include={"text", "answered", "revision"}) if is_own else {})
        # An edit may be dated by another clock, and must not move its message.
        # A time with its zone is better than one without.
        is_mixed = {self.clock, news.clock} == {"zoned", "local"}
        earliest = min(self, news, key=lambda report: (report.amends, is_mixed and report.clock == "local", report.at))
        merged = {
            **earliest.model_dump(include={"at", "clock", "zone", "by_phone"}),
            "written_after": self.written_after,
            "undelivered": self.undelivered or news.undelivered,
            "receipt": "arrived" if "arrived" in (self.receipt, news.receipt) else self.receipt or news.receipt,
            "envelope": best.envelope or other.envelope,
            "has_file": self.has_file or news.has_file,
            "follows": news.follows or (self.follows and self.role == news.role),
            "conversation": earliest.conversation,
            "links": tuple(dict.fromkeys((*self.links, *news.links))),
            "near": tuple(dict.fromkeys((*self.near, *news.near))),
            "customer": best.customer or other.customer,
        }
        return best.model_copy(update=merged)
