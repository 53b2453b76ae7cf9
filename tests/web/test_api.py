"""The JSON API, over real HTTP."""

import os
import re

import pytest
from jsonschema import Draft202012Validator

from tests.standins.openai_server import DOWN
from tests.world import ASKING, INSTEAD, INVENTED, PROMPT

pytestmark = pytest.mark.staged


def deeds(api):
    return [
        (deed["by"], deed["action"], deed["subject"]) for deed in reversed(api.get("/api/actions").json()["actions"])
    ]


@pytest.fixture
def patch_waits(world):
    world.openai.on["correction"] = lambda request: DOWN
    world.configure(publish="approve")
    world.first_round()


@pytest.fixture
def question_waits(world):
    world.edit_rules(f'instead = "{INSTEAD}"', 'fix = "owner"')
    world.first_round()


def test_an_owner_approves_and_restores_and_both_are_on_the_record(world, patch_waits, api):
    assert api.get("/api/waiting").json()["decisions"][0]["options"][0]["action"] == "approve"
    assert api.post("/api/decisions/1/approve").json()["by"] == "Dana"
    assert INSTEAD in world.prompt.read_text()
    again = api.post("/api/decisions/1/approve")
    assert again.status_code == 409 and "already approved" in again.json()["detail"]
    assert api.post("/api/diary/1/restore", headers={"X-Judge-By": "Zoë".encode()}).json()["version"] == 3
    assert world.is_unchanged
    assert deeds(api) == [("Dana", "approved", "decision 1"), ("Zoë", "restored", "version 1")]
    assert "Zoë restored: version 1" in world.judge("actions").stdout


def test_a_refused_approval_leaves_no_record(world, patch_waits, api):
    world.prompt.write_text(PROMPT + "Be brief.\n")
    answer = api.post("/api/decisions/1/approve")
    assert answer.status_code == 409 and "edited after this patch was tested" in answer.json()["detail"]
    assert deeds(api) == [] and len(world.decisions) == 1
    assert api.post("/api/defects/1/link").json()["version"] == 2
    assert deeds(api) == [("Dana", "linked version 2", "defect 1")]


def test_during_a_round_only_what_touches_the_prompt_or_the_rules_is_refused(world, patch_waits, api):
    correction = {"task": "Hi", "reply": "No", "correction": "Greet", "draft": {"rule": "It greets."}}
    with api.judge.store.lock("reception"):
        assert api.post("/api/corrections", json=correction).status_code == 201
        for path in ("decisions/1/approve", "diary/1/restore", "defects/1/link", "corrections/1/accept"):
            answer = api.post(f"/api/{path}")
            assert answer.status_code == 423 and "a round is running for reception" in answer.json()["detail"]
        for path in ("pause", "resume", "defects/1/repair", "decisions/1/reject", "rounds", "findings/1/false-alarm"):
            assert api.post(f"/api/{path}").is_success
    assert api.judge.wake.is_set() and world.is_unchanged and not world.decisions
    assert [action for _, action, _ in deeds(api)] == [
        "added",
        "paused publishing",
        "resumed publishing",
        "asked for a repair",
        "rejected",
        "asked for a round",
        "marked a false alarm",
    ]


def test_a_question_shows_how_often_it_has_happened_since_and_takes_an_answer(world, question_waits, api):
    assert world.decisions[0]["happened_since"] == 0
    world.customers(*ASKING[:2])
    os.utime(world.log, (world.now.timestamp() + 60,) * 2)
    world.round()
    assert api.get("/api/waiting").json()["decisions"][0]["happened_since"] == 2
    shown = world.judge("decisions").stdout
    assert "It has happened 2 more times since." in shown and "“020 7946 0958” is fine: judge fine" in shown
    with api.judge.store.lock("reception"):
        assert api.post("/api/decisions/1/answer", json={"text": "We have no phone."}).status_code == 200
    assert api.get("/api/decisions/1").json()["answer"] == "We have no phone."
    assert deeds(api) == [("Dana", "answered", "decision 1")]


def test_a_turn_is_corrected_edited_and_accepted(world, patch_waits, api):
    made = api.post("/api/corrections", json={"conversation": "c1", "correction": "Offer the chat."}).json()
    assert (made["reply"], made["state"]) == (INVENTED, "open")
    edit = {"revision": made["revision"], "draft": {"name": "chat", "rule": "The agent offers the chat."}}
    assert api.patch("/api/corrections/1", json=edit).json()["rule"] == "The agent offers the chat."
    assert api.patch("/api/corrections/1", json=edit).status_code == 409
    assert api.post("/api/corrections/1/accept").json()["boundary"] == "correction/chat"
    assert api.post("/api/suite/cases/chat/retire").status_code == 200
    done = [(action, subject) for _, action, subject in deeds(api)]
    assert done == [*((verb, "correction 1") for verb in ("added", "edited", "accepted")), ("retired", "case chat")]


