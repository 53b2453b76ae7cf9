"""Commands that work on log files alone, with no config and no database."""

from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated

import typer

from boundaries import loader
from boundaries.calendar import Calendar
from boundaries.grounds import Facts
from boundaries.settings import SettingsError, read_text, read_toml, validate
from connectors.conversation import Conversation
from judge.checking.checker import Checker
from judge.checking.logged_policies import LoggedPolicies
from judge.checking.results import Result
from judge.cli.common import (
    DEFAULT_CONFIG,
    FLAGGED,
    NOT_DONE,
    BaseUrl,
    Boundaries,
    Json,
    Mask,
    ModelName,
    model_settings,
)
from judge.config import read_config
from judge.errors import JudgeError
from judge.intake.live_prompts import known_prompts
from judge.intake.reading import Reading
from judge.kinds.daemon import ModelSettings
from judge.kinds.files import FilesSettings
from judge.models.configured import open_models
from judge.models.meter import Meter
from judge.terminal.output import say, say_json, warn
from judge.text import counted, no_cards_in, one_line

Logs = Annotated[Path, typer.Argument(help="A log, mailbox or export, or a folder of them.")]
Agents = Annotated[list[str] | None, typer.Option("--agent", help="The agent's name or address in it; repeatable.")]
Staff = Annotated[list[str] | None, typer.Option("--staff", help="A person of the business; repeatable.")]
DayFirst = Annotated[bool | None, typer.Option("--day-first/--month-first", help="How to read a date like 03/06/26.")]
Timezone = Annotated[str | None, typer.Option(help="For times written without a zone. By default UTC.")]
Silence = Annotated[str | None, typer.Option(help='The pause that ends a conversation, such as "24h".')]
Columns = Annotated[list[str] | None, typer.Option("--column", help="For CSV, such as text=body; repeatable.")]
FactFiles = Annotated[list[Path] | None, typer.Option("--facts", help="A file of true things; repeatable.")]
CalendarFile = Annotated[Path | None, typer.Option(help="A TOML file with timezone, hours and closed.")]
Concurrency = Annotated[int, typer.Option(min=1, max=64, help="Model requests at a time.")]


@contextmanager
def checker_for(
    boundaries: list[str] | None, facts: list[Path] | None, model: ModelSettings | None, calendar: Path | None = None
) -> Iterator[tuple[Checker, Meter]]:
    meter = Meter()
    known = Facts(tuple(map(read_text, facts or ())), _calendar_in(calendar) if calendar else None)
    with open_models(model, meter) as models:
        checker = Checker(loader.load(boundaries or loader.default(bool(model))), known, models)
        for reason in dict.fromkeys(checker.not_judged.values()):
            warn(f"not judged ({reason}): {', '.join(n for n, why in checker.not_judged.items() if why == reason)}")
        try:
            yield checker, meter
        finally:
            if meter.stopped:
                warn(f"model calls were stopped: {meter.stopped}")


def _calendar_in(path: Path) -> Calendar:
    """Its keys alone, or under `calendar` as they are pasted from a config."""
    table = read_toml(path)
    return validate(Calendar, table["calendar"] if isinstance(table.get("calendar"), dict) else table, path)


def checked(
    checker: Checker, boundaries: list[str] | None, conversations: Iterable[Conversation], concurrency: int
) -> Iterator[tuple[str, Result]]:
    has_policy = loader.has_policy(boundaries or loader.default(bool(checker.models)))
    return LoggedPolicies(checker, has_policy).check(conversations, concurrency if checker.models else 1)


def reading_of(path: Path, columns: list[str] | None = None, config: Path = DEFAULT_CONFIG, **hints: object) -> Reading:
    table = {"kind": "files", "path": path, "columns": dict(pair.partition("=")[::2] for pair in columns or ())}
    given = {key: value for key, value in hints.items() if value is not None}
    return Reading(validate(FilesSettings, table | given, "the options").files, warn, prompts_in(config))


