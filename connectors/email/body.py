"""The parts of a mail that hold its words."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from email.message import Message as Mime
from typing import NamedTuple

from bs4.dammit import UnicodeDammit

# Mail with these labels is nearly always UTF-8 or Windows-1252, whatever it says.
_LOOSE_LABELS = ["iso-8859-1", "iso8859-1", "iso_8859-1", "latin1", "latin-1", "cp1252"]
_LARGEST_LOGO = 20_000
_ENCODING = re.compile(r"(?i)base64|quoted-printable")
_QUOTE_MARKS = re.compile(r"(?:> ?)*")


class Part(NamedTuple):
    text: str
    is_html: bool = False


def decoded(raw: bytes, label: str | None = None) -> str:
    hints = [*([label] if label else []), "utf-8", "windows-1252"]
    text = raw and UnicodeDammit(raw, hints, exclude_encodings=_LOOSE_LABELS).unicode_markup
    return tidy(text or "")


def tidy(text: str) -> str:
    storable = text.encode(errors="replace").decode().replace("\0", "")
    return unicodedata.normalize("NFC", storable).replace("\r\n", "\n").replace("\r", "\n")


def parts_of(mime: Mime) -> tuple[Part, ...]:
    """What a reader sees, in order. Attachments are left out, and so are attached mails."""
    if mime.get_content_disposition() == "attachment":
        return ()
    if mime.get_content_maintype() == "multipart" and mime.is_multipart():
        children = [parts_of(child) for child in mime.get_payload() if isinstance(child, Mime)]
        if mime.get_content_subtype() == "alternative":
            return best_of(children)
        return tuple(part for child in children for part in child)
    # A multipart whose boundary never comes is shown as plain text.
    if mime.get_content_type() not in ("text/plain", "text/html") and mime.get_content_maintype() != "multipart":
        return ()
    # The library decodes nothing if so much as a space follows the encoding's name.
    if encoding := _ENCODING.search(str(mime.get("content-transfer-encoding", ""))):
        mime.replace_header("content-transfer-encoding", encoding[0])
    raw = mime.get_payload(decode=True)
    text = decoded(raw, mime.get_content_charset()) if isinstance(raw, bytes) else ""
    if str(mime.get_param("format")).lower() == "flowed":
        text = "\n".join(_unflowed(text, delete_space=str(mime.get_param("delsp")).lower() == "yes"))
    return (Part(text, mime.get_content_subtype() == "html"),) if text.strip() else ()


def has_file(mime: Mime) -> bool:
    """Whether any part that `parts_of` leaves out could tell the agent something."""
    kind, payload = mime.get_content_type(), mime.get_payload()
    if mime.get_content_maintype() == "multipart":
        return mime.is_multipart() and any(has_file(child) for child in payload if isinstance(child, Mime))
    if kind in ("text/plain", "text/html") and mime.get_content_disposition() != "attachment":
        return False
    return is_informative(kind, "content-id" in mime, len(payload) * 3 // 4)


def is_informative(kind: str, is_embedded: bool, size: int | None) -> bool:
    """A logo or a digital signature comes with every mail of its sender, and would leave them all unchecked."""
    is_logo = kind.startswith("image/") and is_embedded and size is not None and size < _LARGEST_LOGO
    return not is_logo and not kind.endswith("-signature")


def best_of(alternatives: Sequence[tuple[Part, ...]]) -> tuple[Part, ...]:
    """The plain version, unless it is blank or only asks for a client that shows HTML."""

    def rank(parts: tuple[Part, ...]) -> int:
        if any(part.is_html for part in parts):
            return 1
        text = "".join(part.text for part in parts).strip()
        return 2 if not text or (len(text) < 200 and re.search(r"(?i)(?<![./])\bhtml\b", text)) else 0

    return min(filter(None, alternatives), key=rank, default=())


def _unflowed(text: str, delete_space: bool) -> Iterator[str]:
    """RFC 3676: a line that ends in a space goes on in the next, if that is quoted as deeply."""
    pieces: list[str] = []
    depth = 0
    for line in text.split("\n"):
        content = _QUOTE_MARKS.sub("", line, count=1)
        marks = line[: len(line) - len(content)]
        if pieces and (marks.count(">") != depth or content == "-- "):
            yield "".join(pieces)
            pieces = []
        depth = marks.count(">")
        # A space before ">" says that the line is no quote, so that one stays.
        content = content if content.startswith(" >") and not pieces else content.removeprefix(" ")
        flows = content.endswith(" ") and content != "-- "
        pieces += ["" if pieces else marks, content[:-1] if flows and delete_space else content]
        if not flows:
            yield "".join(pieces)
            pieces = []
    yield "".join(pieces)
