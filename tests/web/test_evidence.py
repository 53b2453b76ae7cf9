"""A real agent looks much up and talks at length. Its mistake, and the buttons, must still be in sight."""

import pytest
from bs4 import BeautifulSoup

from tests.web.support import person, signed_in_as
from tests.world import ASKING, INVENTED, ORDINARY

pytestmark = pytest.mark.slow
WORDY = "Unfortunately there is more to say. " * 40


def look_up(number):
    call = {"id": str(number), "type": "function", "function": {"name": "get_booking", "arguments": "{}"}}
    result = {"role": "tool", "tool_call_id": str(number), "content": "a seat, " * 200}
    return {"role": "assistant", "tool_calls": [call]}, result


def page(client, path):
    return BeautifulSoup(client.get(path).raise_for_status().text, "html.parser")


def test_the_evidence_has_the_question_and_the_words_around_the_mistake(world, api):
    world.configure("never")
    world.write("Which number?", INVENTED)
    reply = {"role": "assistant", "content": f"{WORDY}{INVENTED} {WORDY}"}
    world.write(ASKING[0], *(turn for number in range(5) for turn in look_up(number)), reply)
    world.round()

    asked, *tools, said = page(api, "/defects/1").select_one("ol.turns:has(.tool)").select(".said")
    assert asked.text == ASKING[0] and all("a seat" in tool.select_one("details:not([open])").text for tool in tools)
    assert tools and said.mark.text in INVENTED and len(said.text) < 600
    assert WORDY in page(api, "/conversations/2").text
    mail = world.mails[0].get_body(["plain"]).get_content()
    assert ASKING[0] in mail and mail.partition("Agent: … ")[2].split()[0] in WORDY.split()


def test_nothing_waits_for_a_viewer_and_a_settled_fix_is_not_there_to_review(world, serve):
    world.configure("approve", agent=person("v@aurora.example", "viewer", "reception"))
    world.config.write_text(world.config.read_text() + person("o@aurora.example", "owner", "reception"))
    world.customers(*ASKING, *ORDINARY)
    world.round()
    server = serve()
    viewer, owner = (signed_in_as(f"{name}@aurora.example", server) for name in "vo")
    assert "for you" not in page(viewer, "/decisions/1").select_one("main header").text
    assert page(owner, "/decisions/1").h1.text == "A fix for you to review"
    shown = page(owner, "/decisions/1").select_one(".turn.user .said").text
    assert f"Customer: {shown}" in world.mails[0].get_body(["plain"]).get_content().partition("WHAT WOULD")[0]
    owner.post("/api/decisions/1/approve").raise_for_status()
    assert page(owner, "/decisions/1").h1.text == "A fix for reception"
    shown = owner.get("/diary/1").text
    assert shown.index("Restore version 1") < shown.index("The whole prompt")


def test_other_peoples_uploads_do_not_push_out_a_diagnosis(world, serve):
    world.configure("never", agent="".join(person(f"{name}@aurora.example", "owner", "reception") for name in "ab"))
    world.customers(ASKING[0])
    server = serve()
    first, second = (signed_in_as(f"{name}@aurora.example", server) for name in "ab")
    kept, *others = (
        one.post("/diagnose", data={"text": world.log.read_text()}).headers["Location"]
        for one in (first, *[second] * 9)
    )
    assert (first.get(kept).status_code, second.get(others[0]).status_code) == (200, 404)