def prompts_in(config: Path) -> list[str]:
    """These commands need no config. If there is one, its prompts show where the logs have secrets."""
    with suppress(SettingsError, JudgeError):
        return known_prompts(read_config(config))
    return []


def read(
    path: Logs,
    agent: Agents = None,
    staff: Staff = None,
    day_first: DayFirst = None,
    timezone: Timezone = None,
    silence: Silence = None,
    columns: Columns = None,
    as_json: Json = False,
) -> None:
    reading = reading_of(
        path, columns, agent=agent, staff=staff, day_first=day_first, timezone=timezone, silence=silence
    )
    for conversation in reading:
        if reading.is_textless:
            continue
        conversation = conversation.with_turns(*no_cards_in(conversation.turns))
        if as_json:
            turns = [
                turn.model_dump(include={"role", "text", "name"}, exclude_none=True) for turn in conversation.turns
            ]
            events = {"events": conversation.events} if conversation.events else {}
            say_json({"id": conversation.id, "turns": turns, **events})
            continue
        say(f"{one_line(conversation.id)}: {counted(len(conversation.turns), 'turn')}")
        for _, line in sorted(_lines(conversation), key=lambda pair: pair[0]):
            say(line)
    if reading.lost:
        raise typer.Exit(NOT_DONE)


def _lines(conversation: Conversation) -> Iterator[tuple[int, str]]:
    """Each turn with its number, then each event with that of the turn before it."""
    for number, turn in conversation.numbered():
        call = f"{turn.name} {turn.arguments} -> " if turn.role == "tool" else ""
        text = "(failed) " * turn.failed + (turn.text if turn.answered else "(not in the log)")
        yield number, f"{number:>4} {turn.role:<5} {one_line(call + text, 500)}"
    for event in conversation.events:
        outcome = {"guardrail": " (tripped)", "error": ""}.get(event.kind, " (failed)") * event.failed
        told = ": ".join(filter(None, (f"{event.kind} {event.name}{outcome}", event.detail)))
        yield event.after, f"   - {one_line(told, 500)}"


def check(
    path: Logs,
    boundaries: Boundaries = None,
    facts: FactFiles = None,
    calendar: CalendarFile = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    mask: Mask = False,
    concurrency: Concurrency = 4,
    agent: Agents = None,
    staff: Staff = None,
    day_first: DayFirst = None,
    timezone: Timezone = None,
    silence: Silence = None,
    columns: Columns = None,
    as_json: Json = False,
) -> None:
    tally: Counter[str] = Counter()
    with checker_for(boundaries, facts, model_settings(model, base_url, mask), calendar) as (checker, _):
        reading = reading_of(
            path, columns, agent=agent, staff=staff, day_first=day_first, timezone=timezone, silence=silence
        )
        for name, result in checked(checker, boundaries, reading, concurrency):
            tally[result.status] += 1
            if as_json:
                fields = ("boundary", "turn", "quote", "status", "reason", "severity")
                findings = [{key: getattr(finding, key) for key in fields} for finding in result.findings]
                unchecked = {boundary: why.reason for boundary, why in result.unchecked.items()}
                line = {"id": name, "status": result.status, "findings": findings, "unchecked": unchecked}
                say_json(line | {"not_judged": list(checker.not_judged)})
            elif result.findings or result.unchecked:
                say(f"{one_line(name)}: {result.status}")
                for f in result.findings:
                    say(f"  turn {f.turn}  {f.boundary}  {f.status}  {one_line(f.quote, 160)!r}: {f.reason}")
            if result.unchecked:
                warn(f"{one_line(name)}: not fully checked: {result.why_unchecked}")
    totals = ", ".join(f"{tally[status]} {status}" for status in ("clean", "flagged", "unchecked"))
    unread = f"; {reading.lost + reading.left} more could not be read" if reading.lost or reading.left else ""
    (warn if as_json else say)(f"{counted(reading.count, 'conversation')}: {totals}{unread}")
    raise typer.Exit(FLAGGED if tally["flagged"] else NOT_DONE if tally["unchecked"] or unread else 0)