def test_a_ruling_is_made_listed_and_undone(world, patch_waits, api):
    ruling = api.post("/api/findings/1/fine", json={"scope": "value"})
    assert (ruling.status_code, ruling.json()["value"], ruling.json()["heeded"]) == (201, "020 7946 0958", True)
    assert len(api.get("/api/findings", params={"status": "dismissed"}).json()["findings"]) == 3
    assert [one["id"] for one in api.get("/api/findings", params={"before": 3, "most": 1}).json()["findings"]] == [2]
    assert api.post("/api/findings/2/confirm").status_code == 409
    assert api.post("/api/rulings/1/undo").json()["undone_by"] == "Dana"
    assert api.post("/api/rulings/1/undo").status_code == 409
    assert api.get("/api/rulings").json() == {"rulings": []}


def test_each_mistake_gets_its_status_and_a_message(world, question_waits, api):
    mistakes = [
        ("POST decisions/9/reject", None, 404, "no decision 9"),
        (f"POST decisions/{10**30}/reject", None, 404, "no decision"),
        ("POST decisions/one/reject", None, 422, "path.number"),
        ("POST decisions/1/answer", "{", 422, "JSON"),
        ("POST decisions/1/answer", '{"text": " "}', 422, "the answer is empty"),
        ("POST decisions/1/answer", '{"text": "\\ud83d"}', 422, "whole characters"),
        ("POST decisions/1/answer", '{"txet": "a"}', 422, "body.text"),
        ("POST decisions/1/approve", None, 409, "is a question"),
        ("POST findings/1/fine", '{"scope": "all"}', 422, "'turn', 'value' or 'boundary'"),
        ("POST pause", '{"agent": "recepton"}', 404, "did you mean 'reception'"),
        ("POST corrections", '{"correction": "x"}', 422, "give either"),
        ("POST corrections", '{"correction": "x", "conversation": "c9"}', 404, "no stored conversation"),
        ("POST corrections", '{"correction": "x", "conversation": "c1", "turn": 1}', 422, "not one of the agent's"),
        ("POST corrections", '{"correction": "x", "conversation": "c1", "draft": {"cause": "none"}}', 422, "cause"),
        ("POST diagnose", "{}", 422, "give either"),
        ("POST diagnose", '{"sample": "flight"}', 422, "flight-or-hotel"),
        ("POST diagnose", '{"trace": {"steps": 1}}', 422, "trace"),
        ("GET corrections/9", None, 404, "no correction 9"),
        ("GET findings?agent=nobody", None, 404, "no agent"),
        ("GET findings?boundary=%00", None, 422, "query.boundary"),
        (f"GET attempts?defect={10**30}", None, 422, "query.defect"),
        ("GET defects/1?until=0001-01-01", None, 422, "query.until"),
        ("GET pause", None, 405, "Method"),
    ]
    for request, body, status, said in mistakes:
        method, path = request.split()
        answer = api.request(method, f"/api/{path}", content=body, headers={"Content-Type": "application/json"})
        assert answer.status_code == status and said in answer.json()["detail"], (request, answer.text)
    assert deeds(api) == []


def test_a_platform_that_is_down_is_not_the_callers_mistake(world, patch_waits, api):
    world.prompt.unlink()
    assert api.post("/api/decisions/1/approve").status_code == 502


def test_a_trace_is_diagnosed_and_its_test_saved(api):
    assert "flight-or-hotel" in api.get("/api/diagnose/samples").json()["samples"]
    found = api.post("/api/diagnose", json={"sample": "flight-or-hotel"}).json()
    assert found["diagnosis"]["failed_step"] and found["saved_as"] is None and deeds(api) == []
    saved = api.post("/api/diagnose", json={"sample": "flight-or-hotel", "save": True}).json()["saved_as"]
    assert [case["name"] for case in api.get("/api/suite").json()["cases"]["items"]] == [saved]


def test_every_view_answers_in_json_with_a_customers_words_as_they_were(world, api):
    words = "=1+1 <script>alert(1)</script> Your number?"
    world.customers(words)
    world.first_round()
    case = api.get("/api/suite").json()["cases"]["items"][0]["name"]
    for path, item in api.get("/api/openapi.json").json()["paths"].items():
        if "get" in item:
            answer = api.get(re.sub(r"{\w+}", "1", path.replace("{name}", case)))
            absent = path in ("/api/decisions/{number}", "/api/corrections/{number}", "/api/policy/export")
            assert (answer.status_code, answer.headers["Content-Type"]) == (404 if absent else 200, "application/json")
    assert words in api.get("/api/conversations/1").text
    assert api.get("/api/status").json()["conversations"] == world.report("status")["conversations"]


def test_the_reference_shows_every_operation_and_loads_nothing_from_elsewhere(api):
    document, page = api.get("/api/openapi.json").json(), api.get("/api/docs").text
    operations = [operation for item in document["paths"].values() for operation in item.values()]
    assert len({operation["operationId"] for operation in operations}) == len(operations) > 30
    assert all(f'id="{operation["operationId"]}"' in page for operation in operations)
    assert document["security"] == [{"token": []}] and "draft.related[].task" in page
    for schema in document["components"]["schemas"].values():
        Draft202012Validator.check_schema(schema)
    links = re.findall(r'(?:href|src)="([^"#][^"]*)"', page)
    assert "<script" not in page and links and all(re.match(r"/(?!/)", link) for link in links)
