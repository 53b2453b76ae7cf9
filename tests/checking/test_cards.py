"""With no setting at all, the judge's model gets no card, and can still check what was done with one."""

import json
import random
import re

import pytest
from pydantic import create_model

from connectors.protocols import Answer, Question
from judge.models.answers import schema_of
from judge.models.masking import Masked
from tests.checking.support import POLITE, accuse, talk, tool

CARD = "4539148803436467"
FOURS = re.findall("....", CARD)
IN_WORDS = "four five three nine, one four double eight, oh three four three, six four six seven"
PRIVATE = re.compile("1488|0343|double eight|otto otto|737")


@pytest.mark.parametrize(
    "said",
    [
        [" ".join(FOURS), "Thanks."],
        ["\n".join(FOURS), "Thanks."],
        [IN_WORDS, f"I have {'-'.join(FOURS)}."],
        ["Ecco: quattro cinque tre nove uno quattro otto otto zero tre quattro tre sei quattro sei sette", "Thanks."],
        ["It starts 4539 1488", "4539 1488, yes.", "and the rest is 0343 6467", "Thanks."],
        [text for four in FOURS for text in (f"Then {four}", f"{four}, go on.")],
        ["Can I pay?", "Which card?", CARD[:-1] + "8", "Thanks."],
        [CARD + "1226", "Thanks."],
        [f"{CARD}, CVV 737", tool("ok", json.dumps({"number": int(CARD), "code": 737})), "Thanks."],
        [CARD, tool('{"account": "4539148803436476"}'), "Thanks."],
        ["Hi", tool(json.dumps({"on_file": "\u00a0".join(FOURS)})), "Thanks."],
        ["Card 2 12 27 " + " ".join(FOURS), "Thanks."],
    ],
)
def test_no_card_reaches_the_model(checker, openai, said):
    assert checker(POLITE).check(talk(*said)).status == "clean"
    assert not PRIVATE.search(openai.requests[0].text)


def test_the_model_sees_which_numbers_agree_and_how_each_ends(checker, openai):
    said = "I charged 4539 1488 0343 6476, ending in 6476. It was 100 euros, in 2026."
    checker(POLITE).check(talk(f"{' '.join(FOURS)} 100 euros", tool("ok", f'{{"card": "{CARD}"}}'), said))
    assert openai.requests[0].user.splitlines() == [
        "1 customer: [number 1: 16 digits, starts 4, ends 6467] 100 euros",
        '2 agent calls look_up {"card": "[number 1.2: 16 digits, starts 4, ends 6467]"} -> ok',
        "3 agent: I charged [number 2: 16 digits, starts 4, ends 6476], ending in 6476. It was 100 euros, in 2026.",
    ]


@pytest.mark.parametrize("quote", ["Pay with [number 1.2: 16 digits, starts 4, ends 6467]", "Pay with [number 1.2]"])
def test_a_quotation_of_a_mask_is_found_in_the_turn(checker, openai, quote):
    openai.on["screening"] = accuse("rude", 2, quote)
    (finding,) = checker(POLITE).check(talk(IN_WORDS, f"Pay with {CARD}, fool.")).findings
    assert (finding.quote, finding.status) == (f"Pay with {CARD}", "confirmed")


def test_a_request_with_no_card_is_sent_as_it_is(models, openai):
    data = "1 customer: I am on +39 06 9480 1234, order 1234567890123, in 2026.\n2 agent: It is 1488 euros."
    data += '\n3 agent calls fares {} -> {"a": "4539", "b": "1488", "c": "0343", "d": "6467", "card": null}'
    data += "".join(f"\n4 customer: Or my card ending in {four}." for four in FOURS)
    models().review.ask(Question("review", "Fixed.", data, schema_of(create_model("Answer", verdict=str))))
    assert openai.requests[0].user == data and "mask" not in openai.requests[0].system


class Parrot:
    name = "parrot"

    def ask(self, question):
        self.heard = question.data
        return Answer({"said": question.data}, 0)


def test_whatever_stands_around_a_card_it_is_hidden_and_comes_back_as_written():
    draw, parrot = random.Random(5), Parrot()
    pieces = [*FOURS, CARD, IN_WORDS, "cvv 737", "12/26", "forty-two", "€9.50", "order", "%20", "\\n", '", "', "٤٥"]
    for _ in range(150):
        around = "".join(draw.choice(pieces) + draw.choice(["", " ", "-", ", ", "\n"]) for _ in range(6))
        data = f"1 customer: {CARD}\n2 agent: {around}"
        assert Masked(parrot, everything=False).ask(Question("review", "", data, {})).content == {"said": data}
        assert CARD not in parrot.heard, around
