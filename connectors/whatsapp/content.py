"""The words in a Cloud API message. What a customer sends and what a business posts have the same form."""

import unicodedata
from collections.abc import Iterator
from enum import IntEnum

from connectors.whatsapp.documents import Table, at_path, listed, table, text_at

_FILES = ("image", "video", "document")
_WITHOUT_SPEECH = (*_FILES, "sticker")
_INTERACTIVE = (
    "header.text",
    "body.text",
    "footer.text",
    "action.parameters.url",
    "button_reply.title",
    "list_reply.title",
)


class Rank(IntEnum):
    """As `Message.revision`: which report on a message is believed. The owner's own tables stand at 0."""

    STATUS = -3
    WORDLESS = -2
    SECOND_HAND = -1
    """It has the words, but only a guess at whether the agent or a person wrote them."""
    OWN = 0
    STAFF = 1


def words_in(message: Table) -> str | None:
    """Empty for a picture. None when there may be words that are not on record: a voice note, a template."""
    kind = text_at(message, "type") or "text"
    if kind == "interactive":
        parts = (text_at(message, f"interactive.{path}") for path in _INTERACTIVE)
        return "\n".join(filter(None, (*parts, *_rows(message)))) or None
    if words := text_at(message, "text.body", "text", "button.text", f"{kind}.caption", "order.text"):
        return words
    return "" if kind in _WITHOUT_SPEECH else None


def has_file(message: Table) -> bool:
    return text_at(message, "type") in _FILES


def _rows(message: Table) -> Iterator[str]:
    """A list is where an agent offers its times and prices."""
    action = table(at_path(message, "interactive.action") or {}, '"action"')
    for section in listed(action, "sections"):
        for row in listed(table(section, "a section"), "rows"):
            yield ": ".join(filter(None, (text_at(row, "title"), text_at(row, "description"))))


def content(words: str | None, rank: Rank) -> Table:
    """The fields of a Message. Staff's rank holds without words too, or the agent could be blamed."""
    lacking = words is None and rank != Rank.STAFF
    text = unicodedata.normalize("NFC", words or "")
    return {"text": text, "answered": words is not None, "revision": int(Rank.WORDLESS if lacking else rank)}
