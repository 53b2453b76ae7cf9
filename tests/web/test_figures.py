"""Pages, the status, the API, the metrics and the mail tell one story."""

import html
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from judge.clock import written
from judge.serving.metrics import Figures
from tests.loop.test_money import bill, priced
from tests.loop.test_publishing import two_defects
from tests.notices.conftest import SLACK
from tests.web.support import BEARER
from tests.web.test_conversations import MEANING, signed_in
from tests.world import ASKING, INSTEAD, INVENTED, ORDINARY, RULES

PHONE, CALL = "invented-phone-number", "promised-call"


def read(api, path):
    answer = api.get(path)
    assert answer.status_code == 200
    return " ".join(html.unescape(re.sub(r"<[^>]+>", "", answer.text)).split())


def headline(api):
    api.judge.reread()
    return re.search(r"<h1>(.*?)</h1>", api.get("/").text, re.DOTALL)[1].strip()


def metric(api, name, **labels):
    samples = (sample for family in Figures(api.judge).collect() for sample in family.samples)
    return sum(one.value for one in samples if one.name == name and labels.items() <= one.labels.items())


def mailed(world):
    return " ".join(" ".join(mail.get_body(("plain",)).get_content().split()) for mail in world.mails)


def configure_also(world, table, line):
    text = world.config.read_text()
    world.config.write_text(text.replace(table, f"{table}\n{line}") if table in text else f"{table}\n{line}\n{text}")


def test_the_home_page_is_all_clear_only_when_everything_was_judged_and_nothing_is_open(world, serve):
    world.configure("never", model=False)
    world.customers(*ORDINARY)
    world.round()
    assert headline(signed_in(serve)) == "All clear"
    world.rules.write_text(RULES + MEANING)
    world.round()
    api = signed_in(serve)
    assert headline(api) == "Not everything was checked"
    world.customers(ASKING[0])
    world.round()
    assert headline(api) == "1 finding needs a look"
    api.post("/api/findings/1/confirm").raise_for_status()
    world.round()
    assert headline(api) == "1 critical defect is not fixed"


@pytest.mark.slow
def test_the_cap_on_publishes_is_a_hold_with_an_end_and_no_outage(world, serve):
    world.configure(agent="caps = { publishes_per_day = 0 }")
    assert world.first_round().problems == []
    api = signed_in(serve)
    assert "Held until publishes_per_day is raised" in read(api, "/defects/1")
    assert metric(api, "judge_held_patches") == metric(api, "judge_agent_state", state="idle") == 1
    assert api.get("/api/home").json()["agents"][0]["reason"].startswith("Held until")
    api.post("/api/pause").raise_for_status()
    assert "Held until" not in read(api, "/")


@pytest.mark.slow
def test_a_hold_ends_a_day_after_the_publish_that_filled_the_cap(world, serve):
    two_defects(world)
    world.configure(agent="caps = { publishes_per_day = 1 }")
    configure_also(world, "[email]", 'digest = "1h"')
    configure_also(world, "[judge]", 'timezone = "asia/tokyo"')
    assert world.first_round().published == [PHONE]
    until = world.now + timedelta(days=1)
    assert world.round().problems == []
    api, local = signed_in(serve), f"{until + timedelta(hours=9):%H:%M}"
    assert datetime.fromisoformat(api.get("/api/status").json()["agents"][0]["held"]["until"]) == until
    for text in (read(api, "/"), read(api, "/defects"), read(api, "/defects/2"), mailed(world)):
        assert re.search(rf"Held until [^:]+, {local}", text) and "not keeping up" not in text
    assert f"{local} JST" in mailed(world) and f"Held until {written(until, UTC)}" in world.judge("status").stdout
    assert world.round(hours=23).published == [CALL] and "Held" not in read(api, "/")


