"""A worktree's files at one moment. Taking it writes nothing to the worktree or its repository."""

import os
import re
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from connectors.git.program import ABSENT, SUBMODULE, Git
from judge.errors import JudgeError

_RAW = ("--raw", "-z", "--no-renames", "--no-abbrev", "--ignore-submodules=none")
_CHANGE = re.compile(r":\d{6} (\d{6}) \w+ (\w+) \w+\0([^\0]+)\0")
_AUTHOR = ("-c", "user.name=Boundary Judge", "-c", "user.email=judge@localhost")


@dataclass(frozen=True, order=True)
class Change:
    """One state that a path has had since the base. A rename is a removal and an addition."""

    path: str
    mode: str
    blob: str

    @property
    def removes(self) -> bool:
        return self.mode == ABSENT


@dataclass(frozen=True)
class Snapshot:
    git: Git
    """It has an index and a store for new objects of its own."""
    base: str
    tree: str
    changes: tuple[Change, ...]
    messages: str
    """Of the commits since the base."""

    @property
    def is_empty(self) -> bool:
        return self.tree == self.git("rev-parse", f"{self.base}^{{tree}}")

    @contextmanager
    def copy(self) -> Iterator[Path]:
        """Just what a commit would hold, so that no ignored file helps a check to pass."""
        with tempfile.TemporaryDirectory(prefix="judge-verify-", ignore_cleanup_errors=True) as folder:
            self.git("checkout-index", "--all", f"--prefix={folder}/")
            yield Path(folder).resolve()

    def commit(self, repository: Git, message: str) -> str:
        """As one commit on the base. Only now do its files enter the repository."""
        commit = self.git(*_AUTHOR, "commit-tree", "--no-gpg-sign", "-p", self.base, self.tree, given=message.encode())
        pack = self.git.raw("pack-objects", "--revs", "--stdout", given=f"{commit}\n^{self.base}\n".encode())
        repository("unpack-objects", given=pack)
        return commit


@contextmanager
def take(work: Git, base: str, data_dir: Path) -> Iterator[Snapshot]:
    if work("merge-base", base, "HEAD", fine=(0, 1)) != base:
        raise JudgeError(f"{work.folder} does not build on commit {base[:12]}; start from it, or write a new goal")
    with tempfile.TemporaryDirectory(prefix="judge-snapshot-") as scratch:
        objects = Path(scratch, "objects")
        (objects / "info").mkdir(parents=True)
        (objects / "info" / "alternates").write_bytes(bytes(work.shared("objects")) + b"\n")
        # A fresh index also forgets any file that was marked as unchanged.
        git = Git(work.folder, {**work.env, "GIT_INDEX_FILE": f"{scratch}/index", "GIT_OBJECT_DIRECTORY": str(objects)})
        git("read-tree", "HEAD")
        git("add", "--update")
        untracked = git("ls-files", "-z", "--others", "--exclude-standard").split("\0")[:-1]
        new = [path for path in untracked if not (work.folder.resolve() / path).is_relative_to(data_dir.resolve())]
        nested = [Change(path.rstrip("/"), SUBMODULE, "") for path in new if path.endswith("/")]
        files = b"".join(os.fsencode(path) + b"\0" for path in new if not path.endswith("/"))
        git("update-index", "--add", "--replace", "-z", "--stdin", given=files)
        tree, commits = git("write-tree"), work.raw("rev-list", f"{base}..HEAD")
        listings = (
            work("diff-tree", "--stdin", "-r", "-m", "--root", *_RAW, given=commits),
            work("diff-index", "--cached", *_RAW, base),
            git("diff-tree", "-r", *_RAW, base, tree),
        )
        changes = {Change(path, mode, blob) for listed in listings for mode, blob, path in _CHANGE.findall(listed)}
        messages = work("log", "--format=%B", f"{base}..HEAD")
        yield Snapshot(git, base, tree, tuple(sorted({*changes, *nested})), messages)
