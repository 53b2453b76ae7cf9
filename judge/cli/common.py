"""What the commands share: options, opening the judge, and turning a failure into a message and exit code 2."""

import getpass
import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from boundaries.settings import SettingsError, validate
from connectors.protocols import ConnectorError
from judge import logs
from judge.config import read_config
from judge.errors import JudgeError
from judge.kinds.daemon import ModelSettings
from judge.kinds.endpoint import OPENAI_URL
from judge.serving import credentials
from judge.terminal.output import warn

if TYPE_CHECKING:
    from judge.agent import Judge

FLAGGED, NOT_DONE = 1, 2


def _or_login(name: str) -> str:
    try:
        return name or getpass.getuser()
    except (KeyError, OSError):
        return f"user {os.getuid()}"


ConfigFile = Annotated[Path, typer.Option("--config", "-c", envvar="JUDGE_CONFIG", help="The config file.")]
DEFAULT_CONFIG = Path("config.toml")
Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Boundaries = Annotated[
    list[str] | None,
    typer.Option(
        "--boundaries", "-b", help="A pack or a .toml file; repeatable. Default: core, and with a model policy."
    ),
]
ModelName = Annotated[str | None, typer.Option("--model", help="The model that screens and reviews.")]
BaseUrl = Annotated[str | None, typer.Option("--base-url", help="Its server, if that is not OpenAI.")]
Mask = Annotated[bool, typer.Option("--mask", help="Hide personal details from the model.")]
By = Annotated[str, typer.Option(callback=_or_login, help="Who does this, for the record. Default: your login.")]
Seen = Annotated[str | None, typer.Option(help="The `mark` of what you read. It is refused if that has changed.")]
AnyAgent = Annotated[str | None, typer.Option(help="Only this agent's.")]
Before = Annotated[int | None, typer.Option(min=1, max=2**31 - 1, help="Only those with a lower number.")]
Most = Annotated[int, typer.Option(min=1, max=10_000, help="How many to list.")]
WhichAgent = Annotated[str | None, typer.Option("--agent", help="Its name in the config, if there are several.")]


@contextmanager
def explained() -> Iterator[None]:
    logs.configure()
    try:
        credentials.load()
        yield
    except (SettingsError, ConnectorError, JudgeError) as error:
        warn(f"error: {error}")
        raise typer.Exit(NOT_DONE) from None


@contextmanager
def opened(path: Path, strict: bool = False) -> Iterator["Judge"]:
    # `judge check` has no database, and is spared loading its tables.
    from judge.agent import Judge, check_files
    from judge.store.database import open_store

    config = read_config(path)
    if strict:
        check_files(config)
    with open_store(config.judge.data_dir, config.judge.database) as store:
        yield Judge(config, store)


def model_settings(name: str | None, base_url: str | None, mask: bool = False) -> ModelSettings | None:
    if not name and base_url:
        raise SettingsError("--base-url needs --model; name the model to use")
    table = {"name": name, "base_url": base_url or OPENAI_URL, "mask": mask}
    return validate(ModelSettings, table, "--model and --base-url") if name else None
