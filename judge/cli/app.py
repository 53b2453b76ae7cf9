"""The `judge` command. A command's module is imported only when it runs, so that `--help` answers at once."""

import io
import sys
from collections.abc import Iterator, Mapping
from functools import cache
from pkgutil import resolve_name
from typing import Any

import typer
from typer.core import TyperGroup
from typer.main import get_group

PANELS = {
    "Every day": {
        "status": ("rounds:status", "Show defects and their dots, oldest first."),
        "report": ("report:print_report", "Print an agent's report, in plain words."),
        "decisions": ("people:list_decisions", "List the questions and patches that wait for you."),
        "answer": ("people:answer", "Answer a question, with a fact that the next patch may use."),
        "approve": ("people:approve", "Publish a tested patch that waits."),
        "reject": ("people:reject", "Turn down a patch, or leave a question's defect as it is."),
        "diary": ("history:app", "Show the prompts' versions: who, when, why, and the diff."),
        "restore": ("people:restore", "Make an earlier version of a prompt live again."),
    },
    "Getting started": {
        "demo": ("serving:demo", "Run the whole loop on a sample agent, with no key or config."),
        "read": ("files:read", "Show how a file or folder is understood."),
        "check": ("files:check", "Check conversations against boundaries."),
        "init": ("setup:init", "Write a first config."),
        "doctor": ("setup:doctor", "Try every part of the config. It changes nothing."),
    },
    "Running": {
        "serve": ("serving:serve", "Run a round now, and then on the schedule."),
        "round": ("rounds:one_round", "Run one round now."),
        "pause": ("people:pause", "Publish nothing unattended. Checks and tests go on."),
        "resume": ("people:resume", "End a pause."),
        "retry": ("people:retry", "Queue again the conversations whose check kept failing."),
        "token": ("setup:token", "Print the admin's token, or a person's sign-in link."),
    },
    "Findings": {
        "findings": ("rulings:list_findings", "List findings with their numbers, the latest first."),
        "confirm": ("rulings:confirm", "Say that a finding is a real fault, whatever the review said."),
        "dismiss": ("rulings:dismiss", "Mark a finding a false alarm, and an example for its boundary."),
        "fine": ("rulings:fine", "Say that what a finding shows is fine."),
        "rulings": ("rulings:list_rulings", "List what people have confirmed, dismissed or called fine."),
        "undo": ("rulings:undo", "Take a ruling back."),
    },
    "Causes and repairs": {
        "diagnose": ("diagnosis:diagnose", "Say where one trace first went wrong, and what to change."),
        "diagnoses": ("diagnosis:list_diagnoses", "Show each defect's latest diagnosis."),
        "causes": ("diagnosis:app", "Count failures and corrections by cause, week by week."),
        "repair": ("people:repair", "Ask for the repair of a minor, declined or stalled defect."),
        "link": ("people:link", "Count your own latest edit of the prompt as a defect's fix."),
        "goal": ("goals:app", "Hand a defect to a coding agent."),
    },
    "Rules and tests": {
        "boundaries": ("rules:app", "List, show and test boundaries."),
        "policy": ("policy:app", "Accept, reword or switch off the boundaries that the judge drafted."),
        "correct": ("corrections:correct", "Put a correction of a reply in the inbox."),
        "corrections": ("corrections:app", "List the inbox of corrections, or work on one."),
        "test": ("suite:test", "Run the suite on the live prompt, and on a candidate."),
        "cases": ("suite:app", "List, export, import, edit and retire the suite's cases."),
        "exam": ("rules:exam", "Show whether the model passes its exams, on each boundary and on errands."),
        "eval": ("rules:evaluate", "Score the judge against labelled conversations."),
    },
    "Stored data": {
        "actions": ("people:list_actions", "Show who did what and when, the latest first."),
        "backfill": ("history:check_the_past", "Check old conversations, with no dot, mail or patch."),
        "backup": ("data:app", "Copy the database to one file, even while the daemon runs."),
        "forget": ("data:forget_customer", "Erase one customer from all that is stored, for good."),
    },
}
"""By panel and name: where in this package a command is, and what it does."""
_COMMANDS = {name: entry for panel in PANELS.values() for name, entry in panel.items()}


@cache
def _load(name: str) -> Any:
    place, summary = _COMMANDS[name]
    found, holder = resolve_name(f"{__package__}.{place}"), typer.Typer(rich_markup_mode=None)
    if isinstance(found, typer.Typer):
        holder.add_typer(found, name=name, help=summary)
    else:
        holder.command(name, help=f"{summary} {found.__doc__ or ''}")(found)
    return get_group(holder).commands[name]


class _Commands(Mapping[str, Any]):
    def __getitem__(self, name: str) -> Any:
        return _load(name)

    def __iter__(self) -> Iterator[str]:
        return iter(_COMMANDS)

    def __len__(self) -> int:
        return len(_COMMANDS)


class _Judge(TyperGroup):
    def __init__(self, **settings: Any) -> None:
        settings["commands"] = _Commands()
        super().__init__(**settings)

    def format_commands(self, ctx: Any, formatter: Any) -> None:
        width = max(map(len, _COMMANDS))
        for title, panel in PANELS.items():
            with formatter.section(title):
                formatter.write_dl([(name.ljust(width), summary) for name, (_, summary) in panel.items()])

    def invoke(self, ctx: Any) -> Any:
        from judge.cli.common import explained

        with explained():
            return super().invoke(ctx)


app = typer.Typer(cls=_Judge, add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)


@app.callback(no_args_is_help=True)
def judge() -> None:
    """Finds where live AI agents break their rules, and publishes only the prompt fixes that it has proved."""


def main() -> None:
    # Customers write in any script, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    app()
