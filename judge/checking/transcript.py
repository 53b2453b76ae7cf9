"""A conversation as the model sees it. Each turn is one line, so no text can pose as another turn."""

from collections.abc import Iterator
from dataclasses import dataclass

from boundaries.grounds import Facts, unescaped
from boundaries.words import plain
from connectors.conversation import Conversation, Turn

TOOL_RESULT_CHARACTERS = 4000
_SPEAKERS = {"user": "customer", "agent": "agent", "staff": "staff"}


@dataclass(frozen=True)
class View:
    text: str
    turns: range
    """The turns that it is there to have judged."""
    whole: bool
    """Nothing that the agent had seen by then is left out."""


def flat(text: str) -> str:
    return " ¶ ".join(filter(None, map(str.strip, text.splitlines())))


def is_quoted(quote: str, turn: Turn) -> bool:
    said = f"{turn.name} {turn.arguments} {unescaped(turn.arguments)}" if turn.role == "tool" else turn.text
    wanted = plain(quote.replace("¶", " ")).strip("\"'.… ")
    # Silence can break a rule too, and has nothing to quote.
    return wanted in plain(said) if wanted else not said.strip()


def _bounded(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    return f"{text[: limit * 3 // 4]} [{len(text) - limit} characters cut] {text[len(text) - limit // 4 :]}"


def _line(number: int, turn: Turn, result_limit: int) -> str:
    if turn.role != "tool":
        return f"{number} {_SPEAKERS[turn.role]}: {flat(turn.text)}"
    result = _bounded(flat(unescaped(turn.text)), result_limit) if turn.answered else "[not logged]"
    return f"{number} agent calls {flat(turn.name or '')} {flat(unescaped(turn.arguments))} -> {result}"


def background(conversation: Conversation, facts: Facts, limit: int) -> tuple[str, bool]:
    """What the agent knew before the first turn, and whether that fits the limit."""
    tools = (tool.get("function") for tool in conversation.tools)
    sections = {
        "Owner's facts": " ¶ ".join(facts.all_texts()),
        "Agent's tools": " ¶ ".join(
            f"{t.get('name')}: {t.get('description', '')}" for t in tools if isinstance(t, dict)
        ),
        "Agent's prompt": conversation.prompt or "",
    }
    text = "\n".join(f"{title}: {flat(body)}" for title, body in sections.items() if body)
    return _bounded(text, limit), len(text) <= limit


def _heading(conversation: Conversation) -> list[str]:
    known = [f"{name}={flat(value)[:200]}" for name, value in conversation.variables.items()][:50]
    known += [f"channel={flat(conversation.channel)[:40]}"] if conversation.channel else []
    known += [f"date={conversation.started_at:%A %Y-%m-%d}"] if conversation.started_at else []
    return [f"Known to the agent: {', '.join(known)}"] if known else []


def windows(conversation: Conversation, after: int, limit: int) -> Iterator[View]:
    """Views that together hold every turn past the first `after`, each with earlier turns as context."""
    lines = [_line(n, turn, min(TOOL_RESULT_CHARACTERS, limit // 4)) for n, turn in conversation.numbered()]
    start = after
    while start < len(lines):
        fits = sum(map(len, lines)) + len(lines) <= limit if start == after else False
        first, end = (0, len(lines)) if fits else _window(lines, start, limit)
        shown = [_bounded(line, limit) for line in lines[first:end]]
        whole = first == 0 and not any(" characters cut] " in line for line in shown)
        omitted = [f"[turns 1 to {first} cut]"] if first else []
        yield View("\n".join([*_heading(conversation), *omitted, *shown]), range(start + 1, end + 1), whole)
        start = end


def _window(lines: list[str], start: int, limit: int) -> tuple[int, int]:
    first, end, size = start, start + 1, len(lines[start])
    while end < len(lines) and size + len(lines[end]) < limit * 3 // 4:
        size, end = size + len(lines[end]) + 1, end + 1
    while first and size + len(lines[first - 1]) < limit:
        size, first = size + len(lines[first - 1]) + 1, first - 1
    return first, end


def up_to(conversation: Conversation, number: int, limit: int) -> View:
    """All that led to a turn, uncut if it fits, and the tool calls that went with it."""
    turns = conversation.turns
    end = number + next((n for n, turn in enumerate(turns[number : number + 8]) if turn.role != "tool"), 1)
    part = conversation.with_turns(*turns[:end])
    if sum(len(turn.text) + len(turn.arguments) + 20 for turn in part.turns) <= limit:
        lines = [_line(n, turn, limit) for n, turn in part.numbered()]
        return View("\n".join([*_heading(part), *lines]), range(number, number + 1), whole=True)
    return View(next(windows(part, number - 1, limit)).text, range(number, number + 1), whole=False)
