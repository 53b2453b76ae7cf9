"""Secrets as files, the way systemd and Docker hand them over: each is named after the variable that it stands for."""

import os
from pathlib import Path

from boundaries.settings import SettingsError, read_text


def load() -> None:
    """A variable that is already set wins."""
    if not (folder := os.environ.get("CREDENTIALS_DIRECTORY")):
        return
    try:
        files = [file for file in Path(folder).iterdir() if file.name.isidentifier() and file.is_file()]
    except OSError as error:
        raise SettingsError(f"{folder}: {error.strerror}; CREDENTIALS_DIRECTORY must name a folder") from None
    for file in (file for file in files if not os.environ.get(file.name)):
        if "\0" in (value := read_text(file).strip()):
            raise SettingsError(f"{file}: not UTF-8 text; save only the secret in it, as UTF-8")
        os.environ[file.name] = value
