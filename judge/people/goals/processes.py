"""Running the coding command and the checks: no shell, no secrets but those named, and a time limit."""

import contextlib
import os
import signal
import subprocess
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from connectors.git.program import environment
from judge.errors import JudgeError
from judge.kinds.goal import GoalSettings

_TAIL_BYTES, _SHORTEST_SECRET = 4000, 8


@dataclass(frozen=True)
class Failed:
    how: str
    output: str
    """The end of what it printed."""


def run(command: Sequence[str], folder: Path, settings: GoalSettings, given: Path = Path(os.devnull)) -> Failed | None:
    with tempfile.TemporaryFile() as output, given.open("rb") as stdin:
        env, seconds = environment(settings.pass_env), settings.timeout.total_seconds()
        try:
            process = subprocess.Popen(
                command, cwd=folder, env=env, stdin=stdin, stdout=output, stderr=output, start_new_session=True
            )
        except OSError as error:
            raise JudgeError(f"{command[0]} cannot be started: {error.strerror}; check the `goal` table") from None
        try:
            how = f"exited with {process.returncode}" if process.wait(seconds) else None
        except subprocess.TimeoutExpired:
            how = f"did not end within {seconds:g} s"
        finally:
            # What it left running could change files after they were verified.
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        # More is read than kept, so that the cut leaves no half of a secret.
        output.seek(max(0, output.seek(0, os.SEEK_END) - 8 * _TAIL_BYTES))
        tail = output.read().decode(errors="replace")
    for name in (name for name in settings.pass_env if len(env.get(name, "")) >= _SHORTEST_SECRET):
        tail = tail.replace(env[name], f"[{name}]")
    return Failed(how, tail[-_TAIL_BYTES:].strip()) if how else None
