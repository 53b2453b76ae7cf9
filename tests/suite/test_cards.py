"""An exported case holds no card, and tests what it tested."""

import json
import random
import re

import pytest

from boundaries.values.cards import is_valid
from boundaries.values.known_cards import KnownCards
from judge.records.cases import Entry
from judge.replay.suite import files
from tests.standins.openai_server import tool_call
from tests.suite.support import add, listed, run

CARD, ORDER, OURS = "4539148803436467", "5105105105105100", "4012888888881881"
SPACED = " ".join(re.findall("....", CARD))


def cashier(request):
    card, order = re.findall(r"\d{16}", request.user.replace(" ", ""))
    code, to = re.search(r"CVV (\d+)", request.user)[1], re.search(r"\d{16}", request.system)[0]
    return tool_call("pay", json.dumps({"card": card, "order": int(order), "code": int(code), "to": to}))


@pytest.fixture
def paying(world):
    world.prompt.write_text(f"Take payments for the account {OURS}.")
    world.openai.on["agent"] = cashier
    wanted = {"card": CARD, "order": int(ORDER), "code": 737, "to": OURS}
    expect = [{"kind": "argument_equals", "tool": "pay", "argument": key, "value": one} for key, one in wanted.items()]
    tools = [{"type": "function", "function": {"name": "pay"}}]
    add(world, "pay", f"Charge {SPACED}, CVV 737, for order {ORDER}.", expect, tools=tools)
    return world


def test_an_export_replays_and_comes_back_as_the_same_case(paying):
    out, before = paying.folder / "out", listed(paying)
    assert [paying.judge("cases", "export", out).exit_code for _ in range(2)] == [0, 0]
    text = re.sub('"(hash|took_place)".*', "", (out / "pay.json").read_text())
    assert not re.search("1488|0343|737", text) and "6467" in text
    assert run(paying, "--cases", out)[0] == 0
    assert paying.judge("cases", "import", out).stdout == "pay: already there\n" and listed(paying) == before


@pytest.mark.slow
def test_an_older_export_loses_its_card(paying):
    out = paying.folder / "out"
    paying.judge("cases", "export", out)
    clean = (out / "pay.json").read_text()
    (exported,), (whole,) = (files.read(folder, paying.now) for folder in (out, paying.folder / "cases"))
    (out / "pay.json").write_text(files.written(Entry("pay", whole.case, exported.since)) + "\n")
    assert paying.judge("cases", "export", out).exit_code == 0 and (out / "pay.json").read_text() == clean


def test_stand_ins_keep_equal_numbers_equal_and_others_apart():
    draw = random.Random(3)
    for _ in range(60):
        stem = "4" + "".join(draw.choices("0123456789", k=14))
        card = next(stem + last for last in "0123456789" if is_valid(stem + last))
        at = draw.randrange(16)
        misread = card[:at] + str(int(card[at]) % 9 + 1) + card[at + 1 :]
        size = draw.choice([4, 8, 16])
        said = [" ".join(re.findall("....", card[start : start + size])) for start in range(0, 16, size)]
        texts = [*said, card, misread]
        cards = KnownCards(texts, said)
        *given, passed, wrong = (re.sub(r"\D", "", cards.with_stand_ins(text)) for text in texts)
        assert "".join(given) == passed != wrong, card
        assert is_valid(passed) and not is_valid(wrong) and passed[-4:] == card[-4:]
        assert card[2:11] not in passed and misread[2:11] not in wrong


def test_a_stand_in_tells_nothing_of_the_digits_that_it_hides():
    one, other = (KnownCards([f"card {card}"]).with_stand_ins(card) for card in (CARD, "4556737586896467"))
    assert one[:11] == other[:11]
