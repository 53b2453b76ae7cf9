"""The body of a Cloud API webhook, as messages. Bodies repeat, batch many updates, and come in any order."""

import hashlib
import hmac
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from datetime import timedelta

from connectors.conversation import Role
from connectors.message import Message
from connectors.protocols import Found, Problem
from connectors.whatsapp.content import Rank, content, has_file, words_in
from connectors.whatsapp.documents import Table, at_path, each, listed, required, table, text_at, time_at
from connectors.whatsapp.parties import Parties, address

_FIELDS = ("messages", "smb_message_echoes", "history", "standby")
_CUSTOMER = ("from", "from_user_id")
_RECIPIENT = ("to", "to_user_id", "recipient")
_RECEIPTS = {"failed": "failed", "delivered": "arrived", "read": "arrived", "played": "arrived"}


def is_signed(body: bytes, signature: str, app_secret: str) -> bool:
    """Whether `signature`, the header X-Hub-Signature-256, is Meta's for these very bytes."""
    expected = "sha256=" + hmac.new(app_secret.encode(), body, hashlib.sha256).hexdigest()
    return hmac.compare_digest(expected.encode(), signature.encode())


def read_body(body: object, where: str, silence: timedelta, numbers: tuple[str, ...] = ()) -> list[Found]:
    """With `numbers`, only what concerns these business numbers, each given by its id or as it is dialled."""
    wanted = set(map(address, numbers))

    def read_change(change: object) -> Iterator[Found]:
        if (field := text_at(table(change, "a change"), "field") or "messages") not in _FIELDS:
            return
        value = table(at_path(change, "value"), '"value"')
        number_id, number = (text_at(value, f"metadata.{key}") for key in ("phone_number_id", "display_phone_number"))
        if not wanted or wanted & {address(number_id), address(number)}:
            updates = table(value.get("standby", value), '"standby"')
            yield from _Change(field, number_id, address(number), _contacts(updates), silence).read(updates, where)

    def read_entry(entry: object) -> Iterator[Found]:
        return each(listed(table(entry, "an entry"), "changes"), read_change, where)

    if "entry" not in (envelope := table(body, "a webhook's body")):
        raise ValueError('no "entry", so it is not the body of a webhook; keep each body whole')
    if envelope.get("object", "whatsapp_business_account") != "whatsapp_business_account":
        return []
    return list(each(listed(envelope, "entry"), read_entry, where))


def _contacts(updates: Table) -> dict[str, object]:
    """Each under its number and its user id."""
    return {name: contact for contact in listed(updates, "contacts") for name in _names(contact) if name}


def _names(contact: object) -> tuple[str, str]:
    return text_at(contact, "wa_id"), text_at(contact, "user_id")


@dataclass(frozen=True)
class _Change:
    field: str
    number_id: str
    number: str
    contacts: Mapping[str, object]
    silence: timedelta

    def read(self, updates: Table, where: str) -> Iterator[Found]:
        yield from each(listed(updates, "messages"), self._message, where)
        yield from each(listed(updates, "message_echoes"), self._echo, where)
        yield from each(listed(updates, "statuses"), self._status, where)
        yield from each(listed(updates, "history"), lambda chunk: self._history(chunk, where), where)

    def _parties(self, *names: str) -> Parties:
        contacts = [self.contacts.get(name, {"wa_id": name}) for name in names]
        known = tuple(alias for contact in contacts for alias in _names(contact))
        profile = max((text_at(contact, "profile.name") for contact in contacts), default="")
        return Parties(self.number_id, known, self.silence, profile, self.number)

    def _message(self, item: object, *thread: str) -> Iterator[Message]:
        message = table(item, "a message")
        if self.number and address(text_at(message, "from")) == self.number:
            # Only the Business app's history has these, and people type in that app.
            parties = self._parties(*thread, *(text_at(message, key) for key in _RECIPIENT))
            return _said(message, parties, "staff", Rank.SECOND_HAND)
        names = (*_CUSTOMER, "system.wa_id", "system.new_wa_id", "system.user_id")
        return _said(message, self._parties(*thread, *(text_at(message, key) for key in names)), "user", Rank.OWN)

    def _echo(self, item: object) -> Iterator[Message]:
        echo = table(item, "an echo")
        message = table(echo.get("message", {}), '"message"') | echo
        parties = self._parties(*(text_at(message, key) for key in _RECIPIENT))
        if self.field == "standby":
            return _said(message, parties, "agent", Rank.SECOND_HAND)
        return _said(message, parties, "staff", Rank.STAFF)

    def _status(self, status: object) -> Iterator[Message]:
        """It shows that the business sent something. Until another report has the words, that is unchecked."""
        parties = self._parties(text_at(status, "recipient_id"), text_at(status, "recipient_user_id"))
        name, at = required(status, "id"), time_at(status, "timestamp")
        receipt = _RECEIPTS.get(text_at(status, "status"))
        yield parties.message(name, at, "agent", answered=False, revision=int(Rank.STATUS), receipt=receipt)

    def _history(self, item: object, where: str) -> Iterator[Found]:
        chunk = table(item, "a chunk of history")
        if code := text_at(chunk, "errors.code"):
            yield Problem(where, f"Meta sent no history (error {code[:12]}); allow it in the Business app", "told")
        for thread in listed(chunk, "threads"):
            yield from self._thread(table(thread, "a thread"), where)

    def _thread(self, thread: Table, where: str) -> Iterator[Found]:
        names = [text_at(thread, path) for path in ("id", "context.wa_id", "context.user_id")]
        return each(listed(thread, "messages"), lambda message: self._message(message, *names), where)


def _said(message: Table, parties: Parties, role: Role, rank: Rank) -> Iterator[Message]:
    kind, at = text_at(message, "type"), time_at(message, "timestamp")
    if kind in ("edit", "revoke"):
        words = words_in(table(at_path(message, "edit.message"), "an edit")) if kind == "edit" else None
        # The latest change wins, and nothing is edited after it was deleted.
        fields = content(words, rank) | {"revision": 2 * int(at.timestamp()) + (kind == "revoke")}
        yield parties.message(required(message, f"{kind}.original_message_id"), at, role, **fields)
    elif kind == "system" or (kind == "reaction" and role != "user"):
        # No turn, but the one joins a customer's old and new ids, and the other explains a status.
        yield parties.message(required(message, "id"), at, role, undelivered=True)
    elif kind not in ("reaction", "request_welcome"):
        failed = text_at(message, "history_context.status").lower() == "error"
        fields = content(words_in(message), rank) | {"has_file": has_file(message)}
        yield parties.message(required(message, "id"), at, role, undelivered=failed, **fields)
