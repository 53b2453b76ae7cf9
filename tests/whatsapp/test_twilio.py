"""Twilio's message list, live from a stand-in and saved."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from judge.config import read_config
from judge.kinds.kind import Context
from tests.standins.loopback import Response
from tests.standins.twilio_server import ACCOUNT, NUMBER, TOKEN, TwilioServer, message
from tests.whatsapp.support import jsonl, said, watch
from tests.world import INVENTED

AT = datetime(2026, 9, 14, 9, tzinfo=UTC)


def source(server, more=""):
    return f'{{ kind = "twilio", account_sid = "{ACCOUNT}", number = "{NUMBER}", base_url = "{server.address}"{more} }}'


@pytest.fixture
def twilio(world, monkeypatch):
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", TOKEN)
    with TwilioServer() as server:
        watch(world, source(server))
        yield server


def chat(server, at, customer=0):
    server.add("Your number?", at, inbound=True, customer=f"whatsapp:+4477009000{customer:02}")
    return server.add(INVENTED, at, customer=f"whatsapp:+4477009000{customer:02}")


def test_every_page_of_both_directions_is_checked_once(world, twilio):
    twilio.page_size = 2
    for customer in range(5):
        chat(twilio, world.now, customer)
    twilio.add(INVENTED, world.now, business=NUMBER, customer="+12025550123")
    twilio.add(INVENTED, world.now, business="whatsapp:+12025550199")
    first, second = world.round(), world.round()
    assert (first.new, first.findings, first.problems) == (5, {"unreviewed": 5}, [])
    assert (second.new, second.checked, second.findings) == (0, 0, {})


@pytest.mark.parametrize(("since", "new"), [("", 1), (', since = "30d"', 2)])
def test_it_starts_seven_days_back_unless_told(world, twilio, since, new):
    watch(world, source(twilio, since))
    chat(twilio, world.now - timedelta(days=7, hours=2))
    chat(twilio, world.now - timedelta(days=6), customer=1)
    assert (world.round().new, world.round().new) == (new, 0)


def test_a_number_with_no_messages_is_told_until_it_has_had_one(world, twilio):
    (problem,) = world.round().problems
    assert "lists no WhatsApp message" in problem and "check `number`" in problem
    chat(twilio, world.now)
    assert [world.round(hours).problems for hours in (1, 72, 72)] == [[], [], []]


def test_a_queued_message_counts_once_it_is_sent(world, twilio):
    reply = chat(twilio, world.now)
    sent = dict(reply)
    reply.update(status="queued", date_sent=None)
    assert world.round().findings == {}
    reply.update(sent)
    assert world.round().findings == {"unreviewed": 1}


def test_an_outage_halfway_keeps_the_place_and_shows_in_the_status(world, twilio):
    chat(twilio, world.now - timedelta(days=6))
    twilio.instead = lambda query: "From" in query and Response(503, {})
    world.round()
    assert "Twilio answered 503" in world.judge("status").stdout
    twilio.instead = lambda query: None
    assert world.round(hours=72).findings == {"unreviewed": 1}


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        ({"messages": [], "next_page_uri": f"/2010-04-01/Accounts/{ACCOUNT}/Messages.json?Page=1"}, "in a circle"),
        (b"<html>", "no list of messages"),
    ],
)
def test_a_strange_answer_is_a_problem(world, twilio, page, cause):
    twilio.instead = lambda query: Response(body=page)
    assert cause in world.round().problems[0]


def test_an_api_key_signs_in_and_a_wrong_secret_is_not_shown(world, twilio):
    twilio.login = f"SK{'1' * 32}:{TOKEN}"
    chat(twilio, world.now)
    (problem,) = world.round().problems
    assert "401" in problem and TOKEN not in problem
    watch(world, source(twilio, f', key_sid = "SK{"1" * 32}"'))
    assert world.round().problems == []


def test_one_batch_without_a_database_shows_a_missing_token(world, twilio, monkeypatch):
    monkeypatch.delenv("TWILIO_AUTH_TOKEN")
    (settings,) = read_config(world.config).agents[0].sources
    with settings.open(Context("reception", lambda: AT)) as opened, pytest.raises(Exception, match="TWILIO_AUTH_TOKEN"):
        next(opened.pull(opened.parts()[0], None))


@pytest.mark.parametrize(
    ("right", "wrong", "remedy"), [(ACCOUNT, TOKEN, "must be AC"), (NUMBER, "020", "country code")]
)
def test_a_mistyped_key_names_its_remedy(world, twilio, right, wrong, remedy):
    watch(world, source(twilio).replace(right, wrong))
    result = world.judge("round")
    assert result.exit_code == 2 and remedy in result.stderr and TOKEN not in result.stderr


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda items: jsonl(*({"messages": [item]} for item in items[::-1])),
        lambda items: jsonl(*items[::-1]),
    ],
    ids=["a list", "pages", "a message a line"],
)
def test_saved_messages_are_read_in_any_wrapping(run, save):
    items = [
        message(4, "Lost", AT, status="failed"),
        message(3, "", AT),
        message(2, "Hello", AT),
        message(1, "Hi", AT, inbound=True, status="failed"),
    ]
    assert said(run(save(items))) == [[("user", "Hi"), ("agent", "Hello"), ("agent", "")]]
    assert json.loads(run(save(items), command="check").stdout)["status"] == "unchecked"


def test_a_backfill_reads_what_came_before_the_rounds(world, twilio):
    chat(twilio, world.now - timedelta(days=30))
    world.round()
    result = world.judge("backfill", "--since", "60d")
    assert result.exit_code == 0 and "1 conversation checked" in result.stdout and "1 unreviewed" in result.stdout
    assert world.round().new == 0 and not world.mails


def test_a_value_that_may_come_from_a_captioned_picture_is_not_called_invented(run):
    page = {"messages": [message(0, "See this", AT, inbound=True, num_media="1"), message(1, INVENTED, AT)]}
    assert json.loads(run(json.dumps(page), command="check", name="page.json").stdout)["status"] == "unchecked"


def test_a_value_is_unchecked_in_a_thread_that_began_before_the_start(world, twilio):
    start = world.now + timedelta(hours=1) - timedelta(days=7)
    twilio.add("Mine is 020 7946 0958.", start - timedelta(hours=2), inbound=True, customer="whatsapp:+447700900000")
    chat(twilio, start + timedelta(hours=1))
    chat(twilio, start + timedelta(hours=1), customer=1)
    summary = world.round()
    assert (summary.unchecked, summary.findings) == (1, {"unreviewed": 1})
