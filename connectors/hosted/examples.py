"""The sample exchange that a stored prompt may hold. Logs show it like real turns, but nobody said it."""

from collections.abc import Callable, Iterable, Sequence

from connectors import variables
from connectors.conversation import Conversation, Role, Turn
from connectors.hosted.shapes import Table

_ROLES: dict[str, Role] = {"user": "user", "human": "user", "assistant": "agent", "ai": "agent", "model": "agent"}


def among(messages: Iterable[Table]) -> list[Turn]:
    spoken = ((_ROLES.get(str(message.get("role")).lower()), message.get("content")) for message in messages)
    return [Turn(role=role, text=text) for role, text in spoken if role and text and isinstance(text, str)]


def places(examples: Sequence[Turn], said: Iterable[tuple[str | None, str]]) -> list[int]:
    """Where they first stand among speakers and their words. Empty unless all do, in their order."""
    found: list[int] = []
    for place, (role, text) in enumerate(said):
        wanted = examples[len(found)] if len(found) < len(examples) else None
        if wanted and role == wanted.role and variables.match(wanted.text, text) is not None:
            found.append(place)
    return found if len(found) == len(examples) else []


def before(history: Conversation, examples: Sequence[Turn], filled: Callable[[str], str]) -> Conversation:
    """For a replay. A history that was read from a file may open with them already."""
    if places(examples, [turn.identity for turn in history.turns[: len(examples)]]):
        return history
    return history.with_turns(*(Turn(role=one.role, text=filled(one.text)) for one in examples), *history.turns)
