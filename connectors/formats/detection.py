"""Telling a file's format by its content."""

from importlib import import_module
from typing import cast

from connectors.formats.reader import Format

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
