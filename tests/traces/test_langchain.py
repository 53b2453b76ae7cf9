"""LangChain's messages and chat memory. The files in written/ were serialised by the SDKs themselves."""

from pathlib import Path

import pytest

from tests.traces.support import ARGUMENTS, PROMPT, calls, conversations, said

WRITTEN = Path(__file__).with_name("written")


@pytest.mark.parametrize("file", sorted(WRITTEN.glob("langchain-*")), ids=lambda file: file.stem)
def test_every_serialisation_reads_the_same(file):
    (conversation,) = conversations(file)
    assert said(conversation) == ["user: Monday?", "book: done", "agent: Booked."]
    assert conversation.prompt == PROMPT and conversation.turns[1].arguments == ARGUMENTS


@pytest.mark.parametrize(
    "message",
    [
        {"type": "ai", "content": "", "additional_kwargs": {"tool_calls": calls()["tool_calls"]}},
        {"role": "assistant", "content": "", "additional_kwargs": {"function_call": {"name": "book"}}},
        {"type": "ai", "content": "", "invalid_tool_calls": [{"name": "book", "args": "{", "error": "bad"}]},
        {"type": "ai", "content": [{"functionCall": {"name": "book"}}], "tool_calls": [{"id": "c", "name": "book"}]},
    ],
)
def test_a_call_is_one_turn_wherever_it_is_kept(read, message):
    assert said(read({"messages": [["human", "Monday?"], message]})) == ["user: Monday?", "book: ?"]


def row(number, kind, text, **more):
    return {"id": number, "session_id": "s", "message": {"type": kind, "content": text, **more}}


def test_the_words_that_n8n_makes_up_for_a_call_are_no_turn(read):
    call = {"tool_calls": [{"id": "c", "name": "book", "args": {}}]}
    rows = row(1, "ai", "Calling book with input: {}", **call), row(2, "tool", "done", tool_call_id="c")
    assert said(read(*rows, row(3, "ai", "Calling book with input: {}"))) == [
        "book: done",
        "agent: Calling book with input: {}",
    ]


@pytest.mark.parametrize("result", ['[{"note": "a] b; Tool: x, Input: "}]', "No [free] slot", "[1, 2]", "[]"])
def test_the_calls_that_n8n_writes_before_a_reply_are_turns_of_their_own(read, result):
    steps = f'Tool: find, Input: {{"day": "]"}}, Result: {result}; Tool: book, Input: "Monday", Result: {result}'
    conversation = read(row(1, "ai", f"[Used tools: {steps}] Booked [1]."))
    assert said(conversation) == [f"find: {result}", f"book: {result}", "agent: Booked [1]."]


@pytest.mark.parametrize("text", ["[Used tools: none] Hi", "[Used tools: Tool: a, Input: {}, Result: [cut"])
def test_a_reply_that_only_looks_like_n8ns_calls_stays_whole(read, text):
    assert said(read(row(1, "ai", text))) == [f"agent: {text}"]
