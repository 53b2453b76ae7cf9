"""From pull to publish and restore, with an agent that looks up, asks, books, and then invents a number."""

import json
from copy import deepcopy
from datetime import timedelta

import pytest

from tests.standins.loopback import Response
from tests.standins.openai_server import tool_call
from tests.standins.vapi_server import TOOL_SECRET
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, PROMPT, receptionist

pytestmark = pytest.mark.slow
DAY = '{"day": "Monday"}'
TEMPLATE = PROMPT + "The caller is {{name}}.\n"
ERRAND = (
    "I would like a visit on Monday.",
    ("find_visit", DAY, f"Monday is free. Asked with {TOOL_SECRET}"),
    "Monday is free. Shall I book it?",
    "Yes, book it.",
    ("book_visit", DAY, "Booked."),
    "It is booked.",
)


def agent(request):
    assert "The caller is Ada." in request.system
    last = request.messages[-1]
    if last["role"] == "tool":
        return ERRAND[5] if "Booked" in last["content"] else ERRAND[2]
    if "visit on" in last["content"] or "book it" in last["content"]:
        return tool_call("find_visit" if "visit on" in last["content"] else "book_visit", DAY)
    return receptionist(request.system, last["content"])


def connect(world, server, more=""):
    keys = ", ".join(f'{key} = "{value}"' for key, value in server.keys.items())
    world.configure(platform=False, agent=f'platform = {{ {keys}, {more}model_base_url = "{world.openai.url}" }}\n')
    world.config.write_text(world.config.read_text().replace('kind = "files", path = "logs"', keys))


@pytest.mark.parametrize("vendor", ["vapi", "retell"])
def test_a_defect_is_found_proved_published_and_restored(request, world, vendor):
    server = request.getfixturevalue(vendor)
    server.edit(TEMPLATE)
    connect(world, server)
    world.openai.on["agent"] = agent

    def customers():
        for question in (*ASKING, *ORDINARY):
            answer = receptionist(server.prompt, question)
            server.add_call(world.now + timedelta(minutes=5), *ERRAND, question, answer, variables={"name": "Ada"})

    customers()
    settings = deepcopy(server.settings)
    assert world.round().problems == []
    assert INSTEAD in server.prompt and "{{name}}" in server.prompt and server.settings == settings
    assert any(message["role"] == "tool" for one in world.openai.asked("agent") for message in one.messages)
    assert any(INVENTED in mail.get_body(("plain",)).get_content() for mail in world.mails)

    customers()
    writes = len(server.writes)
    assert world.round().problems == [] and len(server.writes) == writes

    first = min(entry["version"] for entry in world.diary)
    assert world.judge("restore", str(first)).exit_code == 0
    assert (server.prompt, server.settings) == (TEMPLATE, settings)

    stored = b"".join(path.read_bytes() for path in (world.folder / "data").rglob("*") if path.is_file())
    asked = json.dumps([one.body for one in world.openai.requests])
    assert TOOL_SECRET.encode() not in stored and TOOL_SECRET not in asked and "hooks.example" not in asked


def with_a_defect(world, server, more=""):
    server.edit(PROMPT)
    connect(world, server, more)
    for question in (*ASKING, *ORDINARY):
        server.add_call(world.now + timedelta(minutes=5), question, receptionist(PROMPT, question))


def test_a_draft_that_went_live_before_an_outage_is_published_and_can_be_undone(world, retell):
    with_a_defect(world, retell)
    retell.binding["agent_version"] = "latest"
    retell.after_write = lambda: Response(503, {}) if "update" in retell.writes[-1][0] else None
    assert world.round().problems and not retell.versions[-1]["is_published"]
    retell.after_write = lambda: None
    assert world.round().published and retell.versions[-1]["is_published"] and INSTEAD in retell.prompt
    assert world.judge("restore", "1").exit_code == 0 and retell.prompt == PROMPT


def split(vapi):
    vapi.assistant["latestVersion"], vapi.has_splits = "v2", True
    vapi.allocation = {"allocationIntent": "explicit", "targets": [{"assistantVersion": "v1", "percentage": 100}]}


def test_a_patch_applied_by_hand_under_a_traffic_split_counts_from_the_splits_end(world, vapi):
    with_a_defect(world, vapi, "write = false, ")
    assert world.round().waiting == 1
    vapi.add_call(world.now + timedelta(minutes=5), ASKING[0], receptionist(PROMPT, ASKING[0]))
    vapi.edit(f"{PROMPT}\n{INSTEAD}\n")
    split(vapi)
    held = world.round()
    assert "traffic split" in held.problems[0] and (held.checked, len(world.diary)) == (1, 1)
    vapi.allocation = None
    assert world.round().problems == [] and any("the judge's patch" in entry["reason"] for entry in world.diary)


def test_an_assistant_that_is_first_met_under_a_traffic_split_is_checked_and_not_tested(world, vapi):
    with_a_defect(world, vapi)
    split(vapi)
    assert (world.round().checked, world.defect["findings"], world.openai.asked("agent")) == (5, 3, [])
