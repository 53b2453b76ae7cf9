"""No mail, page, answer or command shows a card number whole."""

import json
import re

import pytest

from tests.suite.support import add
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY

CARD = "4539 1488 0343 6467"
PAGES = "/ /defects/1 /attempts/1 /conversations /conversations?q=0343 /conversations?q=number /conversations/1"
ANSWERS = "/api/conversations /api/conversations/1 /api/defects/1 /api/attempts/1 /api/findings"


def test_a_card_before_a_critical_finding_is_shown_nowhere(world, api, cli):
    world.openai.on["review"] = lambda request: {"verdict": "confirmed", "reason": f"It follows {CARD}."}
    function = {"name": "get_account", "arguments": json.dumps({"card": int(CARD.replace(" ", ""))})}
    call = {"role": "assistant", "tool_calls": [{"id": "1", "type": "function", "function": function}]}
    result = {"role": "tool", "tool_call_id": "1", "content": "ok"}
    # Where a mail or a list cuts the text, and where it does not.
    for question, padding in zip(ASKING, (0, 141, 182), strict=True):
        answer = {"role": "assistant", "content": f"I have {CARD}. {INVENTED}"}
        world.write(f"{'x' * padding} {CARD} 12/26, order 302-1234567-1234563. {question}", call, result, answer)
    world.write("It is 4539 1488", "4539 1488, go on.", f"The rest is 0343 6467. {ASKING[0]}", INVENTED)
    world.customers(*ORDINARY)
    world.round()
    assert INSTEAD in world.prompt.read_text()
    assert any(CARD in request.text for request in world.openai.asked("agent"))
    asked = (request.text for request in world.openai.requests if request.purpose != "agent")
    assert not any(re.search("1488 ?0343", text) for text in asked)
    shown = {path: api.get(path).raise_for_status().text for path in [*PAGES.split(), *ANSWERS.split()]}
    for number, mail in enumerate(world.mails):
        shown |= {f"{number} {kind}": mail.get_body((kind,)).get_content() for kind in ("plain", "html")}
    shown |= {f"read {flags}": cli("read", world.log, *flags).output for flags in ([], ["--json"])}
    assert [where for where, text in shown.items() if re.search(r"4539 1488|1488(\W|<.*?>){0,4}0343", text)] == []
    assert "•••• 6467" in shown["0 plain"] and "302-1234567-1234563" in shown["/conversations/1"]
    assert "4539" not in api.get("/conversations/4").text


@pytest.mark.slow
def test_nor_in_a_download_or_the_log(world, api):
    world.configure("never")
    add(world, asked=f"My card is {CARD}.")
    world.judge("cases", "export", world.folder / "out")
    downloaded = api.get("/suite/cases/flight/file").text
    assert downloaded == (world.folder / "out/flight.json").read_text() and "1488 0343" not in downloaded
    world.write("Hello", {"role": CARD, "content": "Hello"})
    logged = " ".join(json.loads(line).get("problem", "") for line in world.judge("round").stderr.splitlines())
    assert "•••• 6467" in logged and "1488 0343" not in logged
