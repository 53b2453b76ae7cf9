"""What may follow what, in the lives of attempts and decisions."""

from contextlib import suppress

import pytest

from judge.errors import JudgeError
from judge.records.states import AttemptState, DecisionState


def after(state):
    allowed = set()
    for new in type(state):
        with suppress(JudgeError):
            allowed.add(state.to(new))
    return allowed


def before(new):
    return {state for state in type(new) if new in after(state)}


def test_only_an_attempt_that_passed_can_go_live():
    assert before(AttemptState.PUBLISHED) == {AttemptState.PUBLISHING}
    assert before(AttemptState.PUBLISHING) == {AttemptState.PASSED, AttemptState.WAITING}
    assert before(AttemptState.WAITING) == {AttemptState.PASSED}


@pytest.mark.parametrize("name", ["refused", "inconclusive", "published", "applied", "rejected", "superseded"])
def test_an_attempt_that_has_ended_stays_so(name):
    assert after(AttemptState(name)) == set()


def test_a_persons_word_on_a_decision_is_final():
    assert {state for state in DecisionState if after(state)} == {DecisionState.OPEN, DecisionState.WITHDRAWN}
    assert after(DecisionState.WITHDRAWN) == {DecisionState.OPEN}
