"""The objects of a JSON array one at a time, so that an export of any size fits in memory."""

import io
import json
import re
from collections.abc import Generator, Iterator, Sequence

from connectors.formats.lines import DECODER, INCOMPLETE, MAX_LINE_CHARACTERS, NOT_UTF8
from connectors.formats.reader import LogFile
from connectors.protocols import Problem

CHUNK_CHARACTERS = 1 << 20
_BETWEEN = re.compile(r"[\s,\[\]]*")
_SHORT_FIELD = r'\s*"[^"]*"\s*:\s*(?:"[^"\\]*"|[\w.+-]+|\{[^][{}]*\})\s*'


def entries_of(file: LogFile, lists: Sequence[str] = ()) -> Generator[tuple[object, str], None, None]:
    """Each with its place. A Problem is the last, since nothing shows where a broken entry ends.

    A page with an array under one of the keys in `lists` comes whole, or else entry by entry.
    """
    file.stream.seek(0)
    text, number = io.TextIOWrapper(file.stream, "utf-8-sig"), 0
    try:
        for number, entry in enumerate(_entries(text, lists), 1):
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


def _entries(text: io.TextIOWrapper, lists: Sequence[str]) -> Iterator[object]:
    opening = re.compile(rf'\{{(?:{_SHORT_FIELD},){{0,20}}\s*"(?:{"|".join(lists)})"\s*:\s*(?=\[)')
    held, at, depth, in_page, is_rest = "", 0, 0, False, False
    while True:
        if between := _BETWEEN.match(held, at):
            depth, at = depth + between[0].count("[") - between[0].count("]"), between.end()
        if in_page and held.startswith(('"', "}"), at):
            # What follows a page's list is read as an object of its own.
            held, at, in_page, is_rest = "{" + held[at:], 0, False, True
        try:
            entry, at = DECODER.raw_decode(held, at)
        except json.JSONDecodeError:
            if lists and not in_page and (page := opening.match(held, at)):
                at, in_page, is_rest = page.end(), True, False
                continue
            # Doubling keeps the retries linear.
            more = text.read(max(CHUNK_CHARACTERS, len(held) - at)) if len(held) - at < MAX_LINE_CHARACTERS else ""
            if not (more or depth or in_page) and at == len(held):
                return
            if not more:
                raise
            held, at = held[at:] + more, 0
        else:
            if not is_rest or any(isinstance(entry.get(key), list) for key in lists):
                yield entry
            is_rest = False
