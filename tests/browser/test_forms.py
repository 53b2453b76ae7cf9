"""The forms that the owner's day leaves out, each sent as its page would send it."""

import pytest
from bs4 import BeautifulSoup

from judge.checking.checker import Checker
from judge.checking.set_aside import FAILURES
from judge.views.corrections import correction
from tests.loop.test_replays import too_long_to_judge
from tests.world import INSTEAD, receptionist

pytestmark = pytest.mark.slow


def submit(client, page, label, **typed):
    """Press the first button with this label, on a path or on the answer to an earlier form."""
    soup = BeautifulSoup((client.get(page) if isinstance(page, str) else page).text, "html.parser")
    button = next(button for button in soup.select("button") if button.text.strip() == label)
    form = button.find_parent("form")
    fields = {
        tag["name"]: tag.get("value", "")
        for tag in form.select("input[name]:not([type=radio], [type=checkbox], [type=file])")
    }
    fields |= {tag["name"]: tag.text.replace("\n", "\r\n") for tag in form.select("textarea[name]")}
    fields |= {tag.parent["name"]: tag["value"] for tag in form.select("option[selected]")}
    pressed = {button["name"]: button["value"]} if button.get("name") else {}
    return client.post(form["action"], data=fields | pressed | typed)


def test_findings_are_ruled_on_and_publishing_is_paused_while_a_round_holds_the_lock(world, serve):
    world.configure(model=False)
    world.first_round()
    client = serve()
    with client.judge.store.lock("reception"):
        assert "Dana confirmed this" in submit(client, "/conversations/1", "It is a real fault").text
        assert "Dana marked this a false alarm" in submit(client, "/conversations/2", "False alarm").text
        assert "Needs a look" in submit(client, "/conversations/2", "Undo").text
        assert "Paused by Dana" in submit(client, "/", "Pause publishing").text
        assert "Paused by" not in submit(client, "/", "Resume publishing").text


def test_the_home_page_shows_what_was_set_aside_and_queues_it_again(world, serve, monkeypatch):
    world.configure("never", model=False)
    world.write("Hello", "Hello.", id="odd")
    world.write("Hello", "Good morning.")
    client = serve()
    with monkeypatch.context() as patch:
        check = Checker.check
        patch.setattr(Checker, "check", lambda self, c, *done: 1 / 0 if c.id == "odd" else check(self, c, *done))
        for _ in range(FAILURES):
            assert client.get("/api/home").json()["agents"][0]["set_aside"] == 0
            world.round()
    home = client.get("/")
    assert "1 conversation of reception was set aside" in home.text and "The judge needs attention" in home.text
    assert "crashed with ZeroDivisionError" in client.get("/conversations?show=unchecked").text
    assert "of reception was set aside" not in submit(client, home, "Try again").text
    assert "queued 1 conversation again" in client.get("/activity").text
    assert client.post("/api/retry").json()["done"] == "queued 0 again"
    assert world.round().checked == 1


def test_a_question_is_left_then_asked_for_again_and_a_persons_edit_counts_as_the_fix(world, serve):
    world.edit_rules(f'instead = "{INSTEAD}"', 'fix = "owner"')
    world.first_round()
    client = serve()
    opened_earlier = client.get("/decisions/1")
    assert "Turned down by Dana" in submit(client, "/decisions/1", "Leave it as it is").text
    late = submit(client, opened_earlier, "Send answer", text="We give out no number.")
    assert late.status_code == 409 and "already rejected" in late.text and "We give out no number." in late.text
    assert "Left as it is" not in submit(client, "/defects/1", "Ask for a fix").text
    opened = client.get("/defects/1")
    assert "edit the prompt first" in submit(client, opened, "My latest edit of the prompt fixes it").text
    world.prompt.write_text(world.prompt.read_text() + INSTEAD)
    preview = submit(client, opened, "My latest edit of the prompt fixes it")
    world.prompt.write_text(world.prompt.read_text() + "\nBe brief.")
    refused = submit(client, preview, "Count this edit as the fix")
    assert refused.status_code == 409 and "Be brief." in refused.text and "Be brief." not in preview.text
    assert "Fix is live" in submit(client, refused, "Count this edit as the fix").text


def test_a_draft_keeps_its_edits_when_accepting_has_to_wait_for_a_round(world, serve):
    client = serve()
    draft = submit(client, "/corrections/new", "Try it with a sample")
    saved = submit(client, draft, "Save the draft")
    assert correction(client.judge, 1).revision == 1
    with client.judge.store.lock("reception"):
        busy = submit(client, saved, "Accept as a rule", rule="It claims no test.", task0="")
    assert busy.status_code == 423
    assert submit(client, busy, "Accept as a rule").status_code == 200
    stored = correction(client.judge, 1).model_dump(mode="json")
    assert (stored["state"], stored["rule"], len(stored["related"])) == ("accepted", "It claims no test.", 2)


def test_a_correction_takes_the_conversation_that_was_shown_and_not_its_namesake(world, serve):
    world.configure("never", model=False)
    for reply in ("At dawn.", "At noon."):
        world.write("When do you open?", reply, id="same")
    world.round()
    client = serve()
    draft = submit(client, "/corrections/new?conversation=1&turn=2", "Draft a rule", correction="We open at nine.")
    assert correction(client.judge, 1).reply == "At dawn."
    assert "Rejected by Dana: a slip" in submit(client, draft, "Reject", reason="a slip").text


def test_a_stalled_repair_says_why_and_starts_again_when_asked(world, serve):
    too_long_to_judge(world, lambda request: "number" in request.user)
    world.first_round()
    client = serve()
    page = client.get("/defects/1")
    note = BeautifulSoup(page.text, "html.parser").select_one("[aria-label='How it stands'] .note").text
    assert "Repair has stopped" in page.text and "max_characters" in note
    assert client.get("/api/defects/1").json()["state"] == "stalled" and world.defect["state"] == "open"

    asked = submit(client, page, "Ask for a fix").text
    assert "Repair has stopped" not in asked and "Ask for a fix" not in asked
    world.openai.on["agent"] = lambda request: receptionist(request.system, request.user)
    assert world.round().published
