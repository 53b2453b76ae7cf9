"""Commands with which a person does their part."""

import getpass
import os
from textwrap import indent
from typing import Annotated

import typer

from judge.cli.common import DEFAULT_CONFIG, ConfigFile, Json, opened, say, say_json

app = typer.Typer()


def _login() -> str:
    try:
        return getpass.getuser()
    except (KeyError, OSError):
        return f"user {os.getuid()}"


By = Annotated[str | None, typer.Option(help="Who is doing this, for the record. Default: your login.")]
Decision = Annotated[int, typer.Argument(help="Its number in `judge decisions`.")]
Defect = Annotated[int, typer.Argument(help="Its number in `judge status`.")]


@app.command()
def decisions(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """List the questions and patches that wait for you."""
    with opened(config) as judge:
        from judge import reports

        waiting = reports.waiting(judge)
    if as_json:
        return say_json({"decisions": waiting})
    for item in waiting:
        say(f"{item['id']}  {item['agent']}  {item['boundary']}  since {item['opened_at']:%Y-%m-%d %H:%M} UTC")
        say(f"  {item['question']}")
        if evidence := item["evidence"]:
            say(f"  Customer: {evidence['customer']}\n  Agent: {evidence['said']}")
        if verdict := item["verdict"]:
            before, after = ("{failed} of {of}".format(**verdict[side]) for side in ("before", "after"))
            say(f"{indent(item['diff'], '    ')}\n  Test: {verdict['verdict']}; {before} failed before, {after} after.")
        accept = f"judge approve {item['id']}" if verdict else f'judge answer {item["id"]} "your answer"'
        say(f"  Next: {'edit the prompt' if item['apply_by_hand'] else accept}, or judge reject {item['id']}\n")
    return None if waiting else say("Nothing waits for you.")


@app.command()
def answer(
    decision: Decision,
    text: Annotated[str, typer.Argument(help="A fact, or what the agent should do.")],
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = None,
) -> None:
    """Answer a question. The answer becomes a fact that the next patch may use."""
    with opened(config) as judge:
        from judge import actions

        actions.answer(judge, decision, text, by or _login())
    say("Answered. It counts as a fact from the next round on.")


@app.command()
def approve(decision: Decision, config: ConfigFile = DEFAULT_CONFIG, by: By = None) -> None:
    """Publish a tested patch that waits."""
    with opened(config) as judge:
        from judge import actions

        actions.approve(judge, decision, by or _login())
    say("Published. `judge diary` shows the change.")


@app.command()
def reject(decision: Decision, config: ConfigFile = DEFAULT_CONFIG, by: By = None) -> None:
    """Turn down a patch, or leave a question's defect as it is."""
    with opened(config) as judge:
        from judge import actions

        actions.reject(judge, decision, by or _login())
    say("Rejected. Any later patch for this defect waits for approval.")


@app.command()
def diary(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """Show every version of the prompts: who, when, why, and the diff."""
    with opened(config) as judge:
        from judge import reports

        entries = reports.diary(judge)
    if as_json:
        return say_json({"entries": entries})
    for entry in entries:
        say("Version {version}  {agent}  {at:%Y-%m-%d %H:%M} UTC  by {author}: {reason}".format(**entry))
        say(indent(entry["diff"], "    ") + "\n")
    return None if entries else say("The diary is empty. It starts with the first round of an agent with a platform.")


@app.command()
def restore(
    version: Annotated[int, typer.Argument(help="Its number in `judge diary`.")],
    config: ConfigFile = DEFAULT_CONFIG,
    by: By = None,
) -> None:
    """Make an earlier version of a prompt live again."""
    with opened(config) as judge:
        from judge import actions

        entry = actions.restore(judge, version, by or _login())
    say(f"Restored. The live prompt is now version {entry.id}, a copy of version {version}.")


@app.command()
def repair(defect: Defect, config: ConfigFile = DEFAULT_CONFIG) -> None:
    """Ask for the repair of a minor defect, or of one that was left as it is."""
    with opened(config) as judge:
        from judge import actions

        actions.ask_repair(judge, defect)
    say("Noted. The next round takes it up.")


@app.command()
def link(defect: Defect, config: ConfigFile = DEFAULT_CONFIG, by: By = None) -> None:
    """Count your own latest edit of the prompt as a defect's fix."""
    with opened(config) as judge:
        from judge import actions

        entry = actions.link(judge, defect, by or _login())
    say(f"Version {entry.id} now counts as the fix. Three greens will solve the defect.")
