"""Files that look like an agent's prompt, in a checkout or in the repositories that a GitHub token can see."""

import re
import time
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from pydantic import BaseModel, TypeAdapter, ValidationError

from connectors.git.commits import is_tracked
from connectors.git.program import LINK, Git
from connectors.protocols import ConnectorError
from connectors.service import Refused, Service, ignoring

REPOSITORIES, SECONDS = 20, 10
_TEXT = re.compile(r"\.(md|markdown|txt|text|prompt|j2|jinja2?|liquid|hbs|mustache|tmpl)$", re.IGNORECASE)
_PROMPT = re.compile(
    r"prompts?(?![a-z])|(^|/)(system([-_ ]?(message|instructions?))?|instructions|persona)\.[^/]+$", re.IGNORECASE
)
# Hidden folders hold the prompts of coding tools, which no customer meets.
_OF_NO_AGENT = re.compile(
    r"(^|/)(\.|(tests?|__tests__|fixtures|evals?|examples?|samples?|docs?|node_modules|vendor|venv)/"
    r"|(readme|changelog|license|requirements|agents|claude)\.)",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class PromptFile:
    repository: str
    """Empty for a checkout that has no remote."""
    branch: str
    file: str
    local: Path | None = None


def looks_like_a_prompt(path: str) -> bool:
    return bool(_TEXT.search(path) and _PROMPT.search(path) and not _OF_NO_AGENT.search(path))


def in_checkout(folder: Path, only: Path | None = None) -> list[PromptFile]:
    """Committed files, or `only` this one whatever its name. Nothing remote is asked."""
    if not is_tracked(folder / "_") or not (top := Git(folder).top()):
        return []
    git = Git(top)
    if not git("rev-parse", "--verify", "--quiet", "HEAD", fine=(0, 1)):
        return []
    files = (path for path, mode in git.modes("HEAD").items() if mode != LINK)
    wanted = [path for path in files if (top / path == only if only else looks_like_a_prompt(path))]
    remotes = git("remote").split()
    remote = "origin" if "origin" in remotes else next(iter(remotes), "")
    url = git("config", "--get", f"remote.{remote}.url", fine=(0, 1)) if remote else ""
    if url and ":" not in url:
        url = str((top / Path(url).expanduser()).resolve())
    # The checkout may be on someone's own branch, and its address may hold their token.
    default = git("symbolic-ref", "--quiet", f"refs/remotes/{remote}/HEAD", fine=(0, 1, 128))
    branch = default.removeprefix(f"refs/remotes/{remote}/") or git("branch", "--show-current") or "main"
    return [PromptFile(re.sub(r"(?i)^(https?://)[^/]*@", r"\1", url), branch, path, top / path) for path in wanted]


class _Repository(BaseModel):
    full_name: str
    clone_url: str
    default_branch: str
    archived: bool = False
    fork: bool = False


class _Installation(BaseModel):
    repositories: list[_Repository]


class _Entry(BaseModel):
    path: str
    mode: str
    type: str


class _Tree(BaseModel):
    tree: list[_Entry]


def on_github(github: Service) -> Iterator[PromptFile]:
    """One request for each of the repositories that were pushed to last, and none is tried twice."""
    deadline = time.monotonic() + SECONDS
    try:
        for repository in _repositories(github)[:REPOSITORIES]:
            if repository.archived or repository.fork or time.monotonic() > deadline:
                continue
            branch = repository.default_branch
            path = f"/repos/{quote(repository.full_name)}/git/trees/{quote(branch, safe='')}"
            # The token may not read this one, or it is empty, or it is blocked.
            with ignoring(403, 404, 409, 451):
                for entry in _Tree.model_validate(github.send("GET", path, params={"recursive": 1})).tree:
                    if entry.type == "blob" and entry.mode != LINK and looks_like_a_prompt(entry.path):
                        yield PromptFile(repository.clone_url, branch, entry.path)
    except ValidationError:
        raise ConnectorError("GitHub's answer lists no repositories or files; check GITHUB_API_URL") from None


def _repositories(github: Service) -> Sequence[_Repository]:
    page = {"per_page": REPOSITORIES}
    try:
        listed = github.send("GET", "/user/repos", params=page | {"sort": "pushed"})
    except Refused as refusal:
        if refusal.status != 403:
            raise
        # The token of an app, as in a workflow, is no user's.
        return _Installation.model_validate(github.send("GET", "/installation/repositories", params=page)).repositories
    return TypeAdapter(list[_Repository]).validate_python(listed)
