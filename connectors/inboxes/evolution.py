"""Evolution API's webhooks and stored messages, which are those of WhatsApp Web."""

import re
from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime

from connectors.conversation import Role
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.protocols import Problem
from connectors.traces.assembly import skipped
from connectors.traces.values import Table, camel, decoded, first, is_true, label, listed, table, time_in
from connectors.whatsapp.content import Rank, content
from connectors.whatsapp.documents import text_at
from connectors.whatsapp.parties import SILENCE, Parties

_EVENT = re.compile(r"[a-z]+(?:[._-][a-z]+)*")
_WITH_MESSAGES = ("messages.upsert", "messages.set", "send.message", "messages.edited", "send.message.update")
_ENVELOPES = ("ephemeralMessage", "viewOnceMessage", "viewOnceMessageV2", "documentWithCaptionMessage", "editedMessage")
_WORDS = (
    "conversation",
    "extendedTextMessage.text",
    "imageMessage.caption",
    "videoMessage.caption",
    "documentMessage.caption",
    "speechToText",
    "buttonsResponseMessage.selectedDisplayText",
    "templateButtonReplyMessage.selectedDisplayText",
    "listResponseMessage.title",
    "interactiveResponseMessage.body.text",
    "buttonsMessage.contentText",
    "listMessage.description",
    "interactiveMessage.body.text",
    "templateMessage.hydratedTemplate.hydratedContentText",
    "locationMessage.name",
    "locationMessage.address",
    "contactMessage.vcard",
    "pollCreationMessage.name",
    "pollCreationMessageV3.name",
)
_FILES = {"imageMessage", "videoMessage", "documentMessage", "ptvMessage", "albumMessage"}
_WITHOUT_SPEECH = {*_FILES, "stickerMessage", "locationMessage", "liveLocationMessage", "contactsArrayMessage"}
_NO_TURN = {"reactionMessage", "protocolMessage", "pollUpdateMessage", "secretEncryptedMessage", "pinInChatMessage"}
_BESIDE = {"messageContextInfo", "senderKeyDistributionMessage", "base64", "mediaUrl"}
_PHONES = ("android", "ios", "desktop")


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
        event, instance = label(record, "event").lower().replace("_", "."), label(record, "instance")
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
            yield from _read_report(report, event, business, record, where)
        except ValueError as error:
            yield Problem(where, str(error))


def _read_report(
    report: Table, event: str, business: Parties, webhook: Table, where: str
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
    body = _opened(decoded(report.get("message")))
    is_edit = event.endswith((".edited", ".update"))
    if is_edit or "protocolMessage" in body:
        yield from _edit(report if is_edit else table(body["protocolMessage"]), business, at)
        return
    if not (kinds := body.keys() - _BESIDE) or kinds & _NO_TURN:
        return
    # One person goes by a number and by an id. In a group, the other names are the member's.
    others: tuple[str, ...] = () if chat.endswith("@g.us") else ("remotejidalt", "previousremotejid")
    others += ("senderpn", "senderlid") if others and not is_true(key.get("fromme")) else ()
    names = sorted((_name(label(key, each)) for each in ("remotejid", *others)), key=lambda name: "@" in name)
    parties = replace(business, customer=tuple(names), profile=label(report, "pushname"))
    (role, rank), words = _speaker(report, key, event), _words(body)
    unread = (min(kinds)[:40],) if words is None and "audioMessage" not in kinds else ()
    yield from (Problem(where, note, "none") for note in skipped(unread))
    fields = content(words, rank) | {"has_file": bool(kinds & _FILES), "unread": unread}
    # The API's own echo is still pending.
    by_guess = (
        role == "agent" and event == "messages.upsert" and label(report, "status").upper() not in ("PENDING", "1")
    )
    yield parties.message(label(key, "id"), at, role, by_guess=by_guess, **fields)


def _speaker(report: Table, key: Table, event: str) -> tuple[Role, Rank]:
    """What goes through the API is the agent's. It may be echoed like a message from WhatsApp Web."""
    if event == "send.message":
        return "agent", Rank.STAFF
    if not is_true(key.get("fromme")):
        return "user", Rank.OWN
    return "staff" if label(report, "source").lower() in _PHONES else "agent", Rank.SECOND_HAND


def _edit(edit: Table, business: Parties, at: datetime) -> Iterator[Message]:
    """Its key is written from the editor's side, so only the id in it can be trusted. What was deleted was said."""
    name, words = label(table(edit.get("key")), "id"), _words(_opened(first(edit, "editedmessage", "message")))
    if name and words:
        revision = _number(camel(edit).get("timestampms")) or int(at.timestamp() * 1000)
        yield business.message(name, at, "user", **content(words, Rank.OWN) | {"revision": revision}, amends=True)


def _opened(message: object) -> Table:
    body = {key: value for key, value in message.items() if value} if isinstance(message, dict) else {}
    inner = next((table(body[key]).get("message") for key in _ENVELOPES if key in body), None)
    return _opened(inner) if inner else body


def _words(body: Table) -> str | None:
    """Empty for a picture. None when there may be words that are not on record."""
    sections = listed(table(body.get("listMessage")).get("sections"))
    rows = (row for section in sections for row in listed(table(section).get("rows")))
    offers = (": ".join(filter(None, (text_at(row, "title"), text_at(row, "description")))) for row in rows)
    words = "\n".join(filter(None, (*dict.fromkeys(text_at(body, path) for path in _WORDS), *offers)))
    return words or ("" if body.keys() & _WITHOUT_SPEECH else None)


def _name(jid: str) -> str:
    return re.sub(r"(?::\d+)?@(?:s\.whatsapp\.net|c\.us)$", "", jid)


def _number(value: object) -> int | None:
    """JavaScript writes a long integer in two halves."""
    low, high = table(value).get("low"), table(value).get("high") or 0
    if isinstance(low, int) and isinstance(high, int):
        return (high << 32) + low % 2**32
    return int(str(value)) if str(value).isdecimal() else None
