"""Runs of LangChain and LangGraph, as each of Langfuse's handlers records them."""

import json
import random
from pathlib import Path

import pytest

from tests.traces.support import (
    ARGUMENTS,
    PROMPT,
    SCHEMA,
    TOOL,
    agent,
    calls,
    conversations,
    jsonl,
    observation,
    result,
    said,
    system,
    user,
)

ASKED, SORRY = "Book Monday", "Monday is full."
RUN = [f"user: {ASKED}", "book: full", f"agent: {SORRY}"]
CALL = {"name": "book", "args": {"day": "Monday"}, "id": "c1", "type": "tool_call"}
RAW = {"tool_calls": calls()["tool_calls"]}


def dumped(kind, content, **more):
    return {"content": content, "additional_kwargs": {}, "response_metadata": {}, "type": kind, **more}


def built(kind, content, **more):
    kwargs = {"content": content, "additional_kwargs": {}, **more}
    return {"lc": 1, "type": "constructor", "id": ["langchain_core", "messages", f"{kind}Message"], "kwargs": kwargs}


def graph(*state, given=None, name="LangGraph"):
    return observation(0, "CHAIN", given or {"messages": [dumped("human", ASKED)]}, {"messages": state}, name=name)


def model(second, given, gave, **more):
    return observation(second, "GENERATION", given, gave, name="ChatOpenAI", **more)


def offered(definition):
    return {"role": "tool", "content": definition}


def loop(asks, answer, *tools, wrap=list):
    first = [system(), user(ASKED)]
    return [model(1, wrap([*first, *tools]), asks), model(3, wrap([*first, asks, answer, *tools]), agent(SORRY))]


@pytest.fixture
def read(tmp_path):
    def read(*rows):
        (tmp_path / "traces").write_text(jsonl(*rows))
        (conversation,) = conversations(tmp_path / "traces")
        return conversation

    return read


def test_a_download_gives_the_call_once_and_no_turn_for_the_tools_definition():
    (conversation,) = conversations(Path(__file__).with_name("download.json"))
    assert said(conversation) == [
        "user: Has my bike been repaired yet? Ticket B-204.",
        'get_repair: {"ticket": "B-204", "state": "ready"}',
        "agent: Yes, your bike is ready to collect.",
    ]
    assert list(conversation.descriptions) == ["get_repair"]


NEW, OLD = agent("") | {"tool_calls": [CALL]}, agent("") | {"additional_kwargs": RAW}
BLOCK = agent([{"type": "tool_use", "id": "c1", "name": "book", "input": CALL["args"]}]) | {"tool_calls": [CALL]}
ANTHROPIC = {"name": "book", "description": "Books a visit.", "input_schema": SCHEMA}
BY_NAME = {"content": "full", "additional_kwargs": {}, "role": "book"}
ANSWER = dumped("tool", "full", name="book", tool_call_id="c1")
HANDLERS = {
    "Python": loop(NEW, result("full"), offered(TOOL)),
    "older Python": loop(OLD, result("full"), offered(TOOL)),
    "Anthropic": loop(BLOCK, result("full"), offered(ANTHROPIC), offered({"type": "web_search_preview"})),
    "Gemini": loop(NEW, result("full"), offered({"function_declarations": [TOOL["function"]]})),
    "Responses": loop(NEW, result("full"), offered({"type": "function", **TOOL["function"]})),
    "JavaScript": loop(calls(), BY_NAME, wrap=lambda messages: {"messages": messages, "tools": [TOOL]}),
    "JavaScript, unnamed": loop(NEW, {"content": "full", "additional_kwargs": {}}, offered(TOOL)),
    "streamed": [
        model(1, [system(), user(ASKED), offered(TOOL)], dumped("AIMessageChunk", "", tool_calls=[CALL])),
        model(3, [system(), user(ASKED), NEW, result("full")], dumped("AIMessageChunk", SORRY, tool_calls=[])),
    ],
    "a bare call": [model(1, [system(), user(ASKED)], RAW), loop(OLD, result("full"), offered(TOOL))[1]],
}
AROUND = {
    "alone": [],
    "Python": [
        graph(dumped("human", ASKED), dumped("ai", "", tool_calls=[CALL]), ANSWER, dumped("ai", SORRY)),
        observation(2, "SPAN", "{'day': 'Monday'}", ANSWER, name="book"),
    ],
    "JavaScript": [
        graph(user(ASKED), calls(), BY_NAME, agent(SORRY), given=[user(ASKED)]),
        observation(2, "TOOL", ARGUMENTS, built("Tool", "full", name="book", tool_call_id="c1"), name="book"),
    ],
}


