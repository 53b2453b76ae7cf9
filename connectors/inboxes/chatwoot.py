"""Chatwoot's webhooks, and the messages that its API lists."""

import re
from collections.abc import Iterator

from connectors.conversation import Role
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.traces.values import Table, is_true, label, listed, table, time_in, words
from connectors.whatsapp.content import Rank, content
from connectors.whatsapp.documents import text_at

_EVENT = re.compile(r"(?:message|conversation|contact|inbox|webwidget)_[a-z_]+")
_TYPES = {"0": "incoming", "1": "outgoing", "2": "activity", "3": "template"}
_BOTS = ("agent_bot", "agentbot", "captain_assistant", "captain::assistant")
_CHANNELS = {"whatsapp": "whatsapp", "email": "email", "sms": "sms"}
_NAMES_SHOWN = 5


def is_record(record: Table) -> bool:
    is_message = "message_type" in record and record.keys() & {"conversation", "conversation_id"}
    is_other = record.keys() & {"account", "inbox_id", "conversation"} and _EVENT.fullmatch(label(record, "event"))
    return bool(is_other or (is_message and record.keys() & {"private", "inbox_id"}))


class Inbox:
    def __init__(self, hints: Hints) -> None:
        self._hints, self._agent_spoke = hints, False
        self._staff: dict[str, None] = {}

    def read(self, record: Table) -> Iterator[Message]:
        """The other events repeat a conversation's last message. Raises ValueError."""
        if label(record, "event") not in ("", "message_created", "message_updated"):
            return
        if is_true(record.get("private")) or not (role := self._speaker(record)):
            return
        name, at = label(record, "id"), time_in(record, "created_at")
        if not (name and at and (thread := _id_of(record, "conversation"))):
            raise ValueError('a message lacks "id", "created_at" or its conversation; keep every field as it came')
        files = [table(file) for file in listed(record.get("attachments"))]
        fields = content(_words(record, files), Rank.OWN)
        fields["revision"] += fields["answered"] and label(record, "event") == "message_updated"
        contact = table(record.get("sender") if role == "user" else None)
        contact = contact or table(table(table(record.get("conversation")).get("meta")).get("sender"))
        yield Message(
            id=f"chatwoot {thread} {name}",
            at=at.replace(microsecond=0),  # The API gives whole seconds.
            order=int(name) if name.isdecimal() else 0,
            role=role,
            by_guess=role == "staff" and self._may_be_the_agent(record),
            **fields,
            has_file=any(label(file, "file_type") != "audio" for file in files),
            receipt="failed" if label(record, "status") == "failed" else None,
            envelope=", ".join(filter(None, (label(contact, key) for key in ("name", "email", "phone_number"))))
            * (role == "user"),
            conversation=thread,
            links=(f"chatwoot {_id_of(record, 'account')} {thread}",),
            channel=_CHANNELS.get(text_at(record, "conversation.channel").lower().removeprefix("channel::")),
            customer=label(contact, "phone_number", "email", "identifier") or None,
        )

    def _speaker(self, record: Table) -> Role | None:
        """None for what Chatwoot says by itself, such as a survey or a change of status."""
        kind, sender = (
            _TYPES.get(written := label(record, "message_type").lower(), written),
            table(record.get("sender")),
        )
        if kind not in _TYPES.values():
            raise ValueError(f'"message_type" is {kind[:40]!r}; keep every field as it came')
        if kind == "incoming":
            return "user"
        if kind == "activity" or (kind == "template" and not sender):
            return None
        sender_type = (label(sender, "type") or label(record, "sender_type")).lower()
        is_scripted = table(record.get("content_attributes")).keys() & {"external_echo", "automation_rule_id"}
        is_bot = sender_type in _BOTS or not (sender or sender_type or is_scripted)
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
        sender = table(record.get("sender"))
        return bool(sender) and not (self._hints.agent or _is_among(sender, self._hints.staff))

    def doubt(self) -> str | None:
        if self._agent_spoke or not self._staff:
            return None
        names = ", ".join(self._staff)
        return f"only staff reply here ({names}); if one is the agent, name it as `agent` (--agent on the command line)"


def _id_of(record: Table, key: str) -> str:
    """A webhook nests what the API gives by its id."""
    return label(table(record.get(key)), "id") or label(record, f"{key}_id")


def _is_among(sender: Table, given: tuple[str, ...]) -> bool:
    names = {label(sender, key).casefold() for key in ("name", "available_name", "email")}
    return any(name.casefold() in names for name in given)


def _words(record: Table, files: list[Table]) -> str | None:
    """None when they are not on record. Deleting a message replaces its words with a notice."""
    attributes = table(record.get("content_attributes"))
    if attributes.get("deleted"):
        return None
    offers = (label(table(item), key) for item in listed(attributes.get("items")) for key in ("title", "description"))
    heard = (label(file, "transcribed_text") for file in files)
    text = "\n".join(filter(None, (words(record.get("content")), *offers, *heard)))
    return text or ("" if any(label(file, "file_type") != "audio" for file in files) else None)
