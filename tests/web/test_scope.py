"""Every route, as every role. To an owner, a judge with someone else's agent answers as one without it does."""

import re
from contextlib import ExitStack

import httpx
import pytest
from bs4 import BeautifulSoup
from fastapi.routing import iter_route_contexts
from sqlalchemy import text
from sqlmodel import SQLModel, select

from benchmarks import year
from judge.agent import Judge
from judge.config import read_config
from judge.records.states import DraftState
from judge.store.database import open_store
from judge.store.tables.actions import ActionRow, PauseRow
from judge.store.tables.corrections import AcceptedRuleRow
from judge.store.tables.diagnosis import SubcategoryRow
from judge.store.tables.policy import DraftRow
from judge.store.tables.tasks import TaskKind, TaskRow
from judge.web.app import build
from judge.web.server import listening
from tests.web.support import BEARER, TOKEN, person, signed_in_as
from tests.web.test_access import everything
from tests.world import PROMPT

# A rule holds for each method of a path, with or without /api before it.
RULES = {
    "open": """
        /healthz /sign-in /sign-in/again /sign-in/link /sign-in/mail /static /webhooks/whatsapp/{agent:path}""",
    "anyone's": "/sign-out /docs /openapi.json /diagnose/samples",
    "the admin's": "/metrics",
    "the sender's": "/diagnose /diagnose/{key}",
    "lists those in scope": "/ /home /status /waiting /causes /decisions /corrections",
    "names an agent": """
        /actions /activity /attempts /boundaries /conversations /defects /diary /findings /rulings /suite /tasks
        /pause /report /resume /retry /rounds /tasks/{kind} /causes/{proposal} /corrections/sample
        /diagnose/{key}/file /diagnose/{key}/save /policy /policy/accept /policy/export /policy/off /policy/reword
        /boundaries/correction/{name} /boundaries/correction/{name}/bring-back /boundaries/correction/{name}/retire
        /suite/cases/{name} /suite/cases/{name}/bring-back /suite/cases/{name}/file /suite/cases/{name}/retire""",
    "names a row": """
        /attempts/{number} /conversations/{number} /suite/runs/{number} /rulings/{number}/undo /corrections/new
        /corrections/{number} /corrections/{number}/accept /corrections/{number}/draft
        /corrections/{number}/redraft /corrections/{number}/reject
        /decisions/{number} /decisions/{number}/answer /decisions/{number}/approve /decisions/{number}/correct
        /decisions/{number}/reject /decisions/{number}/withdraw /decisions/{number}/together /decisions/approve
        /defects/{number} /defects/{number}/link /defects/{number}/repair
        /diary/{number} /diary/{number}/restore /diary/{version} /diary/{version}/restore
        /findings/{number} /findings/{number}/confirm /findings/{number}/false-alarm /findings/{number}/fine""",
}
RULE_OF = {path: rule for rule, paths in RULES.items() for path in paths.split()}
BODIES = {
    "/decisions/{number}/answer": {"text": "Say no."},
    "/decisions/{number}/correct": {"text": "Say yes."},
    "/findings/{number}/fine": {"scope": "turn"},
    "/corrections": {"correction": "Wrong.", "task": "Hello?", "reply": "No."},
    "/corrections/{number}": {"draft": {"rule": "It is brief."}},
    "/causes/{proposal}": {"accept": True},
    "/diagnose": {"sample": "declined-refund", "save": True},
    "/policy/accept": {"ids": ["brief"]},
    "/policy/off": {"ids": ["brief"]},
    "/policy/reword": {"id": "brief", "rule": "It is short."},
}
"""What the API needs in order to get as far as the action."""
FORM = {"text": "Say no.", "scope": "turn", "correction": "Wrong.", "revision": "1", "ids": "brief", "id": "brief"}
FORM |= {"rule": "It is short.", "name": "Mallory", "by": "Mallory"}
OWNER, VIEWER, ADMIN = "olga@aurora.example", "vera@aurora.example", "adam@aurora.example"
PEOPLE = person(OWNER, "owner", year.AGENT) + person(VIEWER, "viewer", year.AGENT) + person(ADMIN, "admin")
OURS, THEIRS, THEIR_AGENT, THEIR_ROW = "quince", "medlar", "rival", year.COPY_EVERY + 1


