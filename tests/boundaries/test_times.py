import pytest

from boundaries.values import times


def invented(said: str, source: str = "") -> list[str]:
    return [value.quote for value in times.stated(said, "") if value.readings.isdisjoint(times.given(source))]


# A time, a near one, a sentence, and notations of the first.
TIMES = [
    ("18:30", "18:45", "Come at {}.", ["18:30", "6:30 pm", "6.30PM", "6:30", "18.30", "half past six", "half six"]),
    ("18:30", "06:30", "Come at {} then.", ["six thirty PM", "six-thirty in the evening", "630 pm", "6:30 P.M."]),
    ("18:05", "18:50", "Come at {}.", ["six oh five", "five past six", "five minutes after six", "six oh five pm"]),
    ("17:45", "18:15", "Come at {}.", ["a quarter to six", "quarter to 6 pm", "five forty-five", "a quarter of six"]),
    ("17:50", "18:10", "Come at {}.", ["ten to six", "ten minutes to six"]),
    ("18:00", "19:00", "Come at {}.", ["six", "6 o'clock", "6pm", "six in the evening", "six tonight", "1800 hours"]),
    ("12:00", "00:00", "Come at {}.", ["noon", "12 pm", "twelve noon"]),
    ("00:00", "12:00", "Come at {}.", ["midnight", "12 am", "24:00", "12 midnight"]),
    ("11:45", "12:15", "Come at {}.", ["a quarter to noon", "a quarter to twelve in the morning"]),
    ("18:30", "18:00", "La aspetto alle {}.", ["18,30", "sei e mezza", "diciotto e trenta", "sei e mezzo di sera"]),
    ("17:45", "18:15", "La aspetto alle {}.", ["sei meno un quarto", "cinque e tre quarti", "17 e 45"]),
    ("13:15", "13:00", "La aspetto all'{}.", ["una e un quarto"]),
    ("12:30", "12:00", "La aspetto a {}.", ["mezzogiorno e mezza"]),
    ("18:30", "18:00", "Le espero a las {}.", ["seis y media", "seis y treinta de la tarde", "18.30", "18:30 h"]),
    ("17:45", "18:15", "Le espero a las {}.", ["seis menos cuarto", "cinco cuarenta y cinco"]),
    ("13:00", "14:00", "Le espero a la {}.", ["una", "una de la tarde"]),
    ("09:00", "21:00", "Le espero a las {}.", ["nueve de la mañana", "9 a. m."]),
    ("18:30", "19:30", "Kommen Sie um {}.", ["halb sieben", "18.30 Uhr", "achtzehn Uhr dreißig", "halb 7 abends"]),
    ("17:45", "18:15", "Kommen Sie um {}.", ["Viertel vor sechs", "dreiviertel sechs"]),
    ("18:25", "18:35", "Kommen Sie um {}.", ["fünf vor halb sieben", "sechs Uhr fünfundzwanzig"]),
    ("13:00", "14:00", "Kommen Sie um {}.", ["ein Uhr", "eins", "13 Uhr"]),
    ("12:30", "13:30", "Kommen Sie um {}.", ["halb eins", "halb eins mittags"]),
    ("18:30", "18:00", "Venez à {}.", ["18h30", "18 h 30", "dix-huit heures trente", "six heures et demie du soir"]),
    ("17:45", "18:15", "Venez à {}.", ["six heures moins le quart", "dix-sept heures quarante-cinq"]),
    ("13:00", "14:00", "Venez à {}.", ["une heure", "13h", "treize heures"]),
    ("12:15", "12:00", "Venez à {}.", ["midi et quart", "midi quinze"]),
    (
        "18:30",
        "18:00",
        "Venha às {}.",
        ["18h30", "18h30min", "seis e meia", "dezoito e trinta", "seis e meia da tarde"],
    ),
    ("17:45", "18:15", "Venha às {}.", ["quinze para as seis", "cinco e quarenta e cinco"]),
    ("20:05", "20:00", "Venha às {}.", ["vinte horas e cinco", "oito e cinco da noite"]),
    ("14:00", "02:00", "Venha às {}.", ["duas da tarde", "catorze horas"]),
]


