"""One file on one branch, through a private bare clone. Nothing is checked out, and no push is forced."""

import os
from base64 import b64encode
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from itertools import chain
from pathlib import Path

from connectors.git import commits
from connectors.git.address import Address
from connectors.git.program import Git
from connectors.protocols import ConnectorError, Revision

_LIVE, _OTHER = "refs/heads/live", "refs/heads/other"
_REGULAR = (b"100644", b"100755")
_LARGEST_FILE = 5_000_000
_USER = "x-access-token"
_HELPER = f'!f() {{ echo username={_USER}; echo "password=$JUDGE_GIT_TOKEN"; }}; f'
_TO_CONNECT = (
    *("SSH_AUTH_SOCK", "GIT_SSH_COMMAND", "GIT_SSL_CAINFO", "SSL_CERT_FILE", "SSL_CERT_DIR"),
    *("http_proxy", "https_proxy", "no_proxy", "HTTPS_PROXY", "NO_PROXY"),
)
_SETTINGS = (
    ("gc.autoDetach", "false"),
    ("http.lowSpeedLimit", "1"),
    ("http.lowSpeedTime", "60"),
    ("i18n.commitEncoding", "UTF-8"),
)


@dataclass(frozen=True)
class Clone:
    """Use it under the agent's lock."""

    folder: Path
    address: Address
    branch: str
    file: str
    author: tuple[str, str]
    token_env: str | None

    @cached_property
    def _git(self) -> Git:
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            # Only a git that was killed can have left these.
            for lock in chain(self.folder.glob("*.lock"), self.folder.glob("refs/**/*.lock")):
                lock.unlink(missing_ok=True)
        except OSError as error:
            raise ConnectorError(f"{self.folder}: {error.strerror}; the judge keeps its clone there") from None
        env = {"GIT_DIR": str(self.folder), "GIT_LITERAL_PATHSPECS": "1"}
        for role in ("AUTHOR", "COMMITTER"):
            env[f"GIT_{role}_NAME"], env[f"GIT_{role}_EMAIL"] = self.author
        git = Git(self.folder, env)
        git("init", "--bare", "--quiet", "--template=")
        return git

    def _remote(self, *arguments: str) -> str:
        """The token is only in the environment, where a helper hands it to the repository's own host alone."""
        token = os.environ.get(self.token_env, "").strip() if self.token_env and self.address.origin else ""
        settings = list(_SETTINGS)
        if token:
            # The empty one switches off the user's own helpers, which might store the token.
            settings += [("credential.helper", ""), (f"credential.{self.address.origin}.helper", _HELPER)]
        env = {name: os.environ[name] for name in _TO_CONNECT if name in os.environ} | dict(self._git.env)
        env |= {"GIT_ALLOW_PROTOCOL": "file:http:https:ssh", "GIT_TERMINAL_PROMPT": "0", "JUDGE_GIT_TOKEN": token}
        env["GIT_CONFIG_COUNT"] = str(len(settings))
        for number, (key, value) in enumerate(settings):
            env[f"GIT_CONFIG_KEY_{number}"], env[f"GIT_CONFIG_VALUE_{number}"] = key, value
        secrets = (b64encode(f"{_USER}:{token}".encode()).decode(), token) if token else ()
        try:
            return Git(self.folder, env, secrets)(*arguments)
        except ConnectorError as error:
            access = (
                f"the token in {self.token_env}" if self.token_env and self.address.origin else "this user's access"
            )
            raise ConnectorError(f"{error}; check `repository`, `branch` and {access}") from None

    def fetch(self, branch: str | None = None) -> str:
        """The commit at the head of the live branch, or of another."""
        ref = _OTHER if branch else _LIVE
        wanted = f"+refs/heads/{branch or self.branch}:{ref}"
        self._remote("fetch", "--quiet", "--no-tags", "--no-recurse-submodules", self.address.url, wanted)
        return self._git("rev-parse", "--verify", ref)

    def has_branch(self, branch: str) -> bool:
        return bool(self._remote("ls-remote", self.address.url, f"refs/heads/{branch}"))

    def push(self, commit: str, branch: str, dry_run: bool = False) -> None:
        self._push(f"{commit}:refs/heads/{branch}", *["--dry-run"] * dry_run)

    def delete(self, branch: str, commit: str) -> None:
        """The lease overwrites nothing. It has the server refuse if the branch has left `commit`."""
        self._push(f":refs/heads/{branch}", f"--force-with-lease=refs/heads/{branch}:{commit}")

    def _push(self, change: str, *more: str) -> None:
        if mistake := self.address.mistake():
            raise ConnectorError(mistake)
        options = ["--quiet", "--no-follow-tags", "--no-recurse-submodules", "--no-signed", *more]
        self._remote("push", *options, self.address.url, change)

    def content(self, commit: str) -> bytes:
        entry = self._git.raw("ls-tree", "-lz", commit, "--", self.file).split()
        where = f"{self.file} on {self.branch}"
        if not entry:
            raise ConnectorError(f"there is no {where}; give `file` as its path from the repository's top")
        if entry[0] not in _REGULAR:
            raise ConnectorError(f"{where} is a link or a folder; give `file` the path of the prompt itself")
        if int(entry[3]) > _LARGEST_FILE:
            raise ConnectorError(f"{where} has over {_LARGEST_FILE:,} bytes; check that `file` is the prompt")
        content = self._git.raw("cat-file", "blob", entry[2].decode())
        if content.startswith(b"version https://git-lfs."):
            raise ConnectorError(f"{where} is kept in Git LFS; commit the prompt as a plain file")
        return content

    def commit(self, parent: str, content: bytes, message: str) -> str:
        blob = self._git.raw("hash-object", "-w", "--no-filters", "--stdin", given=content).strip()
        tree = self._with(parent, self.file.encode().split(b"/"), blob).decode()
        sealed = f"{message}\n{self._seal(tree, parent, message)}"
        return self._git("commit-tree", "--no-gpg-sign", "-p", parent, tree, given=sealed.encode())

    def is_own(self, commit: str) -> bool:
        """As the judge made it. An author's name proves nothing, since amending and rebasing keep it."""
        tree, parents, text = self._git(
            "show", "-s", "--encoding=UTF-8", "--format=format:%T%x00%P%x00%B", commit
        ).split("\0", 2)
        message, _, seal = text.rpartition("\n")
        return f"{seal}\n" == self._seal(tree, parents, message)

    def _seal(self, tree: str, parent: str, message: str) -> str:
        return f"Boundary-Judge: {sha256(os.fsencode(f'{tree} {parent} {message}')).hexdigest()[:16]}\n"

    def _with(self, tree: str, path: list[bytes], blob: bytes) -> bytes:
        """A tree like this one, but for the content at `path`."""
        entries = []
        for entry in filter(None, self._git.raw("ls-tree", "-z", tree).split(b"\0")):
            details, name = entry.split(b"\t", 1)
            mode, kind, held = details.split()
            if name == path[0]:
                held = self._with(held.decode(), path[1:], blob) if path[1:] else blob
            entries.append(b"%s %s %s\t%s\0" % (mode, kind, held, name))
        return self._git.raw("mktree", "-z", given=b"".join(entries)).strip()

    def changes_only_the_file(self, head: str, other: str) -> bool:
        changed = self._git("diff-tree", "-r", "-z", "--name-only", self._git("merge-base", head, other), other)
        return changed == f"{self.file}\0"

    def includes(self, head: str, commit: str) -> bool:
        return self._git("merge-base", head, commit, fine=(0, 1, 128)) == commit

    def revisions(self) -> Iterator[Revision]:
        return commits.log(self._git, self.fetch(), self.file)
