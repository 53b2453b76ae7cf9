"""Who gets in, over real HTTP."""

import re
import stat
from datetime import timedelta
from urllib.parse import urljoin, urlsplit

import httpx
import pytest
from fastapi.routing import iter_route_contexts
from hypothesis import given
from hypothesis import strategies as st
from sqlmodel import SQLModel, select
from structlog.testing import capture_logs

from judge.views.activity import actions
from judge.web import envelope
from judge.web.app import build
from judge.web.guesses import REMEMBERED, TRIES, WINDOW, Guesses, network_of
from judge.web.paths import safe_next
from judge.web.server import listening
from tests.web.support import BEARER, TOKEN, csrf_of, sign_in

WEBHOOK = "/webhooks/whatsapp/1"
OPEN = {
    *((method, "/sign-in/link") for method in ("GET", "HEAD", "POST")),
    ("POST", "/sign-in/mail"),
    ("POST", "/sign-in/again"),
    *((method, "/healthz") for method in ("GET", "HEAD")),
    *((method, path) for method in ("GET", "POST") for path in ("/sign-in", WEBHOOK)),
}


def routes(judge):
    found = {
        (method, re.sub(r"{[^}]*}", "1", route.path))
        for route in iter_route_contexts(build(judge).routes)
        for method in route.methods or ()
    }
    assert {("GET", "/metrics"), ("GET", "/api/docs"), ("POST", "/api/pause"), *OPEN} <= found
    return sorted(found)


def everything(judge):
    with judge.store.begin() as db:
        return {name: db.execute(select(table)).all() for name, table in SQLModel.metadata.tables.items()}


def test_every_route_turns_a_stranger_away_but_for_the_few_that_are_open(stranger):
    def is_turned_away(method, path):
        answer = stranger.request(method, path)
        if answer.status_code == 303:
            return answer.headers["Location"].startswith("/sign-in")
        is_challenged = answer.status_code == 401 and answer.headers["WWW-Authenticate"] == "Bearer"
        return is_challenged and not path.startswith("/sign-in")

    assert {route for route in routes(stranger.judge) if not is_turned_away(*route)} == OPEN
    assert is_turned_away("GET", "/not-yet-written") and is_turned_away("GET", "/webhooks/other")
    assert stranger.get("/static/style.css").status_code == 200
    assert stranger.get("/static/%2e%2e/keys.py").status_code == 404
    assert stranger.post("/api/decisions/1/answer", content="{").status_code == 401


def test_every_route_that_changes_something_needs_the_csrf_field(stranger):
    sign_in(stranger)
    changing = [route for route in routes(stranger.judge) if route[0] not in ("GET", "HEAD") and route not in OPEN]
    for sent in ({}, {"data": {"csrf": "é"}}, {"headers": {"X-CSRF-Token": "0" * 64}}):
        assert {stranger.request(*route, **sent).status_code for route in changing} == {403}
    assert stranger.post("/api/pause", headers={"X-CSRF-Token": csrf_of(stranger)}).status_code == 200


def test_one_sign_ins_csrf_field_is_no_good_for_another(stranger):
    sign_in(stranger)
    earlier = csrf_of(stranger)
    sign_in(stranger)
    assert stranger.post("/sign-out", data={"csrf": earlier}).status_code == 403


def test_a_form_on_another_site_cannot_even_sign_in(stranger):
    assert sign_in(stranger, headers={"Sec-Fetch-Site": "cross-site"}).status_code == 403
    assert not stranger.cookies


def test_no_get_changes_anything(world, serve):
    world.configure(publish="approve")
    world.first_round()
    client = serve()
    sign_in(client)
    before = everything(client.judge)
    answers = {path: client.get(path).status_code for method, path in routes(client.judge) if method == "GET"}
    assert {path: status for path, status in answers.items() if status >= 500} == {}
    assert answers["/api/decisions/1"] == 200
    assert everything(client.judge) == before and world.is_unchanged and not client.judge.wake.is_set()


def test_a_link_survives_signing_in_and_the_name_goes_on_the_record(stranger):
    form = stranger.get("/decisions/7?page=2", follow_redirects=True)
    wanted = re.search(r'name="next" value="([^"]*)"', form.text)[1]
    assert 'value="/decisions/7?page=2"' in sign_in(stranger, "wrong", next=wanted).text
    answer = sign_in(stranger, f" {TOKEN}\n", next=wanted, name=" Zoë\n Rossi ")
    assert (answer.status_code, answer.headers["Location"]) == (303, "/decisions/7?page=2")
    stranger.post("/api/pause", headers={"X-CSRF-Token": csrf_of(stranger)})
    assert actions(stranger.judge).items[0].by == "Zoë Rossi"


