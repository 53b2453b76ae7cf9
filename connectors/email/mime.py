"""From a mail's bytes to a `Mail`, within limits."""

from datetime import datetime
from email.errors import CloseBoundaryNotFoundDefect, StartBoundaryNotFoundDefect
from email.feedparser import BytesFeedParser
from email.message import Message as Mime
from typing import NamedTuple

from connectors.email.body import decoded, has_file, parts_of
from connectors.email.mail import Mail, header_table

MAX_MAIL_BYTES = 40_000_000
MAX_LINES = 600_000
MAX_PARTS = 5000
_CHUNK = 65_536


class Parsed(NamedTuple):
    mail: Mail
    too_long: bool
    """It passed a limit, and only its start was read."""
    unclosed: bool
    """Its last part has no end."""


def parse(raw: bytes, arrived: datetime) -> Parsed:
    # The parser's default policy leaves headers as text. The newer one raises on broken addresses and ids.
    parser = BytesFeedParser()
    fed = lines = parts = 0
    while fed < min(len(raw), MAX_MAIL_BYTES) and lines < MAX_LINES and parts < MAX_PARTS:
        chunk = raw[fed : fed + _CHUNK]
        parser.feed(chunk)
        fed += len(chunk)
        lines += max(chunk.count(b"\n"), chunk.count(b"\r"))
        parts += chunk.count(b"\n--")
    mime = parser.close()
    unclosed = any(
        isinstance(fault, CloseBoundaryNotFoundDefect | StartBoundaryNotFoundDefect) for fault in mime.defects
    )
    mail = Mail(headers_of(mime), parts_of(mime), arrived, has_file(mime))
    return Parsed(mail, fed < len(raw) or fed > MAX_MAIL_BYTES, unclosed)


def headers_of(mime: Mime) -> dict[str, str]:
    return header_table((name, _text(value)) for name, value in mime.raw_items())


def _text(header: str) -> str:
    return header if header.isascii() else decoded(header.encode("ascii", "surrogateescape"))
