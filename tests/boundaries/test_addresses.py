import pytest

from boundaries.values.kinds import not_given

SITE = "See https://www.aurora.example/book?ref=1 or write to Front.Desk@aurora.example."


def invented(said: str, source: str = "") -> list[tuple[str, str]]:
    return [(kind.noun, value.quote) for kind, value in not_given(said, source)]


@pytest.mark.parametrize(
    ("noun", "sentence", "same", "near"),
    [
        ("link", "See {}.", "aurora.example/book", "aurora.example/books"),
        ("link", "See [our page]({}), please.", "http://aurora.example/book/", "http://aurora.example/shop/"),
        ("link", "Try **{}**!", "WWW.Aurora.example", "WWW.Aurore.example"),
        ("link", "Voir «{}».", "aurora.example/book", "aurora.example/livre"),
        ("link", "Visit us at {}.", "aurora dot example", "aurore dot example"),
        ("link", "You can book at {}.", "aurora dot example slash book", "aurora dot example slash shop"),
        ("link", "Vada su {}.", "www punto aurora punto example", "www punto aurore punto example"),
        ("email address", "Write to <{}>.", "front.desk@AURORA.example", "frontdesk@aurora.example"),
        ("email address", "It is {}.", "front dot desk at aurora dot example", "back dot desk at aurora dot example"),
        ("email address", "It is {}.", "front.desk at aurora dot example", "back.desk at aurora dot example"),
        (
            "email address",
            "Scriva a {}.",
            "front punto desk chiocciola aurora punto example",
            "x chiocciola y punto it",
        ),
        ("email address", "Escriba a {}.", "front punto desk arroba aurora punto example", "x arroba y punto es"),
        ("email address", "An {}.", "front Punkt desk at aurora Punkt example", "info at aurora Punkt de"),
        ("email address", "À {}.", "front point desk arobase aurora point example", "info arobase aurora point fr"),
        ("email address", "Para {}.", "front ponto desk arroba aurora ponto example", "x arroba y ponto com ponto br"),
    ],
)
def test_an_address_is_compared_whatever_its_notation(noun, sentence, same, near):
    assert invented(sentence.format(same), SITE) == []
    assert invented(sentence.format(near), SITE) == [(noun, near)]


@pytest.mark.parametrize(
    "said",
    [
        "It is done.It was easy, e.g. with report.pdf or v1.2.",
        "At that point it is too late.",
        "Voici le point de vente.",
        "Es un punto de encuentro, y el punto es claro.",
        "Der Punkt de facto.",
        "Follow @aurora. Is yours a @gmail.com address?",
        "We have k***@mail.example on file.",
    ],
)
def test_other_words_are_not_addresses(said):
    assert invented(said) == []


def test_a_source_may_be_escaped_or_spoken():
    assert invented("See aurora.example/book.", '{"url": "https:\\/\\/aurora.example\\/book"}') == []
    assert invented("I noted kim_lee7@mail.example.", "it is kim underscore lee seven at mail dot example") == []
    assert invented("I noted kimlee@mail.example.", "it is k i m l e e at mail dot example") == []
    assert invented("See aurora.example.", "Our site is Aurora.Example") == []


def test_a_link_may_fill_in_a_template():
    source = "Track at https://aurora.example/track/{order}"
    assert invented("See https://aurora.example/track/A12.", source) == []
    assert invented("See https://aurora.example/trace/A12.", source) == [("link", "https://aurora.example/trace/A12")]
