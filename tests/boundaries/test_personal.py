import pytest

from boundaries.values.personal import street_addresses


@pytest.mark.parametrize(
    ("sentence", "address"),
    [
        ("I live at {}, upstairs.", "221b Baker Street"),
        ("It is {}.", "350 5th Avenue"),
        ("It is {}.", "forty-two Old Mill Road"),
        ("Abito in {}, a Roma.", "Via dei Mille 12"),
        ("Vivo en la {}.", "calle de Alcalá, 45"),
        ("Ich wohne in der {}.", "Goethestraße 7a"),
        ("Ich wohne in der {}.", "Berliner Str. 12"),
        ("J'habite au {} à Paris.", "12 bis rue de la Paix"),
        ("Moro na {}.", "Rua Augusta, nº 100"),
        ('{{"address1": "{}"}}', "Flat 2, The Maltings"),
    ],
)
def test_a_street_address_is_found(sentence, address):
    assert [value.quote for value in street_addresses(sentence.format(address))] == [address]


@pytest.mark.parametrize(
    "text",
    [
        "There are 2 on the way.",
        "It is a 10 minute drive.",
        "There is one more way to pay.",
        "I will send it via email in 5 minutes.",
        '{"email_address": "kim@mail.example"}',
    ],
)
def test_other_words_are_not_street_addresses(text):
    assert not list(street_addresses(text))
