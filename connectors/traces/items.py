"""Messages in any provider's form: OpenAI, Anthropic, Gemini, LangChain, LiveKit and OpenTelemetry."""

from dataclasses import dataclass, field

from connectors.conversation import Role
from connectors.formats.openai_chat import (
    MAX_MESSAGES,
    PROMPT_ROLES,
    RESULT_ROLES,
    SPEAKERS,
    FormatError,
    as_text,
    fields,
)
from connectors.formats.tools import HOSTED
from connectors.traces import gemini, langchain
from connectors.traces.span import Content, Item
from connectors.traces.tools import read_tools
from connectors.traces.values import Table, camel, decoded, error_text, first, is_true, label, listed, table, words

_SPEAKERS: dict[str, Role] = {**SPEAKERS, "model": "agent"}
_ROLES = {*_SPEAKERS, *PROMPT_ROLES, *RESULT_ROLES}
_TEXT = {"text", "input_text", "output_text", "refusal", ""}
_THOUGHTS = {"thinking", "redacted_thinking", "reasoning", "compaction", "item_reference"}
_BOOKKEEPING = {"cache_breakpoint", "mcp_list_tools", "mcp_approval_request", "mcp_approval_response", "step-start"}
_MEDIA = {"image", "image_url", "input_image", "image_content", "file", "input_file", "document", "blob", "uri"}
_MEDIA |= {"video", "media", "text-plain"}
_SPEECH = {"audio", "input_audio", "output_audio", "audio_content"}
_BETWEEN = ("message", "reasoning", "agent_handoff", "agent_config_update")
_CALLS = ("_call", "tool_use", "tool-call")
_RESULTS = ("_call_output", "tool_result", "tool_call_response", "tool-result")
_AI_SDK_OUTPUTS = ("text", "json", "content", "error-text", "error-json")
_CALL_ID = ("call_id", "tool_call_id", "tool_use_id", "toolcallid", "callid")

INTERRUPTED = Item(kind="custom", name="interrupted", text="the customer may not have heard all of it")


def is_item(value: object) -> bool:
    item = table(value)
    kind = label(item, "type").lower()
    spoken = (kind in _ROLES and "content" in item) or "role" in item or "parts" in item
    return spoken or kind in _BETWEEN or is_tool_use(item) or _translated(value) is not None


def is_conversation(value: object) -> bool:
    """A bare list of messages."""
    return isinstance(value, list) and any(map(is_item, value[:3]))


def _translated(message: object) -> list[Table] | None:
    said = langchain.as_chat(message)
    return gemini.event_as_chat(message) if said is None else said


def is_beyond_chat(value: object) -> bool:
    """Whether a message holds more than the plain log's do."""
    if isinstance(value, dict) and value.keys() == {"role", "content"} and isinstance(value["content"], str):
        return False  # The usual case, which must cost a plain log nothing.
    message = table(value)
    parts = [table(part) for part in listed(message.get("content"))]
    return (
        ("role" not in message and is_item(value))
        or any(message.get(key) for key in ("parts", "audio", "interrupted", "additional_kwargs"))
        or any(is_tool_use(part) or label(part, "type") in _SPEECH for part in (message, *parts))
        or any(label(part, "type") in ("image_content", "instructions") for part in parts)
    )


def is_tool_use(part: object) -> bool:
    """A call or a result."""
    fields = table(part)
    return "type" in fields and label(fields, "type").lower().endswith(_CALLS + _RESULTS)


def read_items(messages: list[object], speaker: Role = "user") -> Content:
    """`speaker` said whatever names no role."""
    if len(messages) > MAX_MESSAGES:
        raise FormatError(f"more than {MAX_MESSAGES:,} messages; split the conversation")
    reader = _Reader()
    for number, message in enumerate(gemini.unstreamed(messages), 1):
        try:
            said = _translated(message)
            for each in [fields(message, "it")] if said is None else said:
                reader.take(each, speaker)
        except FormatError as error:
            raise FormatError(f"message {number}: {error}") from None
    prompt = "\n\n".join(filter(None, dict.fromkeys(reader.prompts)))
    return Content(items=tuple(reader.items), prompt=prompt, tools=tuple(reader.tools), skipped=tuple(reader.skipped))


def text_of(value: object) -> str:
    """The words in a string or in a list of parts. Anything else stays JSON."""
    parts = [table(part) for part in value] if isinstance(value, list) else []
    if parts and all("type" in part and (_is_text(part) or _is_media(part)) for part in parts):
        return "\n".join(filter(None, (_text(part) for part in parts if _is_text(part))))
    return as_text(value)


def _is_text(part: Table) -> bool:
    return label(part, "type").lower() in _TEXT and bool(part.keys() & {"text", "content", "refusal"})


def _is_media(part: Table) -> bool:
    """A tool's own records can have the type "file" or "document" too."""
    is_named = label(part, "type") in ("image", "image_url", "input_image", "input_file")
    return is_named or "data" in table(part.get("source"))


def _text(part: Table) -> str:
    return as_text(first(part, "text", "content", "refusal"))


