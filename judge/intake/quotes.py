"""Words that were typed inside or below a mail's unmarked quote: those that no earlier mail of its thread has."""

import re
from collections.abc import Iterator, Sequence

from connectors.message import Message

_WORD = re.compile(r"\w+")
_ADDED_BY_CLIENTS = re.compile(r"<[^<>\n]{0,2000}>|\[(?:cid|image|https?):[^\[\]\n]{0,2000}\]")
_MOST_CHARACTERS = 8000
_UNREAD = "words in or below the quote of the agent's mail"


def with_typed_words(thread: Sequence[Message]) -> Iterator[Message]:
    """A customer's ground values. The agent's could also be from a mail that is missing, so they are unchecked."""
    if not any(message.quoted for message in thread):
        yield from thread
        return
    known: set[str] = set()
    for place, message in enumerate(thread):
        # A first mail that cites others shows that some are missing, and all their words would be new.
        is_comparable = (place and not thread[0].order) or not message.text
        typed = "\n".join(_new_words(message.quoted, known)) if is_comparable else ""
        known.update(_WORD.findall(f"{message.text} {message.envelope} {message.quoted}".casefold()))
        if not typed:
            yield message
        elif message.role == "agent":
            yield message.model_copy(update={"unread": (*message.unread, _UNREAD)})
        else:
            yield message.model_copy(update={"envelope": f"{message.envelope}\n{typed[:_MOST_CHARACTERS]}"})


def _new_words(quoted: str, known: set[str]) -> Iterator[str]:
    """Each line from its first new word on."""
    for line in quoted.split("\n"):
        plain = _ADDED_BY_CLIENTS.sub(lambda added: " " * len(added[0]), line)
        new = (word.start() for word in _WORD.finditer(plain) if word[0].casefold() not in known)
        if (start := next(new, None)) is not None:
            yield line[start:]
