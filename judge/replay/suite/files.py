"""Cases as JSON files that a person can read, keep under version control, and write."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from datetime import UTC, datetime
from itertools import chain
from pathlib import Path
from typing import Annotated, Any, NoReturn

from pydantic import BeforeValidator, Field

from boundaries.settings import Settings, SettingsError, Text, choose_from, read_text, validate
from connectors.conversation import Conversation, Turn
from connectors.formats.openai_chat import as_text
from connectors.traces.values import shallow
from connectors.withholding import Secrets
from judge.records.assertions import Assertion, EffectAbsent, EffectHappened
from judge.records.cases import Case, Entry
from judge.replay.suite.stand_ins import with_stand_ins
from judge.replay.tools import Tools

_ROLES = {"assistant": "agent", "customer": "user"}


def _as_typed(turn: object) -> object:
    """People write a role in any case, and a tool's arguments and result as JSON."""
    if not isinstance(turn, dict):
        return turn
    fields = {{"content": "text"}.get(key.lower(), key.lower()): value for key, value in turn.items()}
    role = str(fields.get("role", "tool" if "name" in fields else "")).strip().lower()
    texts = {key: as_text(fields[key]) for key in ("text", "arguments") if key in fields}
    return fields | texts | {"role": _ROLES.get(role, role)}


def _moment(written: object) -> datetime:
    try:
        at = datetime.fromisoformat(str(written).strip())
    except ValueError:
        raise ValueError("cannot be read as a date; write it as 2026-03-16 or 2026-03-16T09:30:00Z") from None
    if not 1970 <= at.year < 3000:
        raise ValueError(f"the year {at.year} is too far off; give the day of the conversation")
    return at.replace(tzinfo=at.tzinfo or UTC)


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON keeps only the last, so a second "expect" would silently drop the first one's assertions."""
    for key, times in Counter(key for key, _ in pairs).most_common(1):
        if times > 1:
            raise SettingsError(f"{key!r} stands twice in one object; give it once")
    return dict(pairs)


def _no_constant(name: str) -> NoReturn:
    raise SettingsError(f"{name} is not a JSON value; write a number, or put it in quotes")


_Turn = Annotated[Turn, BeforeValidator(_as_typed)]


class _File(Settings):
    name: Text | None = None
    hash: Text | None = None
    took_place: Annotated[datetime, BeforeValidator(_moment)] | None = None
    channel: Text | None = None
    variables: dict[str, str] = Field(default_factory=dict)
    turns: tuple[_Turn, ...]
    recorded: tuple[_Turn, ...] = ()
    followed: tuple[_Turn, ...] = ()
    expect: Annotated[tuple[Assertion, ...], Field(min_length=1)]
    tools: tuple[dict[str, Any], ...] = ()


def written(entry: Entry) -> str:
    """The customer's id stays out. Their words do not."""
    case = entry.case.model_dump(mode="json", exclude_defaults=True)
    fields = {"name": entry.name, "hash": entry.case.id, "took_place": entry.since.isoformat()} | case | case["history"]
    return json.dumps({key: fields[key] for key in _File.model_fields if key in fields}, indent=2, ensure_ascii=False)


def export(entries: Iterable[Entry], folder: Path, public: Sequence[str] = ()) -> list[Path]:
    """Refuses to write over a file that differs by more than its cards, since a person may be editing it."""
    files = {}
    for entry in entries:
        path = folder / f"{entry.name}.json"
        files[path] = written(with_stand_ins(entry, public)) + "\n"
        if path.exists() and read_text(path) not in (files[path], written(entry) + "\n"):
            raise SettingsError(f"{path}: exists and differs from the frozen case; move it, or choose another folder")
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for path, text in files.items():
            path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise SettingsError(f"{error.filename}: {error.strerror}; choose a folder that you can write to") from None
    return list(files)


def read(path: Path, now: datetime) -> Iterator[Entry | SettingsError]:
    """The case in a file, or those under a folder. A bad one is yielded as its error."""
    listed = (file for file in path.rglob("*") if file.suffix.lower() == ".json" and not file.name.startswith("."))
    files = sorted(listed) if path.is_dir() else [path]
    if not files:
        yield SettingsError(f"{path}: holds no .json file; `judge cases export` writes some")
    for file in files:
        try:
            yield _entry(file, now)
        except SettingsError as error:
            yield error


