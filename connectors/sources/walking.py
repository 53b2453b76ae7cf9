"""Finding what lies under a source's path. What cannot be entered or opened is listed too, so that it is named."""

import os
import re
import stat
from collections import deque
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NoReturn

from connectors.formats.detection import may_be_a_log
from connectors.formats.unknown import UNKNOWN, is_harmless
from connectors.protocols import ConnectorError, Problem

_LITTER = re.compile(r"\.DS_Store|\._.*|\.(git)?keep|\.gitignore|Thumbs\.db|desktop\.ini|lost\+found", re.IGNORECASE)


def parts_of(root: Path) -> Sequence[str]:
    try:
        if root.is_file():
            return [root.name]
        if not root.is_dir():
            remedy = "give a folder, not a pattern" if "*" in str(root) else "give the path of the logs"
            raise ConnectorError(f"{root}: no such file or folder; {remedy}")
        parts = sorted(str(path.relative_to(root)) for path in _walk(root))
    except OSError as error:
        refuse(error)
    if parts and not any(obstacle(root, part) or may_be_a_log(root / part) for part in parts):
        raise ConnectorError(f"{root}: holds files, but no log; all are {UNKNOWN}")
    return parts


def _walk(root: Path) -> Iterator[Path]:
    """Each folder once. Links come last, so that a new one does not rename the files that it leads to."""
    folders, seen = deque([root]), set()
    while folders:
        folder = folders.popleft()
        if (real := os.path.realpath(folder)) in seen:
            continue
        seen.add(real)
        try:
            with os.scandir(folder) as listing:
                entries = sorted(listing, key=lambda entry: entry.name)
        except OSError:
            if folder == root:
                raise
            yield folder
            continue
        in_maildir = _is_maildir(folder)
        for entry in entries:
            is_servers = in_maildir and entry.name.startswith(("dovecot", "courier"))
            if is_servers or _LITTER.fullmatch(entry.name):
                continue
            path = folder / entry.name
            if in_maildir and entry.name == "tmp" and _is_folder(folder / "cur"):
                continue  # Half-written mail.
            if not _is_folder(path) or _is_hidden(path) or _leads_above(root, path):
                yield path
            elif entry.is_symlink():
                folders.append(path)
            else:
                folders.appendleft(path)


def obstacle(root: Path, part: str) -> Problem | None:
    """Why a part is not to be opened."""
    if not _is_folder(root):
        return None
    where = str(path := root / part)
    if _is_hidden(path):
        return Problem(where, "is hidden, so it is not read", "passed")
    try:
        mode = path.stat().st_mode
    except OSError as error:
        if not os.path.islink(path):  # noqa: PTH114
            return None  # Opening it names the cause.
        message = f"a link that cannot be followed ({error.strerror}); mend or remove it"
        return Problem(where, message, "passed" if is_harmless(path) else "lost")
    if stat.S_ISREG(mode):
        is_shut = is_harmless(path) and not os.access(path, os.R_OK)
        return Problem(where, "may not be read, and is no log by its name", "passed") if is_shut else None
    if not stat.S_ISDIR(mode):
        may_carry_logs = stat.S_ISFIFO(mode) and not is_harmless(path)
        return Problem(where, "is no ordinary file; write the logs to one", "lost" if may_carry_logs else "passed")
    if _leads_above(root, path):
        return Problem(where, "leads to a folder above the logs, so it is not followed", "passed")
    return Problem(where, "a folder that cannot be listed; let the judge's user read it")


def _leads_above(root: Path, path: Path) -> bool:
    """Following it would take in the config, the judge's own mail and perhaps the whole disk."""
    return Path(os.path.realpath(path)) in Path(os.path.realpath(root)).parents


def _is_hidden(path: Path) -> bool:
    """A Maildir's `.Sent` is not."""
    return path.name.startswith(".") and not _is_maildir(path)


def _is_maildir(folder: Path) -> bool:
    return _is_folder(folder / "cur") or _is_folder(folder / "new")


def _is_folder(path: Path) -> bool:
    return os.path.isdir(path)  # noqa: PTH112 (`Path.is_dir` raises where it may not look)


def refuse(error: OSError) -> NoReturn:
    raise ConnectorError(f"{error.filename}: {error.strerror}; let the judge's user read it")