@pytest.mark.parametrize("around", AROUND)
@pytest.mark.parametrize("handler", HANDLERS)
def test_each_handler_gives_the_same_run_in_any_order(read, capsys, handler, around):
    rows = [*HANDLERS[handler], *AROUND[around]]
    random.Random(handler).shuffle(rows)
    conversation = read(*rows)
    assert (said(conversation), conversation.turns[1].arguments) == (RUN, ARGUMENTS)
    assert (conversation.prompt, conversation.tools, conversation.events) == (PROMPT, (TOOL,), ())
    assert not capsys.readouterr().err


def test_a_run_with_no_text_but_its_own_is_read_from_its_state(read):
    state = built("Human", ASKED), built("AI", "", tool_calls=[CALL]), built("Tool", "full", tool_call_id="c1")
    assert said(read(graph(*state, built("AI", SORRY)), model(1, None, None))) == RUN


HELPERS = {
    "a router with the history": ([system("Pick a desk."), user(ASKED)], agent("bookings")),
    "a grader in a template": ([user(f"Is this relevant? {ASKED}")], agent('{"score": "yes"}')),
    "a structured answer": ([user("Grade it.")], agent("") | {"tool_calls": [CALL | {"name": "Grade", "id": "g"}]}),
}


@pytest.mark.parametrize("second", [0.5, 4])
@pytest.mark.parametrize("helper", HELPERS)
def test_a_helper_is_an_event_and_no_turn(read, helper, second):
    conversation = read(*HANDLERS["Python"], *AROUND["Python"], model(second, *HELPERS[helper]))
    assert (said(conversation), conversation.prompt) == (RUN, PROMPT)
    (event,) = conversation.events
    assert any(word in event.detail for word in ("side call: bookings", "score", "Grade"))


def test_words_that_the_next_trace_remembers_were_said(read):
    first = graph(user(ASKED), agent(SORRY)), model(1, [system("Greet."), user(ASKED)], agent("Hello."))
    history = [system(), user(ASKED), agent("Hello."), agent(SORRY), user("Oh.")]
    rows = *first, model(2, history[:3], agent(SORRY)), model(9, history, agent("Bye."), traceId="t2")
    assert said(read(*rows))[:3] == [RUN[0], "agent: Hello.", RUN[2]]


def test_a_question_is_taken_out_of_its_template_and_a_reply_out_of_its_json(read):
    filled = f"Use these notes: Monday is taken.\nQuestion: {ASKED}"
    run = observation(0, "CHAIN", {"question": ASKED}, {"question": ASKED, "generation": SORRY}, name="LangGraph")
    conversation = read(run, model(1, [user(filled)], agent(json.dumps({"answer": SORRY, "sure": True}))))
    assert (said(conversation), conversation.prompt) == ([RUN[0], RUN[2]], filled)


@pytest.mark.parametrize("question", [ASKED, "monday booking"])
def test_what_came_with_a_question_is_its_envelope(read, question):
    run = observation(0, "CHAIN", {"question": ASKED}, {"answer": SORRY}, name="RunnableSequence")
    conversation = read(run, model(1, [system(), user(filled := f"Notes: taken.\n{question}")], agent(SORRY)))
    assert (said(conversation), conversation.turns[0].envelope) == ([RUN[0], RUN[2]], filled)


@pytest.mark.parametrize("output", [None, {"result": "ok"}])
def test_a_graph_with_a_name_of_its_own_is_found_inside_the_applications_span(read, output):
    inner = graph(user(ASKED), agent(SORRY), name="desk") | {"id": "g", "parentObservationId": "s0"}
    steps = model(1, *HELPERS["a router with the history"]), model(2, [system(), user(ASKED)], agent(SORRY))
    rows = observation(0, "SPAN", None, output), inner, *(row | {"parentObservationId": "g"} for row in steps)
    assert said(read(*rows)) == [RUN[0], RUN[2]]


def test_a_fixed_reply_is_said_and_the_router_before_it_is_not(read):
    rows = graph(user(ASKED), agent("I cannot help.")), model(1, *HELPERS["a router with the history"])
    assert said(read(*rows)) == [RUN[0], "agent: I cannot help."]


