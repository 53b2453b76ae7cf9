"""A short secret goes where it is echoed, and ordinary text stays."""

import pytest

from connectors.echoes import blanked
from connectors.hosted.credentials import hidden


@pytest.mark.parametrize(
    ("value", "text", "left"),
    [
        ("4821", "The PIN is 4821.", "The PIN is [secret]."),
        ("4821", "It is 4 8 2 1, or 4-8-2-1", "It is [secret], or [secret]"),
        ("4821", "It is four, eight, two, one. Quattro otto due uno!", "It is [secret]. [secret]!"),
        ("4821", "GET /door?pin=4821&x=a%204821%20b", "GET /door?pin=[secret]&x=a%20[secret]%20b"),
        ("4821", '{"pin": 4821, "a": "\\n4821", "b": 4821.5}', '{"pin": "[secret]", "a": "\\n[secret]", "b": 4821.5}'),
        ("aB3x9", "Say AB3X9, or a b three x nine", "Say [secret], or [secret]"),
        ("tulip", "The word is tulip, not tulips", "The word is [secret], not tulips"),
    ],
)
def test_it_goes_however_it_is_said(value, text, left):
    assert blanked(text, [value]) == left


@pytest.mark.parametrize(
    ("value", "text"),
    [
        ("4821", "Order 148215 or A4821 costs $4821, 4821.50 or 4821 euros. Call 020 7946 4821 or 555-4821."),
        ("2026", "On 2026-03-17, or 17/03/2026"),
        ("true", '{"member": true}'),
        ("12", "At 12"),
        ("undefined", "Hello undefined"),
    ],
)
def test_other_figures_and_words_stay(value, text):
    assert blanked(text, [value]) == text


@pytest.mark.parametrize(
    ("name", "value", "is_one"),
    [
        ("api_key", "k4821", True),
        ("Authorization", "Bearer k4821", True),
        ("email_signature", "Best regards, Anna.", False),
        ("page_token", "1000", False),
        ("sort-key", "2026", False),
    ],
)
def test_a_short_value_is_a_credential_only_by_a_name_that_leaves_no_doubt(name, value, is_one):
    text = f"It is {value.split()[-1]} now"
    assert (hidden(text, {name: value}) != text) == is_one
