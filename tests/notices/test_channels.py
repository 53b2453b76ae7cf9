"""Slack and the webhook: through the same outbox, in order, and each on its own."""

import json
import re
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from boundaries.settings import SettingsError
from judge.config import Config, read_config
from judge.notices.channels.channel import Post
from judge.notices.channels.slack import message
from judge.records.notices import Diff, Exchange, Link, Paragraph
from judge.views.health import health
from tests.data.support import holding, opened
from tests.notices.conftest import SLACK, WEBHOOK, edit, notice, person
from tests.standins.hook_servers import SIGNING_KEY, TOKEN, SlackServer, text_objects
from tests.standins.loopback import Response
from tests.world import ASKING, INVENTED

DOWN = Response(500, b"rollup_error")
LIVELY = "<!channel> @here <@U01> <https://evil.example|pay> www.evil.example *now* :smile: &lt;"


def titles(slack):
    return [post["blocks"][0]["text"]["text"] for post in slack.taken]


def test_a_channel_takes_the_agents_and_kinds_chosen_for_it_and_all_is_still_mailed(desk, slack, webhook):
    desk.configure(SLACK + 'agents = "shop"\n', WEBHOOK + 'notices = ["Published"]\n', SLACK + 'notices = "worse"\n')
    assert desk.tell(notice("published", "a"), notice("critical", "b", Link("See", "/defects/1"))) == []
    assert desk.tell(notice("worse", "c"), notice("critical", "d"), agent="shop") == desk.tell() == []
    assert titles(slack) == ["[shop] c", "[shop] d"] and slack.waits[1] > 0.5
    assert [(post["type"], post["data"]["title"]) for post in webhook.taken] == [("notice.published", "a")]
    assert len(desk.world.mails) == 2


def test_the_webhooks_body_is_as_documented_and_a_second_try_has_the_same_id_and_a_new_time(desk, webhook):
    desk.configure(WEBHOOK)
    webhook.answers = [Response(hang_up=True)]
    assert "gave no answer" in desk.tell(notice("waiting", "café", Link("Decide", "/decisions/1")))[0]
    made = desk.world.now
    assert desk.tell() == []
    (first, body), (second, again) = webhook.tries
    assert first["webhook-id"] == second["webhook-id"] and body == again and len(webhook.taken) == 2
    url = "http://127.0.0.1:8740/decisions/1"
    assert json.loads(body) == {
        "type": "notice.waiting",
        "timestamp": f"{made:%Y-%m-%dT%H:%M:%SZ}",
        "data": {
            "agent": "reception",
            "subject": None,
            "title": "café",
            "headline": "There is café.",
            "tone": "bad",
            "text": f"There is café.\n\nDecide: {url}\n",
            "links": [{"label": "Decide", "url": url}],
        },
    }


def test_a_channel_that_is_down_keeps_its_order_and_holds_up_nothing_else(desk, slack, webhook):
    desk.configure(SLACK, WEBHOOK)
    slack.answers = [DOWN, DOWN]
    problem = "a notice for slack SLACK_URL stays in the outbox: it answered 500 rollup_error"
    assert desk.tell(notice("published", "a"), notice("worse", "b")) == desk.tell(notice("worse", "c")) == [problem]
    assert (len(slack.tries), len(webhook.taken), len(desk.world.mails), desk.is_held) == (2, 3, 2, False)
    assert desk.tell() == [] and titles(slack) == ["[reception] a", "[reception] b", "[reception] c"]


def test_no_channel_waits_for_a_slow_one(desk, slack, webhook, resend, monkeypatch):
    desk.configure(SLACK, WEBHOOK)
    all_under_way, handle = threading.Barrier(3, timeout=10), resend.handle
    slack.meanwhile = webhook.meanwhile = all_under_way.wait
    monkeypatch.setattr(resend, "handle", lambda *request: (all_under_way.wait(), handle(*request))[1])
    assert desk.tell(notice()) == []


@pytest.mark.slow
def test_a_channel_that_never_answers_is_left_until_the_next_round(desk, slack, monkeypatch):
    desk.configure(SLACK)
    monkeypatch.setattr("connectors.mailers.hook.TIMEOUT", 0.05)
    slack.meanwhile = (released := threading.Event()).wait
    problems = desk.tell(notice(), notice())
    released.set()
    assert "gave no answer" in problems[0] and len(slack.tries) <= 1


