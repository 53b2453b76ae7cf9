"""What a logger or a database tool puts around a known record."""

import csv
import io
import json

import pytest

from tests.traces.support import START, agent, conversations, iso, observation, said, user
from tests.traces.test_inboxes import ROWS
from tests.traces.test_rounds import stored
from tests.traces.test_voice import WHOLE, session

SAID = ["user: Hi", "agent: Hello"]
MEMORY = [
    {"id": number, "session_id": "s", "message": {"type": kind, "content": text}}
    for number, (kind, text) in enumerate([("human", "Hi"), ("ai", "Hello")], 1)
]


def woot(number, kind, text, sender, **more):
    about = {"id": number, "conversation_id": 7, "created_at": "2026-09-14 09:00:00.5", "private": "f", "status": 0}
    return about | {"message_type": kind, "content": text, "sender_type": sender, "sender_id": 3} | more


CHATWOOT = [
    woot(1, 0, "Hi", "Contact"),
    woot(2, 1, "A note", "User", private="t"),
    woot(3, 1, "Lost", "AgentBot", status=3),
    woot(4, 2, "Assigned", "NULL"),
    woot(5, 1, "Hello", "AgentBot"),
]


def as_csv(rows, has_header=True, **dialect):
    text = io.StringIO()
    cells = ([json.dumps(cell) if isinstance(cell, dict) else cell for cell in row.values()] for row in rows)
    csv.writer(text, **dialect).writerows([*[list(rows[0])] * has_header, *cells])
    return text.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        as_csv(ROWS[:2]),
        "\ufeff" + as_csv(CHATWOOT, delimiter=";"),
        as_csv([observation(0, "GENERATION", [user("Hi")], agent("Hello"))]),
        as_csv([row | {"at": "2026-09-14 09:00:00.123456+00"} for row in MEMORY], has_header=False),
    ],
    ids=["Evolution", "Chatwoot", "Langfuse", "memory"],
)
def test_a_vendors_table_is_read_from_csv(path, text):
    path.write_text(text)
    assert list(map(said, conversations(path))) == [SAID]


def test_a_person_in_chatwoots_table_may_be_the_agent_and_a_bad_row_stops_no_other(path, capsys):
    path.write_text(as_csv(CHATWOOT[:1]) + "9,7\n" + as_csv([woot(2, 1, "Hello", "User")]))
    (conversation,) = conversations(path)
    assert said(conversation) == ["user: Hi", "staff: Hello"] and conversation.unread
    assert "line 3: it has 2 cells" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("record", "name", "turns"),
    [
        ({"n8n_chat_histories": MEMORY}, "s", SAID),
        ({"Items": [{"SessionId": "s", "History": [row["message"] for row in MEMORY]}], "Count": 1}, "s", SAID),
        ({"room_name": "r", "transcript": {"items": [user("Hi"), agent("Hello")]}}, "r", SAID),
        ({"at": iso(0), "report": {"job_id": "j", "chat_history": {"items": [user("Hi"), agent("Hello")]}}}, "j", SAID),
        ({"call_id": "c", "events": session("a")}, "c", WHOLE),
    ],
)
def test_a_known_record_is_read_under_any_key(read, record, name, turns):
    conversation = read(record)
    assert (conversation.id, said(conversation)) == (name, turns)


@pytest.mark.parametrize("beside", [{"answer": "No"}, {"final": "It is £5"}, {"later": [agent("Hello")]}])
def test_a_record_with_words_beside_its_messages_is_not_read_by_half(read_all, capsys, beside):
    found = read_all({"messages": [user("Hi")]}, {"asked": [user("Price?")], **beside})
    assert len(found) == 1 and "JSON with the keys 'asked'" in capsys.readouterr().err


def test_a_retell_webhook_is_read_inside_n8ns_item(read):
    spoken = [{"role": "user", "content": "Hi"}, {"role": "agent", "content": "Hello"}]
    call = {"call_id": "c", "call_status": "ended", "start_timestamp": START, "transcript_with_tool_calls": spoken}
    assert said(read({"json": {"headers": {}, "body": {"event": "call_ended", "call": call}}})) == SAID


def test_a_dump_that_grows_gives_each_row_once(world):
    world.configure("never", model=False, platform=False)
    for size in (1, 5, 5):
        world.log.write_text(as_csv(CHATWOOT[:size]))
        world.round()
    assert list(map(said, stored(world))) == [SAID]
