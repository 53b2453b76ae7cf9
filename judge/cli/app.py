"""The `judge` command. Commands import their work when they run, so that `--help` answers at once."""

import io
import sys

import typer

from judge.cli import (
    access,
    corrections,
    data,
    diagnosis,
    files,
    goals,
    history,
    people,
    rounds,
    rules,
    rulings,
    setup,
    suite,
)

app = typer.Typer(
    help="Finds where live AI agents break their rules, and publishes only the prompt fixes that it has proved.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
for commands in (
    setup.app,
    rounds.app,
    people.app,
    history.app,
    rulings.app,
    access.app,
    corrections.app,
    goals.app,
    suite.app,
    files.app,
    diagnosis.app,
    rules.app,
    data.app,
):
    app.add_typer(commands)


def main() -> None:
    # Customers write in any script, whatever the terminal's locale.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace", line_buffering=True)
    app()
