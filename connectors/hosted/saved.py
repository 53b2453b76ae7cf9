"""A vendor's records in a file: one, a list or a page of them, or any of these on each line."""

import codecs
from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import chain, islice

from pydantic_core import from_json

from connectors.formats import arrays
from connectors.formats.lines import is_one_a_line, json_values, read_documents, read_lines
from connectors.formats.reader import LogFile, Piece
from connectors.hosted.shapes import Misshapen, dig
from connectors.hosted.turns import Reading
from connectors.protocols import Found, Problem

_LISTS = ("results", "items", "calls", "chats", "data")
_LOOKED_AT = 20

ReadRecord = Callable[[object, str], list[Found]]
"""Takes a record and its place. Raises Misshapen."""


def opens_with(head: bytes, is_record: Callable[[object], bool]) -> bool:
    """By its structure, since another log may well quote the vendor's keys."""
    # This parser can read a document that is cut off, but refuses half an emoji.
    head = head.removeprefix(codecs.BOM_UTF8).strip().replace(rb"\u", b"u")
    lines = (line for line in head.splitlines() if line.startswith((b"{", b"[")))
    for text in (head, head.partition(b"\n}")[0], *islice(lines, _LOOKED_AT)):
        with suppress(ValueError):
            value = from_json(text.decode(errors="replace"), allow_partial=True)
            if any(is_record(record) for record, _ in islice(_records(value, ""), _LOOKED_AT)):
                return True
    return False


def read(file: LogFile, read_record: ReadRecord) -> Iterator[Piece]:
    def found_in(value: object, where: str) -> Iterator[list[Found]]:
        for record, place in _records(value, where):
            try:
                yield read_record(record, place)
            except Misshapen as error:
                yield [Problem(place, str(error))]

    def read_line(text: str, where: str) -> list[Found]:
        return [one for value in json_values(text) for found in found_in(value, where) for one in found]

    if is_one_a_line(file):
        yield from read_lines(file, read_line)
    elif file.stream.seek(0, 2) > arrays.CHUNK_CHARACTERS:
        for entry, where in arrays.entries_of(file, _LISTS):
            yield from [Piece([entry])] if isinstance(entry, Problem) else map(Piece, found_in(entry, where))
    else:
        yield from read_documents(file, lambda value, where: map(Piece, found_in(value, where)))


def found(reading: Reading, where: str, remedy: str) -> list[Found]:
    if reading.conversation:
        return [reading.conversation, *reading.problems]
    if reading.is_final:
        return [Problem(where, "skipped, because nobody spoke in it", "none")]
    return [Problem(where, f"holds no finished transcript; {remedy}")]


def _records(value: object, where: str) -> Iterator[tuple[object, str]]:
    if lists := [rows for rows in (value, *(dig(value, key) for key in _LISTS)) if isinstance(rows, list)]:
        for number, entry in enumerate(chain(*lists), 1):
            yield from _records(entry, f"{where}, entry {number}")
    # Automation tools save a webhook's body beside its headers, and n8n each item under "json".
    elif isinstance(inner := dig(value, "body") or dig(value, "json"), dict):
        yield from _records(inner, where)
    else:
        yield value, where
