"""A notice says what its reader can do: on the dashboard, in their language, and by a way that works."""

import pytest

from judge import wording
from judge.config import read_config
from judge.notices import render
from judge.records.notices import Command, Link, Paragraph
from tests.notices.conftest import SLACK, WEBHOOK, edit, notice, person
from tests.standins.loopback import Response
from tests.wording.test_italian import english_in
from tests.world import ASKING

slow = pytest.mark.slow
DOWN = Response(500, b"rollup_error")


@pytest.mark.parametrize("table", ["", person("anna", "reception"), '[web]\nurl = "https://judge.aurora.example"\n'])
def test_commands_are_only_for_a_config_with_no_people_and_no_address(desk, slack, table):
    desk.configure(SLACK, table)
    blocks = Paragraph("`judge diagnoses` shows it."), Link("Decide", "/decisions/1"), Command("approve 1", "Or type:")
    desk.tell(notice("waiting", "a fix", *blocks))
    mail = desk.world.mails[0]
    for shown in (str(slack.taken), *(mail.get_body([kind]).get_content() for kind in ("plain", "html"))):
        assert [words in shown for words in ("judge approve 1", "Or type:", "judge diagnoses")] == [not table] * 3
        assert "/decisions/1" in shown and ("The defect’s page shows it." in shown) == bool(table)


def test_no_stored_sentence_brings_a_command_or_english_into_an_italian_owners_mail(world):
    world.configure(agent=person("anna", "reception"))
    config, sentences = read_config(world.config), [one.string for one in wording.catalogue("it")]
    with wording.speaking("it"):
        news = [notice("waiting", "", Paragraph(one)) for one in sentences if "`judge " in one]
    told = " ".join(block.text for one in news for block in render.blocks_for(one, config))
    assert len(news) > 3 and "`judge" not in told and english_in(told) == set()


def test_a_channel_that_keeps_failing_is_told_of_once_by_the_others_and_so_is_its_return(world, slack, webhook):
    world.configure("never", False, SLACK + WEBHOOK, False)
    world.customers(ASKING[0])
    slack.answers = [DOWN] * 5
    for _ in range(5):
        world.round()
    told = "notices do not arrive: trouble with the channel slack SLACK_URL"
    assert world.subjects[1:] == [f"[reception] {told}"] and webhook.taken[-1]["data"]["title"] == told
    assert "500 rollup_error" in webhook.taken[-1]["data"]["text"] and not world.report("report")["has_outage"]
    world.round()
    world.round()
    assert world.subjects[2:] == ["[reception] working again: the channel slack SLACK_URL"]


@slow
@pytest.mark.parametrize("then", ["taken out", "quiet"])
def test_a_channel_that_refuses_for_good_is_told_of_and_never_said_to_work(world, slack, then):
    world.configure("never", False, SLACK, False)
    world.customers(ASKING[0])
    slack.answers = [Response(410, b"channel_is_archived")] * 2
    for _ in range(4):
        world.round()
    if then == "taken out":
        edit(world, SLACK)
    world.round(hours=1 if then == "taken out" else 80)
    assert len(world.subjects) == 2 and "notices do not arrive" in world.subjects[1]
    assert "slack" not in world.judge("status").stdout


@slow
def test_a_channel_is_not_told_of_itself_so_its_answers_start_no_loop(world, webhook):
    world.configure("never", False, WEBHOOK, False)
    world.customers(ASKING[0])
    webhook.answers = [DOWN] * 3
    for _ in range(5):
        world.round()
    assert ["notices do not arrive" in world.subjects[1], "working again" in world.subjects[2]] == [True, True]
    assert [post["type"] for post in webhook.taken] == ["notice.critical"]


@slow
def test_a_channel_tells_of_mail_that_keeps_failing(world, webhook, resend, monkeypatch):
    world.configure("never", False, WEBHOOK, False)
    world.customers(ASKING[0])
    with monkeypatch.context() as down:
        down.setattr(resend, "handle", lambda *_: Response(403, {"name": "invalid_api_key", "message": "No"}))
        for _ in range(5):
            world.round()
    world.round()
    world.round()
    titles = [post["data"]["title"] for post in webhook.taken]
    assert titles[1:] == ["notices do not arrive: trouble with the mail", "working again: the mail"]


@slow
def test_mail_that_bounced_works_again_only_once_a_copy_has_arrived(world, webhook, resend):
    def titles():
        return [post["data"]["title"] for post in webhook.taken][1:]

    world.configure("never", False, WEBHOOK, False)
    world.customers(ASKING[0])
    for resend.fate in ("bounced", "delivery_delayed"):
        for _ in range(8):
            world.round()
    assert titles() == ["notices do not arrive: trouble with the mail"]
    for mail in resend.sent:
        mail["last_event"] = "delivered"
    world.round()
    assert titles()[1:] == ["working again: the mail"]


@pytest.mark.parametrize("web", ["", '[web]\nurl = "https://judge.aurora.example"\n'])
def test_the_doctor_says_when_peoples_links_lead_only_to_this_machine(world, web):
    world.configure("never", False, person("anna", "reception") + web, False)
    assert ("set `url` under [web]" in " ".join(world.judge("doctor").stdout.split())) == (not web)


def test_an_italian_outage_says_what_to_do_and_only_quotes_the_english(world):
    world.configure("never", False, 'language = "it"\n', False)
    world.log.parent.rmdir()
    for _ in range(3):
        world.round()
    lines = world.mails[0].get_body(["plain"]).get_content().splitlines()
    (quoted,) = (line for line in lines if line.startswith("  > Dettaglio tecnico: "))
    assert str(world.log.parent) in quoted and lines[lines.index(quoted) - 1].startswith("Controlla che")
    assert english_in("\n".join(line for line in lines if line != quoted)) <= {"files"}
    assert "<blockquote" in world.mails[0].get_body(["html"]).get_content()
