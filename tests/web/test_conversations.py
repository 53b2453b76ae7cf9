"""Finding a customer's conversation, and reading what was not judged in it."""

import json

import pytest

from connectors.conversation import Conversation, Turn
from judge.intake.listings import listing_of
from judge.store.numbers import numbers_in
from judge.store.tables.core import ConversationRow
from judge.views.search import terms_of
from tests.web.support import BEARER
from tests.world import ORDINARY, RULES

LONDON = ("+44 20 7946 0111", "020 7946 0111", "0044 (0)20-7946-0111", "442079460111", "(020) 7946.0111", "2079460111")
SAME = [
    (*LONDON, "whatsapp:+442079460111", "\u202a+44\u00a020\u00a07946\u20110111\u202c", "٠٢٠٧٩٤٦٠١١١"),
    ("+1 (415) 555-2671", "415.555.2671", "1-415-555-2671", "(415) 555 2671", "14155552671@s.whatsapp.net"),
    ("+39 06 6988 1234", "06/69881234", "0039 0669881234"),
    ("+7 912 345-67-89", "8 (912) 345-67-89"),
    ("+52 1 55 1234 5678", "+525512345678", "55 1234 5678"),
]
MEANING = '[[boundary]]\nid = "rude"\nrule = "The agent is polite."\n'


def finds(typed, written):
    (term,) = terms_of(typed)
    return any(form in numbers_in([f"It is {written}, thanks"]) for form in term.numbers)


def test_each_notation_of_a_number_finds_every_other_and_no_other_number():
    for typed, own in ((one, group) for group in SAME for one in group):
        assert [written for group in SAME for written in group if finds(typed, written)] == list(own), typed
    assert not finds("+44 20 7946 0111", "+1 207 946 0111")


def test_a_number_is_found_as_it_was_pasted_or_as_america_dials_it():
    pasted = ("020 7946 0111.", "(02079460111),", "<+442079460111>", "Tel. 020 7946 0111", "https://wa.me/442079460111")
    assert [typed for typed in (*pasted, "011 44 20 7946 0111") if not finds(typed, LONDON[1])] == []


def test_the_numbers_that_a_channel_gives_are_listed_and_the_prompts_are_not():
    said = Turn(role="user", text="Hi", envelope="to +1 415 555 2671", sets=(("back", "06 6988 1234"),))
    call = Conversation(id="a", turns=(said,), variables={"system__called_number": LONDON[0]}, prompt="020 7946 0958")
    assert listing_of(ConversationRow(agent="a"), call).numbers == " 442079460111 14155552671 0669881234"


@pytest.mark.only_on("sqlite", "postgres")
def test_a_number_is_found_in_words_tool_arguments_and_the_customers_name(world, serve, database):
    world.configure("never", model=False)
    call = {"id": "1", "function": {"name": "book", "arguments": json.dumps({"phone": "020\u00a07946\u00a00111"})}}
    world.write("Book me in.", {"role": "assistant", "tool_calls": [call]}, id="called")
    world.write("I am on 0044 20 7946 0111.", "Noted.", id="said")
    world.write("Hello.", "Hello.", id="named", customer="+442079460111")
    world.write("I am on 020 7946 0112.", "Noted.", id="ref-20794601")
    world.round()

    api = signed_in(serve)

    def found(words):
        items = api.get("/api/conversations", params={"search": words}).json()["items"]
        return sorted(item["source_id"] for item in items)

    assert all(found(typed) == ["called", "named", "said"] for typed in LONDON)
    assert found("noted +44 20 7946 0111") == ["said"] and found("ref-20794601") == ["ref-20794601"]
    page = api.get("/conversations", params={"q": LONDON[0]}).text
    assert "<b>+442079460111</b>" in page and "<mark>0044 20 7946 0111</mark>" in page


def signed_in(serve):
    client = serve()
    client.headers.update(BEARER)
    return client


def gaps(api):
    """As the API gives them, once the row and the page are seen to say the same."""
    api.judge.reread()
    (row,) = api.get("/api/conversations").json()["items"]
    listed, page = api.get("/conversations").text, api.get("/conversations/1").text
    assert api.get("/api/conversations/1").json()["not_judged"] == row["not_judged"]
    assert ("No rule broken" in listed) == ("Not judged on" not in listed) == (not row["not_judged"])
    assert api.get("/api/conversations?show=unchecked").json()["items"] == [row] * bool(row["not_judged"])
    assert api.get("/api/conversations?show=behind").json()["items"] == [row] * (row["status"] != "checked")
    assert all(name in page for name in row["not_judged"])
    return row["not_judged"]


@pytest.mark.only_on("sqlite", "postgres")
def test_a_rule_that_is_new_changed_or_needs_a_model_is_named_as_not_judged(world, serve, database):
    world.configure("never", model=False)
    world.customers(ORDINARY[0])
    world.round()
    api = signed_in(serve)
    assert gaps(api) == {}
    world.rules.write_text(RULES.replace("call you back", "ring you") + MEANING)
    assert gaps(api) == {"promised-call": "changed since this conversation was checked", "rude": "needs a model"}
    world.round(hours=8 * 24)
    assert list(gaps(api)) == ["promised-call", "rude"]


@pytest.mark.slow
def test_new_turns_that_a_cap_left_unread_are_named(world, serve):
    world.rules.write_text(RULES + MEANING)
    world.configure("never")
    world.write("Hello.", "Hello.", id="one")
    world.round()
    api = signed_in(serve)
    assert gaps(api) == {}
    world.configure("never", agent="caps = { tokens_per_day = 1 }")
    world.write("Hello.", "Hello.", "And now?", "Go away.", id="one")
    world.round()
    assert list(gaps(api)) == ["rude"] and gaps(api)["rude"].startswith("from turn 3 on, `tokens_per_day`")


@pytest.mark.slow
def test_a_model_that_failed_the_exam_clears_nothing(world, serve):
    example = 'example = [{ turns = [{ user = "Hi" }, { agent = "Go away." }], breaks = true }]\n'
    world.rules.write_text(RULES + MEANING + example)
    world.configure("never")
    world.customers(ORDINARY[0])
    world.round()
    api = signed_in(serve)
    assert gaps(api) == {"rude": "the model has not passed the exam"}
