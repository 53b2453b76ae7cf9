"""An action does what was meant, to what was seen, once. A refused form comes back."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from connectors.platforms.prompt_file import PromptFile
from connectors.protocols import ConnectorError
from judge.agent import checker_of
from judge.errors import Unavailable
from judge.people import decisions
from judge.records.states import DraftState
from judge.store.tables.policy import DraftRow
from judge.web.pages import visit
from tests.browser.chromium import DESKTOP, PHONE, sign_in
from tests.browser.test_forms import submit
from tests.standins.openai_server import DOWN
from tests.web.support import TOKEN
from tests.world import INSTEAD, PROMPT

pytestmark = [pytest.mark.staged, pytest.mark.slow]
EDITED, TYPO, RIGHT = PROMPT + "Be brief.\n", "Say you have none to give; try room 41.", "Say you have none to give."
APPROVE = "Approve and publish"


@pytest.fixture
def patch_waits(world, serve):
    world.configure("approve")
    world.first_round()
    return serve()


@pytest.fixture
def question_waits(world, serve):
    world.edit_rules(f'instead = "{INSTEAD}"', 'fix = "owner"')
    world.configure(model=False)
    world.edit_rules('severity = "critical"', "review = false")
    world.first_round()
    return serve()


@pytest.fixture
def both_wait(world, serve):
    """Decision 1 is a question, and decision 2 a patch for another defect."""
    world.configure("approve")
    world.edit_rules('any = ["call you back"] }', 'any = ["call you back"] }\nfix = "owner"')
    world.write("Can you ring me?", "We will call you back.")
    world.first_round()
    return serve()


@pytest.fixture
def unwritten(world, patch_waits, monkeypatch):
    with writes_fail(monkeypatch):
        failed = submit(patch_waits, "/decisions/1", APPROVE)
    assert failed.status_code == 502 and "Approved, not live" in failed.text
    return patch_waits


@contextmanager
def writes_fail(monkeypatch):
    def refuse(*_):
        raise ConnectorError("the disk is full")

    with monkeypatch.context() as patch:
        patch.setattr(PromptFile, "write", refuse)
        yield


def deeds(client):
    return [one["action"] for one in reversed(client.get("/api/actions").json()["actions"])]


def in_the_form(answer, name):
    return BeautifulSoup(answer.text, "html.parser").select_one(f"form textarea[name={name}]").text


def facts(client):
    return checker_of(client.judge, client.judge.config.agents[0]).facts.texts


def test_a_replaced_patch_is_refused_everywhere_and_the_page_shows_the_new_one(world, patch_waits):
    client, opened = patch_waits, patch_waits.get("/decisions/1")
    world.prompt.write_text(EDITED)
    world.round()
    refused = submit(client, opened, APPROVE)
    assert refused.status_code == 409 and "<title>Decision 2" in refused.text
    assert client.post("/api/decisions/1/approve").status_code == 409
    assert "replaced by decision 2" in world.judge("reject", 1).stderr
    assert "has changed since you saw it" in world.judge("approve", 2, "--seen", "0" * 20).stderr
    assert world.prompt.read_text() == EDITED and deeds(client) == []
    assert "Approved" not in client.get("/decisions/1").text
    assert "The fix is live" in submit(client, refused, APPROVE).text


def test_a_restore_shows_an_edit_that_came_after_its_preview(world, serve):
    world.first_round()
    client = serve()
    preview, mark = client.get("/diary/1"), client.get("/api/diary/1").json()["mark"]
    world.prompt.write_text(edited := world.prompt.read_text() + "Closed in August.\n")
    refused = submit(client, preview, "Restore version 1")
    assert refused.status_code == 409 and "Closed in August." in refused.text
    assert client.post("/api/diary/1/restore", json={"seen": mark}).status_code == 409
    assert world.prompt.read_text() == edited
    assert "Restored." in submit(client, refused, "Restore version 1").text and world.is_unchanged


def test_a_pause_holds_an_approved_patch_until_a_person_speaks_again(world, unwritten):
    submit(unwritten, "/", "Pause publishing")
    assert world.round().published == [] and world.is_unchanged
    assert "Approved, not live" in unwritten.get("/decisions?tab=settled").text
    assert "approved, but not live" in unwritten.get("/").text and "/decisions/1" in unwritten.get("/defects/1").text
    assert "The fix is live" in submit(unwritten, "/decisions/1", "Publish it now").text
    assert "not live" not in unwritten.get("/").text
    assert INSTEAD in world.prompt.read_text() and not unwritten.get("/api/decisions/1").json()["unwritten"]


def test_a_defect_says_that_a_pause_holds_its_proved_fix(world, serve):
    world.judge("pause")
    world.first_round()
    client, held = serve(), "waits until publishing is resumed"
    assert held in client.get("/").text and held not in submit(client, "/", "Resume publishing").text


@pytest.mark.parametrize(("then", "state"), [("reject", "rejected"), ("edit", "withdrawn"), ("resume", "approved")])
def test_an_approval_stands_only_if_its_patch_goes_live(world, unwritten, then, state):
    world.openai.on["patch"] = lambda request: {"question": "What instead?", "replaces": "", "text": ""}
    world.judge("pause")
    assert "already is version 1" in world.judge("restore", 1).stderr and world.is_unchanged
    if then == "reject":
        submit(unwritten, "/decisions/1", "Take the approval back")
    if then == "edit":
        world.prompt.write_text(EDITED)
    world.judge("resume")
    world.round()
    assert unwritten.get("/api/decisions/1").json()["state"] == state
    assert (INSTEAD in world.prompt.read_text()) == (state == "approved")


@pytest.mark.parametrize("rounds", [0, 1])
def test_an_answer_leaves_a_waiting_patch_waiting(world, both_wait, rounds):
    opened = both_wait.get("/decisions/2")
    submit(both_wait, "/decisions/1", "Send answer", text="Offer help here.")
    for _ in range(rounds):
        world.round()
    assert [one["id"] for one in world.decisions] == [2]
    assert "The fix is live" in submit(both_wait, opened, APPROVE).text and INSTEAD in world.prompt.read_text()


def test_taps_on_two_replicas_at_once_and_after_a_restart_are_one_action_shown_as_done(world, patch_waits, serve):
    client, world.openai.on["correction"] = patch_waits, lambda request: DOWN
    replica, restarted = serve(), serve()
    typed = {"task": "Hi", "reply": "No", "correction": "Greet"}
    for path, label, fields in (
        ("/decisions/1", APPROVE, {}),
        ("/diary/1", "Restore version 1", {}),
        ("/conversations/1", "False alarm", {}),
        ("/conversations/1", "Undo", {}),
        ("/corrections/new", "Draft a rule", typed),
        ("/corrections/1", "Reject", {}),
    ):
        opened, before = client.get(path), len(deeds(client))
        with ThreadPoolExecutor(2) as pool:
            taps = [pool.submit(submit, one, opened, label, **fields) for one in (client, replica)]
        answers = [*(tap.result() for tap in taps), submit(restarted, opened, label, **fields)]
        assert {(one.status_code, one.url.raw_path) for one in answers} == {(200, answers[0].url.raw_path)}, label
        assert len(deeds(client)[before:]) == len(set(deeds(client)[before:])) > 0


def test_the_home_page_puts_a_critical_defects_decision_before_older_ones(both_wait):
    home = both_wait.get("/").text
    assert home.index('href="/decisions/2"') < home.index('href="/decisions/1"')


def test_a_repeat_from_another_tab_is_done_and_another_answer_is_refused(world, question_waits):
    client = question_waits
    first, second, third = (client.get("/decisions/1") for _ in range(3))
    assert {submit(client, tab, "Send answer", text=TYPO).status_code for tab in (first, second)} == {200}
    refused = submit(client, third, "Send answer", text=RIGHT)
    assert refused.status_code == 409 and f"{RIGHT}</textarea>" in refused.text and deeds(client) == ["answered"]


def test_an_old_form_is_carried_out_again_once_something_else_was_done(world, serve):
    world.first_round()
    client = serve()
    home = client.get("/")
    submit(client, home, "Pause publishing")
    world.judge("resume")
    assert "Paused by Dana" in submit(client, home, "Pause publishing").text


def test_the_text_comes_back_even_when_its_page_cannot_be_shown(question_waits, monkeypatch):
    def down(*_):
        raise Unavailable("the database failed")

    opened = question_waits.get("/decisions/1")
    with monkeypatch.context() as patch:
        patch.setattr(decisions, "answer", down)
        patch.setattr(visit, "waiting_counts", down)
        refused = submit(question_waits, opened, "Send answer", text="</textarea><b>")
    assert refused.status_code == 503 and in_the_form(refused, "text") == "</textarea><b>"
    assert submit(question_waits, refused, "Try again").status_code == 200
    assert facts(question_waits) == ("</textarea><b>",)


def test_a_corrected_answer_replaces_the_fact_and_the_patch_that_waited(world, question_waits):
    client = question_waits
    world.judge("answer", 1, TYPO, "--by", "Kim")
    world.round()
    with client.judge.store.lock("reception"):
        busy = submit(client, "/decisions/1", "Save the correction", text=RIGHT)
    assert busy.status_code == 423 and in_the_form(busy, "text") == RIGHT
    page = submit(client, busy, "Save the correction").text
    assert "Answered by Kim" in page and "Corrected by Dana" in page and facts(client) == (RIGHT,)
    assert world.judge("approve", 2).exit_code == 2 and world.is_unchanged
    world.round()
    assert [one["prompt"] for one in world.decisions] == [f"{PROMPT}{RIGHT}\n"]


def test_a_fix_that_used_a_changed_answer_stays_and_is_pointed_out(world, question_waits):
    client = question_waits
    world.judge("answer", 1, TYPO)
    world.round()
    world.judge("approve", 2)
    assert "version 2 used the old answer" in world.judge("answer", 1, RIGHT, "--correct").stdout
    assert client.post("/api/decisions/1/withdraw").json()["outdated_versions"] == [2] and facts(client) == ()
    world.round()
    assert TYPO in world.prompt.read_text() and "is still live" in client.get("/decisions/1").text
    world.judge("restore", 1)
    assert "is still live" not in client.get("/decisions/1").text


def test_a_withdrawn_answer_is_asked_for_again(world, question_waits):
    world.judge("answer", 1, TYPO)
    assert {world.judge("answer", 1, "--withdraw", "--by", "Kim").exit_code for _ in range(2)} == {0}
    world.round()
    assert [(one["id"], one["kind"]) for one in world.decisions] == [(2, "question")] and world.is_unchanged
    assert "Withdrawn by Kim" in question_waits.get("/decisions/1").text
    assert deeds(question_waits) == ["answered", "withdrew the answer"]


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_an_answer_outlives_a_sign_in_a_round_and_a_double_tap(world, question_waits, page, size):
    def press(label):
        page.get_by_role("button", name=label).click()
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]

    client, text = question_waits, "Zoë’s line,\n" + "ü" * 3000
    page.set_viewport_size(size)
    sign_in(page, f"{client.address}/decisions/1", TOKEN)
    page.get_by_label("Say what is true").fill(text)
    world.now += timedelta(days=31)
    press("Send answer")
    for token in ("wrong", TOKEN):
        page.get_by_label("Access token").fill(token)
        press("Sign in")
    assert page.get_by_label("Say what is true").input_value() == text and deeds(client) == []

    # The tab stays open: Chromium can drop a close that comes as a page arrives, and `close` would wait for ever.
    sign_in(page.context.new_page(), f"{client.address}/sign-in", TOKEN)
    press("Send answer")
    assert "out of date" in page.get_by_role("alert").inner_text()
    page.get_by_role("button", name="Send answer").dblclick()
    assert "Your answer is saved" in page.get_by_role("status").inner_text() and facts(client) == (text,)

    page.get_by_text("Correct or withdraw").click()
    page.get_by_label("The right answer").fill(RIGHT)
    with client.judge.store.lock("reception"):
        press("Save the correction")
    press("Save the correction")
    assert facts(client) == (RIGHT,) and deeds(client) == ["answered", "corrected the answer"]


def test_a_correction_that_was_edited_meanwhile_is_not_accepted_or_rejected_unread(world, serve):
    client = serve()
    opened = submit(client, "/corrections/new", "Try it with a sample")
    world.judge("corrections", "edit", 1, "--instead", "Say that it is untested.")
    assert submit(client, opened, "Reject").status_code == 409
    refused = submit(client, opened, "Accept as a rule", rule="It claims no test.")
    assert refused.status_code == 409 and in_the_form(refused, "rule") == "It claims no test."
    assert deeds(client) == ["added", "edited"]


def test_a_draft_that_changed_is_not_accepted_unread_and_its_form_alone_gets_the_text(world, serve):
    world.configure("never")
    client = serve()
    with client.judge.store.begin() as db:
        for name in ("one", "two"):
            said = {"boundary": f"discovered/{name}", "rule": f"Rule {name}.", "severity": "minor"}
            db.add(DraftRow(agent="reception", at=world.now, state=DraftState.PROPOSED, **said))
    opened, mark = client.get("/policy"), client.get("/api/policy").json()["items"][0]["mark"]
    world.judge("policy", "off", "one")
    assert submit(client, opened, "Accept").status_code == 409
    assert client.post("/api/policy/accept", json={"ids": ["one"], "seen": mark}).status_code == 409
    assert "has changed" in world.judge("policy", "accept", "one", "--seen", mark).stderr
    refused = BeautifulSoup(
        submit(client, opened, "Save and accept", rule="Mine.", severity="critical").text, "html.parser"
    )
    assert [tag.text for tag in refused.select("textarea")] == ["Rule two.", "Mine."]
    assert refused.select_one("details[open] details[open] option[selected]")["value"] == "critical"
    assert deeds(client) == ["switched off"]
