"""What frameworks other than LangChain in Python leave in Langfuse."""

import pytest

from tests.traces.support import PROMPT, agent, calls, observation, result, said, system, user

ASKED = [system(), user("Monday?")]
WHOLE = ["user: Monday?", "book: done", "agent: Booked."]


def test_vercels_loop_is_read_from_its_steps(read):
    call = {"toolCallId": "c1", "toolName": "book", "input": {}}
    failure = {"type": "tool-result", "output": {"type": "error-text", "value": "full"}, **call}
    history = [*ASKED, agent([call | {"type": "tool-call"}]), {"role": "tool", "content": [failure]}]
    conversation = read(
        observation(0, "GENERATION", {"messages": ASKED}, "Sorry."),
        observation(1, "GENERATION", ASKED, [call]),
        observation(2, "GENERATION", history, "Sorry."),
    )
    assert said(conversation) == ["user: Monday?", "book: full", "agent: Sorry."] and conversation.turns[1].failed


@pytest.mark.parametrize(
    "about", [{"name": "execute_tool book"}, {"metadata": {"attributes": {"gen_ai.tool.name": "book"}}}]
)
def test_a_tools_span_is_the_call_that_the_model_asked_for(read, about):
    steps = observation(1, "GENERATION", ASKED, calls()), observation(2, "TOOL", {}, "done", **about)
    assert said(read(*steps, observation(3, "GENERATION", [*ASKED, calls(), result("done")], "Booked."))) == WHOLE


def test_a_tool_that_failed_as_a_plain_span_is_a_failed_call(read):
    conversation = read(
        observation(1, "GENERATION", ASKED, calls()),
        observation(2, "SPAN", {}, name="book", level="ERROR"),
        observation(3, "GENERATION", [*ASKED, calls(), result("Try again")], "Sorry."),
    )
    assert [turn.failed for turn in conversation.turns] == [False, True, False]


def test_a_look_up_before_the_first_generation_follows_the_question(read):
    later = {"traceId": "t2"}
    conversation = read(
        observation(1, "RETRIEVER", "Monday", "done", name="book"),
        observation(2, "GENERATION", ASKED, "Booked."),
        observation(3, "TOOL", {}, "done", name="book", **later),
        observation(4, "GENERATION", [*ASKED, agent("Booked."), user("Monday?")], "Booked.", **later),
    )
    assert said(conversation) == WHOLE * 2


RESPONSE = {"object": "response", "instructions": PROMPT, "output": [agent("Booked.")]}


@pytest.mark.parametrize(
    ("given", "gave"),
    [
        ({"args": [], "kwargs": {"system": PROMPT, "messages": ASKED[1:]}}, "Booked."),
        ({"args": ["gpt", ASKED], "kwargs": {}}, "Booked."),
        (ASKED[1:], RESPONSE),
        (ASKED, {"content": {"role": "model", "parts": [{"text": "Booked."}]}, "finish_reason": "STOP"}),
    ],
    ids=["observe by name", "observe by place", "Responses", "ADK"],
)
def test_a_generation_is_read_however_its_framework_wraps_it(read, given, gave):
    conversation = read(observation(0, "GENERATION", given, gave))
    assert (said(conversation), conversation.prompt) == ([WHOLE[0], WHOLE[2]], PROMPT)
