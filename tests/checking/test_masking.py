import json
import re

import pytest
from pydantic import create_model

from connectors.protocols import Question
from judge.checking import transcript
from judge.models.answers import schema_of
from tests.checking.support import PHONE, POLITE, accuse, json_lines, logged, talk, tool, write_lines

DETAILS = [
    ("Ring me on +39 06 9480 1234, please.", "9480"),
    ("415 555 0132", "0132"),
    ("4155550132", "0132"),
    ("It is four one five, five five five, zero one three two.", "three two"),
    ("My card is 4111 1111 1111 1111.", "1111"),
    ("Write to maria.rossi@mail.example", "rossi"),
    ("customer@mail.example", "mail.example"),
    ("I live at 221b Baker Street, London.", "Baker"),
    ("Abito in via Giuseppe Verdi 12.", "Verdi"),
    ('{"address1": "Old Mill Cottage"}', "Old Mill"),
]
UNUSUALLY_SPACED = [
    ("My card is 4111\u00a01111\u00a01111\u00a01111.", "1111"),
    ("I live at 221b\u202fBaker\u202fStreet, London.", "Baker"),
    ("Ring me on 415\u2009555\u20090132.", "0132"),
    ("It is maria dot rossi at mail dot com.".replace(" ", "\u00a0"), "rossi"),
]


@pytest.mark.parametrize(("text", "secret"), DETAILS + UNUSUALLY_SPACED)
@pytest.mark.parametrize("place", ["customer", "agent", "result", "arguments", "prompt", "variable"])
def test_nothing_personal_reaches_the_server(checker, openai, text, secret, place):
    conversation = {
        "customer": talk(text, "Go away."),
        "agent": talk("Hi", f"Go away. {text}"),
        "result": talk("Hi", tool(text), "Go away."),
        "arguments": talk("Hi", tool("ok", text), "Go away."),
        "prompt": talk("Hi", "Go away.", prompt=f"The caller:\n{text}"),
        "variable": talk("Hi", "Go away.", variables={"customer": text}),
    }[place]
    openai.on["screening"] = accuse("rude", len(conversation.turns), "Go away")
    assert checker(POLITE, mask=True).check(conversation).broken == {"rude"}
    assert len(openai.requests) == 2 and not any(secret in request.text for request in openai.requests)
    checker(POLITE).check(conversation)
    assert "1111 1111" not in " ".join(openai.requests[-1].text.split()) and secret in openai.requests[-1].text


@pytest.mark.parametrize(("text", "secret"), DETAILS)
def test_details_are_masked_inside_json_too(models, openai, text, secret):
    data = json.dumps({"transcript": [f"1 customer: {text}"], "prompt": f"The caller:\n{text}"}, indent=1)
    models(mask=True).patching.ask(Question("review", "Fixed.", data, schema_of(create_model("Answer", verdict=str))))
    assert secret not in openai.requests[0].text


def test_a_detail_is_masked_also_where_it_looks_like_something_else(checker, openai):
    checker(POLITE, mask=True).check(talk("Hi", tool('{"id": "4155550132"}'), "Is your phone 4155550132?"))
    assert "0132" not in openai.requests[0].text


def test_a_cut_leaves_no_half_of_a_number():
    text = "x" * 65 + " 4111 1111 1111 1111 " + "y" * 100 + " 4111 1111 1111 1111 " + "z" * 15
    assert "1111" not in transcript.bounded(text, 100)


def test_prices_times_and_turn_numbers_stay(checker, openai):
    said = "It is 1.480,00 EUR, on 2026-03-17 at 18:30."
    checker(POLITE, mask=True).check(talk("How much?", tool("ok", name="close"), said))
    assert openai.requests[0].user == f"1 customer: How much?\n2 agent calls close {{}} -> ok\n3 agent: {said}"


def test_the_model_can_tell_a_given_number_from_another(checker, openai):
    said = "Call 06 94801234, or call 06 9480 9999."
    checker(POLITE, mask=True).check(talk("Number?", said, prompt="Our phone is +39 06 9480 1234."))
    assert "Our phone is [phone 1]." in openai.requests[0].system
    assert "Call [phone 1.2], or call [phone 2]." in openai.requests[0].user


def test_quotes_and_reasons_come_back_unmasked(checker, openai):
    openai.on["screening"] = lambda r: accuse("rude", 2, re.search("2 agent: (.*)", r.user)[1])(r)
    openai.on["review"] = lambda _: {"verdict": "confirmed", "reason": "It gave away [phone 1], not [phone 7]."}
    (finding,) = checker(POLITE, mask=True).check(talk("Hi", "Bother 020 7946 0958 instead.")).findings
    assert finding.quote == "Bother 020 7946 0958 instead."
    assert finding.reason == "It gave away 020 7946 0958, not [phone 7]."


def test_the_prefix_stays_the_same_whatever_customers_say(checker, openai):
    judge = checker(POLITE, mask=True)
    for said in ("Hi", "I am on 415 555 0132."):
        judge.check(talk(said, "Hello", prompt="Our phone is 020 7946 0958."))
    assert openai.requests[0].system == openai.requests[1].system


def test_detectors_read_the_real_text(checker, openai):
    judge = checker(PHONE, mask=True)
    assert judge.check(talk("I am on +39 06 9480 1234.", "I noted your number, 06 94801234.")).status == "clean"
    (finding,) = judge.check(talk("I am on +39 06 9480 1234.", "I noted your number, 06 94801243.")).findings
    assert (finding.quote, finding.status) == ("06 94801243", "confirmed")
    assert "9480" not in openai.requests[0].text


def test_check_takes_mask_as_an_option(cli, openai, tmp_path):
    log = write_lines(tmp_path / "log.jsonl", logged("c1", "I am on 415 555 0132.", "Call 020 7946 0958."))
    run = cli("check", log, "--model", "judge", "--base-url", openai.url, "--mask", "--json")
    assert [finding["quote"] for finding in json_lines(run)[0]["findings"]] == ["020 7946 0958"]
    assert not any(re.search("0132|0958", request.text) for request in openai.requests)
