"""Platform `git`."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from email.utils import parseaddr
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, PrivateAttr, ValidationInfo, model_validator

from boundaries.settings import AnyCase, Text
from connectors.git.address import Address
from connectors.git.clone import Clone
from connectors.git.github import API, Pulls, connect
from connectors.protocols import Platform
from judge.kinds.endpoint import Endpoint
from judge.kinds.fields import Url, Variable
from judge.kinds.kind import Context, PlatformSettings
from judge.text import digest

TOKEN, _GITHUB_SECONDS = "GITHUB_TOKEN", 30
_STRUCTURED = re.compile(
    r"(?i)\.(json[c5l]?|ya?ml|toml|ini|env|ipynb|py|[cm]?[jt]sx?|rb|go|rs|java|kt|cs|php|exs?|swift|sh|tf|baml)"
)


def _repository(written: str) -> str:
    Address.of(written, Path())
    return written


def _branch(name: str) -> str:
    if re.search(r"[\x00-\x20~^:?*\[\\]|\.\.|^[-/]|/$", name):
        raise ValueError(f'cannot be {name!r}; write the name of one branch, such as "main"')
    return name.removeprefix("refs/heads/")


def _file(written: str) -> str:
    path = PurePosixPath(written.replace("\\", "/"))
    if path.is_absolute() or ".." in path.parts or not path.parts or not written.isprintable():
        raise ValueError(f'cannot be {written!r}; write its path from the top of the repository, as "app/prompt.md"')
    if _STRUCTURED.fullmatch(path.suffix):
        raise ValueError(
            f"cannot be a {path.suffix} file, which a patch of plain sentences would break; "
            "move the prompt to a text file of its own"
        )
    return str(path)


def _author(written: str) -> str:
    if not all(parseaddr(written)):
        raise ValueError('must be a name and an address, such as "Boundary Judge <judge@example.com>"')
    return written


class GitSettings(PlatformSettings, Endpoint):
    repository: Annotated[Text, AfterValidator(_repository)]
    branch: Annotated[Text, AfterValidator(_branch)] = "main"
    file: Annotated[Text, AfterValidator(_file)]
    via: Annotated[Literal["pull-request", "commit"], AnyCase] = "pull-request"
    token_env: Variable | None = None
    github_url: Url | None = None
    author: Annotated[Text, AfterValidator(_author)] = "Boundary Judge <boundary-judge@noreply.invalid>"
    model: Text
    api: Annotated[Literal["chat", "responses"], AnyCase] | None = None
    replays_leave_traces = False
    _address: Address = PrivateAttr()

    @model_validator(mode="after")
    def _located(self, info: ValidationInfo) -> Self:
        self._address = Address.of(self.repository, Path((info.context or {}).get("folder", "")))
        if self.via == "pull-request" and self.write and not self._is_on_github:
            raise ValueError('pull requests need GitHub; set via = "commit", or `github_url` for GitHub Enterprise')
        return self

    @property
    def _is_on_github(self) -> bool:
        return self._address.is_on_github or self.github_url is not None

    @property
    def place(self) -> str:
        return f"{self.file} on {self.branch} of {self._address.identity}"

    @property
    def is_reviewed(self) -> bool:
        return self.via == "pull-request" and self._is_on_github

    def mistake(self) -> str | None:
        return self._address.mistake()

    @contextmanager
    def open(self, context: Context) -> Iterator[Platform]:
        # The SDKs load only for those who use them.
        from connectors.git.platform import GitPlatform
        from connectors.models.agent_model import AgentModel
        from connectors.models.chat import Chat

        # Unless it is named, GitHub's token goes to no other host.
        token_env = self.token_env or (TOKEN if self._is_on_github else None)

        with ExitStack() as stack:
            data = context.folder or Path(stack.enter_context(TemporaryDirectory(prefix="judge-git-")))
            folder = data.absolute() / "clones" / digest(context.agent, self._address.identity)
            clone, pulls = Clone(folder, self._address, self.branch, self.file, parseaddr(self.author), token_env), None
            if self.is_reviewed:
                github = connect(self.github_url or API, token_env or TOKEN, _GITHUB_SECONDS)
                pulls = Pulls(stack.enter_context(closing(github)), self._address.name, self.branch)
            chat = stack.enter_context(closing(Chat(self.model, self.base_url, self.api_key_env, self.timeout)))
            yield GitPlatform(clone, pulls, AgentModel(chat, self.sampling, self.api))
