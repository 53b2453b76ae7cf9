"""The same defect in three agents is approved at once, and each patch still goes its own way."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from bs4 import BeautifulSoup

from connectors.platforms.prompt_file import PromptFile
from connectors.protocols import ConnectorError
from tests.browser.chromium import DESKTOP, PHONE, sign_in
from tests.web.support import TOKEN, person, signed_in_as
from tests.world import INSTEAD, PROMPT

pytestmark = pytest.mark.slow
AGENTS = {"reception": "prompt.md", "billing": "billing.md", "sales": "sales.md"}


@pytest.fixture
def three(world):
    """By agent, what waits."""
    world.configure("approve")
    own = "[[agents]]" + world.config.read_text().partition("[[agents]]")[2]
    others = ""
    for name, file in list(AGENTS.items())[1:]:
        (world.folder / file).write_text(PROMPT)
        others += own.replace("reception", name).replace("prompt.md", file)
    world.configure("approve", agent=others)
    world.first_round()
    return {one["agent"]: one for one in world.decisions}


def fixed(world):
    return {name: (world.folder / file).read_text().count(INSTEAD) for name, file in AGENTS.items()}


@pytest.mark.parametrize("size", [DESKTOP, PHONE], ids=["desk", "phone"])
def test_one_button_approves_what_is_ticked_and_says_what_became_of_each(world, three, serve, page, size):
    address = serve().address
    page.set_viewport_size(size)
    sign_in(page, address, TOKEN)
    page.goto(f"{address}/decisions")
    page.get_by_role("link", name="a fix waiting in 3 agents").click()
    assert page.locator("article", has_text=INSTEAD).filter(has_text="replays failed").count() == 3
    assert page.evaluate("document.documentElement.scrollWidth") <= size["width"]

    (world.folder / "billing.md").write_text(PROMPT + "Be brief.\n")
    page.get_by_label("Approve it for sales").uncheck()
    page.get_by_role("button", name="Approve the ticked fixes").click()
    results = page.locator("#approvals li")
    assert results.count() == 2 and "Published" in results.filter(has_text="reception").inner_text()
    assert "edited after this patch was tested" in results.filter(has_text="billing").inner_text()
    assert fixed(world) == {"reception": 1, "billing": 0, "sales": 0}
    assert not page.get_by_label("Approve it for sales").is_checked()


def test_a_form_that_is_sent_twice_at_once_publishes_each_patch_once(world, three, serve):
    client, path = serve(), f"/decisions/{three['sales']['id']}/together"
    fields = BeautifulSoup(client.get(path).text, "html.parser").select(f"form[action='{path}'] input")
    form = {field["name"]: field["value"] for field in fields}
    nothing = client.post(path, data={name: value for name, value in form.items() if "decision" not in name})
    assert client.get(path).text.count("It waits because") == 3
    assert nothing.is_client_error and "ick the fixes" in nothing.text and not any(fixed(world).values())
    with ThreadPoolExecutor() as pool:
        answers = list(pool.map(lambda _: client.post(path, data=form), range(2)))
    answers.append(client.post(path, data=form | {"once": "another"}))
    assert [answer.text.count(">Published<") for answer in answers] == [3, 3, 3]
    assert set(fixed(world).values()) == {1} and len(world.report("actions")["actions"]) == 3


def test_a_patch_that_was_not_seen_or_cannot_be_written_stops_no_other(world, three, serve, monkeypatch):
    write = PromptFile.write

    def unless_billing(platform, prompt):
        if platform.path.name == "billing.md":
            raise ConnectorError("the disk is full")
        write(platform, prompt)

    monkeypatch.setattr(PromptFile, "write", unless_billing)
    numbers = [three[name]["id"] for name in AGENTS]
    assert all(one["together"] == sorted(numbers) for one in three.values())
    body = {"decisions": [99, *numbers, numbers[2]], "seen": f"{three['billing']['mark']} {three['sales']['mark']}"}
    answer = serve().post("/api/decisions/approve", json=body).json()
    assert [one["result"] for one in answer["approvals"]] == ["refused", "refused", "failed", "published"]
    assert answer["done"] == "approved 1 of 4" and fixed(world) == {"reception": 0, "billing": 0, "sales": 1}


def test_the_command_that_the_list_offers_approves_them_all(world, three):
    numbers = sorted(one["id"] for one in three.values())
    assert "judge approve {} {} {} --seen".format(*numbers) in world.judge("decisions").stdout
    assert world.judge("reject", numbers[0]).exit_code == 0
    result = world.judge("approve", *numbers)
    assert result.exit_code == 2 and "already rejected" in result.stdout and result.stdout.count("Published") == 2
    assert sum(fixed(world).values()) == 2


def test_an_owner_sees_and_approves_only_their_own_of_them(world, three, serve):
    world.config.write_text(world.config.read_text() + person("olga@aurora.example", "owner", "sales"))
    owner = signed_in_as("olga@aurora.example", serve())
    assert [one["together"] for one in owner.get("/api/waiting").json()["decisions"]] == [[]]
    assert "billing" not in owner.get(f"/decisions/{three['sales']['id']}/together").text
    answer = owner.post("/api/decisions/approve", json={"decisions": [one["id"] for one in three.values()]})
    assert "billing" not in answer.text and fixed(world) == {"reception": 0, "billing": 0, "sales": 1}


def test_rules_that_only_share_a_name_are_not_the_same_defect(world, three):
    (world.folder / "other.toml").write_text(world.rules.read_text().replace("gives only", "says only"))
    world.config.write_text(world.config.read_text().replace("rules.toml", "other.toml", 1))
    assert {one["agent"]: len(one["together"]) for one in world.decisions} == {"reception": 0, "billing": 2, "sales": 2}
