"""Commands that run the suite and look after its cases."""

from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

import typer

from judge.agent import Judge
from judge.cli.common import DEFAULT_CONFIG, FLAGGED, NOT_DONE, By, ConfigFile, Json, WhichAgent, opened
from judge.errors import JudgeError
from judge.people import candidate_files, suite
from judge.people import cases as changing
from judge.records.cases import Entry
from judge.records.results import WORDING, CaseResult, Run
from judge.replay.suite import files
from judge.terminal.output import say, show, warn
from judge.text import counted, one_line
from judge.views import runs
from judge.views.suite import SuiteCase, cases

app = typer.Typer(no_args_is_help=True)

Name = Annotated[str, typer.Argument(help="Its name in `judge cases list`.")]
_EXIT = {"review": 0, "failed": FLAGGED, "undecided": NOT_DONE}
_LABELS = {"passed": "pass", "failed": "FAIL", "lost": "no verdict", "unjudged": "no verdict", "set_aside": "set aside"}


def test(
    only: Annotated[list[str] | None, typer.Argument(metavar="[CASE]...", help="Default: every case.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    prompt: Annotated[Path | None, typer.Option(help="A candidate: a file in place of the live prompt.")] = None,
    skill: Annotated[list[Path] | None, typer.Option(help="A candidate: a file added to the prompt.")] = None,
    tools: Annotated[Path | None, typer.Option(help="A candidate: new tool descriptions, as JSON or TOML.")] = None,
    fix: Annotated[
        str | None, typer.Option(help="A candidate: the recommended fix of a defect, or of a saved diagnosis.")
    ] = None,
    folder: Annotated[Path | None, typer.Option("--cases", help="Run these case files, and not the suite.")] = None,
    repeats: Annotated[int | None, typer.Option(min=3, max=100, help="Replays of each case. Default: 3.")] = None,
    as_json: Json = False,
    junit: Annotated[Path | None, typer.Option(help="Also write JUnit XML here; - prints it instead.")] = None,
) -> None:
    """It publishes nothing."""
    with opened(config) as judge:
        loose, unreadable = _read(judge, folder) if folder else ([], [])
        if unreadable and not loose:
            raise typer.Exit(NOT_DONE)
        given = candidate_files.CandidateFiles(prompt, skill or (), tools)
        if fix:
            agent, recommended, own_cases = suite.recommended(judge, agent, fix)
            given, loose = candidate_files.CandidateFiles(prompt, skill or (), tools, recommended), [*loose, *own_cases]
        run = suite.test(judge, agent, given, only or (), repeats, loose, with_suite=not folder)
        run = run.with_cases(
            CaseResult(name="unreadable file", hash="", status="unjudged", reason=e) for e in unreadable
        )
        if str(junit) == "-":
            print(runs.as_junit(run))
        else:
            show(as_json, runs.tested(run), _run_lines(run))
        try:
            if junit and str(junit) != "-":
                junit.write_text(runs.as_junit(run))
        except OSError as error:
            raise JudgeError(f"{junit}: {error.strerror}; give --junit a path that you can write to") from None
    raise typer.Exit(_EXIT[run.verdict])


def _read(judge: Judge, path: Path) -> tuple[list[Entry], list[str]]:
    """The cases, and what is wrong with each file that could not be read, which is also printed."""
    found = list(files.read(path, judge.clock()))
    errors = [str(item) for item in found if isinstance(item, Exception)]
    for error in errors:
        warn(f"error: {error}")
    return [item for item in found if not isinstance(item, Exception)], errors


def _score(case: CaseResult) -> str:
    return _LABELS[case.status] + f", {case.passed} of {len(case.tries)}" * bool(case.tries)


def _run_lines(run: Run) -> Iterator[str]:
    sides = {"live": run.live} | ({"candidate": run.candidate} if run.candidate else {})
    rows = list(zip(*(side.cases for side in sides.values()), strict=True))
    for results in rows:
        yield results[0].name
        for side, case in zip(sides, results, strict=True):
            yield f"  {side}: {_score(case)}" + f": {case.reason}" * (not case.tries)
            for one in case.tries:
                yield f"    {_LABELS[one.status]:<4} {one.seconds:5.2f} s  {one_line(one.said, 1000)}"
                yield f"{'':18}{one_line(one.reason, 600)}"
    table = [["case", *sides], *([results[0].name, *map(_score, results)] for results in rows)]
    table += [["passed", *(f"{side.totals['passed']} of {counted(len(rows), 'case')}" for side in sides.values())]]
    width = max(len(row[0]) for row in table) + 2
    yield ""
    for name, *scores in table:
        yield (name.ljust(width) + "".join(score.ljust(22) for score in scores)).rstrip()
    if run.candidate:
        yield f"\nRegressions: {', '.join(run.regressions) or 'none'}"
        yield f"Improvements: {', '.join(run.improvements) or 'none'}"
    yield f"\nThe {'candidate' if run.candidate else 'live prompt'}: {WORDING[run.verdict]}."


@app.command("list")
def list_cases(config: ConfigFile = DEFAULT_CONFIG, agent: WhichAgent = None, as_json: Json = False) -> None:
    """Show each case, its last result, and how it fared on each version of the prompt."""
    with opened(config) as judge:
        listed = cases(judge, agent)
    empty = "The suite is empty. Fixes, `judge correct` and `judge cases import` add to it."
    show(as_json, {"cases": listed}, _case_lines(listed), empty)


def _case_lines(listed: list[SuiteCase]) -> Iterator[str]:
    for case in listed:
        yield f"{case.name}  {case.agent}  {case.hash}  from {case.origin}, by {case.added_by}\n  {case.rule}"
        yield f"  last run: {_LABELS[case.last.status]}: {one_line(case.last.note)}" if case.last else "  not run yet"
        yield from (f"  version {one.version}: {one.passed} of {one.of} passed" for one in case.versions)


@app.command()
def export(
    folder: Annotated[Path, typer.Argument(help="It gets one JSON file for each case.")],
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
) -> None:
    """Write the cases as files. They hold customers' words."""
    with opened(config) as judge:
        written, broken = suite.export(judge, agent, folder)
    say(f"Wrote {counted(written, 'case')} to {folder}.")
    for name, problem in broken.items():
        warn(f"error: {name}: {problem}")
    raise typer.Exit(NOT_DONE * bool(broken))


@app.command("import")
def import_cases(
    path: Annotated[Path, typer.Argument(help="A case's JSON file, or a folder of them.")],
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    by: By = "",
) -> None:
    """Freeze cases from files. One that is in the suite already stays as it is."""
    with opened(config) as judge:
        entries, unreadable = _read(judge, path)
        for name, outcome in suite.add(judge, agent, entries, by):
            say(f"{name}: {outcome}")
    raise typer.Exit(NOT_DONE * bool(unreadable))


@app.command()
def retire(
    case: Name,
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    by: By = "",
) -> None:
    """Stop running a case that no longer applies."""
    with opened(config) as judge:
        changing.retire(judge, agent, case, by)
    say("Retired. Its results are kept, and `judge cases bring-back` undoes this.")


@app.command("bring-back")
def bring_back(case: Name, config: ConfigFile = DEFAULT_CONFIG, agent: WhichAgent = None, by: By = "") -> None:
    """Run a retired case again."""
    with opened(config) as judge:
        changing.bring_back(judge, agent, case, by)
    say("It is back in the suite.")


@app.command()
def edit(
    case: Name,
    task: Annotated[str | None, typer.Option(help="The customer's last message.")] = None,
    behaviours: Annotated[
        list[str] | None, typer.Option("--behaviour", help="What a good reply does; repeatable.")
    ] = None,
    drop: Annotated[list[int] | None, typer.Option(help="An assertion to leave out, counted from 1.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
    agent: WhichAgent = None,
    by: By = "",
) -> None:
    """Replace a case with a changed copy."""
    with opened(config) as judge:
        new = changing.edit(judge, agent, case, by, task, behaviours, drop or ())
    say("Nothing was changed." if new == case.removeprefix("case/") else f"{new} takes its place.")
