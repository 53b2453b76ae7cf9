"""What holds for every page, over plain HTTP."""

import json
import re
from datetime import timedelta
from urllib.parse import urlsplit

import pytest
from bs4 import BeautifulSoup
from sqlalchemy import event
from sqlmodel import SQLModel

from benchmarks import year

pytestmark = pytest.mark.slow

MARKUP = """</textarea></title>"'><script>alert(1)</script><img src=x onerror=alert(1)>{{7*7}}`<u>`\u202e"""
BOTH = pytest.mark.only_on("sqlite", "postgres")


def text(response):
    return " ".join(BeautifulSoup(response.text, "html.parser").get_text(" ").split())


def filled(world, serve, config=year.CONFIG, **sizes):
    client = serve(config)
    year.fill(client.judge.store, world.now, **{"conversations": 30, "rounds": 48, "scale": 1} | sizes)
    return client


def test_what_strangers_wrote_stays_text_on_every_page(world, serve):
    client = filled(world, serve, also=MARKUP)
    quiet = {
        "/tasks",
        "/report",
        "/defects",
        "/defects?solved=1",
        "/conversations?q=nowhere",
        "/boundaries",
        "/diagnose/declined-refund",
    }
    trace = {"user_request": MARKUP, "id": MARKUP, "final_answer": f"Done. {MARKUP}"}
    trace["steps"] = [{"type": "tool_call", "tool": MARKUP, "arguments": {MARKUP: 1}, "result": {"error": MARKUP}}]
    pages = {path: client.get(path) for path in year.PAGES} | {
        "search": client.get("/conversations", params={"q": MARKUP[:30] + "<script>alert(1)"}),
        "unknown agent": client.get("/diary", params={"agent": MARKUP}),
        "refusal": client.post("/decisions/2/answer", data={"text": MARKUP, "back": f"/{MARKUP}"}),
        "bad trace": client.post("/diagnose", data={"text": MARKUP, "wanted": MARKUP}),
        "trace": client.post("/diagnose", files={"file": ("t.json", json.dumps(trace))}),
    }
    for path, page in pages.items():
        soup = BeautifulSoup(page.text, "html.parser")
        assert page.status_code == 200 or path not in year.PAGES, path
        assert not soup.select("script, u, [onerror], [style], style, img[src=x]"), path
        assert "\u202e" not in page.text, path
        assert "&lt;script&gt;" in page.text or path in quiet, path
    assert "alert(1)" not in pages["/report"].text


@BOTH
def test_no_page_makes_more_queries_on_more_data(world, serve, database):
    client, made = serve(year.CONFIG), []
    store = client.judge.store
    event.listen(store.engine, "before_cursor_execute", lambda *_: made.append(1))

    def counts(**sizes):
        with store.engine.begin() as connection:
            SQLModel.metadata.drop_all(connection)
            SQLModel.metadata.create_all(connection)
        year.fill(store, world.now, **sizes)
        found = {}
        for path in year.PAGES:
            made.clear()
            client.get(path).raise_for_status()
            found[path] = len(made)
        return found

    assert counts(conversations=40, rounds=30, scale=1) == counts(conversations=300, rounds=600, scale=3)


@BOTH
def test_no_page_makes_more_queries_for_more_agents(world, serve, database):
    def counts(*others):
        client, made, found = serve(year.config_of(*others)), [], {}
        event.listen(client.judge.store.engine, "before_cursor_execute", lambda *_: made.append(1))
        client.get("/").raise_for_status()
        for path in ("/", "/defects", "/decisions", "/conversations", "/activity"):
            made.clear()
            client.get(path).raise_for_status()
            found[path] = len(made)
        return found

    store = filled(world, serve).judge.store
    for number, name in enumerate(("sales", "billing", "claims"), 1):
        year.copy(store, name, number * year.COPY_EVERY)
    assert counts("sales") == counts("sales", "billing", "claims")


