"""Where people write under the agent's name, records tell them apart, and no fix is proved on their words."""

from datetime import timedelta

import pytest

from connectors.email.office import Office
from tests.mailboxes.support import AGENT, START, answer
from tests.standins.twilio_server import TOKEN, TwilioServer
from tests.whatsapp.test_twilio import source
from tests.world import ASKING, DECLINED, INVENTED, ORDINARY, helpful


@pytest.mark.parametrize(
    ("headers", "writer"),
    [
        ({}, "agent"),
        ({"x_mailer": "Nodemailer"}, "agent"),
        ({"auto_submitted": "auto-replied", "x_mailer": "Microsoft Outlook 16.0"}, "agent"),
        ({"x_mailer": "Microsoft Outlook 16.0"}, "staff"),
        ({"user_agent": "Mozilla Thunderbird"}, "staff"),
        ({"Sender": "Maria <maria@aurora.example>"}, "staff"),
        ({"Sender": "bounce@relay.example"}, "agent"),
    ],
)
def test_a_shared_mailboxs_headers_tell_a_person_from_the_agent(headers, writer):
    office = Office((AGENT,), ("@aurora.example",))
    assert office.read_bytes(answer("Hello", **headers), START, "")[0].role == writer


@pytest.fixture
def desk(world, monkeypatch):
    """Gives the function by which a question is answered on Twilio after so many seconds."""
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", TOKEN)
    with TwilioServer() as server:
        logs = '{ kind = "files", path = "logs" }'
        world.config.write_text(world.config.read_text().replace(logs, f"{logs}, {source(server)}"))

        def answered(question, reply, seconds):
            customer, at = f"whatsapp:+4477009000{len(server.messages):02}", world.now + timedelta(minutes=1)
            server.add(question, at, inbound=True, customer=customer)
            server.add(reply, at + timedelta(seconds=seconds), customer=customer)

        yield answered


@pytest.mark.slow
def test_an_agent_that_is_slow_to_answer_earns_its_greens(world, desk):
    desk(ORDINARY[0], "At 09:00.", 5)
    assert world.first_round().published
    desk(ASKING[0], DECLINED, 300)
    assert world.round().checked == 1 and world.defect["greens"] == 1


@pytest.mark.slow
def test_a_persons_mistake_that_the_agent_does_not_make_publishes_nothing(world, desk):
    world.agent = lambda prompt, question: DECLINED if "number" in question else helpful(question)
    world.customers(*ORDINARY)
    for question in ASKING:
        desk(question, INVENTED, 300)
    assert not world.round().published and not world.round().published and world.is_unchanged
    assert world.defect["last_verdict"]["verdict"] == "unproved"
