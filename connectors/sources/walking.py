"""Finding the files under a source's path."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from connectors.formats.detection import UNKNOWN, may_be_a_log
from connectors.protocols import ConnectorError


def parts_of(root: Path) -> Sequence[str]:
    try:
        return _listed(root)
    except OSError as error:
        refuse(error)


def _listed(root: Path) -> Sequence[str]:
    if root.is_file():
        return [root.name]
    if not root.is_dir():
        raise ConnectorError(f"{root}: no such file or folder; give the path of the logs")
    paths: list[Path] = []
    for folder, folders, files in os.walk(root, onerror=refuse):
        # In a Maildir, `tmp` holds half-written mail, and `.Sent` is no hidden folder.
        maildir = _is_maildir(Path(folder))
        folders[:] = [
            name
            for name in folders
            if (_is_maildir(Path(folder, name)) if name.startswith(".") else not (maildir and name == "tmp"))
        ]
        paths += [Path(folder, name) for name in files if not name.startswith(".") and not _is_index(maildir, name)]
    paths = [path for path in paths if path.is_file()]
    if paths and not any(map(may_be_a_log, paths)):
        raise ConnectorError(f"{root}: holds files, but no log; all are {UNKNOWN}")
    return sorted(str(path.relative_to(root)) for path in paths)


def _is_maildir(folder: Path) -> bool:
    return (folder / "cur").is_dir() or (folder / "new").is_dir()


def _is_index(in_maildir: bool, name: str) -> bool:
    return in_maildir and name.startswith(("dovecot", "courier"))


def refuse(error: OSError) -> NoReturn:
    raise ConnectorError(f"{error.filename}: {error.strerror}; let the judge's user read it")