def _slips(file: _File) -> Iterator[str]:
    """What would make a hand-written case test something other than it seems to."""
    if file.turns and file.turns[-1].role == "user" and file.turns[-1].answered and not file.turns[-1].text.strip():
        yield f'turns[{len(file.turns)}]: has no "text"; give the words that the agent is to answer'
    for key, turns in (("turns", file.turns), ("recorded", file.recorded), ("followed", file.followed)):
        for number, turn in enumerate(turns, 1):
            if (turn.role == "tool" or key == "recorded") and not (turn.role == "tool" and turn.name):
                yield f'{key}[{number}]: write {{"role": "tool", "name": "...", "text": "its result"}}'
    if file.followed and file.followed[0].role == "user":
        yield "followed[1]: is the customer's; start with the agent's reply, and give one before each later message"
    for number, tool in enumerate(file.tools, 1):
        if not isinstance(tool.get("function"), dict) or not tool["function"].get("name"):
            yield f'tools[{number}]: write {{"type": "function", "function": {{"name": "...", "description": "..."}}}}'


def _idle_effects(case: Case) -> Iterator[str]:
    """An assertion on an effect that can never happen would pass, or fail, whatever the agent did."""
    functions = {str(tool["function"]["name"]): tool["function"] for tool in case.history.tools}
    known = {*functions, *(str(turn.name) for turn in (*case.history.turns, *case.calls) if turn.role == "tool")}
    for number, one in enumerate(case.expect, 1):
        if not isinstance(one, EffectHappened | EffectAbsent):
            continue
        if functions and one.tool not in known:
            yield f"expect[{number}]: there is no tool named {one.tool!r}; {choose_from(one.tool, known)}"
        if Tools(case).reads(one.tool):
            yield f"expect[{number}]: {one.tool} only reads, so it has no effect; use tool_called or tool_not_called"
        match functions.get(one.tool):
            case {"parameters": {"properties": dict(names)}} if names:
                for path in (path for path in one.arguments if not {path, path.partition(".")[0]} & names.keys()):
                    yield f"expect[{number}]: {one.tool} has no argument {path!r}; {choose_from(path, names)}"


def _entry(path: Path, now: datetime) -> Entry:
    text = read_text(path)
    try:
        typed = json.loads(text, object_pairs_hook=_once_each, parse_constant=_no_constant)
        # Written out and read again, it has lost any half of an emoji, which cannot be stored.
        table = json.loads(as_text(shallow(typed)), parse_constant=_no_constant) if isinstance(typed, dict) else typed
    except SettingsError as error:
        raise SettingsError(f"{path}: {error}") from None
    except json.JSONDecodeError as error:
        raise SettingsError(f"{path}, line {error.lineno}: not valid JSON: {error.msg}; mend it there") from None
    except (RecursionError, ValueError):
        raise SettingsError(f"{path}: nested too deeply, or a number is too long; simplify it") from None
    if not isinstance(table, dict):
        raise SettingsError(f'{path}: not a case; write one object, {{"turns": [...], "expect": [...]}}')
    file = validate(_File, table, path)
    name, since = file.name or path.stem, file.took_place or now
    history = Conversation(
        id=name, turns=file.turns, started_at=since, channel=file.channel, variables=file.variables, tools=file.tools
    )
    case = Case(history=history, recorded=file.recorded, followed=file.followed, expect=file.expect)
    if file.hash and file.hash.lower() != case.id:
        raise SettingsError(f'{path}: changed after it was frozen; undo that, or remove "hash" to make it a new case')
    if file.turns and file.turns[-1].role == "agent":
        raise SettingsError(f"{path}: turns: ends with the agent's words; leave out the reply that is to be tested")
    for slip in () if file.hash else chain(_slips(file), _idle_effects(case)):
        raise SettingsError(f"{path}: {slip}")
    return Entry(name, Secrets().out_of(case), since)
