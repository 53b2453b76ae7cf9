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
