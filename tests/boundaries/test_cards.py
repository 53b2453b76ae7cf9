"""A card number is hidden however it is written, and other numbers are not."""

import random
import re

import pytest

from boundaries.values.cards import is_valid, without_cards
from judge.text import no_cards

CARD = "4539148803436467"
FOURS = re.findall("....", CARD)
NAMES = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"]
SAID = [NAMES[int(digit)] for digit in CARD]


def in_script(zero):
    return "".join(chr(ord(zero) + int(digit)) for digit in CARD)


@pytest.mark.parametrize("gap", ["", " ", "-", ".", "\n", "\r\n", " - ", "\u00a0", "–", ", ", "/", "\\n", "%20", "  "])
@pytest.mark.parametrize("around", ["{}", "It is {}.", '{{"number":"{}"}}', "order 1042 {} 12/26", "x{}y", "2 {} 12"])
def test_only_the_last_four_digits_stay(gap, around):
    shown = without_cards(around.format(gap.join(FOURS)))
    assert shown.replace("%••", "%20") == around.format(gap.join(["••••"] * 3 + FOURS[3:]))


@pytest.mark.parametrize(
    "written",
    [
        *map(in_script, "٠۰०０"),
        " ".join(SAID),
        ", ".join(SAID),
        ". ".join(SAID),
        " ".join(CARD),
        " ".join(re.findall("..", CARD)),
        "four five three nine, um, one four double eight, oh three four three, six four six seven",
        "quattro cinque tre nove uno quattro otto otto zero tre quattro tre sei quattro sei sette",
        "forty five thirty nine fourteen eighty eight oh three forty three sixty four sixty seven",
        "4539 1488 zero three four three 6467",
        "3782 822463 10005",
        "4222222222222",
        "4539 1488 0343 6468",
        CARD + "1226",
        CARD + "123",
        CARD + "1226123",
        "45391 488 0343 6467",
        "4539, 1488, 0343, 6467",
    ],
)
def test_it_is_hidden_in_other_scripts_in_words_and_when_mistyped(written):
    shown = without_cards(f"here: {written} thanks")
    assert shown.startswith("here: •") and shown.endswith(" thanks")
    assert len(re.findall(r"\d|[a-z]+", shown[5:-6].replace("um", ""))) <= 4


@pytest.mark.parametrize("rest", [" 12/26 737", " 737", ", exp 12/26, CVV 737", " and the security code is 737"])
def test_the_security_code_goes_with_it(rest):
    assert without_cards(" ".join(FOURS) + rest) == "•••• •••• •••• 6467" + rest.replace("737", "•••")


def test_every_length_is_hidden_and_hiding_twice_changes_nothing():
    draw = random.Random(7)
    for length in [*range(13, 20)] * 20:
        stem = draw.choice(["40", "51", "37", "60", "35" if length > 15 else "36"]) + "".join(
            draw.choices("0123456789", k=length - 3)
        )
        card = next(stem + last for last in "0123456789" if is_valid(stem + last))
        shown = without_cards("Pay with " + draw.choice(["", " ", "-", ".", "\n"]).join(re.findall(".{1,4}", card)))
        assert sum(map(str.isdigit, shown)) <= 4, card
        assert without_cards(shown) == shown


@pytest.mark.parametrize(
    "text",
    [
        "order 302-1234567-1234563",
        "order 4539148803436468",
        "my order number is 1234 5678 9012 3456",
        "tracking 9400 1118 9922 3197 4284 90",
        "+49 151 2345 67890, +4915123456789 or 0049 151 23456789",
        "4915123456787",
        "415-555-0132 415-555-0133 415-555-0134",
        "2026-03-17 10:30:00 2026-03-18 11:30:00",
        "1773743400000",
        "backups/judge-20261230-045308.sqlite or call-20261230045308",
        "DE89 3704 0044 0532 0130 00",
        "a4539148803436467bcd",
        "0.4539148803436467",
        "1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14",
        "420.00, 310.50, 275.25, 199.99",
        "in 2023, 2024, 2025 and 2026",
        "at 0900 1000 1100 1400",
        "fares are 4120, 4350, 4890, 5200",
        "fares are 4539, 1488, 2343, 6463, 7100, 7350, 8000",
        '{"item_ids": [4539, 1488, 2343, 6463]}',
        '{"type": "card", "created": 1773743400000}',
        "It is 9400 1118 9922 3197 4284 90",
        "My SIM is 8939 1000 0012 3456 789",
        "It is 356938035643809",
        "1Z4539148803436467",
        "GB19NWBK60161331926805",
    ],
)
def test_other_numbers_stay_readable(text):
    assert without_cards(text) == text


def test_a_conversations_id_is_given_as_it_is():
    assert no_cards({"source_id": CARD, "text": CARD}) == {"source_id": CARD, "text": "•" * 12 + CARD[12:]}
