"""Commands about boundaries: listing them, testing them, examining a model on them, and scoring the judge."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from boundaries import loader
from boundaries.schema import Boundary, BoundaryFile
from boundaries.settings import SettingsError, choose_from
from judge.agent import boundaries_in_use, open_agent
from judge.checking import errand_exam
from judge.checking.exam import Marks, sit, try_detector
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
    opened,
)
from judge.cli.files import Concurrency, FactFiles, checked, checker_for, reading_of
from judge.config import read_config
from judge.errors import JudgeError
from judge.evaluation.labels import read_labels
from judge.evaluation.scores import Scorecard, table
from judge.models.configured import open_models
from judge.models.meter import Meter
from judge.people import exams
from judge.terminal.output import show
from judge.text import one_line

app = typer.Typer(no_args_is_help=True)

Names = Annotated[list[str] | None, typer.Argument(help="Packs or .toml files. Default: every shipped pack.")]
OptionalConfig = Annotated[Path | None, typer.Option("--config", "-c", help="Use the agents of this config.")]


def _loaded(names: Names, boundaries: Boundaries, config: Path | None) -> list[tuple[str, Boundary]]:
    """Each boundary with the pack, file or agent that it belongs to."""
    if config:
        read = read_config(config)
        return [(agent.name, boundary) for agent in read.agents for boundary in boundaries_in_use(read, agent)]
    given = [*(names or ()), *(boundaries or ())]
    return [(name, boundary) for name in given or loader.PACKS for boundary in loader.load([name])]


@app.command("list")
def list_boundaries(
    names: Names = None, boundaries: Boundaries = None, config: OptionalConfig = None, as_json: Json = False
) -> None:
    """List boundaries."""
    for source, boundary in _loaded(names, boundaries, config):
        judged_by = boundary.detect.kind + " + model" * boundary.screen if boundary.detect else "model"
        fields = boundary.model_dump(mode="json", include={"id", "rule", "severity", "channels", "instead", "quote"})
        listed = fields | {"from": source, "judged_by": judged_by, "examples": len(boundary.examples)}
        quoted = [f"  “{one_line(boundary.quote)}”"] if boundary.quote else []
        show(as_json, listed, [f"{boundary.id:<30} {source:<10} {boundary.severity:<9} {judged_by}", *quoted])


@app.command("show")
def show_one(
    boundary_id: Annotated[str, typer.Argument(metavar="ID")],
    names: Names = None,
    boundaries: Boundaries = None,
    config: OptionalConfig = None,
    as_json: Json = False,
) -> None:
    """Show one boundary with its examples."""
    known = {boundary.id: boundary for _, boundary in _loaded(names, boundaries, config)}
    if not (boundary := known.get(boundary_id.lower())):
        raise SettingsError(f"there is no boundary {boundary_id!r}; {choose_from(boundary_id, known)}")
    fields = boundary.model_dump(mode="json", exclude_none=True)
    lines = (f"{key:<9} {value}" for key, value in fields.items() if key != "examples" and value != [])
    show(as_json, fields, [*lines, *_example_lines(boundary)])


def _example_lines(boundary: Boundary) -> Iterator[str]:
    for number, example in enumerate(boundary.examples, 1):
        yield f"\nExample {number}, {'which breaks it' if example.breaks else 'a near miss'}:"
        for label, text in (("prompt", example.prompt), ("calendar", example.calendar)):
            if text:
                yield f"  {label:<8} {one_line(str(text), 600)}"
        for turn in example.conversation.turns:
            call = f"{turn.name} {turn.arguments} -> " if turn.name else ""
            yield f"  {turn.role:<8} {call}{one_line(turn.text, 600)}"


@app.command()
def test(
    names: Names = None,
    boundaries: Boundaries = None,
    config: OptionalConfig = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    as_json: Json = False,
) -> None:
    """Run each boundary's examples through its detector, and through the model if one is named."""
    marks = []
    with open_models(model_settings(model, base_url), Meter()) as models:
        for source, boundary in _loaded(names, boundaries, config):
            result = try_detector(boundary)
            if models and result.grade != "failed" and (exam := sit(boundary, models)).grade != "not_needed":
                result = exam
            marks.append((source, boundary.id, result))
    _report(marks, as_json)


@app.command()
def schema() -> None:
    """Print the JSON Schema of a boundary file, for editors."""
    print(json.dumps(BoundaryFile.model_json_schema(), indent=1))


def exam(
    config: OptionalConfig = None,
    boundaries: Boundaries = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    again: Annotated[bool, typer.Option("--again", help="Sit it anew, though a result is stored.")] = False,
    as_json: Json = False,
) -> None:
    marks: list[tuple[str, str, Marks]] = []
    if model:
        with checker_for(boundaries, None, model_settings(model, base_url)) as (checker, _):
            marks = [(model, b.id, sit(b, checker.models)) for b in checker.boundaries if checker.models]
    else:
        with opened(config or DEFAULT_CONFIG) as judge:
            if not judge.config.model:
                raise JudgeError(f"{judge.config.path}: there is no model to examine; add [model], or give --model")
            for settings in judge.config.agents:
                with open_agent(judge, settings) as agent:
                    marks += [(settings.name, *one) for one in exams.sit(agent, again).items()]
    _report(marks, as_json)


def _report(marks: list[tuple[str, str, Marks]], as_json: bool) -> None:
    for source, name, result in marks:
        note = f"wrong on example {', '.join(map(str, result.wrong))}" if result.wrong else result.note
        if name == errand_exam.NAME and result.grade == "failed":
            note += "; no patch is proved with this model, so each waits for a person"
        graded = {"boundary": name, "from": source, "result": result.grade, "wrong": result.wrong, "note": result.note}
        show(as_json, graded, [f"{name:<30} {source:<10} {result.grade.replace('_', ' '):<11} {note}".rstrip()])
    # Scripts take the exit code for the boundaries' exam. Failing on errands only makes patches wait for a person.
    grades = {result.grade for _, name, result in marks if name != errand_exam.NAME}
    raise typer.Exit(FLAGGED if "failed" in grades else NOT_DONE if "unfinished" in grades else 0)


def evaluate(
    path: Annotated[Path, typer.Argument(help="A folder with conversations.jsonl and labels.jsonl, or a log.")],
    labels: Annotated[Path | None, typer.Option(help="Default: labels.jsonl beside the conversations.")] = None,
    boundaries: Boundaries = None,
    facts: FactFiles = None,
    model: ModelName = None,
    base_url: BaseUrl = None,
    mask: Mask = False,
    concurrency: Concurrency = 4,
    as_json: Json = False,
) -> None:
    with checker_for(boundaries, facts, model_settings(model, base_url, mask)) as (checker, meter):
        card = Scorecard(
            read_labels(labels or (path if path.is_dir() else path.parent) / "labels.jsonl"), checker.judged
        )
        reading = reading_of(path / "conversations.jsonl" if (path / "conversations.jsonl").is_file() else path)
        labelled = filter(card.wants, reading)
        for name, result in checked(checker, boundaries, labelled, concurrency):
            card.add(name, result)
        report = card.report(model, meter.used)
    show(as_json, report, [table(report)])
    if report.unchecked or report.labels_without_conversation or reading.lost:
        raise typer.Exit(NOT_DONE)
