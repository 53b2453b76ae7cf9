"""Commands that run rounds and show their results."""

from typing import Annotated

import typer

from judge.cli.common import DEFAULT_CONFIG, NOT_DONE, ConfigFile, Json, opened
from judge.people import tasks
from judge.people.dry_run import dry_run
from judge.round import Summary, run_round
from judge.serving.ping import Ping
from judge.serving.signals import stopping_gently
from judge.terminal.output import show
from judge.terminal.rounds import dry_run_lines, round_lines, status_lines
from judge.views import status as views

DryRun = Annotated[bool, typer.Option("--dry-run", help="Report what it would find, and store only the tokens spent.")]


def one_round(
    config: ConfigFile = DEFAULT_CONFIG,
    dry: DryRun = False,
    by: Annotated[str | None, typer.Option(help="Put this round on the record, as asked for by this person.")] = None,
    as_json: Json = False,
) -> None:
    with opened(config, strict=True) as judge:
        if dry:
            forecasts = dry_run(judge)
            summaries: list[Summary] = [*forecasts]
        else:
            if by:
                tasks.run_now(judge, by)
            ping = Ping(judge)
            with stopping_gently(judge):
                summaries = run_round(judge)
            for summary in summaries:
                ping.round_ended(summary.agent)
    show(as_json, {"dry_run": dry, "agents": summaries}, dry_run_lines(forecasts) if dry else round_lines(summaries))
    if any(summary.problems or summary.unchecked for summary in summaries):
        raise typer.Exit(NOT_DONE)


def status(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    with opened(config) as judge:
        report = views.status(judge)
    show(as_json, report, status_lines(report))
