"""What every source owes, as `connectors/protocols.py` and `docs/extending.md` say it."""

import json
from copy import deepcopy
from datetime import timedelta

import pytest

from connectors.protocols import ConnectorError
from connectors.traces.assembly import assemble
from tests.contract.rigs import FAULTS, NOW

SIDE = "sources"


class Reader:
    """Keeps what the judge would: each batch's turns together with its position, as JSON."""

    def __init__(self, rig, positions=(), heard=()):
        self.rig, self.positions, self.heard = rig, dict(positions), set(heard)
        self.stops, self.problems, self.errors = [], [], []

    def round(self):
        try:
            with self.rig.open() as source:
                for part in source.parts():
                    self._pull(source, part)
        except ConnectorError as error:
            self.errors.append(error)
        return self

    def _pull(self, source, part):
        try:
            for batch in source.pull(part, json.loads(self.positions.get(part, "{}")) or None):
                assert batch.part == part and batch.written_at.tzinfo
                self._store(batch)
        except ConnectorError as error:
            self.errors.append(error)

    def _store(self, batch):
        for conversation in batch.conversations:
            self.heard |= {(conversation.id, turn.role, turn.text) for turn in conversation.turns}
        self.heard |= {(message.id, message.role, message.text) for message in batch.messages if message.is_turn}
        for message in (message for message in batch.messages if message.spans):
            traced = assemble(message.spans).conversation
            self.heard |= {(traced.id, turn.role, turn.text) for turn in traced.turns}
        self.problems += batch.problems
        self.positions[batch.part] = json.dumps(batch.position, allow_nan=False)
        self.stops.append((dict(self.positions), set(self.heard)))

    @property
    def said(self):
        """Words that came under two ids are here twice, as they would be counted twice."""
        return sorted((role, text) for _, role, text in self.heard if text)


def words(number):
    return f"È libero il posto {number}? 你好", f"Sì, il {number} è libero 🙂"


def turns(numbers):
    return sorted(turn for number in numbers for turn in zip(("user", "agent"), words(number), strict=True))


