"""A conversation as the model sees it. Each turn is one line, so no text can pose as another turn."""

import json
import re
import sys
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import takewhile

from boundaries.grounds import Facts, unescaped
from boundaries.words import plain
from connectors.conversation import Conversation, Turn

SPEAKERS = {"user": "customer", "agent": "agent", "staff": "staff"}
_LABEL = re.compile(r"^(?:\d+ )?agent(?::| calls) ")
_IN_A_NUMBER = "0123456789 ().+-"


@dataclass(frozen=True)
class View:
    text: str
    turns: range
    """The turns that it is there to have judged."""
    whole: bool
    """Nothing that the agent had seen by then is left out."""
    unread: tuple[int, ...] = ()
    """Those of its turns in which something was cut."""


def flat(text: str) -> str:
    return " ¶ ".join(filter(None, map(str.strip, text.splitlines())))


def is_quoted(quote: str, turn: Turn) -> bool:
    said = turn.text
    if turn.role == "tool":
        said = f"{turn.name} {turn.arguments} {turn.name} {unescaped(turn.arguments)}"
    # Models tend to copy the label of the line too.
    wanted = _LABEL.sub("", plain(quote.replace("¶", " "))).strip("\"'.… ")
    # Silence can break a rule too, and has nothing to quote.
    return wanted in plain(said.replace("¶", " ")) if wanted else not said.strip()