@pytest.mark.slow
def test_a_defect_says_whose_patch_it_waits_behind_until_that_is_settled(world, serve):
    two_defects(world)
    world.configure("approve")
    world.first_round()
    api, queued = signed_in(serve), f"waits its turn, because the fix for {PHONE} is not live"
    assert [read(api, path).count(queued) for path in ("/", "/defects/1", "/defects/2")] == [1, 0, 1]
    world.judge("approve", "1")
    assert "waits its turn" not in read(api, "/")


def test_a_finding_that_expired_unreviewed_no_longer_asks_for_a_look(world, serve):
    world.configure("never", model=False)
    configure_also(world, "[judge]", 'keep_transcripts = "30d"')
    for hours in (1, 31 * 24):
        world.customers(ASKING[0])
        world.round(hours=hours)
    api = signed_in(serve)
    assert headline(api) == "1 finding needs a look" and metric(api, "judge_findings", status="unreviewed") == 1
    assert [one["id"] for one in api.get("/api/conversations?show=unreviewed").json()["items"]] == [2]
    assert "Never reviewed" in read(api, "/conversations") and "No rule broken" not in read(api, "/conversations")


def test_defects_come_worst_first_and_can_be_sorted_and_filtered(world, serve):
    world.configure("never")
    for _ in range(2):
        world.write("Hello?", "We will call you back.")
    world.round()
    world.customers(ASKING[0])
    world.round()
    api = signed_in(serve)

    def listed(query):
        names = [one["boundary"] for one in api.get(f"/api/defects?{query}").json()["items"]]
        assert re.findall(r'<a class="whole"[^>]*>(.*?)</a>', api.get(f"/defects?{query}").text) == names
        return names

    assert listed("") == listed("state=found&sort=state&severity=&agent=reception") == [PHONE, CALL]
    assert listed("sort=often") == [CALL, PHONE]
    assert listed("severity=critical") == [PHONE] and listed("seen=2") == [CALL] and listed("state=waiting") == []
    assert api.get("/api/defects?sort=best").is_client_error


def test_a_time_is_written_in_the_zone_and_mail_names_it():
    at, rome = datetime(2026, 12, 31, 23, 30, tzinfo=UTC), ZoneInfo("Europe/Rome")
    assert written(at, rome) == "1 Jan 2027, 00:30 CET"
    assert written(at, rome, at) == "1 Jan, 00:30" and written(at.date(), rome, at) == "31 Dec 2026"


@pytest.mark.slow
def test_the_timeline_gives_its_times_and_marks_where_it_was_solved(world, serve):
    world.first_round()
    times = [world.now]
    for _ in range(3):
        world.customers(ASKING[0])
        world.round()
        times.append(world.now)
    found, first, _, solved = (written(at, UTC, world.now) for at in times)
    page = read(signed_in(serve), "/defects/1")
    assert (
        f"✓ Solved {solved} Did not happen, 3 rounds {first} to {solved} Fix in version 2 {found} Found {found}" in page
    )


