"""A prompt file's versions in git."""

from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from connectors.git.program import ABSENT, LINK, Git
from connectors.protocols import ConnectorError, Revision

_FORMAT = "--format=%x01%H%x00%at%x00%aN%x00%s"


def is_tracked(file: Path) -> bool:
    """Git need not be installed where there is no repository."""
    return any((folder / ".git").exists() for folder in file.resolve().parents)


def revisions(file: Path) -> Iterator[Revision]:
    file = file.resolve()
    git = Git(file.parent, {"GIT_LITERAL_PATHSPECS": "1"})
    if git("rev-parse", "--verify", "--quiet", "HEAD", fine=(0, 1)):
        yield from log(git, "HEAD", file.name)


def log(git: Git, head: str, file: str) -> Iterator[Revision]:
    """Newest first and through renames. What stood only on a side branch was never live, so a merge is one step."""
    options = ("--follow", "--first-parent", "-m", "--raw", "--no-abbrev", "-z", "--encoding=UTF-8")
    for record in git.raw("log", *options, _FORMAT, head, "--", file).split(b"\1")[1:]:
        try:
            commit, seconds, author, subject, change, *_ = record.decode(errors="replace").split("\0")
            _, mode, _, blob, _ = change.split()
            at = datetime.fromtimestamp(int(seconds), UTC)
        except (ValueError, OverflowError):
            raise ConnectorError(f"git's log of {file} has a commit that cannot be read; try `git fsck`") from None
        if mode not in (ABSENT, LINK):
            yield Revision(f"git {commit}", at, git.text(blob), author, subject)
