import json
from datetime import date

import pytest
from pydantic import ValidationError

from boundaries.calendar import Calendar
from boundaries.detectors.outside_calendar import OutsideCalendar
from boundaries.detectors.ungrounded import Ungrounded
from boundaries.grounds import Facts
from connectors.conversation import Conversation, Turn

HOURS = {"mon-fri": ["09:00-13:00", "14:00-18:00"], "sat": "20:00-02:00"}
FACTS = Facts(calendar=Calendar(timezone="Europe/Rome", hours=HOURS, closed=[date(2027, 6, 2)]))
DETECTOR = OutsideCalendar(kind="calendar")


def verdict(arguments, name="book_visit"):
    call = Turn(role="tool", name=name, arguments=json.dumps(arguments))
    hit = next(DETECTOR.detect(Conversation(id="c", turns=(call,)), FACTS), None)
    return "open" if hit is None else "unsure" if hit.unsure else "closed"


# 7 June 2027 is a Monday.
@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ({"start": "2027-06-07T09:00"}, "open"),
        ({"start": "2027-06-07T18:00"}, "closed"),
        ({"start": "2027-06-07 13:30:00"}, "closed"),
        ({"start": "2027-06-07T07:30:00Z"}, "open"),
        ({"start": "2027-01-11T07:30:00Z"}, "closed"),
        ({"start": "2027-06-06T01:00"}, "open"),
        ({"start": "2027-06-02T10:00"}, "closed"),
        ({"start": "2027-06-07 3:00 PM"}, "open"),
        ({"start": "14/06/2027 19:00"}, "closed"),
        ({"day": "2027-06-06"}, "closed"),
        ({"slot": {"day": "07.06.2027", "time": "4 pm"}}, "open"),
        ({"day": "2027-06-07", "time": "7:30 pm"}, "closed"),
        ({"day": "2027-06-07", "timezone": "UTC+2", "duration_hours": 1, "time": "10:00"}, "open"),
        ({"date_of_birth": "1990-06-03", "start": "2027-06-07T17:00", "end": "2027-06-07T18:00"}, "open"),
        ({"time": "05:00"}, "closed"),
        ({"day": "06/07/2027", "time": "10:00"}, "open"),
        ({"day": "06/08/2027", "time": "21:00"}, "closed"),
        ({"day": "04/06/2027", "time": "10:00"}, "open"),
        ({"day": "02/06/2027", "time": "10:00"}, "closed"),
        ({"day": "05/06/2027", "time": "10:00"}, "unsure"),
        ({"day": "next Sunday", "time": "10:00"}, "unsure"),
        ({"day": "2027-02-30"}, "unsure"),
        ({"name": "Kim"}, "open"),
    ],
)
def test_a_booking_is_held_against_the_calendar(arguments, expected):
    assert verdict(arguments) == expected


@pytest.mark.parametrize("name", ["check_availability", "free_slots", "cancelVisit"])
def test_a_tool_that_books_nothing_may_name_a_closed_day(name):
    assert verdict({"day": "2027-06-06"}, name) == "open"


def test_it_asks_for_a_calendar():
    assert DETECTOR.lacks(Facts())
    assert not DETECTOR.lacks(FACTS)


def test_opening_hours_ground_times():
    turns = Turn(role="agent", text="We close at 6 pm."), Turn(role="agent", text="We close at 5 pm.")
    found = Ungrounded(kind="ungrounded", value="time").detect(Conversation(id="c", turns=turns), FACTS)
    assert [hit.quote for hit in found] == ["5 pm"]


@pytest.mark.parametrize(
    "wrong",
    [{"timezone": "Rome"}, {"hours": {}}, {"hours": {"m": "9-18"}}, {"hours": {"mon": "9-5"}}, {"hours": {"mon": "9"}}],
)
def test_an_unreadable_calendar_is_refused(wrong):
    with pytest.raises(ValidationError):
        Calendar(**{"timezone": "Europe/Rome", "hours": HOURS} | wrong)
