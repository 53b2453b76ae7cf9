"""Two owners and a viewer, side by side, each in a browser of their own."""

import re
import socket
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.chromium import DESKTOP, PHONE
from tests.browser.test_owners_day import follow, press, says
from tests.web.support import person
from tests.world import ASKING, INSTEAD, ORDINARY, PROMPT

pytestmark = pytest.mark.slow
OLGA, BRUNO, VERA = "olga@aurora.example", "bruno.of.the.billing.department@borealis.example", "vera@aurora.example"


@pytest.fixture
def dashboard(world, serve):
    """Each agent has a patch that waits. The port is fixed, because the mails' links name it."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    world.configure(publish="approve")
    billing = "[[agents]]" + world.config.read_text().partition("[[agents]]")[2]
    billing = billing.replace("reception", "billing").replace("prompt.md", "billing.md").replace("logs", "bills")
    people = person(OLGA, "owner", "reception") + person(BRUNO, "owner", "billing") + person(VERA, "viewer", "billing")
    world.configure(publish="approve", agent=f"{billing}{people}[web]\nport = {port}\n")
    (world.folder / "billing.md").write_text(PROMPT)
    (world.folder / "bills").mkdir()
    world.customers(*ASKING, *ORDINARY)
    (world.folder / "bills" / "calls.jsonl").write_text(world.log.read_text())
    world.round()
    return serve(world.config.read_text())


def link_in(mail, path):
    return re.search(rf"http://\S+{path}\S+", mail.get_body(["plain"]).get_content())[0]


def mailed_link(world, page, email):
    page.get_by_label("Your email address").fill(email)
    press(page, "Mail me a link")
    says(page, "a link is on its way")
    for _ in range(200):
        if mails := [mail for mail in world.mails if mail["To"] == email and "Sign in" in mail["Subject"]]:
            return link_in(mails[-1], "/sign-in/link")
        page.wait_for_timeout(25)
    pytest.fail("no link was mailed")


def fits(page):
    return page.locator("html").evaluate("page => page.scrollWidth <= page.clientWidth")


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_each_follows_a_notice_to_their_own_decision_and_only_owners_settle_it(world, dashboard, browser, size):
    notices = {
        agent: next(link_in(mail, "/decisions/") for mail in world.mails if mail["Subject"].startswith(f"[{agent}]"))
        for agent in ("reception", "billing")
    }
    with ExitStack() as stack:
        referers = []

        def device():
            page = stack.enter_context(browser.new_context(viewport=size)).new_page()
            page.on("request", lambda request: referers.append(request.headers.get("referer", "")))
            return page

        def arrives(email, agent):
            asking, page = device(), device()
            asking.goto(notices[agent])
            assert fits(asking)
            page.goto(mailed_link(world, asking, email))
            assert fits(page)
            press(page, "Sign in on this device")
            expect(page).to_have_url(notices[agent])
            says(page, f"{agent} · invented-phone-number")
            assert fits(page)
            return page

        olga, bruno, vera = arrives(OLGA, "reception"), arrives(BRUNO, "billing"), arrives(VERA, "billing")
        assert not any("key=" in referer for referer in referers)
        expect(vera.get_by_role("main").get_by_role("button")).to_have_count(0)
        says(vera, "This waits for an owner of billing")
        vera.goto(dashboard.address)
        says(vera, "1 decision waits for an owner")
        vera.go_back()
        assert olga.goto(notices["billing"]).status == 404

        press(bruno, "Approve and publish")
        says(bruno, "The fix is live")
        assert INSTEAD in (world.folder / "billing.md").read_text() and world.is_unchanged
        vera.reload()
        says(vera, f"by {BRUNO}")
        follow(olga, "Go to the home page")
        says(olga, "1 decision waits for you")
        for page, other in ((olga, "billing"), (bruno, "reception"), (vera, "reception")):
            for path in ("/", "/diary", "/activity", "/conversations?q=number"):
                page.goto(dashboard.address + path)
                assert other not in re.findall(r"\w+", page.locator("body").inner_text()) and fits(page), path

        config = dashboard.judge.config.path
        config.write_text(config.read_text().replace(person(VERA, "viewer", "billing"), ""))
        vera.reload()
        expect(vera.get_by_role("heading", name="Sign in")).to_be_visible()


def test_what_an_owner_typed_outlives_their_sign_in(world, dashboard, page):
    page.goto(f"{dashboard.address}/corrections/new")
    page.goto(mailed_link(world, page, OLGA))
    press(page, "Sign in on this device")
    for field in page.locator("textarea").all():
        field.fill("Too curt.")
    page.context.clear_cookies()
    page.locator("main button.primary").click()
    press(page, "I have opened my link: go on")
    says(page, "You are not signed in yet")
    other = page.context.new_page()
    other.goto(world.judge("token", OLGA).stdout.strip())
    press(other, "Sign in on this device")
    press(page, "I have opened my link: go on")
    expect(page.locator("textarea[name=correction]")).to_have_value("Too curt.")
