"""Whatever happens in whatever order, the faces agree, solved means fixed, and nothing goes live unasked.

`JUDGE_SEEDS=100-300 pytest tests/sequences -m slow` plays those seeds. A failure prints the steps that led to it.
"""

import os
from functools import partialmethod
from random import Random

import pytest

from connectors.platforms.prompt_file import PromptFile
from judge.agent import Judge
from judge.people import marks
from judge.records.evidence import Verdict
from judge.repair import publish
from judge.replay.trial import Trial
from judge.tracking import diary
from judge.views import standing
from tests.browser.conftest import serve  # noqa: F401
from tests.sequences import business
from tests.sequences.ledger import Ledger
from tests.sequences.owner import Owner
from tests.sequences.promises import DISAGREE, UNASKED, UNFIXED
from tests.world import ASKING, ORDINARY

FIRST, _, LAST = os.environ.get("JUDGE_SEEDS", "3-4").partition("-")


@pytest.fixture
def start(world, serve, monkeypatch):  # noqa: F811
    def begin(seed, mode):
        ledger, write = Ledger(world, mode == "auto"), PromptFile.write

        def watched(platform, prompt):
            ledger.before_write(prompt)
            write(platform, prompt)

        monkeypatch.setattr(PromptFile, "write", watched)
        monkeypatch.setattr(Judge, "__init__", partialmethod(Judge.__init__, clock=lambda: world.now))
        world.agent = business.agent
        world.configure(mode)
        world.edit_rules('["call you back"] }', '["call you back"] }\noccasion = { any = ["ring"] }\nfix = "owner"')
        world.customers(ASKING[0], *ORDINARY)
        return Owner(world, serve(), ledger, Random(seed))

    return begin


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(1, 4), *(pytest.param(seed, 25, marks=pytest.mark.slow) for seed in range(int(FIRST), int(LAST or FIRST) + 1))],
)
def test_every_promise_holds_after_every_step(start, seed, steps):
    owner = start(seed, "auto" if seed % 3 else "approve")
    owner.play(*["pause"] * (seed % 4 == 0), *["break_writes"] * (seed % 5 == 0), "round")
    owner.wander(steps)


def _passes_anything(trial):
    return Verdict(verdict="proved", reason="it was never tried")


FAULTS = {
    "status has its own words": (DISAGREE, "approve", (standing, "_COARSE", {}), ["round"]),
    "a state ignores a restore": (
        UNFIXED,
        "auto",
        (diary, "follow", lambda *_: None),
        ["round", "clean_rounds", "restore"],
    ),
    "the gate is skipped": (UNASKED, "auto", (Trial, "run", _passes_anything), ["round"]),
    "a pause is ignored": (UNASKED, "auto", (publish, "_is_held", lambda *_, **__: False), ["pause", "round"]),
    "a person is overruled": (
        UNASKED,
        "auto",
        (publish, "_why_it_needs_reading", lambda *_: None),
        ["round", "restore", "round"],
    ),
    "a preview may be stale": (UNASKED, "auto", (marks, "require", lambda *_: None), ["round", "edit", "restore"]),
}


@pytest.mark.slow
@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(start, monkeypatch, fault):
    promise, mode, planted, steps = FAULTS[fault]
    monkeypatch.setattr(*planted)
    with pytest.raises(AssertionError, match=promise):
        start(1, mode).play(*steps)
