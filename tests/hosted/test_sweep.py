"""Going over the past again reaches every day, at a cost that does not grow with the past."""

from hypothesis import given
from hypothesis import strategies as st

from connectors.hosted.late import Late
from connectors.sweep import DAY, Sweep


@given(st.integers(0, DAY), st.integers(1, 900 * DAY), st.integers(0, 3000))
def test_a_sweep_covers_its_past_once_in_bounded_rounds_and_then_rests(first, length, rows_a_day):
    sweep, edge, covered = Sweep(first=first), first + length, []
    while not covered or sweep.back_to is not None:
        sweep, cost, requests = Sweep(**sweep.model_dump(mode="json")), 0, 0
        for stretch in sweep.stretches(edge, 1000 * DAY, 20_000):
            stretch.listed = int((stretch.end - stretch.start) / DAY * rows_a_day)
            cost, requests = cost + stretch.listed, requests + 1
            covered.append(stretch)
        assert cost <= 3 * 20_000 and 0 < requests <= 20
    assert [edge, *(one.start for one in covered)] == [*(one.end for one in covered), first]
    assert not list(sweep.stretches(edge, 1000.9 * DAY, 1)) and list(sweep.stretches(edge, 1001 * DAY, 1))


def test_an_account_that_keeps_no_transcripts_is_asked_for_few():
    late = Late(first=0)
    for number in range(300):
        late.try_tomorrow(str(number), 0)
    assert not list(late.due(0, DAY - 1, lambda *_: ()))
    assert list(late.due(0, DAY, lambda *_: ())) == [str(number) for number in range(200, 300)]
