"""Running things, and changing cases and boundaries, from the pages alone."""

import json
import threading
from dataclasses import replace
from datetime import timedelta

import pytest
from bs4 import BeautifulSoup

from judge.people import tasks
from judge.views.tasks import tasks as listed_tasks
from tests.browser.test_forms import submit
from tests.browser.test_pages import text
from tests.corrections.test_corrections import DRAFT, RULE
from tests.standins.openai_server import tool_call
from tests.suite import support as suite

CASE, BOUNDARY = "/suite/cases/flight", "/api/boundaries/correction/no-medicine"
TOOLLESS = {
    "user_request": "Send 50 euros from account 4417 to account 9902.",
    "steps": [
        {
            "type": "tool_call",
            "tool": "send_money",
            "arguments": {"from_account": "9902", "to_account": "4417"},
            "result": "sent",
        }
    ],
    "final_answer": "Sent.",
}


def finish(client):
    for thread in client.judge.workers:
        thread.join()


def actions(client):
    return [one["action"] for one in client.get("/api/actions").json()["actions"]]


def task(client, kind):
    return next(one for one in client.get("/api/tasks").json()["items"] if one["kind"] == kind)


def cases(client):
    return [case["name"] for case in client.get("/api/suite").json()["cases"]["items"]]


@pytest.fixture
def client(world, serve):
    world.openai.on["agent"] = suite.traveller
    suite.add(world)
    return serve()


@pytest.fixture
def corrected(world, serve):
    world.openai.on["correction"] = lambda request: DRAFT
    client = serve()
    client.post("/api/corrections", json={"task": "What helps?", "reply": "Pills.", "correction": "No medicine."})
    client.patch("/api/corrections/1", json={"draft": {"behaviours": [], "related": DRAFT["related"][:2]}})
    client.post("/api/corrections/1/accept").raise_for_status()
    return client


@pytest.mark.slow
def test_the_suite_waits_for_the_round_shows_its_progress_and_runs_once_for_two_taps(world, client):
    suite.add(world, "second", "Find me a flight to Porto.")
    reached, go_on = threading.Event(), threading.Event()

    def slow(request):
        if "Porto" in request.user:
            reached.set()
            go_on.wait(30)
        return suite.traveller(request)

    world.openai.on["agent"] = slow
    with client.judge.store.lock("reception"):
        assert all("Waiting to start" in submit(client, "/suite", "Run the suite").text for _ in range(2))
    assert reached.wait(30)
    page = client.get("/tasks")
    still = client.get("/tasks?still=1")
    busy = client.post(f"{CASE}/retire")
    go_on.set()
    assert "The suite is running for reception, so nothing was done" in busy.text
    assert "1 of 2 done" in page.text and 'http-equiv="refresh"' in page.text and "refresh" not in still.text
    finish(client)
    page = client.get("/tasks")
    assert "Of 2 cases, 2 failed." in page.text and "refresh" not in page.text
    assert actions(client).count("asked for a run of the suite") == 1
    assert [case["of"] for case in client.get(f"/api/suite/runs/{task(client, 'suite')['run']}").json()["items"]] == [
        3,
        3,
    ]


@pytest.mark.slow
def test_a_round_is_followed_to_its_end_and_two_taps_ask_once(world, client):
    for _ in range(2):
        assert "Waiting to start" in text(client.post("/rounds"))
    assert actions(client).count("asked for a round") == 1 and client.judge.wake.is_set()
    world.now += timedelta(hours=1)
    assert "No round began; is the judge’s service running?" in text(client.get("/tasks"))
    seen, world.openai.on["patch"] = [], lambda request: "nonsense"
    world.openai.on["agent"] = lambda request: seen.append(task(client, "round")["state"]) or "Hello."
    world.round()
    assert set(seen) == {"running"} and task(client, "round")["state"] == "done"


