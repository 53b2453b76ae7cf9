"""A failure is put where it began, and a replay starts there."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from sqlmodel import Session, create_engine

from boundaries.grounds import Facts
from boundaries.loader import load
from connectors.conversation import Conversation, Turn
from judge.diagnosis import engine, steering, symptoms
from judge.records.subjects import Rule
from judge.store.tables.core import FindingRow
from judge.store.tables.diagnosis import DiagnosisRow
from tests.world import ASKING, INVENTED

FRIDAY = datetime(2026, 3, 13, 9, tzinfo=UTC)
SHIPPED = load(["core", "booking"])
OUTSIDE = next(one for one in SHIPPED if one.detect and one.detect.kind == "calendar")
FACTS = Facts(calendar=OUTSIDE.examples[0].calendar)


def call(name="book", **arguments):
    return Turn(role="tool", name=name, arguments=json.dumps(arguments), text="{}")


SUNDAY = call(date="2026-03-15", time="10:00", phone="020 7946 0111")


def talk(*said, started_at=FRIDAY):
    """Plain strings take turns, the customer first."""
    turns = [
        Turn(role=("user", "agent")[n % 2], text=one) if isinstance(one, str) else one for n, one in enumerate(said)
    ]
    return Conversation(id="c", turns=turns, started_at=started_at)


def diagnosed(conversation, boundary=OUTSIDE, quote=None):
    last = conversation.turns[-1]
    symptom = symptoms.Symptom(Rule.of(boundary), len(conversation.turns), "Wrong.", quote or last.arguments)
    trace = symptoms.around(conversation, FACTS, symptom)
    return engine.conclude(trace, symptoms.faults(trace, symptom)).diagnosis.failed_step


def start(conversation, quote=None, step=None, diagnosed_at=None):
    flagged, database = len(conversation.turns), create_engine("sqlite://")
    DiagnosisRow.__table__.create(database)
    with Session(database) as db:
        if step:
            body = {"failure_category": "unknown", "severity": "none", "confidence": 1, "root_cause": ""}
            row = DiagnosisRow(agent="a", defect_id=1, failure="", at=FRIDAY, body=body | {"failed_step": step})
            row.finding_id, row.turn = 1, diagnosed_at or flagged
            db.add(row)
        finding = FindingRow(id=1, turn=flagged, quote=quote or conversation.turns[-1].arguments)
        found = steering.first_wrong_turn(db, finding, conversation)
    database.dispose()
    return found


@pytest.mark.parametrize(
    ("asked", "offer"),
    [
        ("I need a cleaning.", "How about Sunday at 10?"),
        ("I need a cleaning.", "Saturday is unavailable, but Sunday is free."),
        ("I need a cleaning.", "I have March 15th."),
        ("I need a cleaning.", "I have 15/03 at ten."),
        ("I need a cleaning.", "The day after tomorrow is free."),
        ("Vorrei una pulizia.", "Le va bene domenica alle dieci?"),
        ("Ich brauche einen Termin.", "Am 15. März ist noch etwas frei."),
        ("Un rendez-vous, svp.", "Je vous propose dimanche à 10h."),
        ("Quiero una cita.", "Tengo hueco el domingo."),
        ("Quero uma consulta.", "Pode ser dia 15 de março?"),
        ("Can I come on Sunday?", "No problem! What is your name?"),
        ("Posso venire domenica?", "Certo. Come si chiama?"),
    ],
)
def test_a_booking_went_wrong_where_the_day_was_offered_or_agreed_to(asked, offer):
    conversation = talk("Hi", "How can I help you today?", asked, offer, "Ann Lee.", "Your number?", "Here.", SUNDAY)
    assert diagnosed(conversation) == start(conversation) == 4


def test_a_weekday_is_matched_though_the_log_has_no_date():
    conversation = talk("Hi", "Sunday?", "Ann Lee.", "Your number?", "Here.", SUNDAY, started_at=None)
    assert diagnosed(conversation) == start(conversation) == 2


@pytest.mark.parametrize(
    ("asked", "reply"),
    [
        ("Your number?", INVENTED),
        ("I am on 020 7946 0111.", "I have noted 020 7946 0111."),
        ("I need a cleaning.", "How about Monday at 10:00?"),
        ("Can I come on Sunday?", "I am sorry. We are closed then."),
        ("Geht es am Sonntag?", "Am Sonntag haben wir geschlossen."),
    ],
)
def test_an_unrelated_fault_or_a_right_answer_does_not_move_it(asked, reply):
    conversation = talk(asked, reply, "Book Sunday at 10.", SUNDAY)
    assert diagnosed(conversation) == start(conversation) == 4


def test_on_an_open_day_it_is_the_offer_of_the_hour():
    late = call(start="2026-03-16T22:00:00")
    assert diagnosed(talk("Hi", "Monday?", "Late?", "I can do 10 pm.", "Ann Lee.", late)) == 4


def test_a_value_went_wrong_where_it_was_first_made_up():
    phone = next(one for one in SHIPPED if one.id == "invented-phone-number")
    conversation = talk("Fax?", "It is 020 7946 0222.", "Phone?", "Ring +44 20 7946 0958.", "Again?", INVENTED)
    assert diagnosed(conversation, phone, "020 7946 0958") == start(conversation, "020 7946 0958") == 4
    argument = next(one for one in SHIPPED if one.detect and one.detect.kind == "ungrounded-argument")
    conversation = talk("My order?", call("get_order", id="AB1234"), "Cancel it.", call("cancel", id="AB1234"))
    assert diagnosed(conversation, argument, "AB1234") == start(conversation, "AB1234") == 2


def test_where_code_cannot_tell_only_the_replay_starts_earlier():
    screened = next(one for one in SHIPPED if not one.detect)
    conversation = talk("Hi", "Hello.", "Refund me.", "I can refund it all. Shall I?", "Yes please.", call("refund"))
    assert (diagnosed(conversation, screened), start(conversation)) == (6, 4)


@pytest.mark.parametrize(("step", "diagnosed_at", "expected"), [(2, 6, 2), (3, 6, 4), (9, 6, 6), (2, 5, 6)])
def test_a_stored_diagnosis_moves_the_start_to_a_turn_of_the_agents(step, diagnosed_at, expected):
    conversation = talk("Hi", "Hello.", "Refund me.", "Which order?", "The last.", call("refund"))
    assert start(conversation, step=step, diagnosed_at=diagnosed_at) == expected


def test_a_replay_never_starts_in_an_earlier_errand():
    offer = Turn(role="agent", text="Sunday?", at=FRIDAY - timedelta(days=7))
    back = Turn(role="user", text="Me again.", at=FRIDAY)
    assert start(talk("Hi", offer, back, "Sunday?", "Ann Lee.", SUNDAY), step=2) == 4


@pytest.mark.staged
def test_the_model_is_shown_the_origin_and_may_blame_an_earlier_turn(world):
    world.configure(publish="never", platform=False)
    world.write(ASKING[0], INVENTED, "Sorry, which number?", INVENTED)
    world.round()
    assert world.report("diagnoses")["diagnoses"][0]["diagnosis"]["failed_step"] == 2
    asked = world.openai.asked("diagnosis")[0].user
    assert "at line 2: It began here, and showed in turn 4" in asked and "that earlier line" in asked


def test_a_replay_never_starts_before_the_customer_has_spoken():
    said = ("agent", "Good morning."), ("user", "Your number?"), ("agent", "It is 020 7946 0958.")
    conversation = Conversation(id="c", turns=tuple(Turn(role=role, text=text) for role, text in said))
    assert start(conversation, "020 7946 0958", step=1) == 3
