"""Signing in by a link, and what follows when the config's people change."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from urllib.parse import parse_qsl, urlsplit

import httpx
import pytest
from bs4 import BeautifulSoup
from structlog.testing import capture_logs

from boundaries.settings import SettingsError
from judge.agent import Judge
from judge.config import read_config
from judge.scope import FOR_AN_ADMIN
from judge.store.tables.core import RoundRow
from judge.views.health import State, health
from judge.web.guesses import TRIES
from judge.web.links import MAILED_FOR, MAILS_AT_ONCE
from judge.web.server import listening
from tests.web.support import BEARER, person, sign_in, signed_in_as
from tests.web.test_access import everything

OLGA, BRUNO = "olga@aurora.example", "bruno@borealis.example"
BILLING = '[[agents]]\nname = "billing"\nboundaries = ["rules.toml"]\npublish = "never"\n'
BILLING += 'sources = [{ kind = "files", path = "bills" }]\n'
HERS, HIS = person(OLGA, "owner", "reception"), person(BRUNO, "owner", "billing")


@pytest.fixture
def site(world, serve):
    world.configure(agent=BILLING + HERS + HIS)
    return serve('url = "http://judge.aurora.example"')


def edit(site, old, new):
    file = site.judge.config.path
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


def ask_for_links(site, *emails, headers=None, **fields):
    """On a server of its own, because stopping it waits for the mail."""
    with listening(site.judge) as address, httpx.Client(base_url=address, headers=headers) as client:
        return [client.post("/sign-in/mail", data={"email": email, **fields}) for email in emails]


def link_in(text):
    return urlsplit(re.search(r"http\S+", text)[0])


def printed(world, email=OLGA):
    return dict(parse_qsl(link_in(world.judge("token", email).stdout).query))


def agents_of(client):
    answer = client.get("/api/status")
    return [one["agent"] for one in answer.json()["agents"]] if answer.status_code == 200 else answer.status_code


def test_a_mailed_link_survives_a_scanner_leads_to_the_page_and_works_once(world, site):
    with capture_logs() as logs:
        ask_for_links(site, " Olga@Aurora.example ", next="/decisions/7", headers={"Host": "elsewhere.example"})
        (mail,) = world.mails
        link = link_in(mail.get_content())
        assert (mail["To"], link.netloc) == (OLGA, "judge.aurora.example")
        for method in ("HEAD", "GET", "GET"):
            page = site.request(method, f"{link.path}?{link.query}")
            assert (page.status_code, page.headers["Referrer-Policy"]) == (200, "no-referrer") and not site.cookies
        form = {field["name"]: field["value"] for field in BeautifulSoup(page.text, "html.parser").select("input")}
        assert form["key"] not in str(everything(site.judge))
        assert httpx.get(f"{site.base_url}/api/status", cookies={"judge_sign_in": form["key"]}).status_code == 401
        for _tap in range(2):
            assert site.post(link.path, data=form).headers["Location"] == "/decisions/7"
        assert agents_of(site) == ["reception"]
        again = httpx.post(f"{site.base_url}{link.path}", data=form)
    assert again.status_code == 410 and not again.cookies and 'value="/decisions/7"' in again.text
    assert logs and form["key"] not in str(logs)


@pytest.mark.slow
def test_of_many_who_use_a_link_at_once_one_gets_in(world, site):
    form = printed(world)
    with ThreadPoolExecutor(6) as pool:
        answers = pool.map(lambda _: httpx.post(f"{site.base_url}/sign-in/link", data=form), range(6))
    assert sorted(answer.status_code for answer in answers) == [303, *[410] * 5]


def test_asking_tells_nobody_who_is_known_and_is_limited(world, site):
    answers = ask_for_links(site, "nobody@aurora.example", "", "\x00<", *[OLGA] * (TRIES - 3), BRUNO)
    assert len({(answer.status_code, answer.text) for answer in answers[:-1]}) == 1
    assert answers[-1].status_code == 429 and [mail["To"] for mail in world.mails] == [OLGA] * MAILS_AT_ONCE
    world.now += MAILED_FOR
    assert site.get("/sign-in/link?" + link_in(world.mails[0].get_content()).query).status_code == 410


@pytest.mark.slow
def test_the_link_goes_through_resend_and_its_failure_shows_only_in_the_log(site, resend, monkeypatch):
    (sent,) = ask_for_links(site, OLGA)
    assert "/sign-in/link?key=" in str(resend.delivered)
    monkeypatch.setenv("RESEND_API_KEY", "re_wrong")
    with capture_logs() as logs:
        (failed,) = ask_for_links(site, OLGA)
    assert failed.text == sent.text and "not mailed" in str(logs) and "key=" not in str(logs)


def test_an_admin_prints_a_link_which_lasts_a_day_and_leads_nowhere_else(world, site):
    assert f"did you mean '{OLGA}'" in world.judge("token", "olga@aurora.exampel").stderr
    first, second = printed(world), printed(world, BRUNO)
    world.now += timedelta(hours=23)
    assert site.post("/sign-in/link", data=first | {"next": "//elsewhere.example"}).headers["Location"] == "/"
    site.cookies.clear()
    world.now += timedelta(hours=2)
    assert site.post("/sign-in/link", data=second).status_code == 410


def test_a_change_to_a_person_holds_from_the_next_request(world, site):
    olga, unused = signed_in_as(OLGA, site), printed(world)
    assert olga.post("/api/pause", headers={"X-Judge-By": "Mallory"}).json()["by"] == OLGA
    edit(site, HERS, viewer := person(OLGA, "viewer", "billing"))
    assert agents_of(olga) == ["billing"] and olga.post("/api/resume").status_code == 403
    edit(site, viewer, "")
    assert agents_of(olga) == 401
    edit(site, HIS, HIS + HERS)
    assert agents_of(olga) == 401 and site.post("/sign-in/link", data=unused).status_code == 410


def test_a_broken_edit_shuts_out_those_whom_it_may_concern_and_only_admins_read_the_mistake(world, site):
    olga, bruno = signed_in_as(OLGA, site), signed_in_as(BRUNO, site)
    edit(site, HIS, mistyped := person(BRUNO, "viewer", "biling"))
    assert (agents_of(olga), agents_of(bruno)) == (["reception"], 503)
    (mistake,) = site.get("/api/status", headers=BEARER).json()["agents"][0]["problems"]
    assert "billing" in mistake and FOR_AN_ADMIN in olga.get("/api/home").text
    edit(site, mistyped, "[[people")
    assert (agents_of(olga), agents_of(bruno)) == (503, 503)
    edit(site, HERS + "[[people", HERS + HIS)
    assert (agents_of(olga), agents_of(bruno)) == (["reception"], ["billing"])
    with site.judge.store.begin() as db:
        db.add(RoundRow(agent="reception", started_at=world.now, ended_at=world.now, problems=[mistake]))
    home = olga.get("/api/home").text
    assert FOR_AN_ADMIN in home and "billing" not in home and BRUNO not in home


def test_the_token_cannot_pass_for_a_person_on_the_record(site):
    def by(name):
        return site.post("/api/pause", json={"agent": "billing"}, headers={**BEARER, "X-Judge-By": name}).json()["by"]

    assert (by("Dana"), by(OLGA)) == ("Dana", f"the token, as {OLGA}")
    sign_in(site)
    assert agents_of(site) == ["reception", "billing"]


def test_an_agent_in_line_behind_someone_elses_is_not_called_stopped(world, site):
    world.config.write_text("[judge]\nagents_at_once = 1\n" + world.config.read_text())
    judge = Judge(read_config(world.config), site.judge.store, site.judge.clock)
    with judge.store.begin() as db:
        db.add(RoundRow(agent="billing", started_at=world.now))
    assert [one.state for one in health(judge.seen_by(judge.config.person(OLGA)))] == [State.IDLE]


@pytest.mark.slow
def test_an_upload_and_its_diagnosis_are_only_their_senders(site):
    olga, bruno = signed_in_as(OLGA, site), signed_in_as(BRUNO, site)
    trace = b'{"messages": [{"role": "user", "content": "Hello"}, {"role": "assistant", "content": "Hello"}]}'
    path = olga.post("/diagnose", files={"file": ("medlar.json", trace)}).headers["Location"]
    form = "/diagnose?" + urlsplit(path).query
    assert (olga.get(path).status_code, bruno.get(path).status_code) == (200, 404)
    assert "medlar" in olga.get(form).text and "medlar" not in bruno.get(form).text


@pytest.mark.parametrize(
    ("people", "said"),
    [
        (person(OLGA, "owner"), "agents: missing"),
        (person(OLGA, "boss", "reception"), "role"),
        (person("olga", "admin"), "email"),
        (person(OLGA, "viewer", "recepion"), "did you mean 'reception'"),
        (HERS + person(f"Olga <{OLGA.upper()}>", "Admin"), "is there twice"),
    ],
)
def test_a_mistake_in_a_person_is_explained(world, people, said):
    world.configure(agent=people)
    with pytest.raises(SettingsError, match=said):
        read_config(world.config)