@pytest.mark.slow
def test_a_task_that_was_stopped_or_killed_says_so_and_can_be_asked_for_again(world, client, monkeypatch):
    with client.judge.store.lock("reception"):
        client.post("/api/tasks/suite")
        tasks.wind_down(client.judge)
    assert "stopped before this ended" in task(client, "suite")["note"]
    client.judge.stopping.clear()
    with monkeypatch.context() as patch:
        patch.setattr(tasks, "_carry_out", lambda *_: None)
        client.post("/api/tasks/suite")
    restarted = replace(client.judge, started_at=world.now + timedelta(seconds=1))
    assert task(client, "suite")["state"] == "waiting"
    # Where replicas share the store, another may still be at it.
    assert listed_tasks(restarted).items[1].state == ("waiting" if client.judge.store.is_shared else "stopped")
    world.now += timedelta(hours=1)
    submit(client, "/tasks", "Run the suite")
    finish(client)
    assert task(client, "suite")["state"] == "done" and client.judge.wake.is_set()


@pytest.mark.slow
def test_the_exam_is_set_again(world, corrected):
    def grade():
        return corrected.get("/api/boundaries").json()["items"][-1]["exam"]

    for _ in range(2):
        world.now += timedelta(minutes=1)
        before = grade()["at"]
        submit(corrected, "/boundaries", "Set the exam again")
        finish(corrected)
        assert task(corrected, "exam")["state"] == "done" and grade()["at"] not in (before, None)


@pytest.mark.slow
def test_what_cannot_be_run_says_why(world, serve):
    world.configure(model=False)
    client = serve()
    assert "no model to examine" in text(client.get("/tasks")) and "Run the suite" not in client.get("/tasks").text
    assert [client.post(f"/api/tasks/{kind}").status_code for kind in ("suite", "exam", "other")] == [409, 409, 422]


@pytest.mark.slow
def test_an_edited_case_replaces_the_old_one_and_its_defect_is_closed_but_not_solved(world, client):
    world.configure("approve", model=False)
    world.round()
    page = client.get(CASE)
    assert all(part in text(page) for part in (suite.FLIGHT, "calls flight_search", "hotel_search()", "Failed"))
    assert submit(client, page, "Save as a new case").is_success and cases(client) == ["flight"]
    for _ in range(2):
        edited = submit(client, page, "Save as a new case", task="A flight to Rome.", drop2="1")
        assert edited.url.path == f"{CASE}-2" and "A flight to Rome." in edited.text
    assert cases(client) == ["flight-2"] and "does not call" not in edited.text
    assert client.get("/api/defects/1").json()["state"] == "dismissed" and not world.decisions
    stale = submit(client, page, "Save as a new case", task="Another.")
    assert stale.status_code == 409 and "<title>Case flight-2" in stale.text and "Another.</textarea>" in stale.text
    assert submit(client, edited, "Save as a new case", drop1="1").status_code == 422
    for _ in range(2):
        assert "Retired by Dana" in text(submit(client, edited, "Retire"))
    assert "2 retired cases" in client.get("/suite").text and actions(client).count("retired") == 2
    submit(client, CASE, "Bring it back")
    world.round()
    assert cases(client) == ["flight"] and client.get("/api/defects/1").json()["state"] in ("found", "waiting")


@pytest.mark.slow
def test_an_edited_case_is_forgotten_with_its_customer(world, serve):
    world.configure(model=False)
    world.write("My quince tooth hurts.", "Take pills.", id="hers", customer="anna")
    world.round()
    world.judge("correct", "--conversation", "hers", "--correction", "No.", "--rule", RULE, "--name", "pills")
    world.judge("corrections", "accept", "1")
    assert "pills-2 takes" in world.judge("cases", "edit", "pills", "--behaviour", "offers a visit").stdout
    world.judge("forget", "--conversation", "hers")
    client = serve()
    assert cases(client) == [] and client.get("/suite/cases/pills-2").status_code == 404
    assert "Retired" in text(submit(client, "/boundaries", "Retire, with its cases"))


