"""The token that opens the dashboard and the API."""

import os
import re
import secrets
from pathlib import Path

import structlog
from filelock import FileLock

from judge.errors import JudgeError

log = structlog.get_logger()

VARIABLE = "JUDGE_WEB_TOKEN"
_SHORT = 16


def web_token(folder: Path) -> str:
    """From the environment, or else from the data folder, where the first caller leaves a new one."""
    if token := os.environ.get(VARIABLE, "").strip():
        if len(token) < _SHORT:
            log.warning(f"{VARIABLE} is short enough to be guessed; use {_SHORT} characters or more, or unset it")
        return _typable(token, VARIABLE)
    path = folder / "web-token"
    try:
        with FileLock(folder / "locks" / "web-token.lock", mode=0o600):
            if not path.exists() or not path.read_bytes().strip():
                path.touch(mode=0o600)
                path.chmod(0o600)
                path.write_text(secrets.token_urlsafe(32) + "\n")
            return _typable(path.read_text("utf-8-sig", "replace").strip(), path)
    except OSError as error:
        raise JudgeError(f"{path}: {error.strerror}; mend its permissions, or set {VARIABLE}") from None


def _typable(token: str, place: object) -> str:
    if not re.fullmatch(r"[ -~]{1,500}", token):
        raise JudgeError(f"{place} cannot be sent in a header; use one line of up to 500 ASCII characters")
    return token
