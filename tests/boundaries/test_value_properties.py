import json

from hypothesis import given, settings
from hypothesis import strategies as st

from boundaries import loader
from boundaries.calendar import Calendar
from boundaries.grounds import Facts
from boundaries.values import personal
from boundaries.values.kinds import KINDS, not_given
from connectors.conversation import Conversation, Turn

DETECTORS = [boundary.detect for boundary in loader.load(loader.PACKS) if boundary.detect]
FACTS = Facts(calendar=Calendar(timezone="Europe/Rome", hours={"mon-fri": "09:00-18:00"}))
# Random letters rarely form a value, so most texts are built from the pieces of values.
PIECES = (
    "0|1|6|12|24|30|480|555|0132|2027-06-07|18:30|020 7946 0958|٣|²|İ|+|(|)|€|$|euros|cents|million|k|pm|h|uhr|at|to"
    "|alle|e|half|past|quarter|noon|six|oh|double|plus|hundred|twenty|sei|halb|meia|call|costs|dot|com|www|@|a.it|[|]"
)
pieces = st.tuples(st.sampled_from(PIECES.split("|")), st.sampled_from([" ", " ", " ", "", ", ", ".", "-", "/", ":"]))
texts = st.text() | st.lists(pieces.map("".join), max_size=12).map("".join)
quick = settings(derandomize=True, deadline=None, max_examples=300, database=None)


@quick
@given(texts)
def test_a_quote_is_in_the_text(text):
    stated = [value for kind in KINDS.values() for value in kind.stated(text, "phone")]
    for value in (*stated, *personal.street_addresses(text)):
        assert value.quote
        assert value.quote in text


@quick
@given(texts)
def test_whatever_a_text_states_it_also_gives(text):
    assert not list(not_given(text, text))


@quick
@given(texts, texts)
def test_every_detector_takes_any_text(first, second):
    call = Turn(role="tool", name="book", text=first, arguments=json.dumps({"day": first, "time": second}))
    turns = Turn(role="user", text=first), call, Turn(role="agent", text=second)
    for detector in DETECTORS:
        for hit in detector.detect(Conversation(id="c", turns=turns), FACTS):
            assert hit.quote in (second if hit.turn == 3 else call.arguments + first + second)
