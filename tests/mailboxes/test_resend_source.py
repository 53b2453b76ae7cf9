"""Source `resend`, against a stand-in."""

from dataclasses import replace
from datetime import timedelta

import pytest

from judge.config import read_config
from judge.kinds.kind import Context
from tests.mailboxes.support import AGENT, DANA, OMAR, mail, mbox, stored, watch
from tests.standins.loopback import Response
from tests.standins.resend_server import error
from tests.world import INVENTED


class Account:
    def __init__(self, world, resend):
        self.world, self.resend = world, resend
        self.configure()

    def configure(self, **keys):
        watch(self.world, kind="resend", base_url=self.resend.address, requests_per_second=1e6, **keys)

    def receives(self, text, ago=2, subject="Visit", to=AGENT, sender=DANA, **more):
        return self.resend.add_received(self.world.now - timedelta(hours=ago), sender, to, subject, text, **more)

    def sends(self, text, ago=1, subject="Re: Visit", sender=f"Aurora <{AGENT}>", to=DANA, **more):
        return self.resend.add_sent(self.world.now - timedelta(hours=ago), sender, to, subject, text, **more)

    def talk(self, name, ago=2):
        return self.receives(f"{name}?", ago, name), self.sends(f"{name}!", ago - 0.1, f"Re: {name}")


@pytest.fixture
def account(world, resend):
    return Account(world, resend)


def fetched(resend):
    return [path for path in resend.reads if path not in ("/emails", "/emails/receiving")]


def test_sent_and_received_mail_make_one_thread_that_grows(world, resend, account):
    account.receives("Your number?")
    account.receives("Hi", 5, sender=OMAR)
    sent = account.sends(INVENTED)
    assert sum(world.round().findings.values()) == 1
    html = '<p>Thanks</p><blockquote type="cite">Call us</blockquote>'
    account.receives(None, 0, "Another subject", html=html, headers={"In-Reply-To": sent["message_id"]})
    account.receives("Away", 0, headers={"auto-submitted": "auto-replied"})
    later = world.round(), world.round()
    assert [(summary.new, summary.findings, summary.problems) for summary in later] == [(1, {}, []), (0, {}, [])]
    assert stored(world) == [["Hi"], ["Your number?", INVENTED, "Thanks"]]
    assert len(fetched(resend)) == len(set(fetched(resend)))


def test_pages_are_followed_seven_days_back_and_no_further(world, resend, account):
    resend.page_size = 2
    for day in range(20):
        account.talk(f"day{day}", ago=day * 24 + 2)
    world.round()
    assert stored(world) == [[f"day{day}?", f"day{day}!"] for day in reversed(range(7))]
    assert resend.reads.count("/emails") == 4


def test_old_mail_never_holds_up_new(world, account):
    account.configure(since="90d", per_round=2)
    account.talk("middle", ago=500)
    account.talk("oldest", ago=900)
    assert "2 older mails wait" in world.round().problems[0]
    account.talk("new")
    world.round()
    assert stored(world) == [["middle?", "middle!"], ["new?", "new!"]]
    assert world.round().problems == [] and stored(world)[0] == ["oldest?", "oldest!"]


def test_a_mail_that_is_listed_late_is_still_read(world, account):
    account.sends("Second", ago=1)
    world.round(hours=0)
    account.sends("First", ago=1.5)
    world.round()
    assert stored(world) == [["First", "Second"]]


def test_only_mail_that_left_is_a_turn(world, account):
    account.sends("Bounced", ago=3, last_event="bounced")
    scheduled = account.sends("Scheduled", ago=2, last_event="scheduled")
    for event in ("canceled", "failed", "suppressed"):
        account.sends(event, last_event=event)
    world.round()
    assert stored(world) == [["Bounced"]]
    scheduled["last_event"] = "delivered"
    world.round(hours=24 * 20)
    assert stored(world) == [["Bounced", "Scheduled"]]


