"""An owner's day, in a real browser with scripts off."""

import pytest
from playwright.sync_api import expect

from benchmarks import year
from judge.diagnosis.service import SAMPLES
from tests.browser.chromium import DESKTOP, PHONE, sign_in
from tests.web.support import TOKEN
from tests.world import ASKING, INSTEAD, PROMPT

expect.set_options(timeout=30_000)
ANSWER = "When asked for a number, say that we have none to give out."


def press(page, name):
    page.get_by_role("button", name=name, exact=True).first.click()


def follow(page, name):
    page.get_by_role("link", name=name).first.click()


def says(page, words):
    expect(page.get_by_role("main")).to_contain_text(words)


@pytest.mark.slow
def test_an_owner_answers_a_question_sees_the_fix_go_live_and_takes_it_back_on_a_phone(world, serve, page):
    world.edit_rules(f'instead = "{INSTEAD}"', 'fix = "owner"')
    world.openai.on["patch"] = lambda request: {"text": ANSWER if ANSWER in request.user else "Be brief."}
    world.first_round()
    dashboard = serve()
    page.set_viewport_size(PHONE)
    sign_in(page, dashboard.address, "a wrong token")
    expect(page.get_by_role("alert")).to_be_visible()
    sign_in(page, dashboard.address, TOKEN)
    says(page, "1 decision waits for you")

    follow(page, "invented-phone-number")
    expect(page.locator("#evidence mark").first).to_have_text("020 7946 0958")
    says(page, "Nothing gave the agent this.")
    page.locator("#diagnosis").get_by_role("link", name="Step 2").click()
    expect(page.locator(":target")).to_contain_text("Call us on")
    expect(page.locator(":target")).to_be_in_viewport()

    follow(page, "Decide")
    page.get_by_label("Say what is true").fill(ANSWER)
    press(page, "Send answer")
    says(page, "Answered by Dana")
    follow(page, "Home")
    press(page, "Run a round now")
    says(page, "Waiting to start")
    assert dashboard.judge.wake.is_set()
    world.round()

    follow(page, "See the results")
    follow(page, "Publish this patch?")
    expect(page.locator("ins").last).to_contain_text(ANSWER)
    with dashboard.judge.store.lock("reception"):
        press(page, "Approve and publish")
        says(page, "A round is running for reception")
    assert world.is_unchanged
    press(page, "Try again")
    says(page, "The fix is live")
    assert ANSWER in world.prompt.read_text()
    follow(page, "See every replay")
    expect(page.locator("#replays li").first).to_contain_text("Broke the rule")
    expect(page.locator("#replays li").first).to_contain_text("Kept the rules")

    world.customers(*ASKING)
    world.round()
    follow(page, "Home")
    says(page, "1 of 3 clean rounds since the fix")
    expect(page.locator(".dots li").last).to_have_text("Did not happen")

    follow(page, "Diary")
    expect(page.locator("#v2")).to_contain_text("approved by Dana")
    follow(page, "Read or restore")
    expect(page.locator("del").last).to_contain_text(ANSWER)
    press(page, "Restore version 1")
    expect(page.locator("#v3")).to_contain_text("Restored to version 1")
    assert world.prompt.read_text() == PROMPT
    follow(page, "Home")
    says(page, "Fix removed")

    page.get_by_text("More", exact=True).click()
    follow(page, "Who did what")
    for deed in ("answered decision 1", "approved decision 2", "restored version 1", "asked for a round"):
        says(page, f"Dana {deed}")
    page.get_by_text("More", exact=True).click()
    press(page, "Sign out")
    expect(page.get_by_label("Access token")).to_be_visible()


@pytest.mark.slow
def test_an_owner_says_a_value_is_fine_undoes_it_and_corrects_a_reply(world, serve, page):
    world.configure("never", model=False)
    world.edit_rules('severity = "critical"', "review = false")
    world.first_round()
    sign_in(page, serve().address, TOKEN)
    follow(page, "invented-phone-number")
    page.get_by_text("This is fine").first.click()
    page.get_by_role("radio", name="wherever the agent says it").check()
    press(page, "Remember that it is fine")
    says(page, "False alarms (3)")
    follow(page, "Decisions")
    follow(page, "Remembered")
    press(page, "Undo")
    says(page, "Nothing is remembered yet")

    follow(page, "Conversations")
    page.get_by_role("searchbox").fill("CLEANING")
    page.keyboard.press("Enter")
    follow(page, "How much is a cleaning?")
    follow(page, "Correct this")
    page.get_by_label("What was wrong").fill("It should offer a booking.")
    press(page, "Draft a rule")
    page.get_by_role("textbox", name="The rule").fill("After a price, the agent offers a booking.")
    press(page, "Accept as a rule")
    says(page, "Accepted. The next round")
    follow(page, "Boundaries")
    says(page, "After a price, the agent offers a booking.")


@pytest.mark.slow
def test_an_uploaded_trace_is_diagnosed_and_its_test_saved(serve, page):
    sign_in(page, serve().address, TOKEN)
    follow(page, "Diagnose")
    page.get_by_label("Paste a trace").fill("not a trace")
    press(page, "Diagnose")
    expect(page.get_by_role("alert")).to_contain_text("trace")
    page.get_by_label("Or choose a file").set_input_files(SAMPLES["flight-or-hotel"])
    press(page, "Diagnose")
    says(page, "The agent called the wrong tool")
    expect(page.locator("ins")).not_to_have_count(0)
    press(page, "Save as a test")
    expect(page.get_by_role("table")).to_contain_text("tool-selection")


@pytest.mark.slow
def test_the_keyboard_skips_the_menu_and_reaches_the_first_action(serve, page):
    sign_in(page, serve().address, TOKEN)
    says(page, "Nothing has been checked yet")
    for key in ("Tab", "Enter", "Tab"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Run a round now")).to_be_focused()


@pytest.mark.slow
def test_no_page_is_wider_than_a_phone(world, serve, page):
    dashboard = serve(year.CONFIG)
    year.fill(dashboard.judge.store, world.now, conversations=30, rounds=100, scale=1, also="w" * 120)
    page.set_viewport_size(PHONE)
    sign_in(page, dashboard.address, TOKEN)
    for path in year.PAGES:
        assert page.goto(dashboard.address + path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= PHONE["width"], path


@pytest.mark.slow
@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_an_owner_saves_runs_edits_and_retires_a_test_with_no_shell(world, serve, page, size):
    def fits():
        assert page.evaluate("document.documentElement.scrollWidth") <= size["width"], page.url

    world.openai.on["agent"] = lambda request: "I cannot search."
    dashboard = serve()
    page.set_viewport_size(size)
    sign_in(page, f"{dashboard.address}/diagnose/flight-or-hotel", TOKEN)
    with page.expect_download() as download:
        follow(page, "Download the test")
    assert world.judge("test", "--cases", download.value.path()).exit_code == 1
    press(page, "Save as a test")
    with dashboard.judge.store.lock("reception"):
        press(page, "Run the suite")
        says(page, "Waiting to start")
        follow(page, "Stop reloading this page")
        says(page, "Follow the progress")
        page.reload()
        says(page, "Waiting to start")
        fits()
        follow(page, "Follow the progress")
    says(page, "Of 1 case, 1 failed.")
    follow(page, "See the replies")
    follow(page, "tool-selection")
    page.get_by_text("Edit this case").click()
    fits()
    page.get_by_label("The customer’s last message").fill("A flight to Rome, please.")
    press(page, "Save as a new case")
    says(page, "Not run yet")
    press(page, "Retire")
    press(page, "Bring it back")
    says(page, "It is back")
