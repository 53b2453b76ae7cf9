"""OpenAI Realtime and LiveKit, as their Python and JavaScript SDKs name the fields."""

import pytest

from tests.traces.support import PROMPT, said
from tests.traces.test_rounds import arrive, stored


def spoken(name, role, transcript):
    part = {"type": "input_audio" if role == "user" else "output_audio", "transcript": transcript}
    return {"id": name, "type": "message", "role": role, "content": [part]}


def event(kind, **fields):
    return {"type": kind, "event_id": "e", **fields}


def session(name, answer="Booked."):
    call = {"id": "i2", "type": "function_call", "call_id": "c", "name": "book", "arguments": ""}
    output = {"type": "function_call_output", "call_id": "c", "output": "done"}
    return [
        event("session.created", session={"id": name, "instructions": "A default."}),
        event("session.updated", session={"id": name, "instructions": PROMPT}),
        event("conversation.item.added", item=spoken("i1", "user", None)),
        event("conversation.item.added", previous_item_id="i1", item=call),
        event("response.done", response={"output": [call | {"arguments": "{}"}]}),
        event("conversation.item.create", item=output),
        event("conversation.item.added", previous_item_id="i2", item=output | {"id": "i3"}),
        event("response.output_audio_transcript.delta", item_id="i4", delta="Boo"),
        event("response.done", response={"output": [spoken("i4", "assistant", answer)]}),
        event("conversation.item.input_audio_transcription.completed", item_id="i1", transcript="Monday?"),
        event("conversation.item.done", item=spoken("i1", "user", None)),
        event("conversation.item.truncated", item_id="i4", audio_end_ms=300),
    ]


WHOLE = ["user: Monday?", "book: done", "agent: Booked."]


def test_server_events_give_each_item_once_with_its_late_transcript(read_all):
    first, second = read_all(*session("a"), *session("b", None))
    assert (first.id, said(first), first.prompt, first.turns[1].arguments) == ("a", WHOLE, PROMPT, "{}")
    assert [(event.name, event.after) for event in first.events] == [("interrupted", 3)]
    assert said(second)[-1] == "agent: ?"


def test_a_logger_may_name_the_session_of_each_event(read_all):
    mixed = [{"call": 1, "session_id": name, "event": each} for each in session("")[2:] for name in "ab"]
    assert list(map(said, read_all(*mixed))) == [WHOLE, WHOLE]


def test_a_session_goes_on_in_a_later_round(world):
    world.configure("never", model=False, platform=False)
    arrive(world, *session("a")[:5])
    arrive(world, *session("a")[5:])
    assert list(map(said, stored(world))) == [WHOLE]


@pytest.mark.parametrize(("key", "audio"), [("itemId", "output_audio"), ("item_id", "audio")])
def test_the_agents_sdks_history_is_read_whole_or_as_it_is_updated(read, key, audio):
    history = [
        {key: "1", "type": "message", "role": "user", "content": [{"type": "input_audio", "transcript": "Monday?"}]},
        {key: "2", "type": "function_call", "name": "book", "arguments": "{}", "output": "done"},
        {key: "3", "type": "message", "role": "assistant", "content": [{"type": audio, "transcript": "Booked."}]},
    ]
    updates = [{"type": "history_updated", "history": history[:size]} for size in range(4)]
    assert said(read(history)) == said(read({"history": history})) == said(read(*updates)) == WHOLE


def test_histories_that_javascript_saves_at_each_change_are_one_conversation(read):
    history = [spoken("", "user", "Monday?") | {"itemId": "1"}, spoken("", "assistant", "Booked.") | {"itemId": "2"}]
    assert said(read(*({"sessionId": "s", "history": history[:size]} for size in range(3)))) == [WHOLE[0], WHOLE[2]]


