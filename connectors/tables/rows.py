"""A table's rows as messages, whether they come from a CSV file or from a query."""

import hashlib
import re
import unicodedata
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal

from connectors.conversation import Role
from connectors.formats.openai_chat import as_text
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.tables.columns import MESSAGES, Columns, folded, listed
from connectors.tables.moments import moment

Speaker = Role | Literal["system"]

_WORDS: dict[Speaker, str] = {
    "user": "user customer human client caller visitor contact guest patient enduser in inbound incoming received"
    " cliente utente usuario kunde nutzer benutzer utilisateur",
    "agent": "agent assistant ai bot chatbot model out outbound outboundapi outboundreply outgoing sent agente"
    " assistente asistente assistent ia ki",
    "staff": "staff operator humanagent admin employee operatore operador mitarbeiter conseiller atendente",
    "tool": "tool function",
    "system": "system developer",
}
_SPEAKERS = {word: speaker for speaker, words in _WORDS.items() for word in words.split()}
_FROM_US: dict[str, Speaker] = dict.fromkeys(("1", "true", "t", "yes"), "agent")
_FROM_US |= dict.fromkeys(("0", "false", "f", "no"), "user")
_CHANNEL_ID = re.compile(r"wamid\.\S+|(?:SM|MM)[0-9a-f]{32}")
_ALIKE_REMEMBERED = 100_000


def message_columns(header: Sequence[str], mapping: Mapping[str, str]) -> Columns:
    """Raises ValueError unless the table says who said what, and to whom."""
    columns = Columns.find(header, mapping, MESSAGES)
    exchange = columns.has("question") and columns.has("answer")
    sends = columns.has("recipient") or any(folded(name) == "wamid" for name in header)
    lacking = {
        "text": not exchange and not columns.has("text"),
        "role": not exchange and not sends and not columns.has("role", "direction", "sender"),
    }
    if field := next((field for field, lacks in lacking.items() if lacks), None):
        remedy = f'name it, as in columns = {{ {field} = "..." }} (--column {field}=NAME on the command line)'
        raise ValueError(f"no column is known to hold the {field} of a message: {listed(header)}; {remedy}")
    return columns


@dataclass(frozen=True)
class Origin:
    name: str
    """Tells this table's numbers from another's."""
    title: str
    """Names a conversation that has no name of its own."""
    at: datetime
    """The time of rows that have none."""
    is_file: bool


