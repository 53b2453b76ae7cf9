"""Each test runs once for every registered kind, on that kind's rig."""

import pytest

from judge.kinds import registry
from tests.contract.rigs import rig_of

KINDS = {"sources": list(registry._SOURCES), "platforms": list(registry._PLATFORMS)}


def pytest_generate_tests(metafunc):
    if "rig" in metafunc.fixturenames:
        side = metafunc.module.SIDE
        metafunc.parametrize("rig", [_case(side, kind) for kind in KINDS[side]], indirect=True)


def _case(side, kind):
    try:
        slow = rig_of(side, kind).slow
    except ModuleNotFoundError:
        slow = False  # Its tests fail, and those of the other kinds still run.
    return pytest.param((side, kind), id=kind, marks=[pytest.mark.slow] if slow else [])


@pytest.fixture
def rig(request, tmp_path, monkeypatch):
    side, kind = request.param
    with rig_of(side, kind)(kind, tmp_path, monkeypatch, request.getfixturevalue) as rig:
        assert rig.cannot.keys() <= set(rig.points) and all(rig.cannot.values())
        rig.set_up()
        yield rig


@pytest.fixture
def needs(rig):
    def check(point):
        if point in rig.cannot:
            pytest.skip(f"{rig.kind}: {rig.cannot[point]}")

    return check
