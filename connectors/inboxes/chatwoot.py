"""Chatwoot's webhooks, and the messages that its API lists."""

import re
from collections.abc import Iterator

from connectors.conversation import Role
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.protocols import Found, Problem
from connectors.traces.assembly import skipped
from connectors.traces.values import Table, decoded, is_true, label, listed, table, time_in, words
from connectors.whatsapp.content import Rank, content
from connectors.whatsapp.documents import each, text_at

_EVENT = re.compile(r"(?:message|conversation|contact|inbox|webwidget)_[a-z_]+")
_TYPES = {"0": "incoming", "1": "outgoing", "2": "activity", "3": "template"}
_BOTS = ("agent_bot", "agentbot", "captain_assistant", "captain::assistant")
_CHANNELS = {"whatsapp": "whatsapp", "email": "email", "sms": "sms"}
_KINDS = ("", "0", "text", "8", "incoming_email", "11", "sticker")
_NAMES_SHOWN = 5


def is_record(record: Table) -> bool:
    is_message = "message_type" in record and record.keys() & {"conversation", "conversation_id"}
    is_other = record.keys() & {"account", "inbox_id", "conversation"} and _EVENT.fullmatch(label(record, "event"))
    return bool(is_other or (is_message and record.keys() & {"private", "inbox_id"}) or _messages_in(record))


def _messages_in(conversation: Table) -> list[Table]:
    messages = listed(conversation.get("messages"))
    is_chatwoots = messages and {"message_type", "private"} <= table(messages[0]).keys()
    return [{"conversation_id": conversation.get("id")} | table(each) for each in messages] if is_chatwoots else []


class Inbox:
    def __init__(self, hints: Hints) -> None:
        self._hints, self._agent_spoke = hints, False
        self._staff: dict[str, None] = {}

    def read(self, record: Table, where: str) -> Iterator[Found]:
        """The other events repeat a conversation's last message. Raises ValueError."""
        if label(record, "event") not in ("", "message_created", "message_updated"):
            return
        messages = _messages_in(record)
        if len(messages) == 1 and "meta" in record:
            raise ValueError("Chatwoot lists only a conversation's last message; save /conversations/ID/messages")
        yield from each(messages or [record], lambda message: self._read(message, where), where)

    def _read(self, record: Table, where: str) -> Iterator[Found]:
        if is_true(record.get("private")) or not (role := self._speaker(record)):
            return
        name, at = label(record, "id"), time_in(record, "created_at")
        if not (name and at and (thread := _id_of(record, "conversation"))):
            raise ValueError('a message lacks "id", "created_at" or its conversation; keep every field as it came')
        files, attributes = [table(file) for file in listed(record.get("attachments"))], _attributes(record)
        text, kind = _words(record, files), label(record, "content_type")
        unread = (kind[:40],) if text is None and kind not in _KINDS and not attributes.get("deleted") else ()
        yield from (Problem(where, note, "none") for note in skipped(unread))
        fields = content(text, Rank.OWN)
        fields["revision"] += fields["answered"] and label(record, "event") == "message_updated"
        contact = table(record.get("sender") if role == "user" else None)
        contact = contact or table(table(table(record.get("conversation")).get("meta")).get("sender"))
        message = Message(
            id=f"chatwoot {thread} {name}",
            at=at.replace(microsecond=0),  # The API gives whole seconds.
            order=int(name) if name.isdecimal() else 0,
            role=role,
            by_guess=role == "staff" and self._may_be_the_agent(record),
            **fields,
            unread=unread,
            has_file=any(label(file, "file_type") != "audio" for file in files),
            receipt="failed" if label(record, "status") in ("failed", "3") else None,
            envelope=", ".join(filter(None, (label(contact, key) for key in ("name", "email", "phone_number"))))
            * (role == "user"),
            conversation=thread,
            links=(f"chatwoot {_id_of(record, 'account')} {thread}",),
            channel=_CHANNELS.get(text_at(record, "conversation.channel").lower().removeprefix("channel::")),
            customer=label(contact, "phone_number", "email", "identifier") or None,
        )
        yield message
        if role != "user" and (answer := _submitted(attributes)):
            own = {"id": f"{message.id} answer", "role": "user", "by_guess": False, "has_file": False, "unread": ()}
            yield message.model_copy(update=own | content(answer, Rank.OWN))

    def _speaker(self, record: Table) -> Role | None:
        """None for what Chatwoot says by itself, such as a survey or a change of status."""
        kind, sender = _TYPES.get(written := label(record, "message_type").lower(), written), _sender(record)
        if kind not in _TYPES.values():
            raise ValueError(f'"message_type" is {kind[:40]!r}; keep every field as it came')
        if kind == "incoming":
            return "user"
        if kind == "activity" or (kind == "template" and not sender):
            return None
        is_bot = label(sender, "type").lower() in _BOTS or not (sender or _is_scripted(record))
        if _is_among(sender, self._hints.staff):
            return "staff"
        if is_bot or _is_among(sender, self._hints.agent):
            self._agent_spoke = True
            return "agent"
        if len(self._staff) < _NAMES_SHOWN and (name := label(sender, "name")):
            self._staff[repr(name[:40])] = None
        return "staff"

    def _may_be_the_agent(self, record: Table) -> bool:
        """An agent that posts with a person's token looks like that person."""
        sender = _sender(record)
        return bool(sender) and not (_is_scripted(record) or self._hints.agent or _is_among(sender, self._hints.staff))

    def doubt(self) -> str | None:
        if self._agent_spoke or not self._staff:
            return None
        names = ", ".join(self._staff)
        return f"only staff reply here ({names}); if one is the agent, name it as `agent` (--agent on the command line)"