class Rows:
    def __init__(self, columns: Columns, hints: Hints, origin: Origin) -> None:
        self._columns, self._hints, self._origin = columns, hints, origin
        self._named: dict[str, Speaker] = {folded(name) or name: "agent" for name in hints.agent}
        self._named |= {folded(name) or name: "staff" for name in hints.staff}
        self._alike: OrderedDict[str, int] = OrderedDict()
        self._is_exchange = columns.has("question") and columns.has("answer") and not columns.has("text")

    def cell(self, row: Sequence[object], field: str) -> str:
        value = self._columns.value(row, field)
        if isinstance(value, bytes | memoryview):
            value = str(value, errors="replace")
        elif isinstance(value, dict | list):
            value = as_text(value)
        return "" if value is None else str(value).replace("\0", "").replace("\r\n", "\n").replace("\r", "\n").strip()

    def time(self, row: Sequence[object]) -> datetime:
        if not self._columns.has("time", "date"):
            return self._origin.at
        if (written := self._columns.when(row, "time")) is None:
            raise ValueError("it has no time; fill it in")
        return moment(written, self._hints.timezone, self._hints.day_first)

    def speaker(self, row: Sequence[object]) -> Speaker:
        if known := self._known_speaker(row):
            return known
        if not (name := self.stranger(row)):
            raise ValueError("it does not say who spoke; fill that in")
        if not self._hints.agent:
            raise ValueError(
                f"{name[:40]!r} may be the agent or a customer; "
                "give the agent's name as `agent` (--agent on the command line), and any colleague's as `staff`"
            )
        return "user"

    def stranger(self, row: Sequence[object]) -> str:
        """The speaker's name, if it is neither a usual word nor one of the agent's or the staff's."""
        names = (self.cell(row, field) for field in ("sender", "role", "direction"))
        return "" if self._known_speaker(row) else next(filter(None, names), "")

    def _known_speaker(self, row: Sequence[object]) -> Speaker | None:
        # A table that names no speaker is a log of what the agent sent.
        if self._is_exchange or not self._columns.has("role", "direction", "sender"):
            return "agent"
        cells = (self.cell(row, field) for field in ("role", "direction", "sender"))
        role, direction, sender = (folded(cell.removeprefix("whatsapp:")) or cell for cell in cells)
        return (
            self._named.get(sender)
            or self._named.get(role)
            or _SPEAKERS.get(role)
            or _SPEAKERS.get(direction)
            or _FROM_US.get(direction)
            or _SPEAKERS.get(sender)
        )

    def messages(self, row: Sequence[object], number: int) -> list[Message]:
        """Raises ValueError with the cause and the remedy."""
        at = self.time(row)
        if not self._is_exchange:
            return [self._message(row, 2 * number, at, self.speaker(row), self.cell(row, "text"))]
        said: list[tuple[Speaker, str]] = [("user", self.cell(row, "question")), ("agent", self.cell(row, "answer"))]
        return [self._message(row, 2 * number + n, at, who, text) for n, (who, text) in enumerate(said) if text]

    def _message(self, row: Sequence[object], order: int, at: datetime, who: Speaker, text: str) -> Message:
        conversation, own_id = self.cell(row, "conversation"), self.cell(row, "id")
        customer = self.cell(row, "customer") or self._other_party(row, who)
        is_shared = bool(_CHANNEL_ID.fullmatch(own_id)) and not (self._is_exchange and who == "user")
        if not conversation and not is_shared and self._columns.has("conversation") and not customer:
            raise ValueError("it belongs to no conversation; fill that in")
        thread, links, near = self._thread(conversation, customer)
        stamp = at if self._columns.has("time", "date") else None
        return Message(
            id=own_id if is_shared else self._id(thread, own_id, stamp, who),
            at=at,
            order=order,
            role="agent" if who == "system" else who,
            text=unicodedata.normalize("NFC", text),
            # NULL says that the words were not logged, and must not blank out what another source knows.
            answered=bool(text) or (who != "tool" and self._origin.is_file and not is_shared),
            revision=0 if text else -1,
            name=(self.cell(row, "tool") or "unknown") if who == "tool" else None,
            arguments=self.cell(row, "arguments") if who == "tool" else "",
            undelivered=who == "system",
            prompt=(text if who == "system" else self.cell(row, "prompt")) or None,
            conversation=conversation or customer or self._origin.title,
            # The channel knows best where its own messages belong.
            links=() if is_shared and not (conversation or customer) else links,
            near=near,
            silence=self._hints.silence or timedelta(hours=24),
            channel=self.cell(row, "channel").lower() or ("whatsapp" if own_id.startswith("wamid.") else None),
            customer=customer or None,
        )

    def _other_party(self, row: Sequence[object], who: Speaker) -> str:
        # With no recipient, the agent's rows could not be told apart by customer.
        if not self._columns.has("recipient") and not self._columns.has("conversation"):
            return ""
        party = self.cell(row, "sender" if who == "user" else "recipient").removeprefix("whatsapp:")
        return "" if folded(party) in _SPEAKERS else party

    def _thread(self, conversation: str, customer: str) -> tuple[str, tuple[str, ...], tuple[str, ...]]:
        """A name for the row's thread that holds in every table, then its `links` and its `near`."""
        origin, is_timed = self._origin, self._columns.has("time", "date")
        here = f"table {origin.name} {conversation or customer}"
        if not is_timed or not (conversation or customer):
            return here, (here,), ()
        if not conversation:
            return customer, (), (f"table customer {folded(customer)}",)
        if not conversation.isdecimal():
            return conversation, (f"table {conversation}",), ()
        # Each export may count from 1, so there a number means the same only with the same customer.
        if origin.is_file and not customer:
            return here, (here,), ()
        numbered = f"table {conversation} {customer if origin.is_file else ''}"
        return numbered, (here,), (numbered,)

    def _id(self, *traits: object) -> str:
        """The same for a row in every reading. The text stays out, so that an edit is news and no second message."""
        key = hashlib.sha256("\0".join(map(str, traits)).encode()).hexdigest()[:24]
        self._alike[key] = count = self._alike.pop(key, 0) + 1
        if len(self._alike) > _ALIKE_REMEMBERED:
            self._alike.popitem(last=False)
        return f"row:{key}:{count}"