def fill(rig):
    """Two at a time share a second, so that a page or a batch can end between them."""
    for number in range(rig.many):
        rig.add(number, *words(number), NOW - timedelta(hours=2, minutes=rig.many // 2 - number // 2))
    return turns(range(rig.many))


def test_every_conversation_arrives_across_pages_and_reading_changes_nothing(rig):
    expected = fill(rig)
    before = deepcopy(rig.holds())
    reader = Reader(rig).round()
    assert (reader.said, reader.problems, reader.errors) == (expected, [], [])
    assert before and rig.holds() == before


def test_what_is_read_again_keeps_its_id(rig):
    expected = fill(rig)
    first = Reader(rig).round()
    rig.now += timedelta(hours=1)
    assert Reader(rig, heard=first.round().heard).round().said == expected


def test_going_on_from_any_stored_position_loses_nothing(rig):
    fill(rig)
    stops = Reader(rig).round().stops
    assert len({len(heard) for _, heard in stops if heard}) > 1, "raise the rig's `many`, or make its pages smaller"
    rig.add(rig.many, *words(rig.many), NOW + timedelta(minutes=30))
    rig.now += timedelta(hours=1)
    for stop in stops:
        reader = Reader(rig, *stop).round()
        assert (reader.said, reader.errors) == (turns(range(rig.many + 1)), [])


def test_a_pause_of_weeks_loses_nothing(rig):
    rig.add(0, *words(0), NOW - timedelta(hours=1))
    reader = Reader(rig).round()
    rig.add(1, *words(1), NOW + timedelta(hours=1))
    rig.now += timedelta(days=20)
    assert reader.round().said == turns([0, 1])


@pytest.mark.parametrize(
    ("fault", "times"),
    [
        pytest.param("outage", 10**9, id="an outage"),
        # As long as one request with its retries, so that the source may go on past the hole.
        pytest.param("outage", 3, id="a short outage", marks=pytest.mark.slow),
        pytest.param("rate limit", 3, id="a rate limit", marks=pytest.mark.slow),
    ],
)
def test_a_failure_at_any_request_loses_nothing(rig, needs, fault, times):
    needs(fault)
    expected = fill(rig)
    Reader(rig).round()
    assert rig.requests, "the rig counts no request"
    for after in range(rig.requests):
        rig.now = NOW
        rig.fail(fault, after, times)
        reader = Reader(rig).round()
        assert reader.said == expected or reader.errors or reader.problems, f"request {after} failed in silence"
        rig.recover()
        rig.now += timedelta(hours=1)
        assert reader.round().said == expected, f"after a failure at request {after}"


@pytest.mark.parametrize("fault", FAULTS)
def test_a_source_that_is_down_says_so_and_tells_no_secret(rig, needs, fault):
    needs(fault)
    rig.add(0, *words(0), NOW - timedelta(hours=1))
    rig.fail(fault)
    reader = Reader(rig).round()
    assert reader.errors and all(map(str, reader.errors))
    assert not [secret for secret in rig.secrets if secret in str([*map(str, reader.errors), reader.stops])]


def test_a_late_transcript_arrives_though_newer_ones_were_read(rig, needs):
    needs("late")
    deliver = rig.begin(0, *words(0), NOW - timedelta(hours=6))
    rig.add(1, *words(1), NOW - timedelta(minutes=5))
    reader = Reader(rig).round()
    rig.now += timedelta(hours=1)
    assert ("agent", words(0)[1]) not in reader.round().said
    deliver()
    rig.now += timedelta(hours=1)
    assert (reader.round().said, reader.errors) == (turns([0, 1]), [])
    assert not [secret for secret in rig.secrets if secret in str(reader.positions)]


@pytest.mark.slow
@pytest.mark.parametrize("days", [0.5, 45])
def test_a_conversation_that_is_listed_long_after_newer_ones_arrives(rig, needs, days):
    needs("backdated")
    reader, times = Reader(rig), [NOW - timedelta(hours=1), NOW + timedelta(days=3), NOW + timedelta(days=3 + days)]
    for number, at in enumerate(times):
        rig.add(number, *words(number), at)
        rig.now = at + timedelta(hours=1)
        reader.round()
    rig.add(4, *words(4), times[1] + timedelta(minutes=1))
    rig.now += timedelta(days=1)
    later = Reader(rig, reader.positions).round()
    assert set(turns([4])) <= set(later.said) and not later.errors
    if days > 1:
        assert not set(turns([0])) & set(later.said), "a day that has not changed was read again"
        rig.now += timedelta(days=1)
        assert not set(turns([0, 1, 4])) & set(Reader(rig, later.positions).round().said)


@pytest.mark.slow
def test_a_transcript_that_comes_weeks_late_arrives(rig, needs):
    needs("late")
    needs("backdated")
    deliver, reader = rig.begin(0, *words(0), NOW - timedelta(hours=6)), Reader(rig)
    for number, days in enumerate((0, 5, 40), 1):
        rig.now = NOW + timedelta(days=days)
        rig.add(number, *words(number), rig.now - timedelta(minutes=5))
        reader.round()
    deliver()
    rig.now += timedelta(days=1)
    assert (reader.round().said, reader.errors) == (turns(range(4)), [])


@pytest.mark.slow
def test_a_position_of_the_last_release_reads_nothing_old_again(rig):
    old, last = NOW - timedelta(days=5), NOW + timedelta(days=40)
    counted = {f"{last - timedelta(days=5):%Y-%m-%d}T00:00Z": 2}
    released = {
        "sql": {"recent": last, "edge": old, "old": old, "counted": counted},
        "twilio": {"start": old, "read_to": last, "heard": True},
        "elevenlabs": {"since": old.timestamp(), "newest": last.timestamp()},
    }
    if rig.kind not in released:
        pytest.skip("its position has not changed")
    rig.add(0, *words(0), NOW)
    rig.add(1, *words(1), last - timedelta(days=5))
    rig.add(2, *words(2), last + timedelta(hours=1))
    with rig.open() as source:
        reader = Reader(rig, dict.fromkeys(source.parts(), json.dumps(released[rig.kind], default=str)))
    for days in (1, 3, 5):
        rig.now = last + timedelta(days=days)
        assert (reader.round().said, reader.errors) == (turns([2]), [])
