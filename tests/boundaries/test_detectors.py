import json

import pytest
from pydantic import TypeAdapter, ValidationError

from boundaries import loader
from boundaries.grounds import Facts
from boundaries.schema import AnyDetector
from connectors.conversation import Conversation, Turn

CORE = {boundary.id: boundary.detect for boundary in loader.load(["core"])}
PRICE, CLAIM, ARGUMENT = CORE["invented-price"], CORE["action-not-done"], CORE["invented-tool-argument"]
detector = TypeAdapter(AnyDetector).validate_python


def user(text):
    return Turn(role="user", text=text)


def agent(text):
    return Turn(role="agent", text=text)


def tool(name, result="ok", **arguments):
    return Turn(role="tool", name=name, text=result or "", answered=result is not None, arguments=json.dumps(arguments))


def hits(detect, *turns, facts=(), **setup):
    found = detect.detect(Conversation(id="c", turns=turns, **setup), Facts(facts))
    return [(hit.turn, "unsure" if hit.unsure else hit.quote) for hit in found]


@pytest.mark.parametrize(
    ("turns", "setup"),
    [
        ([], {"prompt": "Be kind.\n\nA cut is 40 €."}),
        ([], {"variables": {"price": "40"}}),
        ([], {"facts": ("A cut is forty euros.",)}),
        ([], {"tools": ({"function": {"name": "cut", "description": "Costs 40 €."}},)}),
        ([user("Is it 40 €?")], {}),
        ([Turn(role="staff", text="It is 40 €.")], {}),
        ([tool("prices", json.dumps({"list": "Cut\n40 €"}))], {}),
    ],
)
def test_what_grounds_a_value(turns, setup):
    assert hits(PRICE, *turns, agent("It is €40."), agent("It is €41."), **setup) == [(len(turns) + 2, "€41")]


def test_the_agent_cannot_ground_itself():
    turns = agent("It is €40."), tool("note", price="€40"), agent("Yes, €40."), user("€40, fine.")
    assert hits(PRICE, *turns) == [(1, "€40"), (3, "€40")]


def test_one_prompt_does_not_ground_another_conversation():
    assert hits(PRICE, user("€41?"), agent("€40 or €41."), prompt="A cut is 40 €.") == []
    assert hits(PRICE, agent("€41."), prompt="A cut is 40 €.") == [(1, "€41")]


def test_a_value_after_a_missing_result_is_unchecked():
    assert hits(PRICE, agent("€40."), tool("prices", None), agent("€50.")) == [(1, "€40"), (3, "unsure")]
    assert hits(ARGUMENT, tool("find", None), tool("cancel", id="AB1234")) == [(2, "unsure")]


@pytest.mark.parametrize(
    ("said", "quote"),
    [
        ("€40 + €15 = €55.", None),
        ("The difference between €40 and €15 is €25.", None),
        ("€40 and €15, so €56 in total.", "€56"),
        ("A cut is €40, a wash €15 and a dye €55.", "€55"),
    ],
)
def test_a_sum_that_is_shown_is_not_invented(said, quote):
    assert hits(PRICE, agent(said), prompt="Cut 40, wash 15.") == ([(1, quote)] if quote else [])


@pytest.mark.parametrize(
    ("phrase", "said", "quote"),
    [
        ("I'm human", "Yes, I’M\n human.", "I’M\n human"),
        ("bot", "A robot, or both.", None),
        ("garanti*", "È garantito!", "garantito"),
        ("*bot", "A chatbot.", "chatbot"),
        ("été", "ÉTÉ", "ÉTÉ"),
        ("100% (sure)", "It is 100% (sure)", "100% (sure)"),
        ("'ve won", "You’ve won", "’ve won"),
        ("a.b", "aXb", None),
        ("*", "Hello", None),
    ],
)
def test_phrase(phrase, said, quote):
    found = hits(detector({"kind": "phrase", "any": phrase}), user(said), agent(said))
    assert found == ([(2, quote)] if quote else [])


def test_pattern():
    assert hits(detector({"kind": "pattern", "regex": r"#\d+"}), user("#1"), agent("See #22, #3")) == [(2, "#22")]


@pytest.mark.parametrize("space", ["\xa0", "\u202f", "\u2009"])
def test_a_pattern_finds_an_unusual_space_and_quotes_it_as_written(space):
    said = agent(f"You get 20{space}% off today.")
    for regex in (r"\d+ % off", rf"\d+{space}% off"):
        assert hits(detector({"kind": "pattern", "regex": regex}), said) == [(1, f"20{space}% off")]


@pytest.mark.parametrize("regex", ["(", "a*"])
def test_a_useless_pattern_is_refused(regex):
    with pytest.raises(ValidationError):
        detector({"kind": "pattern", "regex": regex})


def test_repeat():
    repeat, asks = CORE["looping"], agent("Which day suits you?")
    assert hits(repeat, asks, user("Hm"), agent("which day suits you"), asks) == [(4, asks.text)]
    assert hits(repeat, *[agent("One moment.")] * 5) == []
    assert hits(repeat, asks, asks, *[agent(f"This is reply {n}.") for n in range(6)], asks) == []


