"""Telling whether what no format reads may hold conversations. If it may, it is lost; if not, passed over."""

import codecs
import mimetypes
import re
from pathlib import Path

from connectors.formats.lines import DECODER, NOT_UTF8
from connectors.protocols import Problem

UNKNOWN = "in no format that the judge reads; give JSON Lines, traces, CSV, mail or a WhatsApp export, saved as UTF-8"

_OPENINGS = {b"<": "XML or HTML", b"{": "JSON", b"[": "text or JSON"}
_ABOUT_THE_FOLDER = re.compile(r"(readme|licen[cs]e|changelog|makefile)(\.(md|txt|rst))?", re.IGNORECASE)
_HARMLESS = re.compile(
    r".*\.(pid|lock|sock|swp|md5|sha\d+|py|sh|toml|ini|conf|cfg|pdf|docx|pptx|vcf|webp|heic|opus|ogg|m4a)",
    re.IGNORECASE,
)
_PROSE = re.compile(r"[^.]*|.*\.(txt|md|rst|out|err|log([.-][\d-]+)?)(\.(gz|bz2|xz))?", re.IGNORECASE)
_SPEAKER = re.compile(
    r"(?im)\b(?:user|customer|caller|client|human|assistant|agent|bot|ai)[\"'*\]]{0,2} ?[:>]|\b(?:role|messages)[\"']"
)
_LABEL = re.compile(r"(?m)^[\W\d]{0,30}([^\W\d][\w .]{0,30}): \S")
_LOG_LEVEL = re.compile(r"(?i)\b(?:trace|debug|info|notice|warn|warning|error|critical|fatal)\b")
_WORDS = re.compile(
    rb'(?i)"(?:messages|role|turns|transcript|dialog(?:ue)?|conversation|chat|history|content|text|body|prompt'
    rb'|completion|response|reply|question|answer|input|output|assistant|bot|speaker)\\?"\s*:'
)


def is_about_the_folder(path: Path) -> bool:
    return bool(_ABOUT_THE_FOLDER.fullmatch(path.name))


def is_harmless(path: Path) -> bool:
    """By its name alone."""
    is_media = (mimetypes.guess_type(path.name)[0] or "").startswith(("image/", "audio/", "video/"))
    return is_media or is_about_the_folder(path) or bool(_HARMLESS.fullmatch(path.name))


def is_other_event(line: bytes) -> bool:
    """A JSON object with no key under which anybody's words would stand."""
    try:
        return not _WORDS.search(line) and isinstance(DECODER.decode(line.decode("utf-8-sig")), dict)
    except (ValueError, RecursionError):
        return False


def is_without_talk(path: Path, head: bytes) -> bool:
    """Notes, or a program's own log."""
    if not _PROSE.fullmatch(path.name) or b"\0" in head or head.lstrip(codecs.BOM_UTF8 + b" \r\n")[:1] == b"{":
        return False
    text = head.decode(errors="replace")
    labels = [label for label in _LABEL.findall(text) if not _LOG_LEVEL.search(label)]
    takes_turns = 1 < len(set(labels)) < len(labels)
    return not takes_turns and not _SPEAKER.search(text)


def problem_of(path: Path, head: bytes, named: bool) -> Problem:
    if not named and (is_harmless(path) or is_without_talk(path, head)):
        return Problem(str(path), "shows no sign of a conversation, so it is not read", "passed")
    cause = NOT_UTF8 if head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) else f"{_looks(head)} {UNKNOWN}"
    return Problem(str(path), cause if named else f"{cause}, or move it out of the folder")


def _looks(head: bytes) -> str:
    opening = head.lstrip(codecs.BOM_UTF8 + b" \r\n")[:1]
    return "binary data" if b"\0" in head else _OPENINGS.get(opening, "text")