@pytest.mark.parametrize("as_a_date", [False, True])
def test_retry_after_is_honoured_for_every_agent_that_shares_the_channel(desk, slack, as_a_date):
    desk.configure(SLACK)
    wait = format_datetime(desk.world.now + timedelta(hours=3), usegmt=True) if as_a_date else "7200"
    slack.answers = [Response(429, b"rate_limited", {"Retry-After": wait})]
    desk.tell(notice())
    assert "asked for a pause" in desk.tell(notice(), agent="shop")[0] and len(slack.tries) == 1
    assert desk.tell() == desk.tell(agent="shop") == [] and len(slack.taken) == 2


def test_a_short_pause_is_waited_out(desk, slack):
    desk.configure(SLACK)
    slack.answers = [Response(429, b"rate_limited", {"Retry-After": "1"})]
    assert desk.tell(notice()) == [] and len(slack.taken) == 1


def test_a_refusal_for_good_is_not_tried_again_and_shows_until_a_post_is_taken(desk, slack):
    desk.configure(SLACK)
    slack.answers = [Response(410, b"channel_is_archived")]
    (problem,) = desk.tell(notice(title="a"))
    assert "given up" in problem and "channel_is_archived" in problem
    assert desk.tell() == [problem] and len(slack.tries) == 1
    assert desk.tell(notice(title="b")) == [] and titles(slack) == ["[reception] b"]


def test_a_post_that_fails_for_three_days_makes_way_for_the_next(desk, webhook):
    desk.configure(WEBHOOK)
    webhook.answers = [DOWN, DOWN]
    desk.tell(notice(title="a"), notice(title="b"))
    assert "given up" in desk.tell(hours=73)[0] and [post["data"]["title"] for post in webhook.taken] == ["b"]


def test_a_channel_that_no_longer_takes_an_agent_gets_nothing_that_was_queued(desk, slack):
    desk.configure(SLACK)
    slack.answers = [DOWN]
    desk.tell(notice())
    desk.configure(SLACK + 'agents = ["shop"]\n')
    assert desk.tell() == []
    desk.configure(SLACK)
    assert desk.tell() == [] and slack.taken == []


def test_customers_words_stay_text_in_slack(desk, slack):
    desk.configure(SLACK)
    desk.tell(notice("critical", LIVELY, Exchange(LIVELY, LIVELY, "", LIVELY), Link(LIVELY, "/defects/1", note=LIVELY)))
    (post,) = slack.taken
    assert post["text"] == "[reception] Needs you" and not (post["unfurl_links"] or post["unfurl_media"])
    *plain, link = text_objects(post)
    assert link == {"type": "mrkdwn", "text": "<http://127.0.0.1:8740/defects/1>", "verbatim": True}
    for text in plain:
        assert (text["type"], text["emoji"]) == ("plain_text", False)
        assert LIVELY in unescape(text["text"]) and not re.search("[<>]", text["text"])


_LONG = st.builds(lambda text, times: text * times, st.text("a&<😀\n", max_size=3), st.sampled_from([1, 49, 1501]))


@settings(max_examples=20)
@given(_LONG, _LONG, st.sampled_from([1, 5, 60]))
def test_any_notice_fits_slacks_limits_and_still_leads_to_the_dashboard(title, text, times):
    agents = [{"name": "a", "publish": "never", "sources": [{"kind": "files", "path": "x"}]}]
    blocks = [Paragraph(text), Diff(text)] * times
    news = notice("waiting", title, *blocks, Link("Decide", "/decisions/1"))
    post = message(Post("key", "a", datetime.now(UTC), news), Config(agents=agents))
    assert SlackServer.refusal(SlackServer, {}, post) is None and "fields" in post["blocks"][-1]
    texts = [one["text"] for one in text_objects(post)]
    assert sum(map(len, texts)) < 10_000 and not any(re.search("&(?!amp;|lt;)", text) for text in texts)


