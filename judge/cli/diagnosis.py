"""Commands that say why an agent failed."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from boundaries.grounds import Facts
from boundaries.settings import read_text
from judge.cli import files
from judge.cli.common import (
    DEFAULT_CONFIG,
    NOT_DONE,
    BaseUrl,
    By,
    ConfigFile,
    Json,
    Mask,
    WhichAgent,
    model_settings,
    opened,
)
from judge.config import read_config
from judge.diagnosis import service
from judge.diagnosis.record import Diagnosis
from judge.diagnosis.trace import Trace
from judge.errors import JudgeError
from judge.models.configured import open_models
from judge.models.meter import Meter
from judge.people import diagnosing
from judge.terminal.output import say, show, warn
from judge.text import one_line
from judge.views.causes import Causes, causes
from judge.views.diagnoses import LatestDiagnosis, diagnoses

app = typer.Typer()

Proposal = Annotated[str, typer.Argument(help="Its name in `judge causes`.")]


def diagnose(
    path: Annotated[Path | None, typer.Argument(metavar="TRACE", help="Anything that `judge read` reads.")] = None,
    sample: Annotated[str | None, typer.Option(help="A shipped trace, such as flight-or-hotel.")] = None,
    wanted: Annotated[str | None, typer.Option("--id", help="Which conversation, if it holds several.")] = None,
    facts: files.FactFiles = None,
    model: Annotated[str | None, typer.Option(help="A model to ask about the cause. Default: code alone.")] = None,
    base_url: BaseUrl = None,
    mask: Mask = False,
    agent: files.Agents = None,
    staff: files.Staff = None,
    day_first: files.DayFirst = None,
    timezone: files.Timezone = None,
    silence: files.Silence = None,
    columns: files.Columns = None,
    save: Annotated[bool, typer.Option("--save", help="Add the regression test to the suite.")] = False,
    owner: Annotated[str | None, typer.Option("--for", help="With --save, the config's agent that gets it.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    as_json: Json = False,
) -> None:
    if (path is None) == (sample is None):
        raise JudgeError(f"give a trace, or --sample with one of {', '.join(service.SAMPLES)}")
    if save:
        read_config(config).agent(owner)
    hints = {"agent": agent, "staff": staff, "day_first": day_first, "timezone": timezone, "silence": silence}
    trace = _read(path, wanted, columns, config, hints) if path else service.sample(sample or "")
    if save:
        with opened(config) as judge:
            trace = diagnosing.without_secrets(judge, trace)
    trace = replace(trace, facts=Facts(tuple(map(read_text, facts or ()))))
    with open_models(model_settings(model, base_url, mask), Meter()) as models:
        outcome = service.diagnose(trace, models)
    if outcome.problem:
        warn(f"warning: {outcome.problem}")
    show(as_json, outcome.diagnosis, _lines(outcome.diagnosis))
    if save:
        with opened(config) as judge:
            warn(f"Saved as the case {diagnosing.save(judge, owner, trace, outcome, by)}.")
    if outcome.diagnosis.failure_category == "unknown" and not outcome.fault:
        raise typer.Exit(NOT_DONE)


def _read(
    path: Path, wanted: str | None, columns: list[str] | None, config: Path, hints: Mapping[str, object]
) -> Trace:
    short = service.short_traces(path, prompts=files.prompts_in(config))
    traces = short or (Trace(one) for one in files.reading_of(path, columns, config, **hints))
    first, *namesakes = diagnosing.chosen(traces, wanted, path, "choose one with --id")
    if namesakes:
        warn(f"warning: several conversations have the id {wanted!r}; this is the first")
    return first


def _lines(found: Diagnosis) -> Iterator[str]:
    where = f" at step {found.failed_step}: {found.severity}," if found.failed_step else ":"
    yield f"{found.failure_category}{where} confidence {found.confidence:.2f}\n  {one_line(found.root_cause, 1000)}"
    yield from (f"  step {one.step}, {one_line(one.field)}: {one_line(one.value, 160)}" for one in found.evidence)
    if fix := found.recommended_fix:
        yield f"Fix ({fix.target}{' of ' + one_line(fix.tool) if fix.tool else ''})"
        yield from (f"  {mark} {one_line(text, 2000)}" for mark, text in (("-", fix.before), ("+", fix.after)) if text)
    if test := found.regression_test:
        yield f"Test: given {one_line(test.input, 160)!r}, the agent"
        yield from (f"  {one_line(str(assertion))}" for assertion in test.assertions)


def list_diagnoses(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    with opened(config) as judge:
        found = diagnoses(judge)
    show(as_json, {"diagnoses": found}, _latest_lines(found), "No defect has a diagnosis yet.")


def _latest_lines(found: list[LatestDiagnosis]) -> Iterator[str]:
    for one in found:
        kind = f"  subcategory {one.subcategory}" if one.subcategory else ""
        yield f"Defect {one.defect}  {one.agent}  {one.boundary}  by {one.model or 'the engine'}{kind}"
        yield from _lines(one.diagnosis)
        yield f"Note: {one.problem}\n" if one.problem else ""


@app.callback(invoke_without_command=True)
def count_causes(
    context: typer.Context,
    weeks: Annotated[int, typer.Option(min=1, max=520, help="How far back to count.")] = 8,
    config: ConfigFile = DEFAULT_CONFIG,
    as_json: Json = False,
) -> None:
    if context.invoked_subcommand:
        context.default_map = {context.invoked_subcommand: {"config": config}}
        return
    with opened(config) as judge:
        found = causes(judge, weeks)
    show(as_json, found, _cause_lines(found))


def _cause_lines(found: Causes) -> Iterator[str]:
    rows = [["agent", "cause", "failures", "corrections", *(f"{monday:%m-%d}" for monday in found.weeks)]]
    for cause in found.causes:
        name = "/".join(filter(None, (cause.category, cause.subcategory)))
        rows.append([cause.agent, name, *map(str, (cause.failures, cause.corrections, *cause.by_week))])
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows if found.causes else [[f"No failure or correction since {found.weeks[0]}."]]:
        yield "  ".join(c.ljust(widths[n]) if n < 2 else c.rjust(widths[n]) for n, c in enumerate(row))
    for new in found.proposals:
        yield f"\n{new.agent}: {new.count} unknown causes look alike. Proposed subcategory: {new.name}"
        yield from (f"  {example}" for example in new.examples)
        yield f"  Next: judge causes accept {new.name}, or judge causes reject {new.name}"
    for one in found.subcategories:
        yield f"\n{one.agent}: {one.name} was {one.state} by {one.decided_by} on {one.decided_at.date()}. {one.meaning}"


@app.command()
def accept(
    proposal: Proposal,
    name: Annotated[str, typer.Option(help="A better name.")] = "",
    meaning: Annotated[str, typer.Option(help="One sentence, which the model will read.")] = "",
    agent: WhichAgent = None,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
) -> None:
    """Make a proposal a subcategory of `unknown`."""
    with opened(config) as judge:
        chosen = diagnosing.decide(judge, agent, proposal, True, by, name, meaning)
    say(f"Accepted. Such failures now count as unknown/{chosen}.")


@app.command()
def reject(proposal: Proposal, agent: WhichAgent = None, config: ConfigFile = DEFAULT_CONFIG, by: By = "") -> None:
    """Turn down a proposal for good."""
    with opened(config) as judge:
        diagnosing.decide(judge, agent, proposal, False, by)
    say("Rejected. It will not be proposed again.")
