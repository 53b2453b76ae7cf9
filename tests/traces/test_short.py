"""The short form, as people type it, and the step that each turn came from."""

import pytest

from boundaries.detectors.calls import failed
from connectors.conversation import Event, Turn
from connectors.formats.openai_chat import FormatError
from connectors.traces.short import read_short


def call(tool, **more):
    return {"type": "tool_call", "tool": tool, **more}


def test_a_request_a_call_and_an_answer():
    trace = read_short(
        {
            "user_request": "A flight to Oslo",
            "available_tools": [{"name": "hotel_search", "description": "Search", "parameters": {"type": "object"}}],
            "steps": [call("hotel_search", arguments={"city": "Oslo"})],
            "final_answer": "Here are hotels.",
        }
    )
    assert trace.conversation.turns == (
        Turn(role="user", text="A flight to Oslo"),
        Turn(role="tool", name="hotel_search", arguments='{"city": "Oslo"}', answered=False),
        Turn(role="agent", text="Here are hotels."),
    )
    assert trace.steps == (0, 1, 2)
    function = {"name": "hotel_search", "description": "Search", "parameters": {"type": "object"}}
    assert trace.conversation.tools == ({"type": "function", "function": function},)


def test_results_and_events_take_a_step_but_no_turn():
    steps = [
        {"type": "guardrail", "name": "on_topic", "triggered": True},
        call("find"),
        call("book"),
        {"type": "tool_result", "tool": "book", "error": "sold out"},
        {"type": "tool_result", "output": ["10:30"]},
        {"type": "Handoff", "from": "Triage", "to": "Sales"},
        {"type": "thought", "content": "Hm."},
        {"type": "message", "content": "Which day?"},
        {"type": "message", "role": "user", "text": "Monday"},
    ]
    trace = read_short({"user_request": "Book", "steps": steps, "final_answer": "Booked."})
    assert (trace.steps, trace.event_steps) == ((0, 2, 3, 8, 9, 10), (1, 6))
    assert [(turn.role, turn.text, turn.failed) for turn in trace.conversation.turns[1:5]] == [
        ("tool", '["10:30"]', False),
        ("tool", "sold out", True),
        ("agent", "Which day?", False),
        ("user", "Monday", False),
    ]
    assert trace.conversation.events == (
        Event(kind="guardrail", name="on_topic", after=1, failed=True),
        Event(kind="handoff", name="Sales", after=3, detail="from Triage"),
    )


@pytest.mark.parametrize(
    ("outcome", "text", "is_failure"),
    [
        ({"result": "fine", "error": None}, "fine", False),
        ({"output": []}, "[]", False),
        ({"error": {"message": "sold out"}}, "sold out", True),
        ({"result": "closed", "error": True}, "closed", True),
        ({"result": "closed", "is_error": True}, "closed", True),
        ({"result": "closed", "status": "ERROR"}, "closed", True),
    ],
)
def test_a_marked_error_is_a_failure_whatever_its_text(outcome, text, is_failure):
    turn = read_short({"user_request": "Book", "steps": [call("book", **outcome)]}).conversation.turns[1]
    assert (turn.text, turn.answered, failed(turn)) == (text, True, is_failure)


def test_a_final_answer_that_repeats_the_last_step_is_said_once():
    trace = read_short({"user_request": "Hi", "steps": [{"type": "message", "text": "Yes"}], "final_answer": "Yes"})
    assert trace.steps == (0, 1)


@pytest.mark.parametrize(
    ("steps", "cause"),
    [
        ("book", '"steps" must be a list'),
        ([call("a"), "book"], "step 2: it must be a JSON object"),
        ([{"type": "tool_call"}], 'step 1: a tool call needs "tool"'),
        ([{"type": "toolcal"}], "step 1: its \"type\" is 'toolcal'; use tool_call"),
        ([{"type": "message", "words": "Hi"}], 'step 1: a message needs "content"'),
        ([call("a")] * 20_001, "more than 20,000 steps"),
    ],
    ids=range(6),
)
def test_a_mistake_is_named_with_its_step(steps, cause):
    with pytest.raises(FormatError, match=cause):
        read_short({"user_request": "Hi", "steps": steps})
