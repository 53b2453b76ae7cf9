"""The pure rules behind a defect's state, and behind linking an edit."""

from dataclasses import replace
from random import Random

import pytest

from judge.records.patch import Change
from judge.records.states import DefectState
from judge.tracking.linking import only_removes
from judge.tracking.state import History, Watched, state_of

DOTS = [("not_happened", 0, 2)] * 4 + [("happened_again", 1, 1), ("no_occasion", 0, 1), ("waiting_for_you", 0, 1)]


def test_solved_takes_a_live_fix_and_three_greens_after_the_last_finding_and_deriving_again_changes_nothing():
    chance, reached = Random(14), set()
    flags = ("seen_anew", "not_live", "all_dismissed", "retired", "was_solved")
    for _ in range(2000):
        dots = [Watched(number, *chance.choice(DOTS)) for number in range(chance.randrange(9))]
        doubts = [chance.choice([None, *range(9)]) for _ in range(chance.choice([0, 0, 1, 2]))]
        history = History(chance.random() < 0.8, dots, unreviewed=doubts, **{f: chance.random() < 0.2 for f in flags})
        state = state_of(history).state
        reached.add(state)
        if state is DefectState.SOLVED:
            since = "".join("x" if one.findings else one.dot[:3] for one in dots).split("x")[-1]
            assert history.has_fix and not history.not_live and not history.seen_anew and since.count("not") >= 3
            assert history.was_solved or not doubts
        assert state.is_closed or not history.retired
        assert state_of(replace(history, was_solved=state is DefectState.SOLVED)).state is state
    assert reached == set(DefectState)


@pytest.mark.parametrize(
    ("before", "after", "refused"),
    [
        ("Greet.\nNever guess a number.\nSmile.", "Greet.\nGuess.", True),
        ("Greet.\nNever guess a number.\nSmile.", "Greet.\nSmile.", True),
        ("Greet.\nNever guess a number.\nSmile.", "Greet.\nGuess.\nSmile.", True),
        ("Greet.\nNever guess a number.\nSmile.", "Greet.\nNever guess\nSmile.", True),
        ("Greet. Never guess a number. Smile.", "Greet. Smile.", True),
        ("Greet.\nNever guess a number.\nSmile.", "Greet.\nGive no numbers.\nSmile.", False),
        ("Greet.\nNever guess a number.\nAlways answer.", "Greet.", False),
    ],
)
def test_only_an_edit_that_does_more_than_remove_the_fix_can_be_one(before, after, refused):
    fix = Change(added=("Never guess a number.",))
    assert only_removes(fix, before, after, ["Greet.\nGuess."]) is refused
