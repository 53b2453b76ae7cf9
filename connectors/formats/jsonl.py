"""The plain log format: JSON Lines, one conversation a line. Any line may also be a record of a trace."""

import re
from collections.abc import Iterator

from connectors.formats.lines import NOT_UTF8
from connectors.formats.reader import LogFile, Piece
from connectors.traces import files, shapes

_KEY = re.compile(r'[{,]\s*"([^"\\]+)"\s*:')
_FIRST_LINE = re.compile(rb'(?i)(?:\xef\xbb\xbf)?\s*\{[^\r\n]*?"messages" ?: ?\[ ?\{ ?"(?:role|content)"')


def recognises(head: bytes) -> bool:
    """Webhook bodies have "messages" too, but no "role" opens them."""
    return bool(_FIRST_LINE.match(head))


def read(file: LogFile) -> Iterator[Piece]:
    return files.read(file)


def why_not_a_log(head: bytes) -> str | None:
    """The one cause behind all of a file's lines, by its first bytes."""
    if b"\0" in head[:4]:
        return NOT_UTF8
    if re.match(rb'(?:\xef\xbb\xbf)?\s*(?:\[\s*\{|\{\s*\n\s*")', head):
        return shapes.unknown(dict.fromkeys(_KEY.findall(head[:4096].decode(errors="replace"))))
    return None
