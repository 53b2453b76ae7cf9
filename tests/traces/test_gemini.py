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


def test_a_streamed_reply_in_a_chats_history_is_one_turn(read):
    chunks = [model({"text": "Call 020 79"}), model({"text": "46 "}, "0958."), model(" Bye."), model("Still there?")]
    conversation = read({"history": [{"role": "user", "parts": [{"text": "Number?"}]}, *chunks]})
    assert said(conversation) == ["user: Number?", "agent: Call 020 7946 0958. Bye.", "agent: Still there?"]


def test_words_come_after_the_code_or_the_search_that_they_rest_on(read):
    ran = {"executableCode": {"code": "2 + 2"}}, {"codeExecutionResult": {"outcome": "OUTCOME_OK", "output": "4"}}
    searched = {"content": model("It is £4."), "groundingMetadata": {"webSearchQueries": ["price"]}}
    assert said(read([model("Wait.", *ran, "Four.")])) == ["agent: Wait.", "code_execution: 4", "agent: Four."]
    for response in ({"candidates": [searched]}, [{"candidates": [searched]}]):
        call = {"contents": "Price?", "response": response}
        assert said(read(call)) == ["user: Price?", "google_search: ?", "agent: It is £4."]
