"""Git, with no hooks and none of the judge's secrets."""

import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from connectors.protocols import ConnectorError

LINK, SUBMODULE, ABSENT = "120000", "160000", "000000"
_SECONDS, _LONGEST_ERROR = 600, 400
_HARMLESS = ("PATH", "HOME", "USER", "LOGNAME", "SHELL", "TERM", "TMPDIR", "TZ", "LANG", "LC_ALL", "XDG_CONFIG_HOME")
_PLAIN = ("core.hooksPath=/dev/null", "core.fsmonitor=false", "core.splitIndex=false", "log.showSignature=false")


def environment(named: Sequence[str] = ()) -> dict[str, str]:
    """A list of what to keep, since a secret can have any name. With no protocol allowed, git cannot push."""
    return {"GIT_ALLOW_PROTOCOL": "none"} | {key: os.environ[key] for key in (*_HARMLESS, *named) if key in os.environ}


@dataclass(frozen=True)
class Git:
    folder: Path
    env: Mapping[str, str] = field(default_factory=dict, repr=False)
    secrets: Sequence[str] = field(default=(), repr=False)
    """To keep out of errors, as a server may echo them."""

    def raw(self, *arguments: str, given: bytes = b"", fine: tuple[int, ...] = (0,)) -> bytes:
        command = ["git", "--no-optional-locks", "--no-replace-objects", "-C", str(self.folder)]
        command += [word for setting in _PLAIN for word in ("-c", setting)]
        env = environment() | dict(self.env)
        try:
            # With no terminal, neither git nor ssh can wait for a password.
            done = subprocess.run(
                [*command, *arguments],
                input=given,
                capture_output=True,
                env=env,
                timeout=_SECONDS,
                start_new_session=True,
            )
        except OSError as error:
            raise ConnectorError(f"git cannot be started: {error.strerror}; install it") from None
        except subprocess.TimeoutExpired:
            raise ConnectorError(
                f"git {arguments[0]} took over {_SECONDS} s in {self.folder}; try it by hand"
            ) from None
        if done.returncode not in fine:
            said = done.stderr.decode(errors="replace")
            for secret in self.secrets:
                said = said.replace(secret, "[token]")
            said = "".join(filter(str.isprintable, " ".join(said.split())))[:_LONGEST_ERROR]
            raise ConnectorError(f"git {arguments[0]} failed in {self.folder}: {said}")
        return done.stdout

    def __call__(self, *arguments: str, given: bytes = b"", fine: tuple[int, ...] = (0,)) -> str:
        return os.fsdecode(self.raw(*arguments, given=given, fine=fine)).removesuffix("\n")

    def top(self) -> Path | None:
        """The top of the checkout that the folder is in."""
        found = self("rev-parse", "--show-toplevel", fine=(0, 128))
        return Path(found) if found else None

    def shared(self, name: str = ".") -> Path:
        """A place in the repository, which is the same from each of its worktrees."""
        return Path(self("rev-parse", "--path-format=absolute", "--git-common-dir"), name).resolve()

    def modes(self, commit: str) -> dict[str, str]:
        entries = (entry.partition("\t") for entry in self("ls-tree", "-rz", commit).split("\0") if entry)
        return {path: details.split()[0] for details, _, path in entries}

    def text(self, blob: str) -> str:
        return self.raw("cat-file", "blob", blob).decode("utf-8-sig", errors="replace").replace("\r\n", "\n")


@contextmanager
def worktree(repository: Git, base: str) -> Iterator[Git]:
    """On no branch, so that what is committed in it reaches none."""
    with tempfile.TemporaryDirectory(prefix="judge-goal-", ignore_cleanup_errors=True) as scratch:
        folder = Path(scratch, Path(scratch).name)
        repository("worktree", "add", "--detach", str(folder), base)
        # Named outright, or a worktree that lost its .git file would lead git to some other repository.
        own = Git(folder)("rev-parse", "--absolute-git-dir")
        try:
            yield Git(folder, {"GIT_DIR": own, "GIT_WORK_TREE": str(folder)})
        finally:
            # `git worktree remove` refuses a damaged one, and `prune` would reach the owner's too.
            shutil.rmtree(own, ignore_errors=True)
