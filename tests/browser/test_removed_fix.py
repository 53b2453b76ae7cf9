"""A fix is taken out, and asked for again, in a real browser."""

import pytest

from tests.browser.chromium import DESKTOP, PHONE, sign_in
from tests.browser.test_owners_day import press, says
from tests.web.support import TOKEN
from tests.world import INSTEAD, PROMPT


@pytest.mark.slow
def test_a_renamed_boundarys_defect_does_not_pass_a_case_off_as_its_rule(world, serve):
    world.first_round()
    world.edit_rules("invented-phone-number", "made-up-number")
    world.round()
    client = serve()
    assert client.get("/api/defects/1").json()["rule"] is None


@pytest.mark.slow
def test_a_removed_fix_is_marked_cannot_be_linked_and_is_asked_for_again(world, serve, page, tmp_path):
    world.first_round()
    world.prompt.write_text(PROMPT)
    world.round()
    dashboard = serve()
    sign_in(page, dashboard.address, TOKEN)
    for name, size in (("desk", DESKTOP), ("phone", PHONE)):
        page.set_viewport_size(size)
        page.goto(f"{dashboard.address}/defects/1")
        says(page, "Fix removed")
        page.screenshot(path=tmp_path / f"{name}.png")
    press(page, "My latest edit of the prompt fixes it")
    says(page, "only removes the fix")
    assert not page.get_by_role("button", name="Count this edit as the fix").count()
    page.goto(f"{dashboard.address}/defects/1")
    press(page, "Ask for this fix again")
    says(page, "It was asked for again")
    world.round()
    assert INSTEAD in world.decisions[0]["diff"] and world.is_unchanged
