"""The prompts in git that `judge init` offers. A file's name is only a hint, and a token may be set for anything."""

import os
from collections.abc import Callable
from contextlib import closing, suppress
from pathlib import Path

from boundaries.settings import Settings, SettingsError, validate
from connectors.git.address import Address
from connectors.git.finding import PromptFile, in_checkout, on_github
from connectors.git.github import API, connect
from connectors.protocols import ConnectorError
from judge.kinds.fields import Url
from judge.kinds.git import TOKEN, GitSettings

MOST = 10
_SECONDS = 5

Offer = dict[str, str]
"""The keys of a `platform`."""


class _GitHub(Settings):
    url: Url


def offers(prompt: Path | None, model: str, folder: Path, warn: Callable[[str], None]) -> list[Offer]:
    """The named prompt's repository, or else this checkout's prompts, or else the account's."""
    found: list[PromptFile] = []
    with suppress(ConnectorError):  # Git may be missing, or distrust the folder.
        found = in_checkout(prompt.resolve().parent, prompt.resolve()) if prompt else in_checkout(Path.cwd())
    api = os.environ.get("GITHUB_API_URL", "").strip().rstrip("/") or API
    if not (found or prompt) and os.environ.get(TOKEN, "").strip():
        try:
            with closing(connect(validate(_GitHub, {"url": api}, "GITHUB_API_URL").url, TOKEN, _SECONDS)) as github:
                for one in on_github(github):
                    found.append(one)
        except (ConnectorError, SettingsError) as error:
            warn(f"{TOKEN} is set, but the search for prompts stopped, which matters only if yours is there: {error}")
    tables = (_table(one, model, api, folder) for one in found)
    return [table for table in tables if table and not (prompt and table["kind"] != "git")]


def _table(found: PromptFile, model: str, api: str, folder: Path) -> Offer | None:
    keys = {"kind": "git", "repository": found.repository, "branch": found.branch, "file": found.file, "model": model}
    with suppress(SettingsError, ValueError):
        address = Address.of(found.repository, folder)
        if not address.is_on_github:
            is_enterprise = api != API and (not found.local or address.host == Address.of(api, folder).host)
            keys |= {"github_url": api} if is_enterprise else {"via": "commit"}
        if not validate(GitSettings, keys, "the offer", folder=folder).mistake():
            return keys
    if not found.local:
        return None
    return {"kind": "prompt-file", "path": os.path.relpath(found.local, folder), "model": model}
