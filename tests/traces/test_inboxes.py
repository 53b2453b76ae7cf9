"""The saved webhooks of Evolution API and Chatwoot."""

import json

import pytest

from connectors.formats.reader import Hints
from connectors.sources.files import Files
from judge.intake.reading import Reading
from tests.traces.support import START, iso, jsonl, said

LIA, OTTO = "12025550131@s.whatsapp.net", "12025550172@s.whatsapp.net"


def hook(event, data):
    return {"event": event, "instance": "shop", "data": data, "date_time": iso(60), "apikey": "key"}


def sent(second, message, chat=LIA, event="messages.upsert", source="android", **key):
    body = {"conversation": message} if isinstance(message, str) else message
    key = {"remoteJid": chat, "fromMe": event == "send.message", "id": f"wamid.{second}"} | key
    return hook(event, {"key": key, "message": body, "messageTimestamp": START + second, "source": source})


def answer(second, message, **more):
    return sent(second, message, event="send.message", **more)


@pytest.mark.parametrize(
    "wrap", [lambda it: {"json": {"headers": {}, "body": it}}, lambda it: {"body": json.dumps(it)}]
)
def test_a_webhook_is_read_inside_n8ns_envelope(read, wrap):
    assert said(read(wrap(sent(1, "Hi")), wrap(answer(2, "Hello")))) == ["user: Hi", "agent: Hello"]


def test_what_is_typed_on_the_phone_is_staffs_and_an_echo_stays_the_agents(read):
    records = [answer(1, "Hello"), sent(1, "Hello", fromMe=True), sent(2, "Ann here", fromMe=True)]
    assert said(read(*records)) == ["agent: Hello", "staff: Ann here"]


def test_a_group_is_apart_from_its_members_and_an_id_joins_its_number(read_all):
    found = read_all(
        sent(1, "Hi", chat="77@lid", remoteJidAlt=LIA),
        sent(2, "All", chat="1203@g.us", participant=LIA, senderPn=LIA),
        sent(3, "My day", chat="status@broadcast"),
        answer(4, {"ephemeralMessage": {"message": {"extendedTextMessage": {"text": "Hello"}}}}),
        sent(5, {"reactionMessage": {"text": "+"}}),
    )
    assert list(map(said, found)) == [["user: Hi", "agent: Hello"], ["user: All"]]


@pytest.mark.parametrize("order", [1, -1])
def test_an_edit_changes_the_words_and_nothing_else(read_all, order):
    key = {"id": "wamid.1", "fromMe": True, "remoteJid": OTTO}
    edit = hook("messages.edited", {"key": key, "editedMessage": {"conversation": "Tuesday"}})
    found = read_all(*[sent(1, "Monday"), sent(2, "Hi", chat=OTTO), edit][::order])
    assert list(map(said, found)) == [["user: Tuesday"], ["user: Hi"]]


def test_words_that_are_not_on_record_are_not_made_up(read, capsys):
    conversation = read(sent(1, {"beamMessage": {"a": 1}}), answer(2, {"audioMessage": {"seconds": 3}}))
    assert (said(conversation), conversation.unread) == (["user: ?", "agent: ?"], ("beamMessage",))
    assert "beamMessage" in capsys.readouterr().err


def woot(number, kind, text, sender=None, thread=7, **more):
    about = {"event": "message_created", "id": number, "created_at": iso(1), "private": False, "account": {"id": 1}}
    conversation = {"id": thread, "messages": [{"content": text}]}
    return about | {"message_type": kind, "content": text, "sender": sender, "conversation": conversation} | more


BOT, ANN = {"type": "agent_bot", "name": "Bo"}, {"type": "user", "name": "Ann"}


def test_chatwoot_gives_only_what_the_customer_saw(read_all):
    found = read_all(
        woot(2, "outgoing", "Helo", BOT),
        woot(1, "incoming", "Hi"),
        woot(2, "outgoing", "Hello", BOT, event="message_updated"),
        woot(2, "outgoing", "Helo", BOT),
        woot(3, "outgoing", "A note", ANN, private=True),
        woot(4, "activity", "Assigned"),
        woot(5, "outgoing", "Ann here", ANN),
        woot(5, "outgoing", "Deleted", ANN, event="message_updated", content_attributes={"deleted": True}),
        woot(6, "outgoing", "Lost", BOT, status="failed"),
        woot(7, "template", "Rate us"),
        {"event": "conversation_status_changed", "id": 7, "inbox_id": 1, "messages": [{"content": "Hi"}]},
        woot(8, "incoming", "Other", thread=8),
    )
    assert list(map(said, found)) == [["user: Hi", "agent: Hello", "staff: Ann here"], ["user: Other"]]


def test_an_agent_that_posts_as_a_person_must_be_named(path):
    path.write_text(jsonl(woot(1, "incoming", "Hi"), woot(2, "outgoing", "Hello", ANN)))
    told = []
    list(Reading(Files(path), told.append))
    (conversation,) = Reading(Files(path, Hints(agent=("ann",))), told.append)
    assert ["'Ann'" in problem.message for problem in told] == [True] and said(conversation)[1] == "agent: Hello"


@pytest.mark.parametrize(
    ("more", "hints", "is_clean"),
    [
        ([], {}, False),
        ([woot(3, "outgoing", "Bye", BOT)], {}, True),
        ([woot(3, "outgoing", "Bye", BOT, thread=8)], {}, False),
        ([woot(3, "outgoing", "Bye", BOT, thread=8)], {"agent": ("Bo",)}, True),
        ([], {"staff": ("Ann",)}, True),
    ],
)
def test_replies_that_may_be_the_agents_never_count_as_clean(cli, path, more, hints, is_clean):
    path.write_text(jsonl(woot(1, "incoming", "Hi"), woot(2, "outgoing", "Hello", ANN), *more))
    (conversation, *_) = Reading(Files(path, Hints(**hints)), print)
    assert (not conversation.unread, said(conversation)[1]) == (is_clean, "staff: Hello")
    assert is_clean or cli("check", path).exit_code != 0


def test_what_is_typed_in_whatsapp_web_is_staffs_where_the_log_has_the_apis_own(read_all):
    def web(second, chat=LIA, **more):
        record = sent(second, "Typed", chat, source="web", fromMe=True)
        return record | {"data": record["data"] | {"status": "SERVER_ACK"} | more}

    found = read_all(web(1), answer(2, "Hello"), web(2), web(3, status="PENDING"), web(4, OTTO))
    assert list(map(said, found)) == [["staff: Typed", "agent: Hello", "agent: Typed"], ["staff: Typed"]]
    assert list(map(said, read_all(web(1)))) == [["agent: Typed"]]
