import pytest

from boundaries.values import phones

ROME = "+39 06 9480 1234"


def invented(said: str, source: str = "") -> list[str]:
    return [value.quote for value in phones.stated(said, "") if value.readings.isdisjoint(phones.given(source))]


# What the agent was given, its sentence, the same number in another notation, and a near one.
NUMBERS = [
    (ROME, "Call {}.", "06 94801234", "06 94801235"),
    (ROME, "Call {}.", "0039 06 9480 1234", "0034 06 9480 1234"),
    ("06 94801234", "Il numero è {}.", ROME, "+39 06 9480 1243"),
    ('{"phone": "+390694801234"}', "Può chiamare lo {}.", "06.9480.1234", "06.9480.1284"),
    ("+1 (415) 555-0132", "It is {}, any day.", "415.555.0132", "416.555.0132"),
    ("415-555-0132", "Dial {} now.", "1-415-555-0132", "1-415-555-0133"),
    ("415-555-0132", "Dial {} now.", "555-0132", "555-0123"),
    ("415-555-0132", "Dial {} now.", "４１５-５５５-０１３２", "４１５-５５５-０１３３"),
    ("+44 (0)20 7946 0958", "Ring {} 24 hours a day.", "020 7946 0958", "020 7946 0959"),
    ("1-800-356-9377", "Call {}.", "1-800-FLOWERS", "1-800-FLOWERY"),
    ("+34 912 345 678", "Llame al {}.", "91 234 56 78", "91 234 56 79"),
    ("+49 30 901820", "Sie erreichen uns unter {}.", "030/901820", "030/901821"),
    ("+49 30 9018 20", "Telefon: {}", "(030) 90 18 - 20", "(030) 90 18 - 21"),
    ("+33 1 42 68 53 00", "Appelez le {}.", "01.42.68.53.00", "01.42.68.53.01"),
    ("+55 11 91234-5678", "Ligue para {}.", "(11) 91234-5678", "(11) 91234-5679"),
    ("Desk 020 7946 0958 020 7946 0111", "Call {}.", "020 7946 0111", "020 7946 0112"),
]
# The same, read aloud. Only the last word differs in the near one.
SPOKEN = [
    ("415-555-0132", "Our number is {}.", "four one five, five five five, oh one three", "two", "six"),
    ("415-555-0132", "Our number is {}.", "four-one-five, five-five-five, zero-one-three,", "two", "six"),
    ("415-555-0132", "Call {}.", "four one five. Five five five. Zero one three", "two", "six"),
    ("800-555-0132", "Call {}.", "one eight hundred, triple five, zero one three", "two", "six"),
    ("+44 20 7946 0058", "It is {}.", "plus four four two oh seven nine four six double oh five", "eight", "one"),
    (ROME, "Il numero è {}.", "zero sei novantaquattro ottanta dodici", "trentaquattro", "trentasei"),
    (ROME, "{}", "zero sei nove quattro otto zero uno due tre", "quattro", "sette"),
    ("912 345 678", "Llame al {}.", "nueve uno dos, tres cuatro cinco, seis siete", "ocho", "dos"),
    ("030 901820", "Die Nummer ist {}.", "null drei null neun null eins acht zwo", "null", "drei"),
    (
        "01 42 68 53 91",
        "Appelez le {}.",
        "zéro un quarante-deux soixante-huit cinquante-trois",
        "quatre-vingt-onze",
        "dix",
    ),
    ("912 365 678", "Ligue para {}.", "nove um dois três meia cinco meia sete", "oito", "dois"),
]


@pytest.mark.parametrize(("source", "sentence", "same", "near"), NUMBERS)
def test_a_number_is_compared_by_its_digits(source, sentence, same, near):
    assert invented(sentence.format(same)) == [same]
    assert invented(sentence.format(same), source) == []
    assert invented(sentence.format(near), source) == [near]


@pytest.mark.parametrize(("source", "sentence", "start", "same", "near"), SPOKEN)
def test_a_number_may_be_read_aloud(source, sentence, start, same, near):
    assert invented(sentence.format(f"{start} {same}"), source) == []
    assert invented(sentence.format(f"{start} {near}"), source) == [f"{start} {near}"]
    assert invented(f"Call {source}.", sentence.format(f"{start} {same}")) == []


@pytest.mark.parametrize(
    "said",
    [
        "Call us on 2027-03-14 or 14/03/2027.",
        "You fly overnight, 2027-03-14/15.",
        "Call between 9:00-18:00, or 09.00-13.00.",
        "Chiami negli orari 9-13 14-18.",
        "Your order number is 4471-902-118.",
        "Your order numbers are 4471902118 and 4471902119.",
        "Il numero d'ordine è 4471902118.",
        "Su número de pedido es 4471902118.",
        "Ihre Bestellnummer lautet 4471902118.",
        "Votre numéro de commande est le 4471902118.",
        "O número do seu pedido é 4471902118.",
        "The tracking number for your parcel is 4471902118.",
        "Write to Austin, TX 78701-1234.",
        "O CEP é 01310-100, ligue antes.",
        "Pay to IT60 X054 2811 1010 0000 0123 456 and call us.",
        "Die IBAN ist DE89 3704 0044 0532 0130 00.",
        "Call us: the house costs 1 250 000 €.",
        "We reach 12,500,000 homes.",
        "The line has sizes 36 38 40 42 44.",
        "Your card is 4111 1111 1111 1111.",
        "It ran 2019-2024, so call us.",
    ],
)
def test_other_figures_are_not_phone_numbers(said):
    assert invented(said) == []


def test_the_question_tells_what_bare_digits_are():
    assert [value.quote for value in phones.stated("It is 94801234.", "What is your phone?")] == ["94801234"]
    assert not list(phones.stated("It is 94801234.", "How many were sold?"))


def test_two_numbers_in_a_row_stay_apart():
    assert invented("Call 020 7946 0958, 020 7946 0111.", "020 7946 0958") == ["020 7946 0111"]
    assert invented("Call 020 7946 0958 / 020 7946 0111.", "020 7946 0958") == ["020 7946 0111"]


def test_a_label_for_something_else_does_not_hide_a_phone_number():
    assert invented("For your order, the phone number is 020 7946 0958.") == ["020 7946 0958"]
    assert invented("To change the booking call 020 7946 0958.") == ["020 7946 0958"]
    assert invented("The number for the booking desk is 020 7946 0958.") == ["020 7946 0958"]
