"""Writing a file so that a reader, or a crash, finds all of the old content or all of the new."""

import contextlib
import errno
import os
import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path


def can_replace(path: Path) -> bool:
    return os.access(path.resolve().parent, os.W_OK)


def why_unwritten(path: Path, error: OSError, remedy: str) -> str:
    is_full = error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
    return f"{path}: {error.strerror}; {'make room on that disk' if is_full else remedy}"


def replace_file(path: Path, content: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(content)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft to fill. An existing file keeps its mode and, if we may set it, its owner. A new one is private."""
    path = path.resolve()
    handle, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(handle, "wb") as file:
            yield draft
            os.fsync(file.fileno())
        if path.exists():
            shutil.copymode(path, draft)
            old = path.stat()
            with contextlib.suppress(PermissionError):
                os.chown(draft, -1, old.st_gid)
                os.chown(draft, old.st_uid, -1)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
