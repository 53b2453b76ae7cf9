"""Every format gives the same conversation for the same run, and each has traps of its own."""

import json

import pytest

from connectors.conversation import Event
from tests.traces.support import (
    ARGUMENTS,
    PROMPT,
    SCHEMA,
    TOOL,
    agent,
    batch,
    calls,
    chat,
    generation,
    header,
    iso,
    jsonl,
    log,
    logs,
    observation,
    otel,
    result,
    said,
    sdk,
    system,
    user,
)

FIRST = [system(), user("Book Monday")]
SECOND = [*FIRST, calls(), result("full")]
SORRY = agent("Monday is full.")
RUN = ["user: Book Monday", "book: full", "agent: Monday is full."]
ERROR = {"status": {"code": 2, "message": "full"}}
CHAT = {"gen_ai.operation.name": "chat", "gen_ai.tool.definitions": json.dumps([TOOL])}
TOOL_SPAN = otel(2, {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.name": "book"}, **ERROR)
ROOT = otel(0, {"session.id": "g"})

FLAT_TOOL = {"type": "function", **TOOL["function"]}
ITEM_CALL = {"type": "function_call", "id": "fc_9", "call_id": "c1", "name": "book", "arguments": ARGUMENTS}
ITEM_RESULT = {"type": "function_call_output", "id": "fco_1", "call_id": "c1", "output": "full"}
ITEM_SORRY = {"type": "message", "role": "assistant", "content": [{"type": "output_text", "text": "Monday is full."}]}
THOUGHT = {"type": "reasoning", "summary": [{"type": "summary_text", "text": "Hm."}]}
BLOCK_CALL = {"type": "tool_use", "id": "c1", "name": "book", "input": {"day": "Monday"}}
BLOCKS = [
    FIRST[1],
    agent([BLOCK_CALL]),
    user([{"type": "tool_result", "tool_use_id": "c1", "content": "full", "is_error": True}]),
]
ANTHROPIC = {"system": PROMPT, "tools": [{"name": "book", "description": "Books a visit.", "input_schema": SCHEMA}]}


def completion(given, message):
    return {"request": {"messages": given, "tools": [TOOL]}, "response": {"choices": [{"message": message}]}}


def response(name, given, output, **more):
    request = {"input": given, "instructions": PROMPT, "tools": [FLAT_TOOL], **more}
    return {"request": request, "response": {"object": "response", "id": name, "output": output}}


def parts(message):
    if message["role"] == "tool":
        return {"role": "tool", "parts": [{"type": "tool_call_response", "id": "c1", "response": "full"}]}
    call = {"type": "tool_call", "id": "c1", "name": "book", "arguments": {"day": "Monday"}}
    text = {"type": "text", "content": message["content"]}
    return {
        "role": message["role"],
        "parts": [{"type": "reasoning", "content": "Hm."}, call] if "tool_calls" in message else [text],
    }


def current(given, gave):
    instructions = {"gen_ai.system_instructions": [{"type": "text", "content": PROMPT}]}
    messages = {"gen_ai.input.messages": [parts(m) for m in given[1:]], "gen_ai.output.messages": [parts(gave)]}
    return CHAT | instructions | messages


def flat(prefix, messages, inner="", call="", function=""):
    attributes = {}
    for number, message in enumerate(messages):
        at = f"{prefix}.{number}.{inner}"
        attributes |= {at + key: value for key, value in message.items() if isinstance(value, str)}
        if "tool_calls" in message:
            at += f"tool_calls.0.{call}"
            attributes |= {f"{at}id": "c1", f"{at}{function}name": "book", f"{at}{function}arguments": ARGUMENTS}
    return attributes


def older(given, gave):
    tool = {
        f"llm.request.functions.0.{k}": v for k, v in (TOOL["function"] | {"parameters": json.dumps(SCHEMA)}).items()
    }
    return {"llm.request.type": "chat"} | tool | flat("gen_ai.prompt", given) | flat("gen_ai.completion", [gave])


def inference(given, gave):
    names = ("message.", "tool_call.", "function.")
    messages = flat("llm.input_messages", given, *names) | flat("llm.output_messages", [gave], *names)
    return {"openinference.span.kind": "LLM", "llm.tools.0.tool.json_schema": json.dumps(TOOL)} | messages


def events(given, gave):
    told = [(f"gen_ai.{m['role']}.message", {"id": m.get("tool_call_id")} | m) for m in given]
    return [*told, ("gen_ai.choice", {"index": 0, "message": gave})]


def printed(second, attributes, **more):
    context = {"trace_id": "0xa1", "span_id": f"0xb{second}"}
    return {"context": context, "parent_id": None, "start_time": iso(second), "attributes": attributes, **more}


STEPS = ((1, FIRST, calls()), (3, SECOND, SORRY))
INFERENCE_TOOL = {"openinference.span.kind": "TOOL", "tool.name": "book", "input.value": ARGUMENTS}
ROWS = [
    observation(0, "SPAN"),
    observation(2, "TOOL", {"day": "Monday"}, name="book", level="ERROR", statusMessage="full"),
    *(observation(n, "GENERATION", {"messages": given, "tools": [TOOL]}, gave) for n, given, gave in STEPS),
]
TRACE = {
    "id": "t1",
    "timestamp": iso(0),
    "projectId": "p",
    "sessionId": "g",
    "input": "Book Monday",
    "output": "Monday is full.",
}
SNAKE = {"traceId": "trace_id", "startTime": "start_time", "sessionId": "session_id", "statusMessage": "status_message"}
UNMARKED = {
    "chat completions": [completion(FIRST, calls()), completion(SECOND, SORRY)],
    "Responses items": [
        {
            "instructions": PROMPT,
            "tools": [FLAT_TOOL],
            "input": [FIRST[1], THOUGHT, ITEM_CALL, ITEM_RESULT],
            "output": [ITEM_SORRY],
        }
    ],
    "Responses with the history sent again": [
        response("r1", "Book Monday", [ITEM_CALL]),
        response("r2", [FIRST[1], ITEM_CALL, ITEM_RESULT], [ITEM_SORRY]),
    ],
    "Responses with the history on the server": [
        response("r2", [ITEM_RESULT], [ITEM_SORRY], previous_response_id="r1"),
        response("r1", "Book Monday", [THOUGHT, ITEM_CALL]),
    ],
    "Responses in a stored conversation": [
        response("r1", "Book Monday", [ITEM_CALL], conversation="g"),
        response("r2", [ITEM_RESULT], [ITEM_SORRY], conversation={"id": "g"}),
    ],
}
MARKED = {
    "Anthropic messages": [ANTHROPIC | {"id": "a", "messages": [*BLOCKS, SORRY]}],
    "Anthropic calls": [
        {"request": ANTHROPIC | {"messages": BLOCKS[:1]}, "response": {"type": "message", **agent([BLOCK_CALL])}},
        {"request": ANTHROPIC | {"messages": BLOCKS}, "response": {"type": "message", **SORRY}},
    ],
    "Agents SDK responses": [
        header(),
        sdk(1, "response", input=FIRST[1:], response={"output": [ITEM_CALL], "tools": [FLAT_TOOL]}),
        sdk(2, "function", name="book", input=ARGUMENTS, error="full"),
        sdk(
            3,
            "response",
            input=[FIRST[1], ITEM_CALL, ITEM_RESULT],
            response={"output": [ITEM_SORRY], "instructions": PROMPT},
        ),
        sdk(0, "agent", name="Desk", tools=["book"]),
    ],
    "GenAI attributes": [batch(ROOT, TOOL_SPAN, *(otel(n, current(*step)) for n, *step in STEPS))],
    "GenAI indexed attributes": [batch(ROOT, TOOL_SPAN, *(otel(n, older(*step)) for n, *step in STEPS))],
    "GenAI span events": [batch(ROOT, TOOL_SPAN, *(otel(n, CHAT, events=events(*step)) for n, *step in STEPS))],
    "GenAI log events": [
        *(logs(log(n, *event)) for n, *step in STEPS for event in events(*step)),
        batch(ROOT, TOOL_SPAN, otel(1, CHAT), otel(3, CHAT)),
    ],
    "GenAI attributes and a log event that repeats them": [
        batch(ROOT, TOOL_SPAN, *(otel(n, current(*step)) for n, *step in STEPS)),
        logs(*(log(n, "gen_ai.client.inference.operation.details", None, current(*step)) for n, *step in STEPS)),
    ],
    "GenAI details in a log event only": [
        batch(ROOT, TOOL_SPAN, otel(1, CHAT), otel(3, CHAT)),
        logs(*(log(n, "gen_ai.client.inference.operation.details", None, current(*step)) for n, *step in STEPS)),
    ],
    "OpenInference": [
        batch(ROOT, otel(2, INFERENCE_TOOL, **ERROR), *(otel(n, inference(*step)) for n, *step in STEPS))
    ],
    "OpenInference as an SDK prints it": [
        printed(2, INFERENCE_TOOL, status={"status_code": "ERROR", "description": "full"}),
        *(printed(n, inference(*step)) for n, *step in STEPS),
    ],
    "Langfuse pages": [
        {"data": ROWS[2:], "meta": {"cursor": "a"}},
        {"data": [], "meta": {"cursor": "b"}},
        {"data": ROWS[:2], "meta": {}},
    ],
    "Langfuse download": [{"trace": TRACE, "observations": ROWS}],
    "Langfuse trace with its observations": [TRACE | {"observations": ROWS}],
    "Langfuse encoded twice": [
        row | {"input": json.dumps(row["input"]), "output": json.dumps(row["output"])} for row in ROWS
    ],
    "Langfuse blob storage": [{SNAKE.get(key, key): value for key, value in row.items()} for row in ROWS],
    "short form": [
        {
            "user_request": "Book Monday",
            "system_prompt": PROMPT,
            "available_tools": [TOOL["function"]],
            "steps": [{"type": "tool_call", "tool": "book", "arguments": {"day": "Monday"}, "error": "full"}],
            "final_answer": "Monday is full.",
        }
    ],
}


@pytest.mark.parametrize("name", UNMARKED | MARKED)
def test_each_format_gives_the_same_run(read, capsys, name):
    conversation = read(*(UNMARKED | MARKED)[name])
    assert said(conversation) == RUN
    assert (conversation.prompt, conversation.tools, conversation.events) == (PROMPT, (TOOL,), ())
    assert (conversation.turns[1].arguments, conversation.turns[1].failed) == (ARGUMENTS, name in MARKED)
    assert not capsys.readouterr().err


@pytest.mark.parametrize("name", UNMARKED | MARKED)
def test_each_format_is_told_by_content_when_indented(cli, path, name):
    path.write_text(json.dumps((UNMARKED | MARKED)[name], indent=2))
    (line,) = cli("read", path.parent, "--json").stdout.splitlines()
    assert [turn["text"] for turn in json.loads(line)["turns"]] == ["Book Monday", "full", "Monday is full."]


@pytest.mark.parametrize(
    "write", [json.dumps, lambda items: jsonl(*items), lambda items: json.dumps({"object": "list", "data": items})]
)
def test_bare_items_are_one_conversation(cli, path, write):
    path.write_text(write([FIRST[1], ITEM_CALL, ITEM_RESULT, ITEM_SORRY]))
    assert ": 3 turns" in cli("read", path).stdout


def test_items_listed_newest_first_are_refused(cli, path):
    path.write_text(json.dumps({"object": "list", "data": [ITEM_SORRY, FIRST[1]]}))
    assert "order=asc" in cli("read", path).stderr


def test_commentary_refusals_and_hosted_tools_count_and_unknown_items_are_counted(read, capsys):
    output = [
        ITEM_SORRY | {"phase": "commentary"},
        {"type": "mcp_call", "id": "m", "name": "ask", "arguments": "{}", "error": "down"},
        {"type": "custom_tool_call", "call_id": "k", "name": "sql", "input": "select 1"},
        {"type": "web_search_call", "id": "w", "status": "completed"},
        {"type": "hologram"},
        agent([{"type": "refusal", "refusal": "I cannot."}]),
    ]
    conversation = read(response("r1", "Hi", output, tools=[{"type": "mcp", "authorization": "key"}]))
    assert said(conversation)[1:] == [
        "agent: Monday is full.",
        "ask: down",
        "sql: ?",
        "web_search: ?",
        "agent: I cannot.",
    ]
    assert conversation.turns[2].failed and not conversation.tools
    assert "skipped items of unknown types: 1 hologram" in capsys.readouterr().err


def test_old_and_custom_calls_and_broken_arguments_in_a_span(read):
    old = {"role": "assistant", "content": "Wait.", "function_call": {"name": "book", "arguments": '{"day": "Mon'}}
    custom = {
        "role": "assistant",
        "tool_calls": [{"id": "k", "type": "custom", "custom": {"name": "sql", "input": "1"}}],
    }
    given = [user("Hi"), old, {"role": "function", "name": "book", "content": "bad"}]
    conversation = read(generation(1, given[:1], old), generation(2, given, custom))
    assert said(conversation) == ["user: Hi", "agent: Wait.", "book: bad", "sql: ?"]
    assert conversation.turns[2].arguments == '{"day": "Mon'


def test_a_server_tools_result_sits_beside_its_call(read):
    failure = {"type": "web_search_tool_result_error", "error_code": "unavailable"}
    blocks = [
        {"type": "server_tool_use", "id": "w", "name": "web_search", "input": {}},
        {"type": "web_search_tool_result", "tool_use_id": "w", "content": failure},
    ]
    _, search = read({"id": "a", "channel": "Voice", "messages": [user("Hi"), agent(blocks)]}).turns
    assert (search.name, search.failed) == ("web_search", True)


def test_indexes_sort_as_numbers_and_parts_are_read(read):
    history = [(user, agent)[number % 2](f"m{number}") for number in range(13)]
    attributes = inference(history, {"role": "assistant"})
    attributes["llm.output_messages.0.message.contents.0.message_content.text"] = "m13"
    conversation = read(batch(otel(1, dict(sorted(attributes.items())))))
    assert [turn.text for turn in conversation.turns] == [f"m{number}" for number in range(14)]


def test_nanoseconds_compare_as_numbers(read):
    early = chat(1, [user("A")], agent("a"), startTimeUnixNano="999999999000000000")
    assert said(read(batch(chat(2, [user("B")], agent("b")), early)))[0] == "user: A"


def test_a_langfuse_trace_without_generations_gives_its_own_words(read):
    assert said(read(TRACE | {"observations": ["s2"]}, ROWS[1])) == RUN


def test_events_of_opentelemetry_and_langfuse(read):
    stopped = {"openinference.span.kind": "GUARDRAIL", "output.value": '{"passed": false}'}
    spans = batch(
        chat(1, [user("Hi")], calls(name="transfer_to_sales"), events=[("cache", {"hits": 2})]),
        otel(2, stopped, name="pii"),
        otel(
            3,
            CHAT,
            name="chat",
            status={"code": "STATUS_CODE_ERROR"},
            events=[("exception", {"exception.message": "429"})],
        ),
        otel(0, {}, name="POST /chat", status={"code": 2, "message": "429"}),
    )
    assert read(spans).events == (
        Event(kind="handoff", name="sales", after=2),
        Event(kind="custom", name="cache", after=2, detail='{"hits": 2}'),
        Event(kind="guardrail", name="pii", after=2, detail='{"passed": false}', failed=True),
        Event(kind="error", name="chat", after=2, detail="429", failed=True),
    )
    rows = [observation(4, "EVENT", {"a": 1}), observation(5, "GUARDRAIL", None, {"triggered": True})]
    assert [(e.kind, e.after, e.failed) for e in read(*ROWS, *rows).events] == [
        ("custom", 3, False),
        ("guardrail", 3, True),
    ]


def test_the_sdks_own_spans_are_no_events(read):
    assert not read(sdk(0, "custom", name="turn", data={"turn": 1}), generation(1, FIRST, SORRY)).events


CUT = json.dumps([user("Book Monday, please")])[:-9]
INCOMPLETE = {
    "input cut by a size limit": (
        [batch(otel(1, CHAT | {"gen_ai.input.messages": CUT, "gen_ai.output.messages": json.dumps([SORRY])}))],
        "cut short",
    ),
    "output cut by a size limit": ([observation(1, "GENERATION", FIRST) | {"output": CUT}], "cut short"),
    "dropped attributes": ([batch(otel(1, inference(FIRST, SORRY), droppedAttributesCount=3))], "dropped attributes"),
    "sensitive data off": ([sdk(1, "generation"), sdk(2, "function", name="book")], "no text"),
    "Langfuse without io": ([observation(1, "GENERATION")], "no text"),
    "hidden values": ([batch(otel(1, {"openinference.span.kind": "LLM", "output.value": "__REDACTED__"}))], "no text"),
    "events without content": (
        [logs(log(1, "gen_ai.user.message"), log(1, "gen_ai.choice", {"message": {}}))],
        "no text",
    ),
    "an empty reply": ([batch(chat(1, FIRST, {"role": "assistant", "parts": []}))], "lacks the words"),
    "only the name of a call": ([generation(1, None, calls(arguments=None))], "no text"),
    "only a tool": ([batch(TOOL_SPAN)], "no text"),
    "one reply without text": ([generation(1, FIRST, SORRY), sdk(2, "response")], "lacks the words"),
}


@pytest.mark.parametrize(("records", "cause"), INCOMPLETE.values(), ids=INCOMPLETE)
def test_an_incomplete_trace_is_never_clean(cli, world, path, read, records, cause):
    assert not any("role" in turn.text or "REDACTED" in turn.text for turn in read(*records).turns)
    checked = cli("check", path, "--json", "-b", world.rules)
    assert json.loads(checked.stdout)["status"] == "unchecked" and cause in checked.stderr


def test_spans_that_concern_no_model_are_no_conversation(read):
    assert said(read(batch(otel(0, {"http.method": "GET"}, trace="web"), chat(1, FIRST, SORRY))))[0] == RUN[0]
