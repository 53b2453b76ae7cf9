"""One mail, as a file, an IMAP server or Resend gives it. Every header may be missing or broken."""

import contextlib
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo
from email.errors import HeaderParseError
from email.header import decode_header
from email.utils import getaddresses, parsedate_to_datetime
from functools import cached_property
from typing import NamedTuple

from connectors.conversation import in_utc
from connectors.email.body import Part, decoded

_HEADER_CHARACTERS = 20_000
_REFERENCES = 100
_ADDRESS = re.compile(r"(?<![\w.+-])[\w.+-]+@[\w.-]+")
_PREFIXES = re.compile(
    r"(?:(?:re|r|rif|aw|antw|res|ref|réf|rép|sv|fwd?|i|wg|enc|rv|tr) ?(?:[\[(]\d+[\])] ?)?: ?|\[ext\w*\] ?)*"
)
_FORWARD = re.compile(r"(?i)(?:\[ext\w*\] ?)?(?:fwd?|i|wg|enc|rv|tr) ?:")


class Person(NamedTuple):
    name: str
    address: str


def plain_address(address: str) -> str:
    """Without the letter case and the `+tag`, which make no other mailbox."""
    local, _, domain = address.casefold().rpartition("@")
    return f"{local.partition('+')[0] or local}@{domain}"


def people_in(header: str) -> list[Person]:
    listed: list[tuple[str, str]] = []
    with contextlib.suppress(RecursionError):
        listed = [pair for pair in getaddresses([header]) if re.fullmatch(r"[^@<>]+@[^@<>]+", pair[1])]
    # The parser gives up on a whole header for one fault, such as a quote left open.
    listed = listed or [("", address) for address in _ADDRESS.findall(header.rpartition("<")[2])]
    return [Person(words_in(name), plain_address(address)) for name, address in listed if address.isprintable()]


def words_in(header: str) -> str:
    """With its `=?utf-8?q?...?=` words decoded."""

    def word(match: re.Match[str]) -> str:
        try:
            raw, charset = decode_header(match[1])[0]
        except HeaderParseError:
            return match[1]
        return raw if isinstance(raw, str) else decoded(raw, charset)

    return " ".join(re.sub(r"(=\?[^?\s]+\?[bBqQ]\?[^?]*\?=)(?:\s+(?==\?))?", word, header).split())


def time_in(text: str, zone: tzinfo = UTC) -> datetime | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with contextlib.suppress(ValueError, OverflowError):
            time = parse(text.strip())
            if 1980 <= time.year <= 2200:
                return in_utc(time, UTC if "-0000" in text else zone)
    return None


def header_table(pairs: Iterable[tuple[str, str]]) -> dict[str, str]:
    """Unfolded, under names in lower case. Of a repeated header, the top one holds."""
    table: dict[str, str] = {}
    for name, value in pairs:
        table.setdefault(name.strip().lower(), " ".join(value[:_HEADER_CHARACTERS].split()))
    return table


@dataclass(frozen=True)
class Mail:
    headers: Mapping[str, str]
    parts: tuple[Part, ...]
    arrived: datetime
    """Stands in when the mail has no date of its own."""
    has_file: bool = False

    def header(self, name: str) -> str:
        return self.headers.get(name, "")

    def people(self, *names: str) -> list[Person]:
        return [person for name in names if name in self.headers for person in people_in(self.headers[name])]

    @cached_property
    def sender(self) -> Person:
        return next(iter(self.people("from") or self.people("sender")), Person("", ""))

    @cached_property
    def subject(self) -> str:
        return words_in(self.header("subject"))

    @cached_property
    def topic(self) -> str:
        """The subject, as it stays through replies and forwards."""
        return _PREFIXES.sub("", self.subject.casefold(), count=1)

    @cached_property
    def id(self) -> str | None:
        return next(iter(_ids(self.header("message-id"))), None)

    @cached_property
    def references(self) -> tuple[str, ...]:
        cited = _ids(self.header("references")) + _ids(self.header("in-reply-to"))
        return tuple(dict.fromkeys(cited))[-_REFERENCES:]

    @property
    def is_reply(self) -> bool:
        return bool(self.references) or self.topic != self.subject.casefold()

    @property
    def is_forward(self) -> bool:
        return bool(_FORWARD.match(self.subject))

    def time(self, zone: tzinfo) -> datetime:
        """No later than it was received, or a customer's fast clock would put a question after its answer."""
        times = time_in(self.header("date"), zone), time_in(self.header("received").rpartition(";")[2])
        return min(filter(None, times), default=self.arrived)


def _ids(header: str) -> list[str]:
    bracketed = [found.replace(" ", "") for found in re.findall(r"<([^<>]*)>", header)]
    bare = [word for word in header.split() if "@" in word or word == header]
    return [found for found in bracketed or bare if found and found.isprintable()]
