from contextlib import ExitStack
from functools import cache

import pytest

from tests.faults.rig import Rig


@pytest.fixture(scope="session")
def _rigs(tmp_path_factory):
    """Tests share them, and go back to a saved stage, since proving a patch anew for each would be slow."""
    with ExitStack() as stack:
        yield cache(lambda kind: Rig(tmp_path_factory.mktemp(kind), kind, stack))


@pytest.fixture
def rig_at(_rigs, monkeypatch, _this_machine_only):
    def at(kind, stage):
        rig = _rigs(kind)
        for name, value in rig.environment.items():
            monkeypatch.setenv(name, value)
        return rig.go_to(stage)

    return at
