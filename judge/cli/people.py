"""Commands with which a person does their part."""

from collections.abc import Iterator
from textwrap import indent
from typing import Annotated

import typer

from judge.cli.common import DEFAULT_CONFIG, NOT_DONE, AnyAgent, Before, By, ConfigFile, Json, Most, Seen, opened
from judge.errors import Invalid
from judge.people import answers, controls, decisions, prompts
from judge.people.approvals import approve_each
from judge.store.tables.requests import RequestRow
from judge.terminal.output import say, show, utc
from judge.text import counted
from judge.views.activity import actions
from judge.views.decisions import Waiting, waiting
from judge.views.decisions import decision as read

_ONCE_MERGED = "The prompt changes once this request is merged:"

Decision = Annotated[int, typer.Argument(help="Its number in `judge decisions`.")]
Decisions = Annotated[list[int], typer.Argument(help="Its number in `judge decisions`, or several.")]
Defect = Annotated[int, typer.Argument(help="Its number in `judge status`.")]
Version = Annotated[int, typer.Argument(help="Its number in `judge diary`.")]
Answer = Annotated[str | None, typer.Argument(help="A fact, or what the agent should do.")]
OneAgent = Annotated[str | None, typer.Argument(help="Its name, if the config has several.")]


def list_decisions(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    with opened(config) as judge:
        found = waiting(judge)
    show(as_json, {"decisions": found}, _decision_lines(found), "Nothing waits for you.")


def _decision_lines(found: list[Waiting]) -> Iterator[str]:
    for one in sorted(found, key=lambda one: (not one.together, one.together, one.id * bool(one.together))):
        if one.together[:1] == [one.id]:
            marks = " ".join(other.mark for other in found if other.id in one.together)
            yield f"The next {len(one.together)} are the same defect. To approve them all:"
            yield f'  judge approve {" ".join(map(str, one.together))} --seen "{marks}"\n'
        yield f"{one.id}  {one.agent}  {one.boundary}  since {utc(one.opened_at)}\n  {one.question}"
        if one.evidence:
            yield f"  Customer: {one.evidence.customer}\n  Agent: {one.evidence.said}"
        if one.happened_since:
            yield f"  It has happened {counted(one.happened_since, 'more time')} since."
        if verdict := one.verdict:
            yield indent(one.diff or "", "    ")
            result = "improved (rarer, but not gone)" if verdict.verdict == "improved" else verdict.verdict
            yield f"  Test: {result}; {verdict.before} replays failed before, {verdict.after} after."
        yield from (f"  {option.label}{': ' * bool(option.command)}{option.command}" for option in one.options)
        yield ""


def answer(
    decision: Decision,
    text: Answer = None,
    correct: Annotated[bool, typer.Option("--correct", help="Replace the answer that was given.")] = False,
    withdraw: Annotated[bool, typer.Option("--withdraw", help="Take back the answer that was given.")] = False,
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = "",
    seen: Seen = None,
) -> None:
    if withdraw == (text is not None) or (withdraw and correct):
        raise Invalid("give either the answer's text or --withdraw")
    with opened(config) as judge:
        if text is None:
            answers.withdraw(judge, decision, by, seen)
        else:
            (answers.correct if correct else decisions.answer)(judge, decision, text, by, seen)
        outdated = read(judge, decision).outdated_versions
    done = "Corrected" if correct else "Answered"
    say("Withdrawn. It is no longer a fact." if withdraw else f"{done}. It counts as a fact from the next round on.")
    for version in outdated:
        say(f"The fix in version {version} used the old answer, and is still live. Edit the prompt, or restore one.")


def approve(decision: Decisions, config: ConfigFile = DEFAULT_CONFIG, by: By = "", seen: Seen = None) -> None:
    with opened(config) as judge:
        if len(decision) == 1:
            request = decisions.approve(judge, decision[0], by, seen)
            say(_approved(request.url if request else None))
            return
        approvals = approve_each(judge, decision, by, seen)
    for one in approvals:
        what = _approved(one.url) if one.is_done else f"{one.result.capitalize()}: {one.detail}"
        say(f"{one.decision}  {one.agent or '-'}  {what}")
    if not all(one.is_done for one in approvals):
        raise typer.Exit(NOT_DONE)


def _approved(request: str | None) -> str:
    return f"Approved. {_ONCE_MERGED} {request}" if request else "Published. `judge diary` shows the change."


def reject(decision: Decision, config: ConfigFile = DEFAULT_CONFIG, by: By = "", seen: Seen = None) -> None:
    with opened(config) as judge:
        decisions.reject(judge, decision, by, seen)
    say("Rejected. Any later patch for this defect waits for approval.")


def restore(version: Version, config: ConfigFile = DEFAULT_CONFIG, by: By = "", seen: Seen = None) -> None:
    with opened(config) as judge:
        entry = prompts.restore(judge, version, by, seen)
    if isinstance(entry, RequestRow):
        say(f"Asked for. {_ONCE_MERGED} {entry.url}")
    else:
        say(f"Restored. The live prompt is now version {entry.id}, a copy of version {version}.")


def repair(defect: Defect, config: ConfigFile = DEFAULT_CONFIG, by: By = "") -> None:
    with opened(config) as judge:
        controls.ask_repair(judge, defect, by)
    say("Noted. The next round takes it up.")


def link(defect: Defect, config: ConfigFile = DEFAULT_CONFIG, by: By = "", seen: Seen = None) -> None:
    with opened(config) as judge:
        entry = prompts.link(judge, defect, by, seen)
    say(f"Version {entry.id} now counts as the fix. Three greens will solve the defect.")


def pause(agent: OneAgent = None, config: ConfigFile = DEFAULT_CONFIG, by: By = "") -> None:
    with opened(config) as judge:
        controls.pause(judge, agent, by)
    say("Paused. A proved patch is held until `judge resume`.")


def resume(agent: OneAgent = None, config: ConfigFile = DEFAULT_CONFIG, by: By = "") -> None:
    with opened(config) as judge:
        controls.resume(judge, agent, by)
    say("Resumed. The next round publishes a patch that was held, if it still stands.")


def retry(agent: OneAgent = None, config: ConfigFile = DEFAULT_CONFIG, by: By = "") -> None:
    with opened(config) as judge:
        count = controls.retry(judge, agent, by)
    say(f"The next round tries {counted(count, 'conversation')} again." if count else "No conversation is set aside.")


def list_actions(
    config: ConfigFile = DEFAULT_CONFIG,
    agent: AnyAgent = None,
    before: Before = None,
    most: Most = 50,
    as_json: Json = False,
) -> None:
    with opened(config) as judge:
        done = actions(judge, agent, before, most).items
    lines = (f"{one.id}  {one.agent}  {utc(one.at)}  {one.by} {one.action}: {one.subject}" for one in done)
    show(as_json, {"actions": done}, (line.removesuffix(": ") for line in lines), "Nobody has done anything yet.")
