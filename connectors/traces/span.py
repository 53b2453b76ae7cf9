"""What every trace format is read into. Spans are stored as they come, and assembled when their thread has news."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from typing import Any, Literal

from connectors.conversation import Record, Role

Kind = Literal["generation", "tool", "handoff", "guardrail", "custom", "agent", "entry", "other"]
"""An entry is one message of a chat memory or a voice session. It is `given`, and repeats no history."""


class Item(Record):
    """A message, a tool call, a tool's result, or an event between them."""

    kind: Role | Literal["result", "handoff", "error", "custom"]
    text: str = ""
    """For a call, its arguments."""
    name: str = ""
    id: str = ""
    failed: bool = False
    answered: bool = True
    """False for speech with no transcript."""
    has_file: bool = False
    envelope: str = ""


def as_envelope(items: Sequence[Item], places: Sequence[int]) -> tuple[Item, ...]:
    """Nobody said those at `places`. They still ground values, so they go with the customer's last message."""
    said = [item for place, item in enumerate(items) if place not in places]
    asked = max((place for place, item in enumerate(said) if item.kind == "user"), default=None)
    if places and asked is not None:
        shown = filter(None, [*(items[place].text for place in places), said[asked].envelope])
        said[asked] = said[asked].model_copy(update={"envelope": "\n".join(shown)})
    return tuple(said)


class Content(Record):
    """What a model was given, or what it gave."""

    items: tuple[Item, ...] = ()
    prompt: str = ""
    tools: tuple[dict[str, Any], ...] = ()
    skipped: tuple[str, ...] = ()
    """The types of the items and parts that no reader knows."""
    unread: str = ""
    """The start of what could not be read as messages, such as JSON that a size limit cut."""

    def __add__(self, more: "Content") -> "Content":
        return Content.joined((self, more))

    @staticmethod
    def joined(contents: Iterable["Content"]) -> "Content":
        pieces = list(contents)
        return Content(
            items=tuple(item for piece in pieces for item in piece.items),
            prompt="\n\n".join(dict.fromkeys(piece.prompt for piece in pieces if piece.prompt)),
            tools=tuple(tool for piece in pieces for tool in piece.tools),
            skipped=tuple(kind for piece in pieces for kind in piece.skipped),
            unread=next((piece.unread for piece in pieces if piece.unread), ""),
        )


class Span(Record):
    trace: str
    id: str
    parent: str = ""
    kind: Kind = "other"
    name: str = ""
    """For a handoff, the agent that takes over."""
    start: datetime | None = None
    end: datetime | None = None
    group: str = ""
    """The conversation, which may be named on only one span of a trace."""
    customer: str = ""
    given: Content = Content()
    gave: Content = Content()
    """A tool is given its call, and gives its result."""
    template: str = ""
    """As `Conversation.template`."""
    detail: str = ""
    error: str = ""
    tripped: bool = False
    dropped: bool = False
    """The exporter left attributes or events out."""
    piece: str = ""
    """Tells apart the log records that each hold one message of the same generation."""
    response: str = ""
    follows: str = ""
    """The response that this one continues, or the entry before this one."""
    order: int = 0
    """An entry's row."""
    remembered: bool = False
    """The server keeps the history, so all that was given is new."""
