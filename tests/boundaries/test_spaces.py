from datetime import date

import pytest

from boundaries.values import addresses, days, personal, phones, prices, times
from boundaries.values.kinds import KINDS

pytestmark = pytest.mark.parametrize("space", ["\u00a0", "\u202f", "\u2009"])


@pytest.mark.parametrize(
    ("read", "sentence", "value"),
    [
        (phones.stated, "Call {}.", "080 123 4567"),
        (phones.stated, "Call {}.", "four one five, five five five, zero one three two"),
        (phones.stated, "Call {}.", "1 800-FLOWERS"),
        (addresses.stated_emails, "Write: {}.", "maria dot rossi at mail dot com"),
        (addresses.stated_links, "See: {}.", "aurora dot com slash book"),
        (prices.stated, "It costs {}.", "1 480 €"),
        (times.stated, "Come at {}", "6:30 pm"),
        (personal.street_addresses, "I live at {}.", "12 Baker Street"),
        (personal.street_addresses, "I live at {}.", "forty-two Old Mill Road"),
    ],
)
def test_a_value_reads_the_same_and_is_quoted_as_written(read, sentence, value, space):
    (plain,) = read(sentence.format(value))
    (found,) = read(sentence.format(value).replace(" ", space))
    assert (found.quote, found.readings) == (value.replace(" ", space), plain.readings)


def test_each_spelling_of_a_repeated_value_is_quoted(space):
    written = ["080 123 4567", f"080{space}123{space}4567"]
    assert [value.quote for value in phones.stated(f"Call {written[0]} or {written[1]}.")] == written


def test_an_unusual_space_does_not_make_figures_count_as_dictated(space):
    assert not list(KINDS["phone"].stated("We sold 1200, 3400, 5600.".replace(" ", space), ""))
    assert not list(phones.stated("We sold 1200, 3400, 5600.".replace(" ", space)))


def test_an_amount_in_cents_is_given(space):
    assert prices.given(f'"cents":{space}1480') == prices.given('"cents": 1480')


def test_a_day_is_read(space):
    assert days.meant(f"17{space}March", date(2027, 1, 1)) == {date(2027, 3, 17)}


def test_a_time_in_an_argument_keeps_its_afternoon(space):
    assert times.in_data(f"6:30{space}PM") == times.in_data("18:30")
