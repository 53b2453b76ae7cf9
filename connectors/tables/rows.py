"""A table's rows as messages, whether they come from a CSV file or from a query."""

import hashlib
import re
import unicodedata
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial

from connectors.conversation import clock_of
from connectors.formats.reader import Hints
from connectors.message import Message
from connectors.tables.columns import MESSAGES, SPEAKER_FIELDS, Columns, folded, listed
from connectors.tables.moments import moment
from connectors.tables.speakers import USUAL, Speaker, Speakers

_WAMID_COLUMNS = {"wamid", "wamessageid", "whatsappmessageid"}
_CHANNEL_ID = re.compile(r"wamid\.\S+|(?:SM|MM)[0-9a-f]{32}")
_ALIKE_REMEMBERED = 100_000


def message_columns(header: Sequence[str], mapping: Mapping[str, str]) -> Columns:
    """Raises ValueError unless the table says who said what, and to whom."""
    columns = Columns.find(header, mapping, MESSAGES)
    if columns.has("answer") and not columns.has("question", "role", "direction"):
        columns = columns.renamed("text", "question")
    sends = columns.has("recipient") or not _WAMID_COLUMNS.isdisjoint(map(folded, header))
    lacking = {
        "text": not columns.is_exchange and not columns.has("text"),
        "role": not columns.is_exchange and not sends and not columns.has(*SPEAKER_FIELDS),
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
    def __init__(self, columns: Columns, hints: Hints, origin: Origin, speakers: Speakers) -> None:
        self._columns, self._hints, self._origin, self._speakers = columns, hints, origin, speakers
        self._alike: OrderedDict[str, int] = OrderedDict()

    def time(self, row: Sequence[object]) -> datetime:
        if not self._columns.has("time", "date"):
            return self._origin.at
        if (written := self._columns.when(row, "time")) is None:
            raise ValueError("it has no time; fill it in")
        return moment(written, self._hints.timezone, self._hints.day_first)

    def messages(self, row: Sequence[object], number: int) -> list[Message]:
        """Raises ValueError with the cause and the remedy."""
        at, cell = self.time(row), partial(self._columns.text, row)
        if not self._columns.is_exchange:
            return [self._message(row, 2 * number, at, self._speakers.of(row), cell("text"))]
        said: list[tuple[Speaker, str]] = [("user", cell("question")), ("agent", cell("answer"))]
        return [self._message(row, 2 * number + n, at, who, text) for n, (who, text) in enumerate(said) if text]

    def _message(self, row: Sequence[object], order: int, at: datetime, who: Speaker, text: str) -> Message:
        columns, cell = self._columns, partial(self._columns.text, row)
        conversation, own_id = cell("conversation"), cell("id")
        customer = cell("customer") or self._other_party(row, who)
        is_shared = bool(_CHANNEL_ID.fullmatch(own_id)) and not (columns.is_exchange and who == "user")
        if not (conversation or customer) and columns.is_exchange and not columns.has("conversation"):
            conversation = own_id or _digest(cell("question"), columns.when(row, "time"))
        # A file may hold a single conversation. A database never does.
        if not (conversation or customer or is_shared) and (columns.has("conversation") or not self._origin.is_file):
            raise ValueError("it belongs to no conversation; fill in a column for `conversation` or `customer`")
        thread, links, near = self._thread(conversation, customer)
        stamp = at if self._columns.has("time", "date") else None
        return Message(
            id=own_id if is_shared else self._id(thread, own_id, stamp, who),
            at=at,
            clock=clock_of(stamp) if stamp or self._origin.is_file else "zoned",
            # In one second, a send follows the question that the channel itself reports.
            order=order or int(is_shared and who != "user"),
            role="agent" if who == "system" else who,
            text=unicodedata.normalize("NFC", text),
            # NULL says that the words were not logged, and must not blank out what another source knows.
            answered=bool(text) or (who != "tool" and self._origin.is_file and not is_shared),
            revision=0 if text else -1,
            name=(cell("tool") or "unknown") if who == "tool" else None,
            arguments=cell("arguments") if who == "tool" else "",
            undelivered=who == "system",
            prompt=(text if who == "system" else cell("prompt")) or None,
            conversation=conversation or customer or self._origin.title,
            # The channel knows best where its own messages belong.
            links=() if is_shared and not (conversation or customer) else links,
            near=near,
            silence=self._hints.silence or timedelta(hours=24),
            channel=cell("channel").lower() or ("whatsapp" if own_id.startswith("wamid.") else None),
            customer=customer or None,
        )

    def _other_party(self, row: Sequence[object], who: Speaker) -> str:
        # With no recipient, the agent's rows could not be told apart by customer.
        if not self._columns.has("recipient") and not self._columns.has("conversation"):
            return ""
        party = self._columns.text(row, "sender" if who == "user" else "recipient").removeprefix("whatsapp:")
        return "" if folded(party) in USUAL else party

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
        # Each export may count from 1, so there a number means the same only with the same customer, or time.
        numbered = f"table {conversation} {customer if origin.is_file else ''}"
        return numbered, (here,), (numbered,) if customer or not origin.is_file else ()

    def _id(self, *traits: object) -> str:
        """The same for a row in every reading. The text stays out, so that an edit is news and no second message."""
        key = _digest(*traits)
        self._alike[key] = count = self._alike.pop(key, 0) + 1
        if len(self._alike) > _ALIKE_REMEMBERED:
            self._alike.popitem(last=False)
        return f"row:{key}:{count}"


def _digest(*traits: object) -> str:
    return hashlib.sha256("\0".join(map(str, traits)).encode()).hexdigest()[:24]
