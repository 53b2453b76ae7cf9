"""Gemini's parts, requests and responses, and the events of Google's ADK, in snake_case or camelCase."""

from collections.abc import Iterator
from itertools import groupby

from connectors.formats.openai_chat import as_text
from connectors.traces.values import Table, camel, first, label, listed, table

_CALLS = ("functioncall", "toolcall")
_RESULTS = ("functionresponse", "toolresponse")
_FILES = ("inlinedata", "filedata")
_ABOUT_A_PART = ("thought", "thoughtsignature", "mediaresolution", "mediaprocessing")


def as_part(part: Table) -> Table:
    """Gemini's parts have no type, and Python writes null for all that a part is not. Others pass unchanged."""
    if "type" in part and label(camel(part), "type").lower().replace("_", "") not in camel(part).keys() - {"text"}:
        return part
    own = {key: value for key, value in camel(part).items() if value is not None}
    if own.get("thought") is True:
        return {"type": "thinking"}
    if call := camel(first(own, *_CALLS)):
        return {"type": "tool_call", **_naming(call), "arguments": first(call, "args", "arguments") or {}}
    if result := camel(first(own, *_RESULTS)):
        response = result.get("response", {})
        return {"type": "tool_result", **_naming(result), "output": response, "error": table(response).get("error")}
    if code := table(own.get("executablecode")):
        return {"type": "tool_call", "name": "code_execution", "id": code.get("id"), "arguments": code.get("code")}
    if ran := table(own.get("codeexecutionresult")):
        outcome = {"output": ran.get("output"), "is_error": not label(ran, "outcome").upper().endswith("OK")}
        return {"type": "tool_result", "name": "code_execution", "id": ran.get("id"), **outcome}
    if "type" in part or own.keys() & {"text", "content", "refusal"}:
        return part
    file, heard = camel(first(own, *_FILES)), table(own.get("audiotranscription"))
    if heard or label(file, "mimetype").startswith("audio/"):
        return {"type": "audio", "transcript": heard.get("text")}
    if file:
        return {"type": "file"}
    unknown = (key for key in own if key not in _ABOUT_A_PART and not key.endswith("metadata"))
    return {"type": next(unknown, "thinking")}


def _naming(use: Table) -> Table:
    return {"name": label(use, "name", "toolname", "tooltype"), "id": use.get("id")}


def event_as_chat(value: object) -> list[Table] | None:
    """An ADK event. None for anything else."""
    if "author" not in table(value) or not (event := camel(value)).keys() & {"invocationid", "actions"}:
        return None
    if event.get("partial"):
        return []
    content, role = table(event.get("content")), "user" if label(event, "author") == "user" else "model"
    said = [{"role": role, "parts": content["parts"]}] if content.get("parts") else []
    for key, speaker in (("inputtranscription", "user"), ("outputtranscription", "model")):
        if text := table(event.get(key)).get("text"):
            said.append({"role": speaker, "content": text})
    if agent := label(camel(event.get("actions")), "transfertoagent"):
        said.append({"type": "agent_handoff", "old_agent_id": event["author"], "new_agent_id": agent})
    if error := label(event, "errormessage", "errorcode"):
        said.append({"type": "error", "error": error})
    return said


def request_as_chat(request: Table) -> Table:
    """With `messages`, `system` and `tools`, if it has `contents`. The SDKs keep the settings under `config`."""
    if request.get("contents") is None or "messages" in request:
        return request
    contents = listed(request["contents"])
    # Bare strings and parts are one message of the customer's.
    is_bare = not any(table(content).keys() & {"parts", "role"} for content in contents)
    return request | setup_of(request) | {"messages": [{"role": "user", "parts": contents}] if is_bare else contents}


def as_sent(request: Table) -> Table:
    """A chat is given its `history`, and then one `message`."""
    if request.keys() & {"messages", "input"}:
        return request
    asked = listed(first(request, "message", "prompt"))
    new = request_as_chat({"contents": asked})["messages"] if asked else []
    return request | setup_of(request) | {"messages": [*listed(request.get("history")), *new]}


def setup_of(request: Table) -> Table:
    settings = camel(request.get("config")) | camel(request)
    given = listed(settings.get("systeminstruction"))
    parts = [part for each in given for part in listed(table(each).get("parts") or each)]
    prompt = "\n".join(as_text(table(part).get("text") if isinstance(part, dict) else part) for part in parts)
    return {key: value for key, value in (("system", prompt), ("tools", settings.get("tools"))) if value}


def is_response(value: object) -> bool:
    """One response, or the chunks of a stream."""
    opening = camel(next(iter(listed(value)), None))
    candidate = camel(next(iter(listed(opening.get("candidates"))), None))
    return bool(opening.get("promptfeedback") or candidate.keys() & {"content", "finishreason"})


def reply_in(response: object) -> list[Table]:
    """Further candidates are drafts. A stream cuts its text anywhere."""
    parts: list[object] = []
    lookups: list[Table] = []
    for chunk in listed(response):
        for candidate in listed(table(chunk).get("candidates"))[:1]:
            parts += listed(table(table(candidate).get("content")).get("parts"))
            lookups += _lookups(camel(candidate))
    if isinstance(response, list):
        parts = ["".join(map(_words, parts)), *(part for part in parts if not _words(part))]
    return [{"role": "model", "parts": [*lookups[-1:], *parts]}] if parts else []


def _lookups(candidate: Table) -> Iterator[Table]:
    """Gemini says that it searched or read pages, but not what they held."""
    grounding, pages = camel(candidate.get("groundingmetadata")), camel(candidate.get("urlcontextmetadata"))
    if queries := grounding.get("websearchqueries"):
        yield {"type": "google_search_call", "queries": queries}
    elif urls := pages.get("urlmetadata"):
        yield {"type": "url_context_call", "arguments": urls}
    elif grounding.get("groundingchunks"):
        yield {"type": "file_search_call", "queries": grounding.get("retrievalqueries")}


def unstreamed(messages: list[object]) -> Iterator[object]:
    """A chat's history keeps each chunk of a streamed reply as a message, cut even inside a number."""
    for is_models, run in groupby(messages, _is_models):
        if not is_models:
            yield from run
            continue
        replies: list[list[object]] = [[]]
        for message in run:
            parts, before = listed(table(message)["parts"]), replies[-1][-1:]
            if before and parts and _is_new(before[0], parts[0]):
                replies.append([])
            replies[-1] += parts
        yield from ({"role": "model", "parts": _joined(parts)} for parts in replies)


def _is_models(message: object) -> bool:
    return isinstance(message, dict) and "parts" in message and label(message, "role").lower() == "model"


def _is_new(before: object, part: object) -> bool:
    """A chunk that starts a sentence brings its own space."""
    last = _words(before)[-1:]
    return (last.islower() or last in (".", "!", "?")) and _words(part)[:1].isupper()


def _joined(parts: list[object]) -> list[object]:
    joined: list[object] = []
    for is_text, run in groupby(parts, lambda part: bool(_words(part))):
        alike = list(run)
        joined += ["".join(map(_words, alike))] if is_text else alike
    return joined


def _words(part: object) -> str:
    text = part if isinstance(part, str) else None if table(part).get("thought") else table(part).get("text")
    return text if isinstance(text, str) else ""


def refusal_in(response: Table) -> str:
    """Why there is no reply, if Gemini says."""
    if not is_response(response) or reply_in(response):
        return ""
    candidate = camel(next(iter(listed(response.get("candidates"))), None))
    return label(camel(camel(response).get("promptfeedback")) | candidate, "blockreason", "finishreason")
