"""A real process is killed before each lasting effect of a round that publishes, one after the other."""

import os
import signal
import sys
from contextlib import contextmanager
from functools import partial
from itertools import count

import httpx
import pytest
from sqlalchemy import Engine, event

from tests.faults import invariants
from tests.world import INSTEAD


@contextmanager
def dying_at(number, trail):
    """For the forked process. Dying before each effect is also dying after the one before it."""
    steps = count(1)

    def step(name):
        if next(steps) == number:
            trail.write_text(name)
            os.kill(os.getpid(), signal.SIGKILL)

    def statement(connection, cursor, sql, *_):
        if not sql.startswith(("SELECT", "PRAGMA")):
            connection.info.setdefault("wrote", set()).add(sql.replace("INTO ", "").replace("FROM ", "").split()[1])

    def commit(connection):
        if tables := connection.info.pop("wrote", None):
            step("commit " + " ".join(sorted(tables)))

    def sending(client, request, send=httpx.Client.send, **options):
        if request.method != "GET":
            step(request.method)
        return send(client, request, **options)

    def audited(name, arguments):
        if name in ("tempfile.mkstemp", "os.rename"):
            step(f"{name} {'mail' if '.eml' in str(arguments[0]) else 'prompt'}")
        elif name == "http.client.connect":
            step("Resend")

    event.listen(Engine, "before_cursor_execute", statement)
    event.listen(Engine, "commit", commit)
    httpx.Client.send = sending
    sys.addaudithook(audited)
    yield


@pytest.mark.slow
@pytest.mark.parametrize(
    ("kind", "effects"),
    [
        ("local", ["tempfile.mkstemp prompt", "os.rename prompt", "tempfile.mkstemp mail", "os.rename mail"]),
        # The first request asks what became of an earlier mail.
        ("hosted", ["Resend", "PATCH", "Resend"]),
    ],
)
def test_whatever_step_is_killed_the_next_round_publishes_once(rig_at, tmp_path, kind, effects):
    trail, killed_at = tmp_path / "step", []
    for number in count(1):
        rig = rig_at(kind, "proved")
        if (code := rig.forked_round(partial(dying_at, number, trail))) == 0:
            break
        assert code == -signal.SIGKILL
        killed_at.append(trail.read_text())
        invariants.recover(rig)
        assert INSTEAD in rig.live
    assert [step for step in killed_at if not step.startswith("commit")] == effects
    assert {"commit attempt", "commit mail"} <= set(killed_at) and any("diary" in step for step in killed_at)