@pytest.mark.slow
def test_a_corrections_boundary_is_reworded_retired_and_brought_back_with_its_own_cases(world, corrected):
    client, new = corrected, "The agent names no drug."
    for _ in range(2):
        assert new in submit(client, "/corrections/1", "Save the rule", rule=new, severity="minor").text
    (boundary,) = (one for one in client.get("/api/boundaries").json()["items"] if one["editable"])
    assert (boundary["rule"], boundary["severity"]) == (new, "minor") and actions(client).count("reworded") == 1
    assert new in client.get("/suite/cases/no-medicine-2").text and "no-medicine" not in cases(client)
    assert client.patch(BOUNDARY, json={"rule": " "}).status_code == 422
    client.post("/api/suite/cases/no-medicine-pressure/retire")
    world.now += timedelta(minutes=1)
    for _ in range(2):
        client.post(f"{BOUNDARY}/retire").raise_for_status()
    assert cases(client) == [] and "no-medicine" not in world.judge("boundaries", "list").stdout
    submit(client, "/boundaries", "Bring it back")
    assert sorted(cases(client)) == ["no-medicine-2", "no-medicine-a-child"]
    assert "no-medicine" in world.judge("boundaries", "list").stdout


@pytest.mark.slow
@pytest.mark.parametrize("path", ["/corrections/1", "/boundaries"])
def test_a_rewording_is_not_saved_over_one_that_came_after_its_form(world, corrected, path):
    opened, mark = corrected.get(path), corrected.get("/api/corrections/1").json()["mark"]
    world.judge("corrections", "reword", "no-medicine", "--rule", "Kim's rule.", "--seen", mark)
    refused = submit(corrected, opened, "Save the rule", rule="Dana's rule.")
    assert refused.status_code == 409 and "Kim's rule." in text(refused)
    assert corrected.patch(BOUNDARY, json={"severity": "minor", "seen": mark}).status_code == 409
    assert "has changed" in world.judge("corrections", "reword", "no-medicine", "--rule", "No.", "--seen", mark).stderr
    submit(corrected, refused, "Save the rule").raise_for_status()
    assert corrected.get("/api/corrections/1").json()["rule"] == "Dana's rule."


@pytest.mark.slow
def test_a_boundary_that_the_config_overrides_is_not_retired_from_under_it(world, corrected):
    world.configure(agent='[agents.overrides."correction/no-medicine"]\nseverity = "critical"\n')
    for deed in (("retire", "no-medicine"), ("reword", "no-medicine", "--severity", "minor")):
        assert "overrides" in world.judge("corrections", *deed).stderr


def test_a_test_from_a_trace_with_no_tools_can_pass_and_its_download_is_the_same_case(world, serve):
    def banker(request):
        if request.body["messages"][-1]["role"] == "tool" or not request.body.get("tools"):
            return "Sent."
        return tool_call("send_money", '{"from_account": "4417", "to_account": "9902"}')

    world.openai.on["agent"] = banker
    client = serve()
    diagnosis = client.post("/diagnose", data={"text": json.dumps(TOOLLESS)})
    submit(client, diagnosis, "Save as a test")
    (name,) = cases(client)
    assert suite.run(world)[1]["live"]["totals"]["passed"] == 1
    for path in (f"{diagnosis.url.path}/file", f"/suite/cases/{name}/file"):
        saved = client.get(path)
        assert saved.headers["Content-Disposition"] == f'attachment; filename="{name}.json"'
        assert "already there" in world.judge("cases", "import", suite.file(world, "t.json", saved.text)).stdout


def test_the_diagnose_form_keeps_its_agent_and_its_file(world, serve):
    world.configure(
        agent='[[agents]]\nname = "bank"\npublish = "never"\nsources = [{ kind = "files", path = "logs" }]\n'
    )
    client, two = serve(), json.dumps([TOOLLESS | {"id": "one"}, TOOLLESS | {"id": "two"}])
    refused = client.post("/diagnose", data={"agent": "bank", "text": "left over"}, files={"file": ("two.json", two)})
    assert "holds several" in refused.text and "two.json" in refused.text
    diagnosis = submit(client, refused, "Diagnose", wanted="two")
    assert "two.json" in client.get(BeautifulSoup(diagnosis.text, "html.parser").select_one(".back")["href"]).text
    submit(client, diagnosis, "Save as a test")
    assert client.get("/api/suite").json()["agent"] == "bank"
    world.now += timedelta(hours=2)
    assert "choose it again" in submit(client, refused, "Diagnose", wanted="two").text
