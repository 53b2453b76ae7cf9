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
    (alone,) = read_all(web(1))
    assert said(alone) == ["staff: Typed"] and alone.unread


def stored(second, text, name, source="web", from_me=True):
    return sent(second, text, source=source, fromMe=from_me)["data"] | {"pushName": name}


ROWS = [stored(1, "Hi", "Lia", "ios", False), stored(2, "Hello", "Você"), stored(3, "Ann here", "Shop")]


def test_stored_messages_tell_a_person_from_the_api_by_the_profiles_name(read):
    conversation = read({"messages": {"records": ROWS[::-1]}})
    assert (said(conversation), conversation.unread) == (["user: Hi", "agent: Hello", "staff: Ann here"], ())


@pytest.mark.parametrize(("hints", "role"), [({"agent": ("shop",)}, "agent"), ({"staff": ("Shop",)}, "staff")])
def test_the_owner_may_say_who_writes_from_another_device(path, hints, role):
    path.write_text(jsonl(ROWS[0], ROWS[2]))
    (conversation,) = Reading(Files(path, Hints(**hints)), print)
    assert (said(conversation)[1], conversation.unread) == (f"{role}: Ann here", ())


def test_a_reply_that_an_inbox_signed_with_a_persons_name_is_staffs(path):
    path.write_text(jsonl(answer(1, "*Hours:*\n9 to 5"), answer(2, "*Ann:*\nHi")))
    (conversation,) = Reading(Files(path, Hints(staff=("Ann",))), print)
    assert [turn.role for turn in conversation.turns] == ["agent", "staff"]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(("event", "kept"), [("messages.edited", "£4"), ("send.message.update", "£5")])
def test_only_the_agent_can_change_its_words_and_no_edit_moves_them(read, order, event, kept):
    edit = hook(event, {"key": answer(2, "")["data"]["key"], "editedMessage": {"conversation": "£5"}})
    records = [sent(1, "Price?"), answer(2, "£4"), edit | {"date_time": iso(-3 * 3600)}]
    assert said(read(*records[::order])) == ["user: Price?", f"agent: {kept}"]


def test_what_an_agent_puts_in_buttons_and_rows_is_its_words(read):
    link = {"buttonParamsJson": json.dumps({"display_text": "Pay", "url": "https://shop.example/pay"})}
    offer = {"body": {"text": "Ready"}, "footer": {"text": "£5"}, "nativeFlowMessage": {"buttons": [link]}}
    days = {"title": "Days", "sections": [{"rows": [{"title": "Monday", "description": "£4"}]}]}
    records = (
        answer(1, {"viewOnceMessage": {"message": {"interactiveMessage": offer}}}),
        answer(2, {"listMessage": days}),
    )
    assert said(read(*records)) == ["agent: Ready\n£5\nPay\nhttps://shop.example/pay", "agent: Days\nMonday: £4"]


def test_chatwoots_cards_forms_and_campaigns_are_given_to_whoever_wrote_them(read):
    card = {"items": [{"title": "Service", "actions": [{"text": "Book", "uri": "https://shop.example"}]}]}
    form = {"items": [{"label": "Phone"}], "submitted_values": [{"name": "phone", "value": "020 7946 0958"}]}
    conversation = read(
        woot(1, "outgoing", "Sale", additional_attributes={"campaign_id": 3}),
        woot(2, "outgoing", None, BOT, content_attributes=card),
        woot(3, "outgoing", "Details?", BOT),
        woot(3, "outgoing", "Details?", BOT, event="message_updated", content_attributes=form),
        woot(4, "outgoing", None, BOT, content_type="beam"),
    )
    assert conversation.unread == ("beam",) and said(conversation) == [
        "staff: Sale",
        "agent: Service\nBook\nhttps://shop.example",
        "agent: Details?\nPhone",
        "user: phone: 020 7946 0958",
        "agent: ?",
    ]


def test_chatwoots_list_of_conversations_is_not_taken_for_their_messages(read_all, capsys):
    last = {"id": 2, "message_type": 1, "private": False, "content": "Bye", "created_at": START}
    whole = {"id": 8, "messages": [last | {"id": 1, "message_type": 0, "content": "Hi"}, last]}
    found = read_all({"data": {"payload": [{"id": 7, "meta": {}, "messages": [last]}]}}, whole)
    assert list(map(said, found)) == [["user: Hi", "agent: Bye"]] and "last message" in capsys.readouterr().err


def test_a_message_that_was_cut_in_its_cell_is_named(read, capsys):
    cut = stored(2, "", "Você") | {"message": '{"conversation": "It costs'}
    assert said(read(ROWS[0], cut)) == ["user: Hi"] and "export the cell whole" in capsys.readouterr().err


@pytest.mark.parametrize("event", ["MESSAGES_UPSERT", "messages-upsert"])
def test_an_event_is_known_as_its_setting_or_its_route_spells_it(read, event):
    assert said(read(sent(1, "Hi", event=event))) == ["user: Hi"]