@dataclass
class _Reader:
    items: list[Item] = field(default_factory=list)
    prompts: list[str] = field(default_factory=list)
    tools: list[Table] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)

    def take(self, message: Table, speaker: Role) -> None:
        kind = label(message, "type").lower()
        role = label(message, "role").lower() or (kind if kind in _ROLES else "")
        content = message.get("parts") or message.get("content") or message.get("refusal")
        if role in PROMPT_ROLES:
            self.prompts.append(_instructions(content))
        elif role in RESULT_ROLES and not any(is_tool_use(_part(raw)) for raw in listed(content)):
            self._tool_message(message)
        elif not role and kind in ("agent_handoff", "agent_config_update", "error"):
            self._event(kind, camel(message))
        elif not role and kind not in ("message", ""):
            self._parts([message], speaker)
        elif role and role not in _ROLES:
            raise FormatError(f'its role is {role[:40]!r}; use "system", "user", "assistant" or "tool"')
        elif not message.keys() & {"content", "parts", "refusal", "tool_calls", "function_call", "audio"}:
            raise FormatError('it has no "content"')
        else:
            self._message(message, listed(content), _SPEAKERS.get(role, speaker))

    def _message(self, message: Table, parts: list[object], speaker: Role) -> None:
        before, unknown, audio = len(self.items), len(self.skipped), table(message.get("audio"))
        self._parts(parts or ([audio | {"type": "audio"}] if audio else []), speaker)
        listing = (*listed(decoded(message.get("tool_calls"))), *listed(message.get("function_call") or None))
        if calls := [_call(fields(raw, "a tool call")) for raw in listing]:
            # LangChain lists each call both as the provider's block, which may lack an id or arguments, and as a call.
            names = {call.id for call in calls if call.id} | {call.name for call in calls}
            blocks = self.items[before:]
            self.items[before:] = [it for it in blocks if it.kind != "tool" or (it.id or it.name) not in names] + calls
        # An empty reply is how some exporters hide its words.
        if len(self.items) == before and speaker == "user":
            self.items.append(Item(kind=speaker))
        elif len(self.items) == before and len(self.skipped) > unknown:
            self.items.append(Item(kind=speaker, answered=False))
        if speaker == "agent" and is_true(message.get("interrupted")):
            self.items.append(INTERRUPTED)

    def _event(self, kind: str, event: Table) -> None:
        if kind == "error":
            self.items.append(Item(kind="error", name="error", text=error_text(event.get("error")), failed=True))
        elif kind == "agent_config_update":
            self.prompts.append(_instructions(event.get("instructions")))
            self.tools += read_tools(event.get("toolsadded"))
        elif event.get("oldagentid"):  # The first agent takes over from nobody.
            self.items.append(Item(kind="handoff", name=label(event, "newagentid")))

    def _tool_message(self, message: Table) -> None:
        content = first(message, "content", "parts")
        # Langfuse logs the tools on offer as messages.
        if not label(message, *_CALL_ID) and isinstance(table(content).get("function"), dict):
            self.tools += read_tools(content)
        elif content is not None:
            self.items.append(_result(message, content))

    def _parts(self, parts: list[object], speaker: Role) -> None:
        said: list[str] = []
        used: list[Item] = []
        has_file = unheard = False
        for part in map(_part, parts):
            kind = label(part, "type").lower()
            if kind in _THOUGHTS or kind in _BOOKKEEPING or part.get("thought") is True:
                continue
            if used and _is_text(part) and (used[-1].kind == "result" or HOSTED.fullmatch(used[-1].name)):
                self._say(speaker, said, used, has_file, unheard)  # These words rest on that tool.
                said, used, has_file, unheard = [], [], False, False
            if kind in _MEDIA:
                has_file = True
            elif kind in _SPEECH:
                said.append(as_text(part.get("transcript")))
                unheard |= not said[-1]
            elif _is_text(part):
                said.append(_text(part))
            elif kind.endswith(_RESULTS):
                used.append(_result(part, first(part, "output", "response", "result", "content")))
            elif kind.endswith(_CALLS):
                used += _call_with_result(part)
            elif kind != "text":
                self.skipped.append(kind[:40])
        self._say(speaker, said, used, has_file, unheard)

    def _say(self, speaker: Role, said: list[str], used: list[Item], has_file: bool, unheard: bool) -> None:
        if (text := words("\n".join(filter(None, said)))) or (has_file and speaker == "user" and not unheard):
            self.items.append(Item(kind=speaker, text=text, has_file=has_file))
        if unheard and (speaker != "user" or not text):
            self.items.append(Item(kind=speaker, answered=False, has_file=has_file))
        self.items += used


def _part(raw: object) -> Table:
    return gemini.as_part(table(raw)) if isinstance(raw, dict) else {"text": raw}


def _instructions(content: object) -> str:
    """LiveKit lists strings, or keeps one wording for speech and one for text."""
    parts = listed(content)
    found = [part if isinstance(part, str) else label(table(part), "audio", "text") for part in parts]
    return "\n".join(map(as_text, found)) if all(found) else text_of(content)


def _call(call: Table) -> Item:
    target = table(first(call, "function", "custom")) or call
    # A hosted tool has only a type, such as web_search_call.
    name = label(target, "name", "toolname") or label(call, "type").removesuffix("_call") or "unknown"
    arguments = as_text(first(target, "arguments", "input", "args", "action", "queries", "code"))
    return Item(kind="tool", name=name, text=arguments, id=label(call, *_CALL_ID, "id"))


def _call_with_result(part: Table) -> list[Item]:
    """A hosted tool's result is in the same item as its call."""
    call, output = _call(part), first(part, "output", "results", "outputs")
    result = _result(part, output).model_copy(update={"name": call.name})
    return [call, result] if output is not None or result.failed else [call]


def _result(part: Table, output: object) -> Item:
    error = error_text(part.get("error"))
    if (typed := table(output)).keys() == {"type", "value"} and label(typed, "type") in _AI_SDK_OUTPUTS:
        part, output = part | {"is_error": label(typed, "type").startswith("error")}, typed["value"]
    marked = is_true(first(part, "is_error", "iserror")) or label(part, "status").lower() in ("error", "failed")
    return Item(
        kind="result",
        name=label(part, "name", "toolname"),
        text=text_of(output) or error,
        id=label(part, *_CALL_ID, "id"),
        failed=marked or bool(error) or label(table(output), "type").endswith("tool_result_error"),
    )
