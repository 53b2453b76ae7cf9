"""Pull requests, through GitHub's REST API."""

from dataclasses import dataclass
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, BaseModel, Field, TypeAdapter, ValidationError

from connectors.protocols import ConnectorError
from connectors.service import Refused, Service, ignoring, secret

API = "https://api.github.com"
_HEADERS = {"Accept": "application/vnd.github+json", "X-GitHub-Api-Version": "2022-11-28"}
_PAGE, _MOST_PAGES = 100, 20
_LONGEST_TITLE, _LONGEST_BODY = 256, 65_536


def connect(url: str, token_env: str, timeout: float) -> Service:
    def credentials() -> dict[str, str]:
        return _HEADERS | {"Authorization": f"Bearer {secret(token_env, 'a GitHub token')}"}

    return Service("GitHub", url, credentials, timeout)


class _End(BaseModel):
    ref: str


class Pull(BaseModel):
    number: int
    html_url: Annotated[str, Field(pattern=r"^https?://\S+$")]
    state: Literal["open", "closed"]
    head: _End
    base: _End
    body: str | None = None
    merged_at: AwareDatetime | None = None
    merge_commit_sha: Annotated[str, Field(pattern=r"^[0-9a-f]+$")] | None = None
    """Once it is merged, the commit that the base branch moved to, be it by a merge, a squash or a rebase."""


_PULLS = TypeAdapter(list[Pull])


@dataclass(frozen=True)
class Pulls:
    service: Service
    repository: str
    base: str

    @property
    def _path(self) -> str:
        return f"/repos/{self.repository}/pulls"

    def find(self, branch: str) -> Pull | None:
        """People can open more from the same branch. One that was merged counts first, and then an open one."""
        return max(
            self._from(branch), key=lambda one: (self.is_merged(one), one.state == "open", one.number), default=None
        )

    def is_in_use(self, branch: str) -> bool:
        """By an open request, from it or into it."""
        into = _read(self.service.get(self._path, {"base": branch, "state": "open", "per_page": 1}))
        return bool(into) or any(pull.state == "open" for pull in self._from(branch))

    def _from(self, branch: str) -> list[Pull]:
        query = {"head": f"{self.repository.partition('/')[0]}:{branch}", "state": "all", "per_page": _PAGE}
        found: list[Pull] = []
        for page in range(1, _MOST_PAGES + 1):
            try:
                pulls = _read(self.service.get(self._path, query | {"page": page}))
            except Refused as refusal:
                raise self._explained(refusal) from None
            found += (pull for pull in pulls if pull.head.ref == branch)
            if len(pulls) < _PAGE:
                return found
        raise ConnectorError(f"GitHub lists over {_PAGE * _MOST_PAGES:,} pull requests from {branch}; report this")

    def is_merged(self, pull: Pull) -> bool:
        """A reviewer can point it at another branch, where it is not live."""
        return pull.merged_at is not None and pull.base.ref == self.base

    def open(self, branch: str, title: str, body: str) -> Pull:
        wanted = {"head": branch, "base": self.base, "title": title[:_LONGEST_TITLE], "body": body[:_LONGEST_BODY]}
        try:
            return _read([self.service.send("POST", self._path, wanted)])[0]
        except Refused as refusal:
            # An earlier try, whose answer was lost, may have opened it.
            if refusal.status == 422 and (pull := self.find(branch)):
                return pull
            raise self._explained(refusal) from None

    def close(self, pull: Pull, why: str) -> None:
        body = f"{why}\n\n{pull.body or ''}"[:_LONGEST_BODY]
        self.service.send("PATCH", f"{self._path}/{pull.number}", {"state": "closed", "body": body})

    def try_opening(self) -> None:
        """GitHub checks the token first, and then refuses a request from a branch to itself."""
        with ignoring(422):
            self.service.send("POST", self._path, {"head": self.base, "base": self.base, "title": "judge doctor"})

    def _explained(self, refusal: Refused) -> ConnectorError:
        remedies = {
            301: "the repository has moved, so give `repository` its new address",
            404: f"check `repository`, and that the token may see {self.repository}",
            422: "open a pull request by hand to see why",
        }
        return ConnectorError(f"{refusal}; {remedies[refusal.status]}") if refusal.status in remedies else refusal


def _read(answer: Any) -> list[Pull]:
    try:
        return _PULLS.validate_python(answer)
    except ValidationError:
        raise ConnectorError("GitHub's answer is no pull request; check `github_url`") from None
