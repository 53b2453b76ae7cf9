"""The demo's end: the dashboard, on what has just happened."""

import os
import shlex
import socket
import sys

from judge.agent import Judge
from judge.kinds.daemon import WebSettings
from judge.round import run_round
from judge.serving.signals import stopping_gently
from judge.terminal.output import say
from judge.web.server import listening
from judge.web.token import VARIABLE, web_token

_LOOK_FOR_STOP_SECONDS = 0.2


def free_port() -> int:
    """The usual one, unless a real judge has it."""
    usual = WebSettings()
    try:
        probe = socket.create_server((usual.host, usual.port))
    except OSError:
        probe = socket.create_server((usual.host, 0))
    with probe:
        return int(probe.getsockname()[1])


def show(judge: Judge) -> None:
    """With nobody at a terminal to stop it, this only says how to start it, and keeps the token out of their log."""
    config = f"--config {shlex.quote(str(judge.config.path))}"
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        say(f"Start it with: judge serve {config}")
        say(f"Sign in with the token that this prints: judge token {config}")
        say(f"The dashboard is then at {judge.config.web.link()}")
        return
    token = f"the one in {VARIABLE}" if os.environ.get(VARIABLE, "").strip() else web_token(judge.store.folder)
    with stopping_gently(judge), listening(judge) as address:
        say(f"Ctrl-C ends the demo. To come back later: judge serve {config}")
        say(f"Sign in with any name and this token: {token}")
        say(f"The dashboard is at {address}/")
        while not judge.stopping.is_set():
            if judge.wake.wait(_LOOK_FOR_STOP_SECONDS):
                judge.wake.clear()
                run_round(judge)
