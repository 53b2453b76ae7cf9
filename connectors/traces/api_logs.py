"""What an application logs of a provider's API: one request with its response, or a whole conversation."""

from connectors.conversation import UNSTATED, Conversation
from connectors.formats.openai_chat import FormatError
from connectors.traces import gemini
from connectors.traces.contents import detail_of, prompt_in, read_content, tools_in
from connectors.traces.entries import SESSION
from connectors.traces.history import History
from connectors.traces.items import is_beyond_chat, is_conversation
from connectors.traces.span import Content, Span
from connectors.traces.tools import distinct
from connectors.traces.values import Table, camel, error_text, fingerprint, first, label, listed, table, time_in

GROUP = ("conversation_id", "session_id", "thread_id", "conversation")

_TIMES = ("started_at", "timestamp", "created_at", "created", "create_time", "createtime")


def is_call(record: Table) -> bool:
    if gemini.is_response(_response(record)):
        return True
    record = gemini.request_as_chat(record)
    if isinstance(record.get("request"), dict) or record.get("object") in ("response", "chat.completion"):
        return bool(_request(record).keys() & {"messages", "input"} or _response(record).keys() & {"output", "choices"})
    if "messages" not in record:
        return "input" in record and bool(record.keys() & {"output", "response", "model", "instructions"})
    response = _response(record)
    if "choices" in response or {"role", "content"} <= response.keys():
        return True
    # A request by itself. With a key that only the plain log has, it is a whole conversation.
    return bool(record.keys() & {"model", *GROUP}) and not record.keys() & {"id", "variables", "channel"}


def is_foreign(record: Table) -> bool:
    """Whether a conversation holds more than OpenAI chat messages."""
    if "messages" not in record:
        items = record.get("items")
        return isinstance(record.get("input"), list) or items == [] or is_conversation(items)
    return bool(first(record, "system", "instructions")) or any(map(is_beyond_chat, listed(record["messages"])))


def _request(record: Table) -> Table:
    request = table(record.get("request"))
    return gemini.request_as_chat(record | request | table(request.get("body")))


def _response(record: Table) -> Table:
    response = first(record, "response", "completion")
    if isinstance(response, str):
        return {"role": "assistant", "content": response}
    # Gemini's older JavaScript SDK wraps it once more.
    if gemini.is_response(inner := table(response).get("response")):
        response = inner
    if isinstance(response, list) and gemini.is_response(response):
        return {"candidates": [{"content": reply} for reply in gemini.reply_in(response)]}
    return table(table(response).get("body") or response) or record


def read_call(record: Table) -> Span:
    request, response = _request(record), _response(record)
    if gemini.is_response(response):
        request = gemini.as_sent(request)
    about = table(request.get("metadata")) | table(response.get("metadata")) | response | request
    setup = Content(prompt=prompt_in(first(about, "system", "instructions")), tools=tools_in(about))
    # When Gemini's SDK runs the tools itself, only the response shows them.
    sent = camel(response).get("automaticfunctioncallinghistory") or first(request, "messages", "input")
    given = setup + read_content(sent, "user")
    is_whole = response.keys() & {"choices", "role"} or gemini.is_response(response)
    answer = response if is_whole else first(response, "output", "content")
    gave = read_content(answer, "agent")
    if given.unread or gave.unread:
        raise FormatError("its input or output holds no messages; log the request and the response as they were sent")
    own, follows = fingerprint(record), label(about, "previous_response_id")
    stored = label(about, "conversation") or label(table(about.get("conversation")), "id")
    return Span(
        trace=label(record, "id") or label(response, "id") or own,
        id=own,
        kind="generation" if answer is not None or about.get("error") else "agent",
        name=label(about, "model"),
        start=time_in(about, *_TIMES, zone=UNSTATED),
        group=label(about, *(SESSION if "contents" in request else GROUP)) or stored,
        customer=label(about, "customer", "user", "user_id"),
        given=given,
        gave=gave,
        error=detail_of(error_text(about.get("error")) or gemini.refusal_in(response)),
        response=label(response, "id") if "output" in response else "",
        follows=follows,
        remembered=bool(follows or (stored and "input" in request)),
    )


def read_conversation(record: Table, name: str) -> tuple[Conversation, Content]:
    messages = first(record, "messages", "input", "items")
    content = read_content(record | {"messages": messages}, "user")
    if content.unread:
        raise FormatError('its messages have no "role"; log them as they were sent')
    history = History()
    history.extend(content.items)
    turns = tuple(turn.model_copy(update={"id": None}) for turn in history.turns())
    about: Table = {
        "prompt": content.prompt or None,
        "tools": distinct(content.tools),
        "events": tuple(history.events()),
    }
    return Conversation(id=name, turns=turns, unread=tuple(dict.fromkeys(content.skipped)), **about), content