class Site:
    def __init__(self, world, stack):
        self.world, self.file = world, world.folder / "served.toml"
        self.configure()
        store = stack.enter_context(open_store(world.folder / "data"))
        self.judge = Judge(read_config(self.file), store, clock=lambda: world.now)
        self.base_url = stack.enter_context(listening(self.judge))
        found = iter_route_contexts(build(self.judge).routes)
        self.routes = sorted((method, route.path) for route in found for method in route.methods or ["GET"])

    def configure(self, *others):
        for name in others:
            (self.world.folder / f"{name}.md").write_text(PROMPT)
        config = year.config_of(*others).replace("publish =", 'boundaries = ["core", "policy"]\npublish =')
        self.file.write_text(re.sub(r'http://[^"]*', self.world.openai.url, config) + PEOPLE)

    def plant_ours(self):
        store, now = self.judge.store, self.world.now
        year.fill(store, now, conversations=12, rounds=24, scale=1, also=f" {OURS}")
        own, rule = {"agent": year.AGENT}, {"rule": f"It is brief. {OURS}", "severity": "minor"}
        with store.begin() as db:
            db.add(PauseRow(**own, at=now, by=OURS))
            db.add(TaskRow(**own, kind=TaskKind.EXAM, by=OURS, asked_at=now, progress_at=now))
            db.add(DraftRow(**own, **rule, boundary="policy/brief", at=now, state=DraftState.DRAFTED, quote=OURS))
            db.add(AcceptedRuleRow(**own, **rule, correction_id=5, boundary="correction/brief", fix="prompt"))
            decided = {"state": "accepted", "decided_by": OURS, "decided_at": now}
            db.add(SubcategoryRow(**own, **decided, name=OURS, meaning=OURS, words=[OURS]))

    def plant_theirs(self):
        self.configure(THEIR_AGENT)
        year.copy(self.judge.store, THEIR_AGENT, year.COPY_EVERY)
        with self.judge.store.begin() as db:
            # A case is known by the digest of its words, so those stay.
            tables = (table for table in SQLModel.metadata.tables.values() if table.name != "frozen_case")
            for table in (table for table in tables if "agent" in table.c):
                for column in (f'"{column.name}"' for column in table.c):
                    change = f"SET {column} = replace({column}, '{OURS}', '{THEIRS}')"
                    where = f"agent = '{THEIR_AGENT}' AND {column} LIKE '%{OURS}%'"
                    db.execute(text(f'UPDATE "{table.name}" {change} WHERE {where}'))

    def walk(self, client, agent, number, methods=("GET", "POST", "PATCH"), skip=()):
        """Each route's answer, when it is asked about this agent or the row with this number."""
        wanted = [route for route in self.routes if route[0] in methods and rule_of(route[1]) not in ("open", *skip)]
        return {route: ask(client, *route, agent, number) for route in wanted if route[1] != "/sign-out"}


def rule_of(path):
    return RULE_OF.get(path.removeprefix("/api"))


def ask(client, method, pattern, agent, number):
    name = "case-0" if "/cases/" in pattern else "brief"
    path = pattern.format(number=number, version=number, name=name, kind="exam", proposal="x", key="declined-refund")
    row, named = {"conversation": number, "turn": 2}, {"agent": agent} if agent else {}
    if method == "GET":
        return client.get(path, params=row if path == "/corrections/new" else named)
    if not path.startswith("/api/"):
        return client.post(path, data=FORM | named | (row if path == "/corrections" else {}))
    body = {"decisions": [number]} if path.endswith("s/approve") else BODIES.get(pattern.removeprefix("/api"), {})
    return client.request(method, path, json=body if rule_of(pattern) == "names a row" else body | named)


def said(answers):
    """But for what is drawn by chance."""
    by_chance = re.compile(r'name="once"[^>]*|/diagnose/[0-9a-f]{24}')
    return {
        route: (answer.status_code, by_chance.sub("", answer.headers.get("Location", "") + answer.text))
        for route, answer in answers.items()
    }


@pytest.fixture
def site(world, monkeypatch):
    monkeypatch.setenv("JUDGE_WEB_TOKEN", TOKEN)
    with ExitStack() as stack:
        yield Site(world, stack)


def test_every_route_has_a_rule(site):
    assert [path for _, path in site.routes if not rule_of(path)] == [], "add each to RULES, for the walks below"
    assert set(RULE_OF) == {path.removeprefix("/api") for _, path in site.routes}


