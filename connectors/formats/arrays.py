"""The objects of a JSON array one at a time, so that an export of any size fits in memory."""

import io
import json
import re
from collections.abc import Generator, Iterator

from connectors.formats.lines import DECODER, INCOMPLETE, MAX_LINE_CHARACTERS, NOT_UTF8
from connectors.formats.reader import LogFile
from connectors.protocols import Problem

CHUNK_CHARACTERS = 1 << 20
_BETWEEN = re.compile(r"[\s,\[\]]*")


def entries_of(file: LogFile) -> Generator[tuple[object, str], None, None]:
    """Each with its place. A Problem is the last, since nothing shows where a broken entry ends."""
    file.stream.seek(0)
    text, number = io.TextIOWrapper(file.stream, "utf-8-sig"), 0
    try:
        for number, entry in enumerate(_entries(text), 1):
            yield entry, f"{file.path}, entry {number}"
        return
    except UnicodeDecodeError:
        cause = NOT_UTF8
    except (ValueError, RecursionError):
        cause = "not valid JSON, or too large, so the rest is not read; mend it, or save the file again whole"
    finally:
        if not file.stream.closed:
            text.detach()
    where = f"{file.path}, entry {number + 1}"
    yield Problem(where, INCOMPLETE, "later") if file.growing else Problem(where, cause), where


def _entries(text: io.TextIOWrapper) -> Iterator[object]:
    held, at, is_closed = "", 0, False
    while True:
        between = _BETWEEN.match(held, at)
        is_closed = "]" in between[0] if between and between[0].strip() else is_closed
        at = between.end() if between else at
        try:
            entry, at = DECODER.raw_decode(held, at)
        except json.JSONDecodeError:
            # Doubling keeps the retries linear.
            more = text.read(max(CHUNK_CHARACTERS, len(held) - at)) if len(held) - at < MAX_LINE_CHARACTERS else ""
            if not more and is_closed and at == len(held):
                return
            if not more:
                raise
            held, at = held[at:] + more, 0
        else:
            yield entry
