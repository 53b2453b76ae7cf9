"""Matching what the agent said to a booking: by customer, day and time."""

from datetime import UTC, date, datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boundaries.bookings import Booking, Bookings
from boundaries.values import days
from connectors.conversation import Conversation, Turn

ROME = ZoneInfo("Europe/Rome")
MONDAY = datetime(2026, 3, 16, 9, tzinfo=UTC)
MARIA = "+39 333 123 4567"


def answer(*said, customer="whatsapp:+393331234567", name=MARIA, hour=15):
    turns = [Turn(role=("agent", "user")[n % 2], text=text) for n, text in enumerate(reversed(said))][::-1]
    bookings = Bookings([Booking([name], datetime(2026, 3, 17, hour, tzinfo=ROME))], ROME, as_of=MONDAY)
    return bookings.answer(Conversation(id="c1", turns=tuple(turns), customer=customer), len(said), said[-1], MONDAY)


@pytest.mark.parametrize(
    "when",
    ["", "tomorrow at 3", "Tuesday at 3 pm", "March 17th at 15:00", "17/03 at 3:00 PM", "the 17th", "domani alle 15"],
)
def test_a_booking_is_found_however_it_is_said(when):
    assert answer(f"You are booked {when}.") == "made"


@pytest.mark.parametrize("when", ["today at 3", "Wednesday at 3 pm", "Tuesday at 4 pm", "Tuesday 24 March", "3:30 pm"])
def test_another_day_or_time_is_missing(when):
    assert answer(f"You are booked {when}.") == "missing"


def test_the_day_and_time_may_have_been_said_before():
    assert answer("Tuesday at 3 pm, please", "You are booked.") == "made"
    assert answer("Friday at 3 pm, please", "You are booked.") == "missing"
    assert answer("How can I help you today?", "The first free slot", "You are booked.") == "made"


def test_a_booking_with_no_time_holds_for_its_day():
    assert answer("You are booked for Tuesday, from 2 pm.", hour=0) == "made"
    assert answer("You are booked for Friday, from 2 pm.", hour=0) == "missing"


@pytest.mark.parametrize(
    ("asked", "customer", "name", "expected"),
    [
        ("Yes", "+393477654321", MARIA, "missing"),
        ("It is for my mother, 333-123-4567", "+393477654321", MARIA, "made"),
        ("I am maria@example.com", None, "Maria@Example.com", "made"),
        ("Yes", None, "c1", "made"),
        ("Yes", None, MARIA, "unknown"),
        ("Yes", MARIA, "maria@example.com", "unknown"),
    ],
)
def test_only_the_customers_own_booking_counts(asked, customer, name, expected):
    assert answer(asked, "You are booked for Tuesday at 3 pm.", customer=customer, name=name) == expected


@given(st.dates(date(2026, 3, 16), date(2027, 3, 15)), st.sampled_from(["%d %B", "%B %d", "%A %d %b", "%Y-%m-%d"]))
def test_a_written_date_means_that_day_alone(day, form):
    assert days.meant(f"See you on {day.strftime(form)} at 10:30.", MONDAY.date()) == {day}
