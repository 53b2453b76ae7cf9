"""A mail counts as delivered only when it has arrived, and nothing is published past an owner who hears nothing."""

import pytest

from connectors.mailers.resend_api import Resend
from connectors.protocols import ConnectorError
from tests.standins.resend_server import KEY, error
from tests.world import ASKING, ORDINARY


@pytest.fixture
def finding(world):
    world.configure("never", model=False, platform=False)
    world.customers(ASKING[0])
    return world


@pytest.mark.parametrize("fate", ["bounced", "suppressed", "failed"])
def test_a_mail_that_never_arrived_is_sent_again_until_it_does(finding, resend, fate):
    resend.fate = fate
    finding.round()
    resend.fate = "delivered"
    assert fate in finding.round().problems[0]
    assert finding.round().problems == []
    assert [mail["last_event"] for mail in resend.sent] == [fate, "delivered"]


def test_the_pauses_between_copies_grow_and_a_mended_address_ends_them(finding, resend):
    resend.fate = "bounced"
    finding.round()
    assert all(finding.round().problems for _ in range(5)) and len(resend.sent) == 4
    finding.config.write_text(finding.config.read_text().replace("owner@", "desk@"))
    finding.round()
    assert resend.sent[-1]["to"] == ["desk@aurora.example"]


def test_a_mail_that_is_delayed_or_cannot_be_looked_up_is_named_and_not_sent_again(finding, resend):
    resend.fate = "delivery_delayed"
    finding.round()
    resend.faults[f"/emails/{resend.sent[0]['id']}"] = [error(500, "application_error", "Oops")]
    assert "not known whether" in finding.round().problems[0]
    assert "has not arrived yet" in finding.round().problems[0]
    resend.sent[0]["last_event"] = "opened"
    assert finding.round().problems == [] and resend.calls == 1


def test_a_key_that_may_only_send_keeps_working_and_the_status_says_what_it_cannot_see(finding, resend):
    resend.sending_only = True
    assert not any(finding.round().problems for _ in range(3)) and (resend.calls, len(resend.reads)) == (1, 1)
    assert "a bounce would go unseen" in finding.judge("status").stdout


@pytest.mark.slow
def test_no_second_fix_is_published_while_the_first_is_unannounced(world, resend):
    resend.fate = "bounced"
    world.edit_rules('any = ["call you back"] }', 'any = ["call you back"] }\ninstead = "Never promise a call."')
    usual = world.agent
    world.agent = lambda prompt, question: (
        "We will call you back." if "ring" in question and "Never promise" not in prompt else usual(prompt, question)
    )
    assert world.first_round().published == ["invented-phone-number"]
    world.customers("Can you ring me?", "Please ring me.", "Will you ring me later?", *ORDINARY)
    resend.fate = "delivered"
    held = world.round()
    assert not held.published and any("mail has not reached the owner" in problem for problem in held.problems)
    assert "nothing is published unattended" in world.judge("status").stdout
    assert world.round().published == ["promised-call"]


@pytest.mark.parametrize(
    ("status", "parts", "refusal"),
    [
        ("partially_verified", {"receiving": "pending"}, None),
        ("partially_failed", {"receiving": "failed"}, None),
        ("partially_verified", {"sending": "pending"}, "is pending at Resend"),
        ("verified", {"can_send": "disabled"}, "switched off"),
    ],
)
def test_a_domain_is_judged_by_whether_it_may_send(resend, status, parts, refusal):
    resend.page_size = 1
    resend.add_domain("other.example", "verified")
    resend.add_domain("aurora.example", status, **parts)
    mailer = Resend(KEY, resend.address)
    if refusal:
        with pytest.raises(ConnectorError, match=refusal):
            mailer.doubt_about("judge@aurora.example")
    else:
        assert mailer.doubt_about("judge@aurora.example") is None
