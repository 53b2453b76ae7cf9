"""`judge init`: a first config that works as it stands."""

import json
import os
import re
import tomllib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from jinja2 import Environment, PackageLoader, StrictUndefined

from boundaries.settings import validate
from connectors.protocols import ConnectorError
from judge.config import Config
from judge.errors import JudgeError
from judge.kinds.kind import Discovered
from judge.kinds.registry import shipped_sources
from judge.setup.offers import MOST, Offer, offers
from judge.text import one_line

_SOME_MODEL = "gpt-5.6-luna"


@dataclass(frozen=True)
class Choices:
    logs: Path | None = None
    prompt: Path | None = None
    agent_model: str | None = None
    to: tuple[str, ...] = ()
    sender: str | None = None
    elevenlabs_url: str | None = None


def write_starter(path: Path, choices: Choices, warn: Callable[[str], None]) -> tuple[Config, list[Offer]]:
    """Never over an existing file, and nothing at all if the result would not load. Offers stand in it as comments."""
    if path.exists():
        raise JudgeError(f"{path} already exists; edit it, or name another file with --config")
    if missing := next((given for given in (choices.logs, choices.prompt) if given and not given.exists()), None):
        raise JudgeError(f"{missing}: no such file or folder; check the path")
    folder = path.absolute().parent
    model = choices.agent_model or _SOME_MODEL
    offered = offers(choices.prompt, model, folder, warn)
    platform = None
    if choices.prompt:
        platform = {"kind": "prompt-file", "path": os.path.relpath(choices.prompt, folder), "model": model}
    elif choices.agent_model and len(offered) == 1:
        platform = offered.pop()
    if bool(platform) != bool(choices.agent_model):
        raise JudgeError("--prompt and --agent-model go together; name the file, and the model that the agent runs on")
    found, failures = _discovered(choices)
    if failures and not (found or choices.logs or platform):
        raise ConnectorError("\n".join(failures))
    for failure in failures:
        warn(f"Its agents are left out: {failure}")
    logs = choices.logs or (folder / "logs" if platform or not found else None)
    templates = Environment(
        loader=PackageLoader("judge.setup", "."),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    # A JSON string is also a TOML string, once it holds no control character.
    templates.filters["toml"] = lambda value: json.dumps(one_line(str(value), 4096), ensure_ascii=False)
    templates.filters["beside"] = lambda given: os.path.relpath(given, folder)
    has_model = bool(os.environ.get("OPENAI_API_KEY", "").strip())
    text = templates.get_template("starter.toml.jinja").render(
        choices=choices, found=found, logs=logs, has_model=has_model, platform=platform, offers=offered[:MOST]
    )
    config = validate(Config, tomllib.loads(text), "the options", folder=folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        if logs and not choices.logs:
            logs.mkdir(exist_ok=True)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise JudgeError(f"{error.filename}: {error.strerror}; name another file with --config") from None
    return config, offered


def _discovered(choices: Choices) -> tuple[dict[str, Discovered], list[str]]:
    """The agents of each account whose key is set, by a name of our own that no other has, and what failed."""
    agents: dict[str, Discovered] = {}
    failures, urls = [], {"elevenlabs": choices.elevenlabs_url}
    for kind, source in shipped_sources().items():
        try:
            for agent in source.discover(urls.get(kind) or os.environ.get(f"{kind.upper()}_BASE_URL")):
                name = "-".join(re.findall(r"\w+", agent.title.lower()))[:60] or agent.id
                agents[f"{name}-{agent.id}" if name in (*agents, "agent") else name] = agent
        except ConnectorError as error:
            failures.append(str(error))
    return agents, failures