def _id_of(record: Table, key: str) -> str:
    """A webhook nests what the API gives by its id."""
    return label(table(record.get(key)), "id") or label(record, f"{key}_id")


def _is_among(sender: Table, given: tuple[str, ...]) -> bool:
    names = {label(sender, key).casefold() for key in ("name", "available_name", "email", "type")}
    return any(name.casefold() in names for name in given)


def _attributes(record: Table) -> Table:
    return table(decoded(record.get("additional_attributes"))) | table(decoded(record.get("content_attributes")))


def _is_scripted(record: Table) -> bool:
    """Sent by a rule or a campaign, or from the channel's own app."""
    return any(map(_attributes(record).get, ("external_echo", "automation_rule_id", "campaign_id")))


def _sender(record: Table) -> Table:
    """A row of the table has only its sender's type and id."""
    if not (kind := label(record, "sender_type")):
        return table(record.get("sender"))
    return {"type": kind, "name": f"{kind} {label(record, 'sender_id')}".strip()} | table(record.get("sender"))


def _words(record: Table, files: list[Table]) -> str | None:
    """None when they are not on record. Deleting a message replaces its words with a notice."""
    attributes = _attributes(record)
    if attributes.get("deleted"):
        return None
    items = (table(item) for item in listed(attributes.get("items")))
    parts = (part for item in items for part in (item, *map(table, listed(item.get("actions")))))
    offers = (label(part, key) for part in parts for key in ("title", "label", "description", "text", "link", "uri"))
    heard = (label(file, "transcribed_text", "fallback_title") for file in files)
    text = "\n".join(filter(None, (words(record.get("content")), *offers, *heard)))
    return text or ("" if any(label(file, "file_type") != "audio" for file in files) else None)


def _submitted(attributes: Table) -> str:
    """What the customer picked or filled in is kept in the message that asked for it."""
    values = map(table, listed(attributes.get("submitted_values")))
    pairs = ((label(value, "name"), label(value, "title", "value")) for value in values)
    return words("\n".join(": ".join(filter(None, pair)) for pair in pairs if pair[1]))
