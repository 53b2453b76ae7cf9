"""The input or output of a model call, however it was wrapped: a request, a response, messages or bare text."""

import re

from connectors.conversation import Role
from connectors.formats.openai_chat import FormatError, as_text
from connectors.traces import gemini
from connectors.traces.items import is_item, read_items, text_of
from connectors.traces.span import Content, Item
from connectors.traces.tools import read_tools
from connectors.traces.values import decoded, first, is_true, listed, table, words

DETAIL_CHARACTERS = 2000

_ENVELOPES = {"role", "choices", "output", "generations", "candidates", "lc"}
_CUT_JSON = re.compile(r'\s*+"?[\[\s]*\{\s*\\?["\']')


def read_content(value: object, speaker: Role) -> Content:
    """Raises FormatError. Data that holds no messages is `unread`."""
    if value is None or value == "" or value == []:
        return Content()
    if isinstance(value, str):
        return Content(items=(Item(kind=speaker, text=words(value)),))
    if speaker == "agent" and gemini.is_response(value):
        return read_items([*gemini.reply_in(value)], speaker)
    if isinstance(value, list):
        if len(value) == 1 and not is_item(value[0]) and "type" not in table(value[0]):
            return read_content(value[0], speaker)
        is_messages = any(is_item(item) or "type" in table(item) for item in value)
        return read_items(value, speaker) if is_messages else _unread(value)
    if is_item(value):
        return read_items([value], speaker)
    fields = gemini.request_as_chat(table(value))
    if speaker == "agent":
        if "choices" in fields:
            # Further choices are drafts, of which a customer sees one.
            return read_content(listed(fields["choices"])[:1], speaker)
        if "generations" in fields:
            return read_content(listed(next(iter(listed(fields["generations"])), None))[:1], speaker)
        # Google's ADK gives the reply as `content`.
        inner = first(fields | {"content": table(fields.get("content"))}, "output", "message", "content")
        return read_content(inner, speaker) if isinstance(inner, list) or is_item(inner) else _unread(value)
    setup = Content(prompt=prompt_in(first(fields, "system", "instructions")), tools=tools_in(fields))
    inner = first(fields, "messages", "input")
    return setup + (_unread(value) if inner is None else read_content(inner, speaker))


def recorded(value: object, speaker: Role) -> Content:
    """A span's input or output, which may be JSON in a string. What cannot be read is never taken for speech."""
    inner = decoded(value)
    if isinstance(inner, str) and _CUT_JSON.match(inner):
        return _unread(inner)
    try:
        return read_content(as_text(inner) if isinstance(inner, int | float) else inner, speaker)
    except FormatError:
        return _unread(inner)


def generated(value: object) -> Content:
    """A model's output. JSON that holds no messages is a structured answer."""
    content, inner = recorded(value, "agent"), decoded(value)
    is_answer = content.unread and isinstance(inner, dict) and not inner.keys() & _ENVELOPES
    return Content(items=(Item(kind="agent", text=words(inner)),)) if is_answer else content


def outline(value: object, speaker: Role) -> Content:
    """The input or output of a whole run. It is often an application's own data, which is passed over."""
    content = recorded(value, speaker)
    return Content(items=content.items, skipped=content.skipped if content.items else ())


def tool_use(name: str, call_id: str, arguments: object, result: object) -> dict[str, Content]:
    """The `given` and `gave` of a tool's span."""
    call = Item(kind="tool", name=name or "unknown", id=call_id, text=as_text(arguments))
    results = () if result is None else (Item(kind="result", text=text_of(result)),)
    return {"given": Content(items=(call,)), "gave": Content(items=results)}


def prompt_in(value: object) -> str:
    if isinstance(value, list) and any(map(is_item, value)):
        return read_items(value).prompt
    return text_of(value) if value else ""


def tools_in(fields: dict[str, object]) -> tuple[dict[str, object], ...]:
    return read_tools(first(fields, "tools", "functions"))


def detail_of(value: object) -> str:
    return as_text(value)[:DETAIL_CHARACTERS]


def _unread(value: object) -> Content:
    return Content(unread=detail_of(value))


def is_tripped(output: object) -> bool:
    """Whether a guardrail's output says that it stopped something."""
    fields = table(decoded(output))
    stopped = any(is_true(fields.get(key)) for key in ("triggered", "tripwire_triggered", "blocked", "flagged"))
    return stopped or fields.get("passed") is False