def bounded(text: str, limit: int) -> str:
    if len(text) <= limit:
        return text
    # Half a number would mislead the model, and would slip past the masks.
    head, tail = text[: limit * 3 // 4].rstrip(_IN_A_NUMBER), text[len(text) - limit // 4 :].lstrip(_IN_A_NUMBER)
    return f"{head} [{len(text) - len(head) - len(tail)} characters cut] {tail}"


@dataclass(frozen=True)
class _Line:
    text: str
    whole: bool


def _line(number: int, turn: Turn, limit: int) -> _Line:
    then = "".join(flat(f"[from now on {name}={value}]") for name, value in turn.sets)
    if turn.role != "tool":
        words = f"{number} {SPEAKERS[turn.role]}: {flat(turn.text) if turn.answered else '[not logged]'}"
        words += f" [came with it: {flat(turn.envelope)}]" if turn.envelope else ""
        words += " [with a file that is not shown]" * turn.has_file
        words += then and f" {then}"
        return _Line(bounded(words, limit), len(words) <= limit)
    call = f"{number} agent calls {flat(turn.name or '')} {flat(unescaped(turn.arguments))}"
    result = flat(unescaped(turn.text)) if turn.answered else "[not logged]"
    text = f"{call} -> {result}{then and ' '}{then}"
    return _Line(bounded(text, limit), len(text) <= limit)


def _described(tool: Mapping[str, object]) -> str:
    takes = tool.get("parameters")
    takes = (
        {key: takes[key] for key in ("properties", "required", "$defs") if takes.get(key)}
        if isinstance(takes, dict)
        else {}
    )
    # Without its quotation marks, a schema says the same in far fewer tokens.
    parameters = json.dumps(takes, ensure_ascii=False, separators=(",", ":")).replace('"', "") if takes else ""
    return f"{tool.get('name')}: {tool.get('description', '')} {parameters}".rstrip()


def background(conversation: Conversation, facts: Facts, limit: int) -> tuple[str, bool]:
    """What the agent knew before the first turn, and whether that fits the limit."""
    tools = (tool.get("function") for tool in conversation.tools)
    sections = {
        "Owner's facts": " ¶ ".join(facts.all_texts()),
        "Agent's tools": " ¶ ".join(_described(tool) for tool in tools if isinstance(tool, dict)),
        "Agent's prompt": conversation.prompt or "",
    }
    text = "\n".join(f"{title}: {flat(body)}" for title, body in sections.items() if body)
    return bounded(text, limit), len(text) <= limit


def _heading(conversation: Conversation, limit: int) -> _Line:
    known = [f"{name}={value}" for name, value in conversation.variables.items()]
    known += [f"channel={conversation.channel}"] if conversation.channel else []
    # Only a message has a time of its own. Any other turn's may be when its log was read.
    started = conversation.started_at or next((turn.at for turn in conversation.turns if turn.id), None)
    known += [f"date={started:%A %Y-%m-%d}"] if started else []
    known += ["and text that is not logged"] * conversation.has_gap
    text = flat(f"Known to the agent: {', '.join(known)}") if known else ""
    return _Line(bounded(text, limit), len(text) <= limit)


def _view(heading: _Line, lines: list[_Line], first: int, end: int, turns: range) -> View:
    shown = lines[first:end]
    texts = [heading.text, f"[turns 1 to {first} cut]" if first else "", *(line.text for line in shown)]
    whole = not first and heading.whole and all(line.whole for line in shown)
    return View(
        "\n".join(filter(None, texts)),
        turns,
        whole,
        tuple(n for n in turns if not (lines[n - 1].whole and heading.whole)),
    )


def _size(lines: list[_Line]) -> int:
    return sum(len(line.text) + 1 for line in lines)


def windows(conversation: Conversation, after: int, limit: int) -> Iterator[View]:
    """Views that together hold every turn past the first `after`, each with earlier turns as context."""
    heading = _heading(conversation, limit // 4)
    room = limit - len(heading.text)
    lines = [_line(number, turn, room * 3 // 4) for number, turn in conversation.numbered()]
    start, fits = after, _size(lines) <= room
    while start < len(lines):
        first, end = (0, len(lines)) if fits else _window(lines, start, room)
        yield _view(heading, lines, first, end, range(start + 1, end + 1))
        start = end


def _window(lines: list[_Line], start: int, limit: int) -> tuple[int, int]:
    first, end, size = start, start + 1, len(lines[start].text)
    while end < len(lines) and size + len(lines[end].text) < limit * 3 // 4:
        size, end = size + len(lines[end].text) + 1, end + 1
    while first and size + len(lines[first - 1].text) < limit:
        size, first = size + len(lines[first - 1].text) + 1, first - 1
    return first, end


def leading_to(conversation: Conversation, number: int) -> Conversation:
    """All that led to a turn, and the tool calls that went with it."""
    calls = takewhile(lambda turn: turn.role == "tool", conversation.turns[number:])
    return conversation.with_turns(*conversation.turns[:number], *calls)


def up_to(conversation: Conversation, number: int, limit: int) -> View:
    """What led to a turn, uncut if it fits."""
    part = leading_to(conversation, number)
    heading, lines = _heading(part, limit), [_line(n, turn, limit) for n, turn in part.numbered()]
    if _size([heading, *lines]) <= limit:
        return _view(heading, lines, 0, len(lines), range(number, number + 1))
    return View(next(windows(part, number - 1, limit)).text, range(number, number + 1), whole=False)


def side_by_side(replays: Mapping[int, Conversation], start: int) -> str:
    """Replays of one case by their numbers, uncut. The turns and the results that they share stand once."""
    first, *_ = replays.values()
    same = (len({one.turns[place] for one in replays.values()}) == 1 for place in range(start))
    shared = len(list(takewhile(bool, same)))
    lines = [_heading(first, sys.maxsize).text, "Every replay begins:" * bool(shared)]
    lines += (_line(number, turn, sys.maxsize).text for number, turn in enumerate(first.turns[:shared], 1))
    places: dict[str, str] = {}
    for name, replay in replays.items():
        lines.append(f"Replay {name}:")
        for number, turn in replay.numbered(shared):
            place = f"[the same result as in replay {name}, turn {number}]"
            if turn.role == "tool" and len(turn.text) > len(place) and places.setdefault(turn.text, place) != place:
                turn = turn.model_copy(update={"text": places[turn.text]})
            lines.append(_line(number, turn, sys.maxsize).text)
    return "\n".join(filter(None, lines))
