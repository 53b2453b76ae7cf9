"""Evolution API's webhooks and stored messages, which are those of WhatsApp Web."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from connectors.conversation import Role
from connectors.formats.reader import Hints
from connectors.inboxes.baileys import FILES, opened, words_in
from connectors.message import Message
from connectors.protocols import Problem
from connectors.traces.assembly import skipped
from connectors.traces.values import Table, camel, decoded, first, is_true, label, listed, table, time_in, words
from connectors.whatsapp.content import Rank, content
from connectors.whatsapp.parties import SILENCE, Parties

_EVENT = re.compile(r"[a-z]+(?:[._-][a-z]+)*")
_WITH_MESSAGES = ("messages.upsert", "messages.set", "send.message", "messages.edited", "send.message.update")
_NO_TURN = {"reactionMessage", "protocolMessage", "pollUpdateMessage", "secretEncryptedMessage", "pinInChatMessage"}
_BESIDE = {"messageContextInfo", "senderKeyDistributionMessage", "base64", "mediaUrl"}
_PHONES = ("android", "ios", "desktop")
_NO_NAME = ("", "Você")
_SIGNATURE = re.compile(r"\*([^*\n]{1,80}):\*\s")


def is_record(record: Table) -> bool:
    is_webhook = {"instance", "data"} <= record.keys() and _EVENT.fullmatch(label(record, "event").lower())
    return bool(is_webhook or _stored(record) or "remotejid" in table(decoded(record.get("key"))))


def _stored(record: Table) -> list[object]:
    """A page of `findMessages`."""
    return listed(table(record.get("messages")).get("records"))


class Instances:
    def __init__(self, hints: Hints) -> None:
        self._hints, self._logging_sends = hints, set[str]()

    def read(self, record: Table, where: str) -> Iterator[Message | Problem]:
        """Once an instance is seen to log what its API sends, whatever else it sends was typed."""
        event, instance = re.sub("[_-]", ".", label(record, "event").lower()), label(record, "instance")
        if event == "send.message":
            self._logging_sends.add(instance)
        for found in _read(record, event, self._hints, where):
            if isinstance(found, Message) and found.by_guess and instance in self._logging_sends:
                yield found.model_copy(update={"role": "staff", "by_guess": False})
            else:
                yield found


def _read(record: Table, event: str, hints: Hints, where: str) -> Iterator[Message | Problem]:
    if event and event not in _WITH_MESSAGES:
        return
    business = Parties(
        label(record, "instance").casefold(), (), hints.silence or SILENCE, dialled=_name(label(record, "sender"))
    )
    data = decoded(record["data"]) if event else _stored(record) or record
    for report in map(table, listed(table(data).get("messages") or data)):
        try:
            yield from _read_report(report, event, business, record, where, hints)
        except ValueError as error:
            yield Problem(where, str(error))


def _read_report(
    report: Table, event: str, business: Parties, webhook: Table, where: str, hints: Hints
) -> Iterator[Message | Problem]:
    key = table(decoded(report.get("key")))
    if not (chat := label(key, "remotejid")) or not label(key, "id"):
        raise ValueError('a message has no "key" with "id" and "remoteJid"; keep every field as it came')
    if chat.endswith(("@broadcast", "@newsletter")):
        return
    written = report.get("messagetimestamp")
    at = time_in({"at": _number(written) or written}, "at") or time_in(webhook, "date_time")
    if not at:
        raise ValueError('a message has no "messageTimestamp"; keep every field as it came')
    if not isinstance(cell := decoded(report.get("message")) or {}, dict):
        raise ValueError('"message" is not a JSON object; export the cell whole')
    body = opened(cell)
    is_edit = event.endswith((".edited", ".update"))
    if is_edit or "protocolMessage" in body:
        editor: Role = "agent" if event.startswith("send.") else "user"
        yield from _edit(report if is_edit else table(body["protocolMessage"]), business, at, editor)
        return
    if not (kinds := body.keys() - _BESIDE) or kinds & _NO_TURN:
        return
    # One person goes by a number and by an id. In a group, the other names are the member's.
    others: tuple[str, ...] = () if chat.endswith("@g.us") else ("remotejidalt", "previousremotejid")
    others += ("senderpn", "senderlid") if others and not is_true(key.get("fromme")) else ()
    names = sorted((_name(label(key, each)) for each in ("remotejid", *others)), key=lambda name: "@" in name)
    parties = replace(business, customer=tuple(names), profile=label(report, "pushname"))
    text = words_in(body)
    role, rank, by_guess = _speaker(report, event, text or "", hints)
    unread = (min(kinds)[:40],) if text is None and "audioMessage" not in kinds else ()
    yield from (Problem(where, note, "none") for note in skipped(unread))
    fields = content(text, rank) | {"has_file": bool(kinds & FILES), "unread": unread}
    yield parties.message(label(key, "id"), at, role, by_guess=by_guess, **fields)


def _speaker(report: Table, event: str, text: str, hints: Hints) -> tuple[Role, Rank, bool]:
    """And whether that is a guess. The API's messages have the same source and ids as those of WhatsApp Web."""
    if event != "send.message" and not is_true(table(decoded(report.get("key"))).get("fromme")):
        return "user", Rank.OWN, False
    # An inbox such as Chatwoot sends people's replies through the API, and signs them.
    if (signed := _SIGNATURE.match(text)) and _is_among(signed[1], hints.staff):
        return "staff", Rank.STAFF, False
    if event == "send.message":
        return "agent", Rank.STAFF, False
    status, name = label(report, "status").upper(), words(label(report, "pushname"))
    if label(report, "source").lower() in _PHONES:
        return "staff", Rank.SECOND_HAND, False
    if status in ("PENDING", "1"):
        return "agent", Rank.SECOND_HAND, False
    # Only what another device sent comes with the profile's name, already acknowledged, or in a synced history.
    is_typed = name not in _NO_NAME or event == "messages.set" or bool(event and status)
    if is_typed and not _is_among(name, hints.agent):
        return "staff", Rank.SECOND_HAND, not _is_among(name, hints.staff)
    return "agent", Rank.SECOND_HAND, bool(event) or is_typed


def _is_among(name: str, names: tuple[str, ...]) -> bool:
    return name.casefold() in map(str.casefold, names)


def _edit(edit: Table, business: Parties, at: datetime, editor: Role) -> Iterator[Message]:
    """Its key is written from the editor's side, so only the id in it can be trusted. What was deleted was said."""
    name, text = label(table(edit.get("key")), "id"), words_in(opened(first(edit, "editedmessage", "message")))
    if name and text:
        revision = _number(camel(edit).get("timestampms")) or int(at.timestamp() * 1000)
        yield business.message(name, at, editor, **content(text, Rank.OWN) | {"revision": revision}, amends=True)


def _name(jid: str) -> str:
    return re.sub(r"(?::\d+)?@(?:s\.whatsapp\.net|c\.us)$", "", jid)


def _number(value: object) -> int | None:
    """JavaScript writes a long integer in two halves."""
    low, high = table(value).get("low"), table(value).get("high") or 0
    if isinstance(low, int) and isinstance(high, int):
        return (high << 32) + low % 2**32
    return int(str(value)) if str(value).isdecimal() else None
