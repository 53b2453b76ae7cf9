"""One exchange with the owner's script: JSON on its standard input, and JSON on its standard output."""

import contextlib
import json
import os
import signal
import subprocess
import tempfile
import threading
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from connectors.protocols import ModelDown, ModelError, ModelUnavailable

MAX_OUTPUT_BYTES = 16_000_000


def exchange(
    command: Sequence[str],
    folder: Path,
    timeout: float,
    request: Mapping[str, Any],
    env: Mapping[str, str] | None = None,
) -> object:
    """No shell is involved. What the script says on standard error can hold a secret, so it is dropped."""
    name = f"the command {command[0]}"
    with tempfile.TemporaryFile() as given:
        given.write(json.dumps(request).encode() + b"\n")
        given.seek(0)
        try:
            process = subprocess.Popen(
                command,
                cwd=folder,
                env=env,
                stdin=given,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                process_group=0,
            )
        except OSError as error:
            raise ModelUnavailable(f"{name} cannot be started: {error.strerror}; check `command`") from None
    output, late = _finish(process, timeout)
    if late:
        raise ModelDown(f"{name} did not end within {timeout:g} s; mend it, or raise `timeout`")
    if len(output) > MAX_OUTPUT_BYTES:
        raise ModelError(f"{name} printed more than {MAX_OUTPUT_BYTES:,} bytes; print the reply alone")
    if process.returncode:
        raise ModelError(f"{name} exited with {process.returncode}; run it by hand to see why")
    try:
        return json.loads(output)
    except (ValueError, RecursionError):
        raise ModelError(f"{name} printed no JSON; print one object, and send its logs to standard error") from None


def _finish(process: subprocess.Popen[bytes], timeout: float) -> tuple[bytes, bool]:
    """Its output, and whether its time ran out. What it started is stopped with it."""
    late = threading.Event()

    def stop() -> None:
        with contextlib.suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGKILL)

    def give_up() -> None:
        late.set()
        stop()

    timer = threading.Timer(timeout, give_up)
    timer.start()
    try:
        with process:
            output = process.stdout.read(MAX_OUTPUT_BYTES + 1) if process.stdout else b""
            if len(output) > MAX_OUTPUT_BYTES:
                stop()
    finally:
        timer.cancel()
    return output, late.is_set()