@pytest.mark.parametrize(
    "wanted", ["//a.example", "/\\a.example", "https://a.example", "/\t/a.example", "/../x", "/%2E./x", "", "/a\r\nb"]
)
def test_next_leads_nowhere_else(wanted):
    assert safe_next(wanted) == "/"


@given(st.text("/\\.:@?#a\t %2e", max_size=12))
def test_whatever_next_is_it_stays_under_the_prefix(wanted):
    assert urlsplit(urljoin("https://here.example/", safe_next(wanted))).netloc == "here.example"
    assert urljoin("https://here.example/", f"/judge{safe_next(wanted)}").startswith("https://here.example/judge/")


def test_a_sign_in_ends_on_signing_out_after_a_month_or_with_a_new_token(world, serve, monkeypatch):
    client = serve()

    def cookie():
        return {"Cookie": f"judge_sign_in={sign_in(client).cookies['judge_sign_in']}"}

    def opens(cookie, server=client):
        return server.get("/api/status", headers=cookie).status_code == 200

    assert opens(first := cookie())
    assert client.post("/sign-out", data={"csrf": csrf_of(client)}).headers["Location"] == "/sign-in"
    assert not opens(first) and "judge_sign_in" not in client.cookies
    assert opens(second := cookie(), serve()), "a restart signs nobody out"
    world.now += timedelta(days=30)
    assert not opens(second)
    assert opens(third := cookie())
    assert third["Cookie"].partition("=")[2] not in str(everything(client.judge))
    monkeypatch.setenv("JUDGE_WEB_TOKEN", "a-new-token-for-the-tests")
    assert not opens(third, serve())


@pytest.mark.parametrize("way", ["form", "bearer"])
def test_wrong_tokens_are_limited_and_the_wait_ends(world, stranger, way):
    def attempt(token):
        if way == "form":
            return sign_in(stranger, token)
        return stranger.get("/api/status", headers={"Authorization": f"bearer {token}"})

    assert {attempt(f"guess-{number}").status_code for number in range(TRIES)} == {401}
    world.now += WINDOW - timedelta(minutes=1)
    refused = attempt(TOKEN)
    assert (refused.status_code, refused.headers["Retry-After"]) == (429, "60") and "in 1 minute" in refused.text
    assert {attempt("more").status_code for _ in range(TRIES)} == {429}
    world.now += timedelta(minutes=1)
    assert attempt(TOKEN).status_code < 400


def test_a_stranger_on_the_owners_address_does_not_lock_their_browser_out(stranger):
    with httpx.Client(base_url=stranger.base_url) as owner:
        sign_in(owner)
        for number in range(TRIES):
            sign_in(stranger, "guess", headers={"Cookie": f"judge_browser=made.up{number}"})
        assert sign_in(stranger).status_code == 429
        assert owner.get("/api/status").status_code == 200
        owner.post("/sign-out", data={"csrf": csrf_of(owner)})
        assert sign_in(owner).status_code == 303
    assert stranger.get("/api/status", headers=BEARER).status_code == 200


@pytest.mark.parametrize(("web", "status"), [("", 429), ('proxies = "127.0.0.0/8"', 303)])
def test_a_forwarded_address_counts_only_from_a_named_proxy(serve, web, status):
    client = serve(web)
    for number in range(TRIES):
        sign_in(client, "guess", headers={"X-Forwarded-For": f"198.51.100.{number}, 192.0.2.1"})
    assert sign_in(client, headers={"X-Forwarded-For": "192.0.2.1"}).status_code == 429
    assert sign_in(client, headers={"X-Forwarded-For": "192.0.2.2"}).status_code == status


def test_guessers_are_told_apart_by_network_and_only_so_many_are_remembered(world):
    assert network_of("2001:db8::1") == network_of("2001:db8::2") != network_of("2001:db8:0:1::1")
    assert network_of("::ffff:192.0.2.1") == "192.0.2.1"
    guesses = Guesses()
    for guesser in ["first"] * TRIES + [*range(REMEMBERED - 1)]:
        guesses.missed(guesser, world.now)
    assert guesses.wait("first", world.now)
    guesses.missed("one more", world.now)
    assert not guesses.wait("first", world.now)


