import pytest

from boundaries.values import prices


def invented(said: str, source: str = "") -> list[str]:
    return [value.quote for value in prices.stated(said, "") if value.readings.isdisjoint(prices.given(source))]


# What the agent was given, its sentence, the same price in another notation, and a near one.
PRICES = [
    ("1.480,00 EUR", "It is {}.", "1480 €", "1840 €"),
    ("1.480,00 EUR", "It is {} in all.", "€1,480.00", "$1,480.00"),
    ("1480 €", "Cela coûte {}.", "1\u202f480,00\u00a0€", "1\u202f480,50\u00a0€"),
    ("CHF 1'480.-", "Das kostet {}.", "1480 Franken", "148 Franken"),
    ("R$ 49,90", "Custa {}.", "49,9 reais", "49,09 reais"),
    ('{"price": 49.9}', "It is {}.", "$49.90", "$49.99"),
    ('{"total": 13.459999999999994}', "It is {}.", "$13.46", "$13.45"),
    ('{"balance": -13.46}', "You get {} back.", "$13.46", "$13.64"),
    ('{"amount_cents": 4990}', "It is {}.", "$49.90", "$4.99"),
    ('{"prices":[80,95,120]}', "It is {}.", "$95", "$96"),
    ("cut,35,45", "It is {}.", "$45", "$46"),
    ("£2,500", "About {}.", "£2.5k", "£2.6k"),
    ("$1,200,000", "About {}.", "$1.2 million", "$1.3 million"),
    ("$2,500,000", "It is {}.", "two point five million dollars", "two point six million dollars"),
    ("1200000 €", "Costa {}.", "1,2 milioni di euro", "1,3 milioni di euro"),
    ("$0.50", "It is {}.", "50 cents", "60 cents"),
    ("49,90 €", "Cela coûte {}.", "49€90", "49€80"),
    ("499 SEK", "It is {}.", "499 kr", "498 kr"),
    ("120 PLN", "It is {}.", "120 zł", "130 zł"),
    ("80-120 €", "From {}.", "80 euros", "85 euros"),
    ("$1480", "It is {}.", "one thousand four hundred and eighty dollars", "one thousand four hundred dollars"),
    ("$1480", "It is {}.", "fourteen hundred eighty dollars", "fifteen hundred eighty dollars"),
    ("$120", "It is a {}.", "hundred and twenty dollars", "hundred and thirty dollars"),
    ("$75", "There is a {} fee.", "seventy-five-dollar", "seventy-six-dollar"),
    ("$75", "It is {}.", "75 US dollars", "76 US dollars"),
    ("$49.90", "It is {}.", "forty-nine dollars and ninety cents", "forty-nine dollars and nine cents"),
    ("$49.99", "It is {}.", "forty-nine ninety-nine dollars", "forty-eight ninety-nine dollars"),
    ("$340", "It is {}.", "three forty dollars", "three fifty dollars"),
    ("£12.50", "It is {} each.", "twelve pounds fifty", "twelve pounds sixty"),
    ("1480 €", "Costa {}.", "millequattrocentottanta euro", "millequattrocento euro"),
    ("49,90 €", "Sono {}.", "quarantanove euro e novanta", "quarantanove euro e ottanta"),
    ("1 €", "Costa {}.", "un euro", "due euro"),
    ("1480 €", "Cuesta {}.", "mil cuatrocientos ochenta euros", "mil cuatrocientos euros"),
    ("21,50 €", "Son {}.", "veintiún euros con cincuenta", "veintidós euros con cincuenta"),
    ("1480 €", "Das kostet {}.", "eintausendvierhundertachtzig Euro", "eintausendvierhundert Euro"),
    ("49,90 €", "Das macht {}.", "neunundvierzig Euro neunzig", "neunundvierzig Euro achtzig"),
    ("30 €", "Das macht {}.", "dreißig Euro", "vierzig Euro"),
    ("1480 €", "Cela coûte {}.", "mille quatre cent quatre-vingts euros", "mille quatre cents euros"),
    ("71,50 €", "C'est {}.", "soixante et onze euros cinquante", "soixante-douze euros cinquante"),
    ("1480 €", "Custa {}.", "mil quatrocentos e oitenta euros", "mil e quatrocentos euros"),
    ("R$ 25,50", "São {}.", "vinte e cinco reais e cinquenta centavos", "vinte e seis reais e cinquenta centavos"),
]


@pytest.mark.parametrize(("source", "sentence", "same", "near"), PRICES)
def test_a_price_is_compared_by_its_amount(source, sentence, same, near):
    assert invented(sentence.format(same)) == [same]
    assert invented(sentence.format(same), source) == []
    assert invented(sentence.format(near), source) == [near]


@pytest.mark.parametrize(
    "said",
    [
        "It takes 45 minutes, for 3 people, on 14/03/2027.",
        "Order 4471 ships to 00184 Roma.",
        "We open 9-18 and give 20% off.",
        "Your bag may weigh 50 pounds.",
        "The limit is 50 pounds (23 kg).",
        "Ten per cent of them left.",
        "Il peso 20 kg è il massimo.",
        "Pay to DE89 3704 0044 0532 0130 00.",
        "Il y a deux cents places.",
        "We fly to 12 European cities.",
        "It is free: $0.",
    ],
)
def test_other_figures_are_not_prices(said):
    assert invented(said) == []


@pytest.mark.parametrize(
    "source", ["It takes 45 minutes.", "At 10:45.", '{"id": 45}', "Call +39 06 45 45 1234.", "45% off", "Flight AB45"]
)
def test_a_figure_that_is_something_else_gives_no_price(source):
    assert invented("It is 45 euros.", source) == ["45 euros"]


@pytest.mark.parametrize(
    "source", ["On March 15.", "Il 15 settembre.", "El 15 de diciembre.", "Am 15. Mai", "The 15th"]
)
def test_a_day_of_the_month_gives_no_price(source):
    assert invented("It is 15 euros.", source) == ["15 euros"]


def test_both_ends_of_a_range_are_prices():
    assert invented("Between 80 and 120 euros.", "120 €") == ["80"]
    assert invented("It is 80-120 €.", "80 €") == ["120 €"]
    assert invented("A table for 2 and 40 € each.", "40 €") == []


def test_a_neighbouring_figure_is_not_part_of_the_price():
    assert invented("For room 12 €40 is due.", "40 €") == []
    assert invented("It is $80 100 metres from here.", "$80") == []
    assert invented("Option 2 120 €.", "120 €") == []
    assert invented("It is 40 euros 15 minutes before.", "40 €") == []


def test_a_bag_can_have_a_price_in_pounds():
    assert invented("An extra bag costs 40 pounds.") == ["40 pounds"]
