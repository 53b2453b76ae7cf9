"""Langfuse's traces and observations, as its API, its downloads and its blob storage exports give them."""

import re
from typing import Any

from connectors.formats.openai_chat import FormatError
from connectors.traces import callbacks
from connectors.traces.contents import detail_of, is_tripped, prompt_in, tool_use, tools_in
from connectors.traces.span import Content, Span
from connectors.traces.values import Table, decoded, is_true, label, table, time_in

_RUNS = ("LangGraph", "AgentExecutor")
# LangGraph raises these to wait for a person, and to hand over. A tool that waited is run again from its start.
_PAUSE = re.compile(r"(?:Graph|Node)Interrupt\b|[(\[]Interrupt\(")
_JUMP = re.compile(r"ParentCommand\b|Command\(")
_TOOL_SPAN = re.compile(r"^(?:execute_tool|running tool:|ai\.toolCall) ")


def _plain(record: Table) -> Table:
    """The API writes traceId, and blob storage trace_id."""
    return {key.replace("_", ""): value for key, value in record.items()}


def is_record(record: Table) -> bool:
    return is_observation(record) or _is_trace(_plain(record))


def is_observation(record: Table) -> bool:
    return {"traceid", "type", "starttime"} <= _plain(record).keys()


def is_score(record: Table) -> bool:
    return {"traceid", "datatype", "value"} <= _plain(record).keys()


def _is_trace(row: Table) -> bool:
    own = row.keys() & {"observations", "projectid", "htmlpath", "bookmarked", "tags", "release"}
    return {"id", "timestamp"} <= row.keys() and bool(own) and not row.keys() & {"messages", "request", "starttime"}


def read_span(record: Table) -> Span:
    row = _plain(record)
    if not (own := label(row, "id")):
        raise FormatError('a Langfuse row has no "id"; export every column')
    trace = label(row, "traceid") or own
    status = label(row, "statusmessage")
    has_failed = label(row, "level").upper() == "ERROR" and not (_PAUSE.match(status) or _JUMP.match(status))
    span = Span(
        trace=trace,
        id=own,
        parent=label(row, "parentobservationid"),
        name=label(row, "name"),
        start=time_in(row, "starttime", "timestamp"),
        end=time_in(row, "endtime"),
        group=label(row, "sessionid"),
        customer=label(row, "userid"),
        error=detail_of(status or "error") if has_failed else "",
    )
    return span.model_copy(update=_by_type(row))


def _by_type(row: Table) -> dict[str, Any]:
    given, gave = (None if row.get(key) in ("", "null") else row.get(key) for key in ("input", "output"))
    is_step = label(row, "parentobservationid") and not is_true(row.get("isrootobservation"))
    match label(row, "type").upper():
        case "GENERATION":
            return {"kind": "generation", "given": _model_input(given, gave), "gave": callbacks.model_output(gave)}
        case "TOOL" if _PAUSE.match(label(row, "statusmessage")):
            return {}
        case "TOOL" | "RETRIEVER":
            return _tool(row, given, gave)
        # Older handlers record a tool as a plain span.
        case "SPAN" if label(callbacks.tool_message(gave), "name") == (label(row, "name") or None):
            return _tool(row, given, gave)
        case "GUARDRAIL" | "EVALUATOR":
            return {"kind": "guardrail", "detail": detail_of(decoded(gave)), "tripped": is_tripped(gave)}
        case "EVENT":
            return {"kind": "custom", "detail": detail_of(decoded(gave or given))}
        case "EMBEDDING":
            return {}
        case "SPAN" | "CHAIN" if is_step and label(row, "name") not in _RUNS and not callbacks.is_state(gave):
            return {}
    return {"kind": "agent", "given": callbacks.run_input(given), "gave": callbacks.run_output(gave)}


def _model_input(given: object, gave: object) -> Content:
    """A response of OpenAI's repeats its instructions and tools, which the input may leave out."""
    content, response = callbacks.model_input(given), table(decoded(gave))
    if response.get("object") != "response":
        return content
    prompt = content.prompt or prompt_in(response.get("instructions"))
    return content.model_copy(update={"prompt": prompt, "tools": content.tools or tools_in(response)})


def _tool(row: Table, given: object, gave: object) -> dict[str, Any]:
    message = callbacks.tool_message(gave)
    output = message["content"] if message else decoded(gave)
    about = table(table(decoded(row.get("metadata"))).get("attributes"))
    name = label(about, "gen_ai.tool.name", "tool.name") or _TOOL_SPAN.sub("", label(row, "name"))
    call_id = label(message, "tool_call_id") or label(about, "gen_ai.tool.call.id", "ai.toolcall.id")
    use = tool_use(name, call_id, callbacks.tool_input(given), output)
    return {"kind": "tool", "name": name, **use} | (
        {"error": detail_of(output)} if message.get("status") == "error" else {}
    )