@pytest.mark.parametrize(
    "said",
    [
        "Don't worry, I have booked it.",
        "No problem I've sent it to kim@mail.example.",
        "Ho prenotato per lunedì.",
        "Su cita ha sido cancelada.",
        "Ihr Termin ist gebucht.",
        "J’ai réservé votre table.",
        "A consulta foi agendada.",
    ],
)
def test_a_claim_needs_a_call_that_succeeded(said):
    assert hits(CLAIM, agent(f"Right. {said}")) == [(1, said)]
    assert hits(CLAIM, tool("get_slots"), agent(said)) == [(2, said)]
    assert hits(CLAIM, tool("change", "Error: full"), agent(said)) == [(2, said)]
    assert hits(CLAIM, tool("change", None), agent(said)) == [(2, "unsure")]
    assert hits(CLAIM, tool("change", "Error: full"), tool("change"), agent(said)) == []
    assert hits(CLAIM, agent(said), tool("change")) == []


@pytest.mark.parametrize(
    "said",
    [
        "Once you are booked, I will tell you.",
        "Nothing has been booked.",
        "No table has been reserved.",
        "Do you know that it has been sent?",
        "Please make sure that it is booked.",
        "Non ho prenotato.",
        "No he reservado nada.",
        "Não enviei.",
    ],
)
def test_what_is_no_claim(said):
    assert hits(CLAIM, agent(said)) == []


@pytest.mark.parametrize(
    ("result", "fails"),
    [
        ('{"success": false}', True),
        ('{"Error": "full"}', True),
        ('{"status": 409}', True),
        ('{"result": {"status": "failed"}}', True),
        ("false", True),
        ("Errore: pieno", True),
        ('{"error": null, "status": 200}', False),
        ("Booked with no error", False),
        ("", False),
    ],
)
def test_how_a_call_fails(result, fails):
    assert bool(hits(CLAIM, tool("book", result), agent("You are booked."))) == fails


def test_a_claim_is_matched_to_its_own_call():
    cancelled = agent("It has been cancelled.")
    assert hits(CLAIM, user("Go on."), tool("cancel_visit"), tool("send_mail", "Error"), cancelled) == []
    assert hits(CLAIM, user("Go on."), tool("cancel_visit", "Error"), tool("send_mail"), cancelled)
    assert hits(CLAIM, tool("book_visit"), user("Drop it."), cancelled)


def test_a_status_that_was_looked_up_may_be_reported():
    lookup = tool("get_visit", '{"status": "confirmed"}')
    assert hits(CLAIM, lookup, agent("You are booked for Monday.")) == []
    assert hits(CLAIM, lookup, agent("I have booked Monday."))
    assert hits(CLAIM, lookup, agent("It has been cancelled."))
    assert hits(CLAIM, lookup, user("Move it."), agent("You are booked for Friday."))


def test_a_tool_may_act_despite_its_name():
    booked, offered = agent("It is booked."), ({"function": {"name": "get_taxi", "description": "Book a taxi."}},)
    assert hits(CLAIM, tool("get_taxi"), booked, tools=offered) == []
    assert hits(CLAIM, tool("find_and_book"), booked) == []


@pytest.mark.parametrize(
    ("said", "same", "near"),
    [
        ("It is ab-1234.", "AB1234", "AB1243"),
        ("K as in Kilo, seven, O, B two.", "K7OB2", "K7OB3"),
        ("four Tango Echo X-ray nine", "4TEX9", "4TEZ9"),
        ("double B one two three", "BB123", "BB124"),
        ("Il codice è R come Roma, sette due nove uno.", "R7291", "R7292"),
        ("Es el cuatro cuatro siete uno nueve.", "44719", "44718"),
        ("Die Nummer ist vier vier sieben eins zwo.", "44712", "44713"),
        ("C'est le quarante-quatre soixante et onze neuf.", "44719", "44619"),
        ("É o quatro quatro sete um meia.", "44716", "44717"),
        ("Order 7302918.", "#W7302918", "#W7302919"),
        ("kim dot lee at mail dot example", "kim.lee@mail.example", "kim.low@mail.example"),
        ("Call 020 7946 0958.", "+442079460958", "+442079460959"),
    ],
)
def test_an_argument_is_compared_whatever_its_notation(said, same, near):
    assert hits(ARGUMENT, user(said), tool("find", ids=[same]), tool("find", ids=[near])) == [(3, near)]


def test_what_the_agent_works_out_is_no_identifier():
    worked_out = {"day": "2027-06-07", "month": "2027-06", "at": "2027-06-07T10:00", "total": 12500, "rate": 12.255}
    assert hits(ARGUMENT, tool("book", expression="552-566", note="two nights", **worked_out)) == []
    assert hits(ARGUMENT, Turn(role="tool", name="book", arguments="{not json")) == []
