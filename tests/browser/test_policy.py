"""An owner works through a policy of 80 rules, at a desk and on a phone."""

import tomllib

import pytest
from playwright.sync_api import expect

from judge.records.states import DraftState
from judge.store.tables.policy import DraftRow
from tests.browser.chromium import DESKTOP, PHONE, sign_in
from tests.loop.test_policy import shop
from tests.policy.support import contradict, insult, only_watch
from tests.web.support import TOKEN

__all__ = ["shop"]
pytestmark = pytest.mark.slow
RULE = "The agent changes a booking only after it has read out the fee and the customer has agreed ({})."


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_an_owner_works_through_a_long_policy(shop, serve, page, size):
    only_watch(shop)
    contradict(shop)
    insult(shop)
    shop.round()
    client = serve()
    with client.judge.store.begin() as db:
        for number in range(78):
            said = {"boundary": f"policy/fee-{number}", "rule": RULE.format(number), "quote": "Say the fee first."}
            db.add(DraftRow(agent="reception", at=shop.now, state=DraftState.DRAFTED, severity="serious", **said))
    page.set_viewport_size(size)
    sign_in(page, client.address, TOKEN)
    page.get_by_role("link", name="3 drafted rules of reception").click()
    assert page.locator("html").bounding_box()["height"] < 81 * 140

    page.locator('[id="policy/brief"]').get_by_role("button", name="Switch off").click()
    page.locator('[id="discovered/insults"]').get_by_role("button", name="Accept", exact=True).click()
    fee = page.locator('[id="policy/fee-1"]')
    fee.get_by_text(RULE.format(1)).first.click()
    fee.get_by_text("Reword").click()
    fee.get_by_label("The rule").fill("It says the fee first.")
    fee.get_by_label("How serious").select_option("critical")
    fee.get_by_role("button", name="Save and accept").click()
    page.get_by_role("button", name="Accept all 77").click()
    expect(page.locator("main h2")).to_have_text(["Waiting for you (1)", "Accepted (79)", "Switched off (1)"])
    with page.expect_download() as download:
        page.get_by_role("link", name="Export as TOML").click()
    assert "It says the fee first." in [
        one["rule"] for one in tomllib.loads(download.value.path().read_text())["boundary"]
    ]
