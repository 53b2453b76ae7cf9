"""Commands that look after the stored data."""

import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from judge.cli.common import DEFAULT_CONFIG, By, ConfigFile, Json, opened
from judge.clock import now
from judge.config import read_config
from judge.people import backups
from judge.people.forgetting.forget import Forgotten, forget
from judge.terminal.output import say, show, warn
from judge.text import counted

app = typer.Typer()


@app.callback(invoke_without_command=True)
def backup(
    context: typer.Context,
    config: ConfigFile = DEFAULT_CONFIG,
    to: Annotated[Path | None, typer.Option(help="The file to write. Default: a new one in data_dir/backups.")] = None,
) -> None:
    context.obj = config
    if not context.invoked_subcommand:
        say(backups.back_up(read_config(config), now, to))


@app.command()
def restore(
    context: typer.Context,
    file: Annotated[Path, typer.Argument(help="A backup, from either kind of database.")],
    config: Annotated[Path | None, typer.Option("--config", "-c", help="The config file.")] = None,
) -> None:
    """Put a backup in the database's place, after backing that up. The daemon must be stopped."""
    restored = backups.restore(read_config(config or context.obj), now, file)
    say(f"Restored {file}. No prompt was changed.")
    if restored.earlier:
        say(f"What the database held is in {restored.earlier}.")
    for name in restored.paused:
        say(f"Publishing is paused for {name}, as the backup may lack a person's no. Check, then run `judge resume`.")
    if restored.erased_again:
        say(f"Erased again: {counted(restored.erased_again, 'conversation')} of customers who were forgotten since.")
    elif restored.erased_again is None:
        warn("The old database does not say who was forgotten since this backup; run `judge forget` for them again.")


def forget_customer(
    customer: Annotated[str | None, typer.Argument(help="Their id, phone number or email address.")] = None,
    conversation: Annotated[
        list[str] | None, typer.Option(help="The id of a conversation that names no customer; repeatable.")
    ] = None,
    agent: Annotated[str | None, typer.Option(help="Whose conversation that is, if several have the id.")] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Report what it would erase, and change nothing.")] = False,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first. It only asks on a terminal.")] = False,
    by: By = "",
    config: ConfigFile = DEFAULT_CONFIG,
    as_json: Json = False,
) -> None:
    with opened(config) as judge:
        run = partial(forget, judge, customer, conversation or (), by, agent)
        if sys.stdin.isatty() and not (dry_run or yes or as_json):
            say("\n".join(_lines(run(dry=True))))
            typer.confirm("Erase this for good?", abort=True)
        report = run(dry=dry_run)
    show(as_json, report, _lines(report))


def _lines(report: Forgotten) -> Iterator[str]:
    for one in report.agents:
        counts = {
            "conversation": one.conversations,
            "single message": one.messages,
            "webhook": one.webhooks,
            "finding": one.findings,
            "stored cause": one.diagnoses,
            "correction": one.corrections,
            "ruling": one.rulings,
            "replay": one.replays,
            "mail quotation": one.mails,
        }
        erased = ", ".join(counted(count, noun) for noun, count in counts.items() if count)
        yield f"{one.agent}: {'would erase' if report.dry_run else 'erased'} {erased or 'only cases'}"
        yield f"  cost: {counted(one.cases, 'case')} and {counted(one.guards, 'guard')}"
        costs = {
            "left the suite": one.suite_cases,
            "attempts set aside, for the next round to test anew": one.attempts_set_aside,
            "goals to write again": one.goals,
        }
        yield from (f"  {cost}: {', '.join(map(str, which))}" for cost, which in costs.items() if which)
    if not report.agents:
        yield "Nothing is stored under that name. For a conversation that names no customer, give --conversation."
    yield "This was a dry run: nothing was changed." if report.dry_run else "Their past is not read in again."
    for heading, places in (("Still mentioned in", report.still_mentioned_in), ("Out of reach", report.out_of_reach)):
        if places:
            yield "\n  ".join([f"{heading}:", *places])
