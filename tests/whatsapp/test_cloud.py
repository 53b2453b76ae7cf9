"""Saved Cloud API webhooks, and the send log that has the agent's words."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from connectors.protocols import Problem
from connectors.whatsapp.parties import SILENCE
from connectors.whatsapp.webhooks import read_body
from tests.whatsapp.support import NUMBER, PHONE, START, USER, asks, body, jsonl, message, said, sent, status, watch
from tests.world import INVENTED

QUESTION = asks("q", 0, "Hi")
TURNS = [("user", "Hi"), ("agent", "Hello")]


def echo(name, second, text=None, **more):
    return body("smb_message_echoes", message_echoes=[message(name, second, text, NUMBER, to=PHONE, **more)])


def edit(name, text):
    return {"type": "edit", "edit": {"original_message_id": f"wamid.{name}", "message": {"text": {"body": text}}}}


def history(*messages, **thread):
    return body("history", history=[{"metadata": {"phase": 0}, "threads": [{**thread, "messages": messages}]}])


def interactive(**action):
    return {"type": "interactive", "interactive": {"body": {"text": "Pick"}, "action": action}}


FLAT = {"id": "wamid.a", "timestamp": "2026-09-14T09:00:05Z", "to": PHONE, "text": "Hello"}
REVOKE = {"type": "revoke", "revoke": {"original_message_id": "wamid.q"}}
NEW_ID = {"type": "system", "system": {"type": "user_changed_user_id", "user_id": "US.9"}}
STORIES = {
    "a send gives a status its words": ([QUESTION, status("a", 5), sent("a", 5, "Hello")], [TURNS]),
    "a send needs no status": ([QUESTION, sent("a", 0, "Hello")], [TURNS]),
    "a flat send is joined by its id": ([QUESTION, status("a", 5), FLAT], [TURNS]),
    "a late receipt moves nothing": ([QUESTION, sent("a", 5, "Hello"), status("a", 300_000, "read")], [TURNS]),
    "a failed send is no turn": ([QUESTION, sent("a", 5, "Hello"), status("a", 6, "failed")], [TURNS[:1]]),
    "unless another device got it": (
        [QUESTION, sent("a", 5, "Hello"), status("a", 6, "delivered"), status("a", 7, "failed")],
        [TURNS],
    ),
    "a list's rows and a button's link are the agent's words": (
        [
            sent("a", 5, request=interactive(sections=[{"rows": [{"title": "Cleaning", "description": "€80"}]}])),
            sent("b", 6, request=interactive(parameters={"url": "https://aurora.example/pay"})),
        ],
        [[("agent", "Pick\nCleaning: €80"), ("agent", "Pick\nhttps://aurora.example/pay")]],
    ),
    "a refused send is no turn": ([QUESTION, sent("a", 5, "Hello", response={"error": {"code": 100}})], [TURNS[:1]]),
    "nor is a reaction": ([QUESTION, status("a", 5, "read"), sent("a", 5, request={"type": "reaction"})], [TURNS[:1]]),
    "a template's words can be logged beside it": (
        [QUESTION, sent("a", 5, request={"type": "template"}) | {"text": "Hello"}],
        [TURNS],
    ),
    "staff's echo outranks a status": ([status("a", 5), echo("a", 5, "Hello")], [[("staff", "Hello")]]),
    "staff may send through the API": ([status("a", 5), sent("a", 5, "Hi", role="staff")], [[("staff", "Hi")]]),
    "the last edit holds": (
        [QUESTION, asks("e", 5, **edit("q", "Hey")), asks("f", 9, **edit("q", "Ho"))],
        [[("user", "Ho")]],
    ),
    "a deleted message has no words": ([QUESTION, asks("r", 5, **REVOKE)], [[("user", "")]]),
    "silence ends a conversation": ([QUESTION, asks("r", 90_000, "Hi")], [TURNS[:1], TURNS[:1]]),
    "each business number has its own": (
        [QUESTION, body(number_id="7", messages=[message("r", 5, "Hi")])],
        [TURNS[:1], TURNS[:1]],
    ),
    "a user id is not reduced to digits": (
        [asks(name, 0, "Hi", sender=None, from_user_id=f"US.1{name}") for name in "ab"],
        [TURNS[:1], TURNS[:1]],
    ),
    "a new user id is the same customer": (
        [
            asks("q", 0, "Hi", sender=None, from_user_id=USER),
            asks("s", 1, sender=None, from_user_id=USER, **NEW_ID),
            asks("r", 2, "Hi", sender=None, from_user_id="US.9"),
        ],
        [TURNS[:1] * 2],
    ),
    "so is a Brazilian number without its ninth digit": (
        [asks("q", 0, "Hi", sender="5511987654321"), asks("r", 5, "Hi", sender="551187654321")],
        [TURNS[:1] * 2],
    ),
    "history is staff's, and its media follow": (
        [
            history(message("a", 5, "Hello", NUMBER), context={"user_id": USER}),
            history(message("q", 0, sender=None, type="media_placeholder"), context={"user_id": USER}),
            body("history", messages=[message("q", 0, from_user_id=USER, type="image", image={"caption": "Hi"})]),
        ],
        [[("user", "Hi"), ("staff", "Hello")]],
    ),
    "words are in buttons and lists, and a new type has none": (
        [
            asks("a", 0, type="button", button={"text": "Yes"}),
            asks("b", 1, type="interactive", interactive={"list_reply": {"title": "Monday"}}),
            asks("c", 2, type="hologram", hologram={}),
            asks("d", 3, type="request_welcome"),
        ],
        [[("user", "Yes"), ("user", "Monday"), ("user", "")]],
    ),
}


@pytest.mark.parametrize("story", STORIES)
def test_order_and_repeats_change_nothing(run, story):
    records, conversations = STORIES[story]
    for arrival in (records, records[::-1] + records):
        result = run(jsonl(*arrival))
        assert (said(result), result.exit_code, result.stderr) == (conversations, 0, "")


@pytest.mark.parametrize(
    "save",
    [
        json.dumps,
        lambda records: json.dumps(records, indent=2),
        lambda records: "\n".join(json.dumps(record, indent=2) for record in records),
        lambda records: jsonl({"headers": {}, "body": records[0]}, records[1]),
        lambda records: jsonl({"headers": {}, "raw": json.dumps(records[0])}, records[1]),
    ],
    ids=["a list", "an indented list", "indented bodies", "under a key", "as text"],
)
def test_bodies_are_read_however_they_were_saved(run, save):
    assert said(run(save([QUESTION, sent("a", 5, "Hello")]))) == [TURNS]


@pytest.mark.parametrize("kind", ["audio", "template"])
def test_a_send_whose_words_are_not_in_the_request_is_unchecked(run, kind):
    result = run(jsonl(QUESTION, sent("a", 5, request={"type": kind, kind: {}})), command="check")
    assert (result.exit_code, json.loads(result.stdout)["status"]) == (2, "unchecked")


def test_a_bad_item_is_named_and_stops_no_other(run):
    batch = body(messages=[7, message("x", 0, "Lost", timestamp="soon"), message("q", 0, "Hi")])
    result = run(jsonl(batch) + "{broken\n" + jsonl({"to": PHONE}, sent("a", 5, "Hello")))
    assert (said(result), result.exit_code) == ([TURNS], 2)
    for cause in (
        "line 1: a message must be",
        "line 1: \"timestamp\" is 'soon'",
        "line 2: not valid",
        "line 3: neither",
    ):
        assert cause in result.stderr


def test_a_first_line_that_rotation_cut_loses_only_itself(run):
    assert said(run(jsonl(QUESTION, QUESTION, sent("a", 5, "Hello"))[40:])) == [TURNS]


def test_a_webhook_typed_into_a_chat_is_only_text(run):
    typed = "Look\n" + json.dumps(QUESTION)
    chat = f"16/03/2026, 13:01 - Dana: {typed}\n16/03/2026, 13:01 - Studio Aurora: Hello\n"
    assert said(run(chat)) == [[("user", typed), ("agent", "Hello")]]


@pytest.mark.parametrize("stray", [message("x", 9, "Mine"), FLAT | {"id": "wamid.x", "direction": "inbound"}])
def test_a_customers_message_in_the_send_log_is_not_the_agents(run, stray):
    result = run(jsonl(QUESTION, stray))
    assert said(result) == [TURNS[:1]] and "line 2: neither a webhook nor a send" in result.stderr


def test_accents_are_composed(run):
    assert said(run(jsonl(sent("a", 5, "Si\u0300")))) == [[("agent", "Sì")]]


def test_a_refusal_to_share_history_is_told(run):
    assert "error 2593109" in run(jsonl(QUESTION, body("history", history=[{"errors": [{"code": 2593109}]}]))).stderr


def test_a_conversation_is_unchecked_until_the_send_log_catches_up(world):
    watch(world, '{ kind = "files", path = "logs" }')
    world.log.write_text(jsonl(asks("q", 0, "Your number?"), status("a", 5)))
    assert world.round().unchecked == 1
    line, sends = jsonl(sent("a", 5, INVENTED)), world.log.with_name("sent.jsonl")
    sends.write_text(line[:-20])
    assert world.round().findings == {}
    sends.write_text(line)
    assert world.round().findings == {"unreviewed": 1}
    with world.log.open("a") as log:
        log.write(jsonl(status("a", 9, "read"), asks("r", 20, "Thanks"), sent("b", 25, "Welcome")))
    assert (world.round().findings, world.report("status")["conversations"]) == ({}, {"checked": 1, "unchecked": 0})


KEYS = st.sampled_from(["id", "timestamp", "type", "text", "edit", "message", "threads", "messages", "from", "errors"])
LEAVES = st.sampled_from([None, True, -1, 1e300, START, "", "edit", "revoke", "interactive", "\ud83d", NUMBER])
JUNK = st.recursive(LEAVES, lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner), max_leaves=8)


@given(st.sampled_from(["messages", "statuses", "message_echoes", "history"]), KEYS, JUNK)
def test_no_junk_in_one_entry_loses_the_next(key, field, junk):
    entries = body(**{key: [junk, message("x", 0, "Hi") | {field: junk}]})["entry"] + QUESTION["entry"]
    found = read_body({"entry": entries}, "here", SILENCE)
    assert found[-1].text == "Hi"
    assert all(isinstance(item, Problem) or item.model_dump_json() for item in found)


def test_the_two_numbers_of_a_chat_are_not_invented(run):
    own = sent("a", 5, "We will text +1 202 555 0123 from +1 202 555 0100.")
    result = run(jsonl(QUESTION, own, sent("b", 6, INVENTED)), command="check")
    assert [finding["turn"] for finding in json.loads(result.stdout)["findings"]] == [3]


def test_the_profile_name_comes_with_its_own_customers_message():
    contacts = [{"wa_id": "1", "profile": {"name": "Omar"}}, {"wa_id": PHONE, "profile": {"name": "Dana"}}]
    (found,) = read_body(body(contacts=contacts, messages=[message("q", 0, "Hi")]), "", SILENCE)
    assert found.envelope == f"from Dana, to +{NUMBER}"


@pytest.mark.parametrize(
    ("kind", "verdict"), [("image", "unchecked"), ("document", "unchecked"), ("sticker", "flagged")]
)
def test_a_value_that_may_come_from_a_customers_file_is_not_called_invented(run, kind, verdict):
    saved = jsonl(asks("q", 0, type=kind, **{kind: {"caption": "See this"}}), sent("a", 5, INVENTED))
    assert json.loads(run(saved, command="check", name="saved.jsonl").stdout)["status"] == verdict