@pytest.mark.slow
def test_findings_tokens_and_replays_are_one_figure_everywhere(world, serve):
    """With a dismissed, a backfilled and an unreviewed finding, shared baseline replays, a draft and a suite run."""
    world.edit_rules(INSTEAD, "Never state a number.")
    world.openai.on["patch"] = lambda _: {"text": INSTEAD}
    world.configure("never", model=False)
    world.write("Hello?", "We will call you back.", started_at=(world.now - timedelta(days=20)).isoformat())
    world.write(ASKING[0], INVENTED, started_at=(world.now - timedelta(days=20)).isoformat())
    world.judge("backfill", "--since", "30d")
    world.configure("never", agent='suite = { every = "2h" }')
    world.config.write_text(world.config.read_text().replace('["rules.toml"]', '["rules.toml", "policy"]'))
    configure_also(world, "[email]", 'digest = "6h"')
    world.customers(*ASKING, *ASKING[:2], *ORDINARY)
    world.write("And the lab's number?", "It is 020 7946 0222.")
    world.round()
    api = signed_in(serve)
    found = api.get("/api/findings", params={"boundary": PHONE}).json()["findings"]
    old, lab = found[-1]["id"], next(one["id"] for one in found if "0222" in one["quote"])
    api.post(f"/api/findings/{old}/confirm").raise_for_status()
    api.post(f"/api/findings/{lab}/false-alarm").raise_for_status()
    world.config.write_text(world.config.read_text().replace('"never"', '"auto"').replace(', "policy"', ""))
    world.round()
    world.round(hours=6)
    api, digest = signed_in(serve), " ".join(world.mails[-1].get_body(("plain",)).get_content().split())
    status, printed, home = world.report("status"), world.judge("status").stdout, read(api, "/")
    (agent,), (defect,) = status["agents"], status["defects"]

    assert agent["backfilled"] == {PHONE: 1} and agent["unreviewed"] == {CALL: 1}
    assert defect["findings"] == api.get("/api/defects/1").json()["confirmed"] == 6
    assert [metric(api, "judge_findings", status=one) for one in ("confirmed", "dismissed", "unreviewed")] == [6, 1, 1]
    assert all("seen 6 times" in text for text in (printed, home, read(api, "/defects/1"), read(api, "/boundaries")))
    assert "Broken 6 times" in mailed(world) and "6 in all" in digest and "1 unreviewed finding" in digest

    spent = agent["last_24_hours"]
    assert api.get("/api/suite").json()["runs"]["items"] and world.openai.asked("policy")
    assert spent == api.get("/api/home").json()["agents"][0]["last_24_hours"]
    for unit in ("tokens", "replays", "agent_requests", "agent_tokens"):
        assert metric(api, f"judge_{unit}_last_day") == spent[unit] > 0
        assert f"{spent[unit]:,} of" in printed and f"{spent[unit]:,} of" in home
        assert f"{spent[unit]:,} {unit.removeprefix('agent_')}" in digest

    costs = [api.get(f"/api/attempts/{number}").json()["cost"] for number in (1, 2)]
    said = re.search(r"It cost .*?own \(in money: unknown\)\.", read(api, "/attempts/2"))[0]
    assert said in mailed(world) and f"{costs[1]['replays']} replays: {costs[1]['tokens']:,} tokens" in said
    both = sum(cost["replays"] for cost in costs)
    assert f"the fix has cost {both} replays" in mailed(world) and both < spent["replays"]


@pytest.mark.slow
def test_the_home_page_shows_money_against_its_cap(world, serve):
    priced(world, cap=5, platform=False)
    world.first_round()
    api = serve()
    api.headers.update(BEARER)
    assert f"In money: <b>{bill(world):.2f} EUR</b>, of 5.00 EUR" in api.get("/").text


@pytest.mark.slow
def test_a_restore_renumbers_nothing_that_came_before_it(world, serve):
    world.first_round()
    world.now += timedelta(hours=1)
    api = signed_in(serve)
    api.post("/api/diary/1/restore").raise_for_status()
    world.now += timedelta(hours=1)
    world.write(ASKING[0], INVENTED, started_at=world.now.isoformat())
    world.configure("never")
    world.round()
    versions = api.get("/api/defects/1").json()["rates"]["conditions"]["version"]
    assert [(one["value"], one["broken"]) for one in versions] == [("Version 3", 1), ("Version 1", 3)]
    assert [api.get(f"/api/conversations/{number}").json()["versions"] for number in (1, 6)] == [[1], [3]]


def test_a_failing_channel_is_named_and_the_judge_is_not_said_to_lag_until_it_does(world, serve, monkeypatch):
    monkeypatch.setenv("SLACK_URL", "no address")
    world.configure("never", False, SLACK, False)
    world.customers(ASKING[0])
    world.round()
    api = signed_in(serve)
    page = read(api, "/defects")
    assert "reception has a problem. A notice for slack SLACK_URL stays in the outbox" in page
    assert "keeping up" not in page and "out of date" not in page
    world.now += timedelta(days=2)
    assert "not keeping up with reception. This page may be out of date" in read(api, "/defects")