def test_every_link_and_form_keeps_the_proxys_prefix_and_leads_somewhere(world, serve):
    client = filled(world, serve, year.CONFIG.replace("port = 0", 'port = 0\nurl = "http://localhost/judge"'))
    links = set()
    for path in year.PAGES:
        soup = BeautifulSoup(client.get(f"/judge{path}").text, "html.parser")
        for name in ("href", "src", "action"):
            addresses = {tag[name] for tag in soup.select(f"[{name}]") if not tag[name].startswith("#")}
            assert all(address.startswith("/judge/") for address in addresses), path
            links |= addresses if name != "action" else set()
    for link in {re.sub(r"\d+", "N", link): link for link in sorted(links)}.values():
        assert client.get(link).status_code == 200, link
    moved = client.post("/judge/resume", data={"back": "/diary"}, follow_redirects=False)
    assert moved.headers["Location"] == "/judge/diary?done=resumed"


def test_a_mails_undo_link_opens_the_page_that_restores_and_restores_nothing(world, serve):
    world.first_round()
    client, fixed, (mail,) = serve(), world.prompt.read_text(), world.mails
    links = BeautifulSoup(mail.get_body("html").get_content(), "html.parser").select("a")
    pages = {link.text.strip(): client.get(urlsplit(link["href"]).path).raise_for_status() for link in links}
    undo = BeautifulSoup(pages["Restore version 1 from the diary"].text, "html.parser")
    assert undo.select_one("form[action='/diary/1/restore']") and world.prompt.read_text() == fixed


def test_a_new_judge_says_what_to_do_and_never_looks_healthy(world, serve):
    client = serve()
    home = text(client.get("/"))
    assert "The judge needs attention" in home and "Not running" in home and "Nothing has been checked yet" in home
    for path in ("/defects", "/attempts", "/diary", "/decisions", "/conversations", "/corrections", "/suite"):
        page = client.get(path)
        assert BeautifulSoup(page.text, "html.parser").select_one(".empty p").text.strip(), path
        assert "not keeping up with reception" in text(page)


def test_only_a_judge_that_reads_and_checks_is_shown_as_watching(world, serve):
    client = serve()

    def state():
        return BeautifulSoup(client.get("/").text, "html.parser").select_one(".agent .pill").text

    world.log.touch()
    world.round()
    assert state() == "Nothing to read"
    world.customers("When do you open?")
    world.round()
    assert state() == "Watching"
    world.now += timedelta(days=5)
    assert state() == "Not running"
    world.round()
    assert state() == "Nothing to read"
    world.prompt.unlink()
    world.round()
    assert state() == "Has a problem"


def test_an_odd_address_gets_a_page_and_never_a_crash(world, serve):
    client = filled(world, serve)
    expected = {
        "/defects/99": 404,
        f"/conversations/{10**30}": 404,
        f"/attempts?defect={10**30}": 404,
        "/defects/1?until=9999-12-31": 200,
        "/defects/1?until=0001-01-01": 200,
        "/defects/1?status=nice": 422,
        "/diary?page=0": 422,
        "/conversations?page=999999&q=%00%25_": 200,
        "/conversations?q=" + "a+" * 9: 422,
        "/corrections/new?conversation=1&turn=99": 404,
        "/diagnose/forgotten": 404,
        "/defects?done=anything&path=x&self=y": 200,
    }
    answers = {path: client.get(path) for path in expected}
    assert {path: answer.status_code for path, answer in answers.items()} == expected
    assert all("<h1>" in answer.text for answer in answers.values())


def test_a_mistyped_address_is_explained_in_plain_words(world, serve):
    client = serve()
    for path in ("/defects?severity=", "/defects?seen=", "/diary?page=", "/decisions?tab=", "/report?until="):
        answer = client.get(f"{path}high")
        assert answer.status_code == 422 and f"what its address says after “{path.split('?')[1]}”" in text(answer)
    assert "There is no such page" in text(client.get("/defects/first"))
    assert "The form was not sent whole" in text(client.post("/corrections/1", data={"rule": "Be kind."}))
    assert "query.severity" in client.get("/api/defects?severity=high").json()["detail"]


def test_pages_open_while_a_rule_file_is_broken(world, serve):
    world.configure("never")
    world.first_round()
    client = serve()
    world.rules.write_text("[[boundary")
    assert "invented-phone-number" in text(client.get("/").raise_for_status())
    assert "rules.toml" in text(client.get("/boundaries"))
