"""Telling a file's format by its content."""

import os
import re
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path
from typing import cast

from connectors.formats import jsonl
from connectors.formats.reader import Format, LogFile, Piece
from connectors.protocols import Problem

_LOG_NAME = re.compile(r"\.(jsonl|ndjson|json|log)([.-][\d-]+)?$", re.IGNORECASE)
_MEANT_TO_BE_READ = {".mbox", ".eml", ".csv", ".tsv", ".zip"}
UNKNOWN = "in no format that the judge reads; give JSON Lines, traces, CSV, mail or a WhatsApp export, saved as UTF-8"
HEAD_BYTES = 262_144
# The first that recognises a file reads it. They load in turn, so a plain log pays for no other's libraries.
_FORMATS = (
    "connectors.formats.jsonl",
    "connectors.elevenlabs.exports",
    "connectors.whatsapp.cloud",
    "connectors.whatsapp.twilio",
    "connectors.traces.files",
    "connectors.email.mailboxes",
    "connectors.whatsapp.exports",
    "connectors.tables.csv_file",
)


def format_of(head: bytes) -> Format | None:
    formats = (cast(Format, import_module(name)) for name in _FORMATS)
    return next((candidate for candidate in formats if candidate.recognises(head)), None)


def may_be_a_log(path: Path) -> bool:
    if _LOG_NAME.search(path.name) or path.suffix.lower() in _MEANT_TO_BE_READ:
        return True
    try:
        with path.open("rb") as stream:
            return format_of(stream.read(HEAD_BYTES)) is not None
    except OSError:
        return True  # Reading it will name the cause.


def pieces_of(file: LogFile, named: bool) -> Iterator[Piece]:
    head = os.pread(file.stream.fileno(), HEAD_BYTES, 0)
    if known := format_of(head):
        yield from known.read(file)
    elif _LOG_NAME.search(file.path.name) or (named and head.lstrip().startswith((b"{", b"["))):
        cause = jsonl.why_not_a_log(head)
        yield from [Piece([Problem(str(file.path), *cause)])] if cause else jsonl.read(file)
    # A folder also holds notes and photos, which are passed over in silence.
    elif head.strip() and (named or file.path.suffix.lower() in _MEANT_TO_BE_READ):
        yield Piece([Problem(str(file.path), UNKNOWN)])