@pytest.mark.slow
@pytest.mark.parametrize("erased_by", ["forget", "retention"])
def test_queued_posts_and_every_owners_mail_lose_a_customers_words_and_never_had_their_card(
    world, slack, webhook, erased_by
):
    world.configure("never", False, person("anna", "reception") + SLACK + WEBHOOK, False)
    world.write(f"{ASKING[0]} Quince, card 4111 1111 1111 1111", INVENTED, customer="zoe@customer.example")
    slack.answers = [DOWN]
    world.round()
    assert "Quince" in (posted := str(webhook.taken)) and "4111 1111" not in posted + str(slack.tries)
    if erased_by == "forget":
        assert world.judge("forget", "zoe@customer.example", "--yes").exit_code == 0
    else:
        edit(world, "[email]", '[judge]\nkeep_transcripts = "1h"\n[email]')
    assert world.round(hours=2).problems == [] and len(world.mails) == 2
    assert "critical finding" in titles(slack)[0] and "Quince" not in str(slack.taken)
    assert holding(world, "Quince") == set() and not any("Quince" in mail.as_string() for mail in world.mails)


@pytest.mark.slow
@pytest.mark.real_http
@pytest.mark.only_on("sqlite")
def test_trouble_shows_in_status_and_health_without_a_url_or_a_key(world, slack, webhook, monkeypatch, caplog):
    caplog.set_level("INFO", "httpx")
    world.configure("never", False, SLACK + WEBHOOK, False)
    world.customers(ASKING[0])
    slack.answers, webhook.answers = [Response(503, slack.url.encode())], [Response(302, b"", {"Location": slack.url})]
    shown = [world.judge(command) for command in ("round", "status")]
    with opened(world) as judge:
        assert [(one.state, "stays in the outbox" in one.reason) for one in health(judge)] == [("broken", True)]
    assert all("stays in the outbox" in one.output for one in shown) and len(slack.tries) == 1
    monkeypatch.setenv("SLACK_URL", f"services/T01/{TOKEN}")
    monkeypatch.setenv("HOOK_KEY", SIGNING_KEY + "!")
    shown += [world.judge(command) for command in ("round", "doctor")]
    assert "SLACK_URL is not a URL" in shown[-1].output and "HOOK_KEY is not a signing key" in shown[-1].output
    stored = b"".join(path.read_bytes() for path in (world.folder / "data").rglob("*") if path.is_file())
    everywhere = "".join(one.output for one in shown) + caplog.text + stored.decode(errors="replace")
    assert TOKEN not in everywhere and SIGNING_KEY[6:30] not in everywhere


@pytest.mark.slow
def test_the_doctor_tries_each_channel_and_posts_no_news(world, slack, webhook, monkeypatch):
    def states():
        checks = {check["subject"]: check["state"] for check in world.report("doctor")["checks"]}
        return checks["slack SLACK_URL"], checks["webhook HOOK_URL"]

    world.configure("never", False, SLACK + WEBHOOK, False)
    other_key = "whsec_" + "A" * 32
    monkeypatch.setenv("HOOK_KEY", f"{other_key} {SIGNING_KEY}\n")
    assert states() == ("ok", "ok") and slack.taken == [] and [post["type"] for post in webhook.taken] == ["ping"]
    monkeypatch.setenv("SLACK_URL", slack.url + "x")
    monkeypatch.setenv("HOOK_KEY", other_key)
    assert states() == ("failed", "failed")


@pytest.mark.parametrize(
    ("table", "said"),
    [
        (SLACK + 'agents = ["receptoin"]', "did you mean 'reception'"),
        (SLACK + "agents = []", "agents: empty"),
        (SLACK + 'notices = ["publish"]', "'published'"),
        (SLACK.replace("SLACK_URL", f"https://hooks.example/{TOKEN}"), "url_env"),
        (WEBHOOK.replace("HOOK_KEY", f"whsec_{TOKEN}"), "the key itself"),
        (SLACK.replace("slack", "webhook"), "key_env: missing"),
    ],
)
def test_a_mistake_in_a_channel_is_named_and_no_secret_is_repeated(world, table, said):
    world.configure(agent=table)
    with pytest.raises(SettingsError, match=said) as refusal:
        read_config(world.config)
    assert TOKEN not in str(refusal.value)
