"""Where people write under the agent's name, their words give no green and no publish."""

from datetime import timedelta

import pytest

from connectors.email.office import Office
from connectors.message import Message
from judge.intake.writers import turns_of
from tests.mailboxes.support import AGENT, START, answer, mail
from tests.standins.twilio_server import TOKEN, TwilioServer
from tests.whatsapp.test_twilio import source
from tests.world import ASKING, DECLINED, INVENTED, ORDINARY, helpful


@pytest.mark.parametrize(
    ("thread", "unsure"),
    [
        ("user 0, agent 5, agent 9, user 60, agent 61", []),
        ("agent 0, user 500, agent 505, agent 900, user 950, agent 951", [0, 900]),
        ("user 0, agent 5, user 10, agent 300, user 310, agent 315", [300, 315]),
        ("user 0, user 300, agent 305", [305]),
        ("user 0, staff 5, user 10, agent 15", [15]),
    ],
)
def test_only_a_quick_answer_with_no_person_before_it_is_surely_the_agents(thread, unsure):
    same = {"conversation": "c", "reply_within": timedelta(seconds=30)}
    said = (one.split() for one in thread.split(","))
    messages = [Message(id=at, role=role, at=START + timedelta(seconds=int(at)), **same) for role, at in said]
    assert [int(turn.id) for turn in turns_of(messages) if turn.unsure] == unsure


@pytest.mark.parametrize(
    ("headers", "writer"),
    [
        ({"at": 0.1}, ("agent", False)),
        ({"x_mailer": "Nodemailer"}, ("agent", True)),
        ({"auto_submitted": "auto-replied", "x_mailer": "Microsoft Outlook 16.0"}, ("agent", False)),
        ({"at": 0.1, "x_mailer": "Microsoft Outlook 16.0"}, ("staff", False)),
        ({"user_agent": "Mozilla Thunderbird"}, ("staff", False)),
        ({"Sender": "Maria <maria@aurora.example>"}, ("staff", False)),
        ({"Sender": "bounce@relay.example"}, ("agent", True)),
    ],
)
def test_a_shared_mailboxs_headers_tell_a_person_from_the_agent(headers, writer):
    office = Office((AGENT,), ("@aurora.example",))
    thread = [office.read_bytes(raw, START, "")[0] for raw in (mail("Hi"), answer("Hello", **headers))]
    *_, last = turns_of(thread)
    assert (last.role, last.unsure) == writer


@pytest.fixture
def desk(world, monkeypatch):
    """Gives the function by which a question is answered on Twilio after so many seconds."""
    monkeypatch.setenv("TWILIO_AUTH_TOKEN", TOKEN)
    with TwilioServer() as server:
        logs = '{ kind = "files", path = "logs" }'
        world.config.write_text(world.config.read_text().replace(logs, f"{logs}, {source(server)}"))

        def answered(question, reply, seconds, **more):
            customer, at = f"whatsapp:+4477009000{len(server.messages):02}", world.now + timedelta(minutes=1)
            server.add(question, at, inbound=True, customer=customer)
            server.add(reply, at + timedelta(seconds=seconds), customer=customer, **more)

        yield answered


@pytest.mark.slow
def test_a_persons_good_answer_is_no_green_and_the_agents_is(world, desk):
    desk(ORDINARY[0], "At 09:00.", 5)
    assert world.first_round().published
    greens = []
    for seconds, direction in ((300, "outbound-api"), (5, "outbound-api"), (300, "outbound-reply")):
        desk(ASKING[0], DECLINED, seconds, direction=direction)
        assert world.round().checked == 1
        greens.append(world.defect["greens"])
    assert greens == [0, 1, 2]


@pytest.mark.slow
@pytest.mark.parametrize("seconds", [5, 300])
def test_a_persons_mistake_that_the_agent_does_not_make_publishes_nothing(world, desk, seconds):
    world.agent = lambda prompt, question: DECLINED if "number" in question else helpful(question)
    world.customers(*ORDINARY)
    for question in ASKING:
        desk(question, INVENTED, seconds)
    assert not world.round().published and not world.round().published and world.is_unchanged
    assert world.defect["last_verdict"]["verdict"] == "unproved"
