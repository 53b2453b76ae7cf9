"""The owner's record of what the agent posted to the Cloud API. Webhooks never carry those words."""

from datetime import timedelta, tzinfo

from connectors.message import Message
from connectors.whatsapp.content import Rank, content, words_in
from connectors.whatsapp.documents import Table, at_path, table, text_at, time_at
from connectors.whatsapp.parties import Parties

_RECIPIENT = ("response.contacts.wa_id", "response.contacts.user_id", "request.to", "request.recipient")


def read_send(line: Table, silence: timedelta, zone: tzinfo) -> list[Message]:
    """A line is `{"timestamp", "request", "response"}`, or a request with its `id` and `timestamp` added."""
    request = table(line.get("request", line), '"request"')
    # Meta refused it, or it only marked a message as read.
    if at_path(line, "response.error") or request.get("status") == "read":
        return []
    name = text_at(line, "response.messages.id", "id", "message_id").strip()
    customer = tuple(text_at(line | {"request": request}, path) for path in _RECIPIENT)
    # A customer's message that strayed into the log must not become the agent's.
    if not name or not any(customer) or text_at(line, "direction").lower().startswith("in"):
        raise ValueError('neither a webhook nor a send with "id" and "to"; log {"timestamp", "request", "response"}')
    if (role := text_at(line, "role").strip().lower() or "agent") not in ("agent", "staff"):
        raise ValueError(f'"role" is {role[:20]!r}; write "agent" or "staff"')
    message = Parties(text_at(line, "phone_number_id"), customer, silence).message(
        name,
        time_at(line, "timestamp", "at", "sent_at", zone=zone),
        "staff" if role == "staff" else "agent",
        undelivered=text_at(request, "type") == "reaction",
        prompt=text_at(line, "prompt") or None,
        **content(text_at(line, "text") or words_in(request), Rank.STAFF if role == "staff" else Rank.OWN),
    )
    return [message]