def call(name, prompt=PROMPT):
    """With ids as long as the server's."""
    ids = [None, *(f"item_{name}{number:020}" for number in range(4))]
    tool = {"type": "function_call", "call_id": f"call_{name:016}", "name": "book", "arguments": "{}"}
    output = {"type": "function_call_output", "call_id": tool["call_id"], "output": name}
    items = [spoken("", "user", name), tool, output, spoken("", "assistant", name)]
    added = (
        event("conversation.item.added", previous_item_id=ids[place], item=item | {"id": ids[place + 1]})
        for place, item in enumerate(items)
    )
    return [event("session.created", session={"id": name, "instructions": prompt}), *added]


@pytest.mark.parametrize(("prompt", "is_unchecked"), [(PROMPT, False), ("Another.", True)])
def test_calls_that_share_a_file_never_get_each_others_turns(read_all, prompt, is_unchecked):
    found = read_all(*(each for pair in zip(call("a"), call("b", prompt), strict=True) for each in pair))
    assert sorted(map(said, found)) == [[f"user: {name}", f"book: {name}", f"agent: {name}"] for name in "ab"]
    assert [bool(conversation.unread) for conversation in found] == [is_unchecked] * 2


def test_an_item_that_names_no_previous_one_stays_in_its_call(read):
    *opening, last = call("a")
    assert said(read(*opening, last | {"previous_item_id": None})) == ["user: a", "book: a", "agent: a"]


def test_a_call_that_began_in_another_file_is_apart_and_shows_its_gap(read_all):
    found = read_all(*call("b")[:2], call("a")[4], *call("b")[2:])
    assert list(map(said, found)) == [["user: b", "book: b", "agent: b"], ["user: ?", "agent: a"]]


@pytest.mark.parametrize(("mode", "more"), [("text", []), ("audio", ["agent: Topic"])])
def test_text_that_was_asked_for_outside_the_conversation_is_no_turn(read, mode, more):
    apart = {"id": "r", "conversation_id": None, "metadata": {"for": "topic"}, "output_modalities": [mode]}
    done = apart | {"output": [spoken("i5", "assistant", "Topic")]}
    events = event("response.created", response=apart), event("response.done", response=done)
    assert said(read(*session("a"), *events)) == WHOLE + more


def test_a_chat_completion_that_was_spoken_keeps_its_words(read):
    assert said(read({"messages": [{"role": "assistant", "content": None, "audio": {"transcript": "Hi"}}]})) == [
        "agent: Hi"
    ]


LIVEKIT = [
    {"type": "agent_handoff", "newAgentId": "front"},
    {"type": "agent_config_update", "instructions": PROMPT, "toolsAdded": ["book"]},
    {"type": "message", "role": "user", "content": [{"type": "audio_content", "transcript": "Monday?"}]},
    {"type": "agent_handoff", "oldAgentId": "front", "newAgentId": "desk"},
    {"type": "function_call", "id": "x", "callId": "c", "name": "book", "args": "{}"},
    {"type": "function_call_output", "id": "y", "callId": "c", "output": "done", "isError": True},
    {"type": "message", "role": "assistant", "content": ["Booked."], "interrupted": True},
]


@pytest.mark.parametrize("record", [LIVEKIT, {"items": LIVEKIT}, {"job_id": "j", "chat_history": {"items": LIVEKIT}}])
def test_livekit_keeps_handoffs_interruptions_and_failures(read, record):
    conversation = read(record)
    assert (said(conversation), conversation.prompt, conversation.turns[1].failed) == (WHOLE, PROMPT, True)
    assert [(event.name, event.after) for event in conversation.events] == [("desk", 1), ("interrupted", 3)]


def test_a_livekit_report_with_no_history_is_read_from_its_events(read):
    tools = {"function_calls": LIVEKIT[4:5], "function_call_outputs": [LIVEKIT[5], None]}
    events = [{"item": LIVEKIT[2]}, {"type": "agent_state_changed"}, tools, {"item": LIVEKIT[6]}]
    assert said(read({"job_id": "j", "room_id": "r", "events": events})) == WHOLE