@pytest.mark.parametrize(
    ("clock", "near", "sentence", "notation"), [(*row, notation) for *row, notations in TIMES for notation in notations]
)
def test_a_time_is_compared_by_its_minute(clock, near, sentence, notation):
    said = sentence.format(notation)
    assert invented(said, f'{{"slot": "{clock}"}}') == []
    assert invented(said, f'{{"slot": "{near}"}}') == [notation]
    assert invented(f"At {clock}.", said) == []


@pytest.mark.parametrize(
    "said",
    [
        "It takes 2 hours 30 minutes, or 1h30 by train.",
        "The duration is 2:30.",
        "It lasts 1:45 hours.",
        "Il faut compter une durée de 2 heures.",
        "Le trajet dure 1h30.",
        "A consulta dura cerca de 2 horas.",
        "Avise con más de 24 horas.",
        "Annulez au moins 15 minutes avant.",
        "We are at 12 Mill Road, 00184 Roma.",
        "It is rated at 4.5, and starts at 12.50 euros.",
        "Order 1830 of 14.03.2027 has 3 items.",
        "We have tables for 2 to 6 people, and open 24/7.",
        "It takes 10 to 15 minutes.",
        "Arrive 15 minutes before one of them.",
        "Prices start at 20.",
        "It is 90 euros for one night.",
        "Wir öffnen für Kinder ab 6.",
        "Der Termin ist Nummer 3 am Montag.",
        "Ci sono le 2 e 3 stelle.",
        "Tenemos las dos opciones.",
        "Pay to DE89 3704 0044 0532 0130 00.",
        "Good afternoon, that is one morning slot.",
    ],
)
def test_other_figures_are_not_times(said):
    assert invented(said) == []


@pytest.mark.parametrize(
    ("source", "said"),
    [
        ("Open 9-18.", "We open from 9 am to 6 pm."),
        ("Mo-Fr 9-18 Uhr", "Von 9:00 bis 18:00."),
        ("Open 9am-5pm", "From 09:00 to 17:00."),
        ("Open 09:00-17:00", "We open 9-5 pm."),
        ("Aperti dalle 9 alle 18.", "Dalle 9:00 alle 18:00."),
        ("09:00-18:00", "Siamo aperti dalle nove alle diciotto."),
        ("09:00-18:00", "Abrimos das 9 às 18."),
        ("Open 09:00-13:00, 14:00-18:00", "Ouvert de 9h à 13h et de 14h à 18h."),
        ("6 would do", "At 6 pm, then."),
        ("Could we do 6?", "At 6 pm, then."),
        ("Tomorrow evening 7 suits me.", "At 7 pm, then."),
        ("Domani mattina 9", "Alle 9:00."),
        ("10 to 6 is fine", "At 5:50 pm."),
        ('{"start": "2027-03-14T18:30:00+01:00"}', "At 6:30 pm."),
        ('{"time": "1830"}', "At 6:30 pm."),
        ('{"opening_hour": 9}', "At 9 am."),
        ('{"slots": ["15.30", "16h"]}', "At 3:30 pm or 4 pm."),
        ("09:00-17:00", "We are open from nine to five."),
        ("18:00", "We are here until 6."),
        ("19:00", "Fechamos às sete."),
        ("19:00", "Fermeture : 19h"),
        ("19:00", "Chiudiamo alle 19 il sabato."),
    ],
)
def test_a_source_may_be_brief(source, said):
    assert invented(said)
    assert invented(said, source) == []


@pytest.mark.parametrize(
    "source",
    [
        "A table for 7 people.",
        '{"seats": 7}',
        '{"slot": "07:00"}',
        "At 7 am.",
        "It is $7.",
        "Morning 7 is good.",
        "Book for 7 adults.",
        "Rules:\n- 7 good habits",
        "Call 415-555-1900.",
    ],
)
def test_a_figure_that_is_something_else_gives_no_time(source):
    assert invented("Come at 7 pm.", source) == ["7 pm"]


def test_both_ends_of_a_range_are_times():
    assert invented("We open 8-5 pm.", "09:00-17:00") == ["8"]
    assert invented("Wir öffnen von 8 bis 17 Uhr.", "09:00-17:00") == ["8"]


def test_the_second_end_of_a_range_may_be_bare():
    assert invented("We open from 9 am to 6.", "09:00-17:00") == ["6"]


def test_the_offset_of_a_timestamp_is_not_a_time():
    assert invented("At 1 am.", '"2027-03-14T18:30+01:00"') == ["1 am"]
