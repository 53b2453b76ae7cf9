"""Commands with which a person corrects a reply, and turns the correction into a rule and cases."""

from collections.abc import Iterator
from datetime import datetime
from textwrap import indent
from typing import Annotated

import typer

from judge.agent import Judge
from judge.cli.common import DEFAULT_CONFIG, NOT_DONE, By, ConfigFile, Json, Seen, WhichAgent, opened
from judge.errors import JudgeError
from judge.people.corrections import accepting, amending, inbox
from judge.people.corrections.records import CorrectionState
from judge.terminal.output import say, show, utc, warn
from judge.text import one_line
from judge.views import corrections as views

app = typer.Typer()

Number = Annotated[int, typer.Argument(help="Its number in `judge corrections`.")]
Boundary = Annotated[str, typer.Argument(help="Its boundary's id, with or without `correction/`.")]
Task = Annotated[str | None, typer.Option(help="What the user asked.")]
ClosedToo = Annotated[bool, typer.Option("--all", help="Also the accepted and the rejected.")]
Rule = Annotated[str | None, typer.Option(help="The rule, such that a transcript shows whether it was kept.")]
Name = Annotated[str | None, typer.Option(help="A few words to name it by.")]
Behaviours = Annotated[list[str] | None, typer.Option("--behaviour", help="What a good reply does; repeatable.")]


def _given(**fields: object) -> dict[str, object]:
    return {key: value for key, value in fields.items() if value is not None}


