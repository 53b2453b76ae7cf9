"""Commands for setting up."""

from itertools import groupby
from pathlib import Path
from typing import Annotated

import typer

from boundaries.settings import SettingsError, choose_from
from judge.cli.common import DEFAULT_CONFIG, NOT_DONE, ConfigFile, Json, opened
from judge.clock import now
from judge.config import read_config
from judge.setup.doctor import checks
from judge.setup.offers import MOST
from judge.setup.starter import Choices, write_starter
from judge.terminal.output import say, show, warn
from judge.text import counted, one_line
from judge.web.keys import Keys
from judge.web.links import PRINTED_FOR, link_for
from judge.web.token import web_token


def init(
    config: ConfigFile = DEFAULT_CONFIG,
    logs: Annotated[Path | None, typer.Option(help="Your agent's logs. Default: a new folder, logs.")] = None,
    prompt: Annotated[Path | None, typer.Option(help="The file from which it reads its prompt.")] = None,
    agent_model: Annotated[str | None, typer.Option(help="The model that it runs on.")] = None,
    to: Annotated[list[str] | None, typer.Option(help="An owner's email address; repeatable.")] = None,
    sender: Annotated[str | None, typer.Option("--from", help="The address that the judge mails from.")] = None,
    elevenlabs_url: Annotated[str | None, typer.Option(help="For an account with data residency.")] = None,
) -> None:
    """It has the agents of each vendor's account whose key is set, such as ELEVENLABS_API_KEY."""
    choices = Choices(logs, prompt, agent_model, tuple(to or ()), sender, elevenlabs_url)
    written, offered = write_starter(config, choices, warn)
    say(f"Wrote {config}, with {counted(len(written.agents), 'agent')}:")
    for agent in written.agents:
        say(f"  {agent.name} ({agent.sources[0].kind}{'' if agent.platform else ', only watched'})")
    for caution in dict.fromkeys(agent.platform.caution for agent in written.agents if agent.platform):
        if caution:
            say(f"Note: {caution}.")
    if offered:
        say(f"Found {counted(len(offered), 'prompt')} in git. To use one, uncomment its line; see docs/connect/git.md.")
    for offer in offered[:MOST]:
        say("  " + one_line(offer.get("path") or f"{offer['file']} in {offer['repository']}", 300))
    if offered[MOST:]:
        say(f"  and {len(offered) - MOST:,} more. In its checkout, name yours with --prompt.")
    say("No patch is published without your approval. Next: `judge doctor`, then `judge round --dry-run`.")


def doctor(config: ConfigFile = DEFAULT_CONFIG, as_json: Json = False) -> None:
    """It tries each credential, source and platform, the model and the mail sender."""
    done = []
    for agent, group in groupby(checks(read_config(config), now), lambda check: check.agent):
        if not as_json:
            say(f"\nAgent {agent}" if agent else "The judge")
        for check in group:
            done.append(check)
            if not as_json:
                say(f"  {check.state:<7}{check.subject}: " + check.message.replace("\n", "\n" + " " * 9))
    failed = sum(check.state == "failed" for check in done)
    closing = f"{counted(failed, 'check')} failed." if failed else "Nothing failed."
    show(as_json, {"ok": not failed, "checks": done}, ["", closing])
    if failed:
        raise typer.Exit(NOT_DONE)


def token(
    person: Annotated[str | None, typer.Argument(help="A person's email address, to print a link for them.")] = None,
    config: ConfigFile = DEFAULT_CONFIG,
) -> None:
    """A person's link signs them in once, within a day."""
    with opened(config) as judge:
        secret = web_token(judge.store.folder)
        if person is None:
            say(secret)
        elif known := judge.config.person(person):
            say(link_for(Keys(judge, secret), known, PRINTED_FOR))
        else:
            others = [one.email for one in judge.config.people]
            remedy = choose_from(person, others) if others else "add them under [[people]]"
            raise SettingsError(f"{judge.config.path} has no person {person!r}; {remedy}")