@pytest.mark.slow
@pytest.mark.parametrize("email", [OWNER, VIEWER], ids=["owner", "viewer"])
def test_someone_elses_agent_changes_no_answer_and_nothing_of_it_can_be_changed(site, email):
    site.plant_ours()
    client = signed_in_as(email, site)

    def look():
        searches = [f"/conversations?q={THEIRS}", f"/api/conversations?search={THEIRS}", "/diary?agent=rivl"]
        searches += [f"/attempts?defect={THEIR_ROW}", "/api/policy?agent=rivl", "/suite/cases/case-0?agent=rivl"]
        own = site.walk(client, None, 1, ["GET"]) | {path: client.get(path) for path in (*year.PAGES, *searches)}
        return said(own), said(site.walk(client, THEIR_AGENT, THEIR_ROW))

    alone = look()
    site.plant_theirs()
    before = everything(site.judge)
    own, theirs = look()
    assert [route for route in own if own[route] != alone[0][route]] == []
    assert [route for route in theirs if theirs[route] != alone[1][route]] == []
    assert everything(site.judge) == before and not site.judge.wake.is_set()
    assert OURS in own["GET", "/conversations/{number}"][1] and THEIR_AGENT not in str(own)
    for (method, path), (status, words) in theirs.items():
        assert THEIRS not in words, path
        if rule_of(path) == "the admin's" or (email == VIEWER and method != "GET"):
            assert status == 403, (method, path)
        elif rule_of(path).startswith("names") or (method != "GET" and path != "/diagnose"):
            is_only_a_form = email == VIEWER and path.endswith(("/new", "/link", "{key}/file"))
            assert status == (403 if is_only_a_form else 404), (method, path)


@pytest.mark.slow
@pytest.mark.parametrize("who", [ADMIN, "the token"], ids=["person", "token"])
def test_an_admin_reaches_through_every_route_what_the_owner_could_not(site, who):
    site.plant_ours()
    site.plant_theirs()
    refused = said(site.walk(signed_in_as(OWNER, site), THEIR_AGENT, THEIR_ROW))
    client = signed_in_as(ADMIN, site) if who == ADMIN else httpx.Client(base_url=site.base_url, headers=BEARER)
    answers = said(site.walk(client, THEIR_AGENT, THEIR_ROW, ["GET"]))
    assert {route: answer for route, answer in answers.items() if answer[0] >= 400} == {}
    for path in ("/activity", "/api/causes", "/tasks", "/policy", "/boundaries"):
        assert THEIRS in answers["GET", path][1], path
    answers = said(site.walk(client, THEIR_AGENT, THEIR_ROW, ["POST", "PATCH"], skip=["the sender's"]))
    for route, (status, words) in answers.items():
        assert status not in (403, 500) and (status, words) != refused[route], route


@pytest.mark.slow
def test_the_record_names_the_owner_whatever_name_they_send(site):
    site.plant_ours()
    client = signed_in_as(OWNER, site)
    client.headers["X-Judge-By"] = "Mallory"
    with site.judge.store.begin() as db:
        planted = len(db.exec(select(ActionRow)).all())
    site.walk(client, year.AGENT, 1, ["POST", "PATCH"])
    with site.judge.store.begin() as db:
        deeds = db.exec(select(ActionRow).where(ActionRow.id > planted)).all()
    assert len({deed.action for deed in deeds}) > 10 and {deed.by for deed in deeds} == {OWNER}
    rows = everything(site.judge)
    assert [name for name in ("diary", "decision", "ruling", "pause") if "Mallory" in str(rows[name])] == []
    assert [name for name in ("diary", "decision", "ruling") if OWNER not in str(rows[name])] == []


@pytest.mark.slow
def test_a_viewer_is_offered_nothing_that_is_refused_and_can_change_nothing_of_their_own(site):
    site.plant_ours()
    client, before = signed_in_as(VIEWER, site), everything(site.judge)
    assert {answer.status_code for answer in site.walk(client, year.AGENT, 1, ["POST", "PATCH"]).values()} == {403}
    pages = site.walk(client, None, 1, ["GET"]) | {path: client.get(path) for path in year.PAGES}
    for route, page in pages.items():
        if page.status_code == 200 and "html" in page.headers["Content-Type"]:
            soup = BeautifulSoup(page.text, "html.parser")
            assert {form["action"] for form in soup.select("form[method=post]")} <= {"/sign-out"}, route
            assert not soup.select("summary.button, textarea, a[href^='/corrections/new'], a[href^='/diagnose']"), route
    assert everything(site.judge) == before and not site.judge.wake.is_set() and not site.world.openai.requests
