"""Gemini's requests, responses and histories, and the sessions of Google's ADK."""

import pytest

from tests.traces.support import PROMPT, TOOL, conversations, said
from tests.traces.test_langchain import WRITTEN

ASK = {"role": "user", "parts": [{"text": "Monday?"}]}


def model(*parts):
    return {"role": "model", "parts": list(parts)}


def reply(*parts):
    return {"candidates": [{"content": model(*parts)}, {"content": model({"text": "A draft"})}]}


@pytest.mark.parametrize("file", sorted(WRITTEN.glob("gemini-*")), ids=lambda file: file.stem)
def test_what_the_sdk_dumps_keeps_its_calls_prompt_and_tools(file):
    (conversation,) = conversations(file)
    assert said(conversation) == ["user: Monday?", 'book: {"result": "done"}', "agent: Booked."]
    assert (conversation.prompt, conversation.tools, conversation.unread) == (PROMPT, (TOOL,), ())


def test_calls_with_no_ids_are_answered_in_order(read):
    asked = [{"function_call": {"name": "book", "args": {"day": day}}} for day in "MT"]
    told = [{"functionResponse": {"name": "book", "response": {key: "x"}}} for key in ("output", "error")]
    conversation = read({"contents": [ASK, model(*asked), {"role": "function", "parts": told}]})
    assert [(turn.arguments, turn.failed) for turn in conversation.turns[1:]] == [
        ('{"day": "M"}', False),
        ('{"day": "T"}', True),
    ]


def test_a_stream_is_one_reply(read):
    chunks = [reply({"text": "Hm", "thought": True}), reply({"text": "Boo"}), reply({"text": "ked."})]
    assert said(read({"request": {"contents": [ASK]}, "response": chunks})) == ["user: Monday?", "agent: Booked."]


def test_a_chats_history_comes_before_its_message(read):
    record = {
        "history": [ASK, model({"text": "Yes"})],
        "message": "Do",
        "response": {"response": reply({"text": "Ok"})},
    }
    assert said(read(record)) == ["user: Monday?", "agent: Yes", "user: Do", "agent: Ok"]


def test_a_file_is_no_text_and_speech_without_words_is_not_on_record(read):
    picture, speech = ({"inlineData": {"mimeType": kind, "data": "AAAA"}} for kind in ("image/png", "audio/wav"))
    conversation = read({"request": {"contents": ["This?", picture]}, "response": reply(speech)})
    assert said(conversation) == ["user: This?", "agent: ?"] and conversation.turns[0].has_file


def test_a_blocked_prompt_is_an_error(read):
    conversation = read({"request": {"contents": [ASK]}, "response": {"promptFeedback": {"blockReason": "SAFETY"}}})
    assert [(event.kind, event.detail) for event in conversation.events] == [("error", "SAFETY")]


@pytest.mark.parametrize("as_session", [True, False])
def test_adk_events_give_turns_and_handoffs_but_no_fragments(read, as_session):
    events = [
        {"author": "user", "invocationId": "i", "content": ASK},
        {"author": "front", "invocationId": "i", "actions": {"transferToAgent": "desk"}},
        {"author": "desk", "invocation_id": "i", "partial": True, "content": model({"text": "Boo"})},
        {"author": "desk", "invocation_id": "i", "content": model({"text": "Booked."})},
    ]
    conversation = read({"id": "s", "appName": "shop", "events": events}) if as_session else read(*events)
    assert said(conversation) == ["user: Monday?", "agent: Booked."]
    assert [(event.kind, event.name, event.after) for event in conversation.events] == [("handoff", "desk", 1)]
