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
    assert before(AttemptState.PUBLISHED) == {AttemptState.PUBLISHING, AttemptState.PENDING}
    assert before(AttemptState.PENDING) == {AttemptState.PUBLISHING}
    assert before(AttemptState.PUBLISHING) == {AttemptState.PASSED, AttemptState.WAITING}
    assert before(AttemptState.WAITING) == {AttemptState.PASSED}


@pytest.mark.parametrize("name", ["refused", "inconclusive", "published", "applied", "rejected", "superseded"])
def test_an_attempt_that_has_ended_stays_so(name):
    assert after(AttemptState(name)) == set()


def test_a_rejection_is_final_and_nothing_but_an_open_decision_is_approved():
    assert not after(DecisionState.REJECTED) and not after(DecisionState.RETRACTED)
    assert after(DecisionState.ANSWERED) == {DecisionState.RETRACTED}
    assert after(DecisionState.WITHDRAWN) == {DecisionState.OPEN}
    assert {state for state in DecisionState if DecisionState.APPROVED in after(state)} == {DecisionState.OPEN}
