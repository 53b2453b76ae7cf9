"""Telling a file's format by its content."""

import codecs
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import cast

from connectors.formats import jsonl, unknown
from connectors.formats.lines import MAX_LINE_CHARACTERS
from connectors.formats.packed import NotUnpacked, opened
from connectors.formats.reader import Format, LogFile, Piece, text_from, unrotated
from connectors.protocols import Problem

_LOG_NAME = re.compile(r"\.(jsonl|ndjson|json|log)$", re.IGNORECASE)
_MEANT_TO_BE_READ = {".mbox", ".eml", ".csv", ".tsv", ".zip"}
_OPENING_EVENTS = 3
_EXPORTS = "connectors.whatsapp.exports"
HEAD_BYTES = 262_144
# The first that recognises a file reads it. They load in turn, so a plain log pays for no other's libraries.
_FORMATS = (
    "connectors.vapi.exports",
    "connectors.retell.exports",
    "connectors.formats.jsonl",
    "connectors.elevenlabs.exports",
    "connectors.inboxes.files",
    "connectors.whatsapp.cloud",
    "connectors.whatsapp.twilio",
    "connectors.traces.files",
    "connectors.email.mailboxes",
    _EXPORTS,
    "connectors.traces.dumps",
    "connectors.tables.csv_file",
)


def format_of(head: bytes, path: Path) -> Format | None:
    for name in _FORMATS:
        candidate = import_module(name)
        if candidate.recognises(head):
            return cast(Format, candidate)
        # A table's cell or a log's line may quote a chat, so only a name that says neither leaves room for a banner.
        if name == _EXPORTS and not _has_a_logs_name(path) and candidate.is_chat_under_a_banner(head):
            return cast(Format, candidate)
    return None


def _has_a_logs_name(path: Path) -> bool:
    return bool(_LOG_NAME.search(unrotated(path).name)) or unrotated(path).suffix.lower() in _MEANT_TO_BE_READ


def may_be_a_log(path: Path) -> bool:
    if _has_a_logs_name(path):
        return True
    try:
        with opened(path) as stream:
            head = stream.read(HEAD_BYTES)
    except (OSError, NotUnpacked):
        return True  # Reading it will name the cause.
    return _opens_with_events(head) or format_of(head, path) is not None


def pieces_of(file: LogFile, named: bool) -> Iterator[Piece]:
    """`named`: the owner gave this very file, not its folder."""
    path, head = file.path, os.pread(file.stream.fileno(), HEAD_BYTES, 0)
    if not head.removeprefix(codecs.BOM_UTF8).strip() and len(head) < HEAD_BYTES:
        return
    is_json = named and head.lstrip().startswith((b"{", b"["))
    if not named and unknown.is_about_the_folder(path):
        yield Piece([unknown.problem_of(path, head, named)])
    elif _opens_with_events(head):
        yield from _among_events(file, format_of(head, path))
    elif known := format_of(head, path):
        yield from known.read(file)
    elif (is_json or _LOG_NAME.search(unrotated(path).name)) and (named or not unknown.is_without_talk(path, head)):
        cause = jsonl.why_not_a_log(head)
        yield from [Piece([Problem(str(path), cause)])] if cause else jsonl.read(file)
    else:
        yield Piece([unknown.problem_of(path, head, named)])


def _opens_with_events(head: bytes) -> bool:
    opening = list(islice(filter(bytes.strip, head.splitlines()), _OPENING_EVENTS))
    return len(opening) == _OPENING_EVENTS and all(map(unknown.is_other_event, opening))


def _among_events(file: LogFile, known: Format | None) -> Iterator[Piece]:
    """A log that a program shares with its other events. Those are not lost, however many come first."""
    descriptor, start, is_named = file.stream.fileno(), file.offset, False
    for piece in (known or _format_after_events(file)).read(file):
        is_lost = any(isinstance(item, Problem) and item.effect == "lost" for item in piece.found)
        size = piece.end - start
        if is_lost and 0 < size < MAX_LINE_CHARACTERS and unknown.is_other_event(os.pread(descriptor, size, start)):
            note = Problem(str(file.path), 'its lines with no "messages" are taken for other events', "passed")
            yield replace(piece, found=() if is_named else [note])
            is_named = True
        else:
            yield piece
        start = piece.end


def _format_after_events(file: LogFile) -> Format:
    with text_from(file.stream, file.offset) as text:
        lines = (line.encode(errors="surrogateescape") for line in iter(lambda: text.readline(HEAD_BYTES), ""))
        first = next((line for line in lines if line.strip() and not unknown.is_other_event(line)), b"")
    return (format_of(first, file.path) if first.startswith(b"{") else None) or jsonl
