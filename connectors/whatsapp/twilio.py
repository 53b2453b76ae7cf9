"""Format: pages of Twilio's message list."""

from collections.abc import Iterator
from datetime import timedelta

from connectors.formats.reader import LogFile, Piece
from connectors.message import Message
from connectors.protocols import Found
from connectors.whatsapp.content import Rank, content
from connectors.whatsapp.documents import each, is_json_with, listed, read_json, required, table, text_at, time_at
from connectors.whatsapp.parties import SILENCE, Parties, address

_NOT_YET_SENT = ("queued", "accepted", "scheduled", "sending")
_NEVER_ARRIVED = ("failed", "undelivered", "canceled")


def recognises(head: bytes) -> bool:
    return is_json_with(rb'"sid"\s*:\s*"[SM]M|/Messages\.json', head) and is_json_with(
        rb'"(?:direction|next_page_uri)"\s*:', head
    )


def read(file: LogFile) -> Iterator[Piece]:
    return read_json(file, lambda page, where: read_page(page, where, file.hints.silence or SILENCE))


def read_page(page: object, where: str, silence: timedelta) -> list[Found]:
    """A page, its list of messages, or one of them."""
    if not isinstance(page, list):
        fields = table(page, "a page")
        page = listed(fields, "messages") if "messages" in fields else [fields]
    # Twilio lists the newest first, and the order of arrival settles a tie.
    return list(each(reversed(page), lambda item: _message(item, silence), where))


def _message(item: object, silence: timedelta) -> Iterator[Message]:
    sid, sender, recipient = required(item, "sid"), text_at(item, "from"), text_at(item, "to")
    status = text_at(item, "status")
    # One that waits is not marked as undelivered, because a later page may show it sent.
    if not (sender.startswith("whatsapp:") or recipient.startswith("whatsapp:")) or status in _NOT_YET_SENT:
        return
    inbound = required(item, "direction") == "inbound"
    business, customer = (recipient, sender) if inbound else (sender, recipient)
    yield Parties(address(business), (customer,), silence, dialled=address(business)).message(
        sid,
        # Twilio's command line spells the keys its own way.
        time_at(item, "date_sent", "dateSent", "date_created", "dateCreated"),
        "user" if inbound else "agent",
        # An inbound message "fails" when the owner's webhook does, yet the customer did write it.
        undelivered=status in _NEVER_ARRIVED and not inbound,
        has_file=text_at(item, "num_media", "numMedia") not in ("", "0"),
        **content(text_at(item, "body") or None, Rank.SECOND_HAND),
    )
