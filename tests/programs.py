"""Finding the servers that tests start."""

import os
from pathlib import Path

import pytest


def program(pattern):
    """The newest program at this absolute glob. Without one the test is skipped, and in CI it fails."""
    if found := sorted(Path("/").glob(pattern.lstrip("/"))):
        return found[-1]
    return (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{pattern} is missing; `make test` installs it")