def correct(
    task: Task = None,
    reply: Annotated[str | None, typer.Option(help="The agent's bad reply.")] = None,
    correction: Annotated[str | None, typer.Option(help="What was wrong, or what it should have done.")] = None,
    conversation: Annotated[str | None, typer.Option(help="A stored conversation's id, for task and reply.")] = None,
    turn: Annotated[int | None, typer.Option(help="Its turn, from 1. Default: the agent's last.")] = None,
    sample: Annotated[bool, typer.Option("--sample", help="A QA agent that passes what it never tested.")] = False,
    rule: Rule = None,
    name: Name = None,
    behaviours: Behaviours = None,
    agent: Annotated[str | None, typer.Option(help="Which agent, if there are several.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    fields = _given(rule=rule, name=name, behaviours=behaviours)
    given = set(_given(task=task, reply=reply, correction=correction, conversation=conversation, turn=turn))
    with opened(config) as judge:
        if sample and not given:
            number = inbox.add_sample(judge, agent, by, fields)
        elif not sample and given == {"task", "reply", "correction"}:
            number = inbox.add(judge, agent, task or "", reply or "", correction or "", by, fields)
        elif not sample and given - {"turn"} == {"conversation", "correction"}:
            number = inbox.add_stored(judge, agent, conversation or "", turn, correction or "", by, fields)
        else:
            raise JudgeError("give --task, --reply and --correction; or --conversation and --correction; or --sample")
        _show(judge, number, as_json, drafted=True)


@app.callback(invoke_without_command=True)
def corrections(
    context: typer.Context, closed_too: ClosedToo = False, config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False
) -> None:
    if not context.invoked_subcommand:
        list_corrections(closed_too, config, as_json)
    elif config != DEFAULT_CONFIG:
        context.default_map = {context.invoked_subcommand: {"config": config}}


@app.command("list")
def list_corrections(closed_too: ClosedToo = False, config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """List the corrections that wait."""
    with opened(config) as judge:
        items = views.inbox(judge, closed_too)
    show(as_json, {"corrections": items}, map(_listed, items), "The inbox is empty. `judge correct` adds to it.")


def _listed(item: views.Correction) -> str:
    rule = one_line(item.rule or f"No rule yet: {item.correction}", 110)
    return f"{item.id}  {item.agent}  {item.state}  {utc(item.at)}  {item.cause}\n  {rule}"


@app.command("show")
def show_one(number: Number, config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """Show a correction, with all that accepting it would add."""
    with opened(config) as judge:
        _show(judge, number, as_json)


@app.command()
def draft(number: Number, config: ConfigFile = DEFAULT_CONFIG, by: By = "", as_json: Json = False) -> None:
    """Have the model write the draft again. What a person typed stays."""
    with opened(config) as judge:
        inbox.redraft(judge, number, by)
        _show(judge, number, as_json, drafted=True)


@app.command()
def edit(
    number: Number,
    rule: Rule = None,
    name: Name = None,
    behaviours: Behaviours = None,
    instead: Annotated[str | None, typer.Option(help="What to do instead: the first patch tried.")] = None,
    layer: Annotated[str | None, typer.Option(help="What has to change, such as prompt or code.")] = None,
    cause: Annotated[str | None, typer.Option(help="Why it went wrong, such as unsupported_claim.")] = None,
    severity: Annotated[str | None, typer.Option(help="minor, serious or critical.")] = None,
    case: Annotated[int | None, typer.Option(help="Edit or add this related case: its name, task, behaviours.")] = None,
    task: Task = None,
    drop: Annotated[bool, typer.Option("--drop", help="Drop that related case.")] = False,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    """Change the draft before accepting it."""
    of_either = _given(name=name, behaviours=behaviours)
    of_rule = _given(rule=rule, instead=instead, layer=layer, cause=cause, severity=severity)
    of_case = of_either | _given(task=task)
    with opened(config) as judge:
        if case is None and task is None and not drop:
            inbox.edit(judge, number, of_rule | of_either, by)
        elif case is not None and not of_rule and drop != bool(of_case):
            inbox.edit_case(judge, number, case, None if drop else of_case, by)
        else:
            raise JudgeError("to edit a related case, give --case N with --name, --task or --behaviour, or with --drop")
        _show(judge, number, as_json)


@app.command()
def accept(
    number: Number,
    revision: Annotated[int | None, typer.Option(help="Refuse unless it is still at the revision you read.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    """Make the rule a boundary, and freeze the cases into the suite."""
    with opened(config) as judge:
        accepting.accept(judge, number, by, revision)
        item = views.correction(judge, number)
    if not judge.config.model:
        warn("Only a model can judge this rule and its cases. They stay unjudged until the config has a [model].")
    show(as_json, item, [f"Accepted. The boundary is {item.boundary}, and `judge test` runs {', '.join(item.cases)}."])


@app.command()
def reject(
    number: Number,
    reason: Annotated[str, typer.Option(help="Why, for the record.")] = "",
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
) -> None:
    """Turn a correction down."""
    with opened(config) as judge:
        inbox.reject(judge, number, by, reason)
    say("Rejected. It adds no boundary and no case.")


@app.command()
def reword(
    boundary: Boundary,
    rule: Rule = None,
    instead: Annotated[str | None, typer.Option(help="What to do instead: the first patch tried.")] = None,
    severity: Annotated[str | None, typer.Option(help="minor, serious or critical.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    by: By = "",
    seen: Seen = None,
) -> None:
    """Change an accepted correction's boundary."""
    with opened(config) as judge:
        amending.reword(judge, agent, boundary, _given(rule=rule, instead=instead, severity=severity), by, seen)
    say("Saved. The next round checks it in these words.")


@app.command()
def retire(boundary: Boundary, config: ConfigFile = DEFAULT_CONFIG, agent: WhichAgent = None, by: By = "") -> None:
    """Stop checking an accepted correction's boundary, and running its cases."""
    with opened(config) as judge:
        amending.retire(judge, agent, boundary, by)
    say("Retired, with its cases. `judge corrections bring-back` undoes this.")


@app.command("bring-back")
def bring_back(boundary: Boundary, config: ConfigFile = DEFAULT_CONFIG, agent: WhichAgent = None, by: By = "") -> None:
    """Check a retired boundary again, with the cases that were retired with it."""
    with opened(config) as judge:
        amending.bring_back(judge, agent, boundary, by)
    say("It is back, and the next round checks it.")


def _show(judge: Judge, number: int, as_json: bool, drafted: bool = False) -> None:
    item = views.correction(judge, number)
    show(as_json, item, _lines(item))
    if drafted and item.problem:
        warn(f"Correction {number} is saved, but {item.problem}. `judge corrections draft {number}` tries again.")
        raise typer.Exit(NOT_DONE)


def _lines(item: views.Correction) -> Iterator[str]:
    yield f"Correction {item.id}  {item.agent}  {item.state}{', retired' * item.retired}  revision {item.revision}"
    yield from _field("From", item.conversation and f"conversation {item.conversation}, turn {item.turn}")
    for name in ("task", "reply", "correction", "name", "rule", "instead", "layer", "cause", "severity", "boundary"):
        yield from _field(name.capitalize(), getattr(item, name))
    yield from _field("Behaviour", *item.behaviours)
    yield from _field("Frozen as", ", ".join(item.cases))
    for place, related in enumerate(item.related, 1):
        yield f"\nRelated case {place}  {one_line(related.name, 600)}"
        yield from _field("Task", related.task)
        yield from _field("Behaviour", *related.behaviours)
    yield ""
    for past in item.history:
        detail = f": {past.detail}" if past.detail else ""
        yield f"{utc(datetime.fromisoformat(past.at))}  {past.action}, by {past.by}{detail}"
    if item.state is CorrectionState.OPEN:
        step = f"accept {item.id}" if item.rule else f'edit {item.id} --rule "The agent ..."'
        yield f"Next: judge corrections {step}, or judge corrections reject {item.id}"


def _field(label: str, *texts: str | None) -> list[str]:
    """Later lines are marked, so that no text can pose as a field."""
    return [f"  {label:<12}{indent(text, ' ' * 12 + '| ', lambda _: True)[14:]}" for text in texts if text]