def test_the_accounts_other_mail_is_never_fetched(world, resend, account):
    account.configure(inboxes=AGENT)
    account.talk("one")
    account.sends("Your receipt", sender="bills@aurora.example")
    account.receives("My CV", to="jobs@aurora.example")
    world.round()
    assert stored(world) == [["one?", "one!"]] and len(fetched(resend)) == 2


def test_the_judges_own_mail_is_not_the_agents_even_from_its_address(world, resend, account):
    account.configure(sender=AGENT)
    account.sends(INVENTED, ago=0.1)
    world.round()
    (own,) = resend.delivered.values()
    assert own["from"] == AGENT and INVENTED in own["text"]
    assert world.round().new == 0 and len(set(fetched(resend))) == 2 and stored(world) == [[INVENTED]]


def test_an_answer_through_resend_joins_a_question_in_a_mailbox(world, account):
    (world.folder / "in.mbox").write_bytes(mbox(mail("Hello", at=world.now - timedelta(hours=2))))
    files = f'sources = [{{ kind = "files", path = "in.mbox", agent = "{AGENT}" }}, '
    world.config.write_text(world.config.read_text().replace("sources = [", files))
    account.sends("Welcome")
    world.round()
    assert stored(world) == [["Hello", "Welcome"]]


def test_a_mail_with_no_body_is_unchecked(world, account):
    account.sends("")
    assert world.round().unchecked == 1


@pytest.mark.parametrize(
    ("faults", "said"),
    [
        ([error(500, "x", "Oops")] * 3, "answered 500"),
        ([Response(body=b"<html>")], "base_url"),
        ([Response(body={"data": [{"id": "same"}], "has_more": True})] * 2, "base_url"),
    ],
)
def test_an_outage_keeps_the_place(world, resend, account, faults, said):
    account.talk("one")
    resend.faults["/emails/receiving"] = list(faults)
    assert said in world.round().problems[0]
    assert world.round().problems == [] and stored(world) == [["one?", "one!"]]


def test_one_bad_mail_stops_no_other(world, resend, account):
    (broken, _), (gone, _), (limited, _) = (account.talk(name, ago) for name, ago in (("a", 4), ("b", 3), ("c", 2)))
    for email, faults in (
        (broken, [error(500, "x", "Oops")] * 3),
        (gone, [error(404, "not_found", "Gone")]),
        (limited, [error(429, "rate_limit_exceeded", "Slow down")]),
    ):
        resend.faults[f"/emails/receiving/{email['id']}"] = faults
    assert len(world.round().problems) == 2
    world.round()
    assert stored(world) == [["a?", "a!"], ["b!"], ["c?", "c!"]]


def test_a_key_that_may_only_send_is_named_and_not_shown(world, account, monkeypatch):
    monkeypatch.setenv("RESEND_API_KEY", "re_sending_only")
    (problem,) = world.round().problems
    assert "permissions" in problem and "re_sending_only" not in problem


def test_requests_are_paced_and_need_no_database(world, resend, account):
    watch(world, kind="resend", base_url=resend.address)
    account.talk("one")
    pauses = []
    with read_config(world.config).agents[0].sources[0].open(Context("reception", lambda: world.now)) as source:
        batch = next(replace(source, sleep=pauses.append).pull(source.parts()[0], None))
    assert len(batch.messages) == 2 and pauses == [1] * len(resend.reads)


def test_a_value_that_may_come_from_an_attachment_is_no_finding(world, account):
    account.receives("See this", attachments=[{"id": "a", "content_type": "application/pdf", "size": 900}])
    account.sends(INVENTED)
    summary = world.round()
    assert (summary.new, summary.findings) == (1, {})


def test_a_value_is_unchecked_in_a_thread_that_began_before_the_start(world, account):
    account.receives("Mine is 020 7946 0958.", ago=8 * 24)
    account.receives("Which number do you have?", subject="Re: Visit", headers={"in-reply-to": "<old@x>"})
    account.sends(INVENTED)
    summary = world.round()
    assert (summary.unchecked, summary.findings) == (1, {})
