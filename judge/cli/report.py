"""The command that prints an agent's report."""

import sys
from datetime import datetime
from typing import Annotated

import typer

from judge.cli.common import DEFAULT_CONFIG, ConfigFile, Json, WhichAgent, opened
from judge.errors import Invalid
from judge.notices import render
from judge.terminal.output import show
from judge.views.report import in_words, report


def print_report(
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    days: Annotated[int, typer.Option(help="How many days it covers.")] = 7,
    until: Annotated[datetime | None, typer.Option(formats=["%Y-%m-%d"], help="Its last day. Default: today.")] = None,
    as_json: Json = False,
    as_html: Annotated[bool, typer.Option("--html", help="Print a page that needs no other file.")] = False,
) -> None:
    if as_json and as_html:
        raise Invalid("give --json or --html, and not both")
    with opened(config) as judge:
        figures = report(judge, judge.config.agent(agent).name, days, until.date() if until else None)
    if as_html:
        # The other forms are spared loading the web server.
        from judge.web.pages.report import as_file

        sys.stdout.buffer.write(as_file(in_words(figures)))
    else:
        show(as_json, figures, [render.part(in_words(figures), judge.config)[0].rstrip()])
