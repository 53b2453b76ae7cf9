"""Commands with which an owner decides on the boundaries that the judge has drafted."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from judge.agent import Judge
from judge.cli.common import DEFAULT_CONFIG, By, ConfigFile, Json, Seen, WhichAgent, opened
from judge.errors import Invalid, JudgeError
from judge.people import policy as actions
from judge.terminal.output import show
from judge.text import counted, one_line
from judge.views import policy as views

app = typer.Typer(no_args_is_help=True)

_ID = "As in `judge policy list`, with or without the prefix."
Ids = Annotated[list[str] | None, typer.Argument(help=_ID)]
Everything = Annotated[bool, typer.Option("--all", help="All that are drafted, but for proposals and contradictions.")]


@app.command("list")
def list_drafts(agent: WhichAgent = None, config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """List them, with what waits for you first."""
    with opened(config) as judge:
        found = views.policy(judge, judge.config.agent(agent).name)
    empty = "Nothing is drafted. A round does that, for an agent with a model and the `policy` pack."
    show(as_json, found, (line for one in found.items for line in _lines(one)), empty)


def _lines(one: views.Drafted) -> Iterator[str]:
    findings = ", ".join(f"{count} {status}" for status, count in one.findings.items() if count)
    state = one.state + ", waiting for you" * one.waiting + ", in your file" * one.in_file
    yield f"{one.id}  {state}  {one.severity}" + f"  findings: {findings}" * bool(findings)
    yield f"  {one_line(one.rule, actions.LONGEST_RULE)}"
    for label, words in (("From", one.quote), ("Contradicts", one.contradicts)):
        if words:
            yield f"  {label}: “{one_line(words, 600)}”"
    if one.state == "proposed":
        yield f"  Seen in {counted(one.sightings, 'conversation')}"
        for seen in one.examples:
            where = f"{one_line(seen.conversation, 80)}, turn {seen.turn}"
            yield f"    {where}: “{one_line(seen.quote, 120)}” {one_line(seen.what)}"


@app.command()
def accept(
    ids: Ids = None,
    everything: Everything = False,
    agent: WhichAgent = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    seen: Seen = None,
    as_json: Json = False,
) -> None:
    """Accept boundaries, or switch them back on. This publishes no patch that already waits."""
    if bool(ids) == everything:
        raise Invalid("give either ids or --all")
    with opened(config) as judge:
        ids = ids or views.policy(judge, judge.config.agent(agent).name).undisputed
        _tell(judge, agent, actions.accept(judge, agent, ids, by, seen) if ids else [], as_json)


@app.command()
def reword(
    name: Annotated[str, typer.Argument(metavar="ID", help=_ID)],
    rule: Annotated[str | None, typer.Argument(help="The rule in your words. Default: as it is.")] = None,
    severity: Annotated[str | None, typer.Option(help="minor, serious or critical.")] = None,
    agent: WhichAgent = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    """Change a boundary's rule or severity, and accept it."""
    with opened(config) as judge:
        _tell(judge, agent, actions.reword(judge, agent, name, rule, severity, by), as_json)


@app.command()
def off(
    ids: Annotated[list[str], typer.Argument(help=_ID)],
    agent: WhichAgent = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    """Switch boundaries off, and withdraw what waits for them. `judge policy accept` switches them back on."""
    with opened(config) as judge:
        _tell(judge, agent, actions.switch_off(judge, agent, ids, by), as_json)


def _tell(judge: Judge, agent: str | None, ids: list[str], as_json: bool) -> None:
    found = views.policy(judge, agent)
    done = [one for one in found.items if one.id in ids]
    lines = [f"{one.id} is {one.state}." for one in done] or ["No other is left to accept."]
    if waiting := [one.id for one in found.items if one.waiting]:
        lines.append(f"Still waiting for you: {', '.join(waiting)}.")
    show(as_json, views.Policy(agent=found.agent, items=done), lines)


@app.command()
def export(
    to: Annotated[Path | None, typer.Option(help="A new file to write. Default: print it.")] = None,
    agent: WhichAgent = None,
    config: ConfigFile = DEFAULT_CONFIG,
    as_json: Json = False,
) -> None:
    """Give those in use as a boundary file of your own."""
    with opened(config) as judge:
        found = views.exported(judge, judge.config.agent(agent).name)
    if to:
        try:
            with to.open("x", encoding="utf-8") as file:
                file.write(found.toml)
        except OSError as error:
            raise JudgeError(f"{to}: {error.strerror}; name another file with --to") from None
    show(as_json, found, [f"Wrote {to}. Add it to the agent's `boundaries`." if to else found.toml.rstrip()])