def test_an_output_that_is_only_a_status_hides_nothing(read):
    run = observation(0, "CHAIN", {"input": ASKED}, {"result": "ok"}, name="LangGraph")
    assert said(read(run, *HANDLERS["Python"])) == RUN


def test_a_workers_calls_are_kept_and_its_task_is_not_the_customers(read):
    task = [system("You are a clerk."), user("Reserve the first day of the week.")]
    worker = model(1, task, NEW), model(2, [*task, NEW, result("full")], agent("No room."))
    ran = observation(1.5, "TOOL", CALL["args"], ANSWER, name="book")
    assert said(read(graph(user(ASKED), agent(SORRY)), *worker, ran, model(3, [user(ASKED)], agent(SORRY)))) == RUN


def test_a_workers_report_is_not_the_customers_either(read):
    report = dumped("human", SORRY, name="clerk")
    worker, boss = model(1, [system(), user(ASKED)], agent(SORRY)), [system("Who is next?"), user(ASKED), user(SORRY)]
    assert said(read(graph(user(ASKED), report), worker, model(2, boss, agent("FINISH")))) == [RUN[0], RUN[2]]


def test_a_react_agents_text_is_calls_and_an_answer(read):
    run = observation(0, "CHAIN", {"input": ASKED}, {"output": SORRY}, name="AgentExecutor")
    acts, prompt = "I should book.\nAction: book\nAction Input: Monday", f"Use tools.\nQuestion: {ASKED}\nThought:"
    ends = model(3, [f"{prompt}{acts}\nObservation: full"], f"I now know the final answer\nFinal Answer: {SORRY}")
    assert said(read(run, model(1, [prompt], acts), observation(2, "TOOL", "Monday", "full", name="book"), ends)) == RUN


UNCLEAR = {
    "an unknown part": model(1, [user(ASKED)], agent([{"type": "text", "text": SORRY}, {"type": "card", "x": 1}])),
    "cut": model(1, [user(ASKED)], "<truncated due to size exceeding limit>"),
    "an unknown role": model(1, [user(ASKED), {"role": "critic", "content": "No."}], agent(SORRY)),
}


@pytest.mark.parametrize("row", UNCLEAR.values(), ids=UNCLEAR)
def test_what_is_not_understood_is_reported_and_never_clean(cli, tmp_path, row):
    (tmp_path / "traces").write_text(jsonl(graph(user(ASKED), agent(SORRY)), row))
    checked = cli("check", tmp_path / "traces", "--json")
    assert json.loads(checked.stdout)["status"] == "unchecked" and checked.stderr


@pytest.mark.parametrize(
    ("level", "status"), [("DEFAULT", "(Interrupt(value='ok?'),)"), ("ERROR", "GraphInterrupt: []")]
)
def test_a_tool_that_waited_for_a_person_ran_once_and_did_not_fail(read, level, status):
    waited = observation(2, "TOOL", ARGUMENTS, None, name="book", level=level, statusMessage=status)
    asks, answers = loop(calls(), result("full"))
    resumed = observation(2.5, "TOOL", ARGUMENTS, "full", name="book")
    conversation = read(asks, waited, resumed, answers)
    assert (said(conversation), conversation.turns[1].failed, conversation.events) == (RUN, False, ())


def test_a_structured_reply_that_came_as_a_call_is_checked_as_words(read):
    state = {"messages": [user(ASKED), calls(), result("full")], "structured_response": {"reply": SORRY}}
    run = observation(0, "CHAIN", {"messages": [user(ASKED)]}, state, name="LangGraph")
    assert said(read(run, model(1, [system(), user(ASKED)], calls()))) == RUN


def test_a_summary_and_instructions_in_the_customers_role_are_not_the_customers(read):
    summary = user("Here is a summary: they asked about the price.")
    helper = model(1, [user("Sum up.")], agent("they asked about the price."))
    runs = [
        (graph(summary, user(ASKED), agent(SORRY)), helper, model(2, [summary, user(ASKED)], agent(SORRY))),
        (graph(user(ASKED), agent(SORRY)), model(2, [user("Never name the price."), user(ASKED)], agent(SORRY))),
    ]
    for conversation in (read(*rows) for rows in runs):
        assert said(conversation) == RUN[::2] and "the price." in conversation.turns[0].envelope