def test_a_proxys_own_password_is_not_taken_for_a_guess(stranger):
    sign_in(stranger)
    assert stranger.get("/api/status", auth=("proxy", "password")).status_code == 200


def test_with_no_token_set_one_is_kept_privately_and_never_logged(world, stranger, monkeypatch):
    monkeypatch.setenv("JUDGE_WEB_TOKEN", " ")
    with capture_logs() as logs, listening(stranger.judge) as address:
        path = world.folder / "data" / "web-token"
        token = path.read_text().strip()
        for given_token, status in ((token, 200), (f"{token}x", 401), (TOKEN, 401)):
            answer = httpx.get(f"{address}/api/status", headers={"Authorization": f"Bearer {given_token}"})
            assert answer.status_code == status and token not in answer.text
    assert logs and token not in str(logs)
    assert len(token) >= 43 and stat.S_IMODE(path.stat().st_mode) == 0o600
    assert world.judge("token").stdout == f"{token}\n"


def test_a_token_that_no_header_can_carry_is_refused_without_being_shown(world, monkeypatch):
    monkeypatch.setenv("JUDGE_WEB_TOKEN", "geheimnisvoll-ä")
    result = world.judge("token")
    assert result.exit_code == 2 and "JUDGE_WEB_TOKEN" in result.stderr and "geheim" not in result.output


def test_a_short_token_works_with_a_warning(world, monkeypatch):
    monkeypatch.setenv("JUDGE_WEB_TOKEN", "aurora")
    result = world.judge("token")
    assert result.stdout == "aurora\n" and "short enough to be guessed" in result.stderr


def test_every_answer_has_the_headers_even_a_crashs(stranger, monkeypatch):
    monkeypatch.setattr("judge.web.api.reading.status", lambda judge: {}["a secret"])
    answers = [stranger.get(path) for path in ("/", "/sign-in", "/api/status", "/healthz")]
    answers += [stranger.get(path, headers=BEARER) for path in ("/nowhere", "/api/status")]
    assert answers[-1].status_code == 500 and "secret" not in answers[-1].text
    for headers in (answer.headers for answer in answers):
        policy = headers["Content-Security-Policy"]
        assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy and "unsafe" not in policy
        assert (headers["X-Content-Type-Options"], headers["Cache-Control"]) == ("nosniff", "no-store")
        assert "Strict-Transport-Security" not in headers


@pytest.mark.parametrize("passed_on", ["", "/judge"], ids=["prefix stripped", "prefix kept"])
def test_behind_a_proxy_with_https_and_a_prefix(serve, passed_on):
    client = serve('url = "https://aurora.example/judge/"')
    assert client.get(f"{passed_on}/diary").headers["Location"] == "/judge/sign-in?next=%2Fdiary"
    assert client.get(passed_on or "/").headers["Location"] == "/judge/sign-in"
    assert client.get(f"{passed_on}/static/style.css").status_code == 200
    answer = sign_in(client, prefix=passed_on, next="/diary")
    assert answer.headers["Location"] == "/judge/diary" and "max-age" in answer.headers["Strict-Transport-Security"]
    for cookie in answer.headers.get_list("Set-Cookie"):
        assert {"HttpOnly", "Secure", "SameSite=lax", "Path=/judge"} <= set(cookie.split("; "))
    assert client.get(f"{passed_on}/api/openapi.json", headers=BEARER).json()["servers"] == [{"url": "/judge"}]
    slashed = client.get(f"{passed_on}/api/status/", headers=BEARER)
    assert slashed.status_code == 404, "a redirect would name the address behind the proxy"


@pytest.mark.parametrize(
    ("web", "said"), [('proxies = ["*"]', "10.0.0.0/8"), ('url = "https://a.example//b"', "its path must be plain")]
)
def test_a_wrong_proxy_setting_is_explained(world, web, said):
    world.config.write_text(f"[web]\n{web}\n{world.config.read_text()}")
    assert said in world.judge("token").stderr


def test_a_body_past_the_limit_is_refused_whether_or_not_it_states_its_length(api):
    answer = sign_in(api, "x" * envelope.SIGN_IN_BYTES)
    assert answer.status_code == 413 and "10,000 bytes" in answer.text
    pieces = iter([b'{"text": "', b"x" * envelope.BODY_BYTES, b'"}'])
    answer = api.post("/api/decisions/1/answer", content=pieces, headers={"Content-Type": "application/json"})
    assert answer.status_code == 413
