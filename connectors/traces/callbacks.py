"""What Langfuse's callback handlers for LangChain make of an input or an output, in Python and in JavaScript."""

import ast
import re
from contextlib import suppress

from connectors.conversation import Role
from connectors.formats.openai_chat import PROMPT_ROLES, RESULT_ROLES, SPEAKERS, as_text
from connectors.traces.contents import detail_of, generated, outline, recorded
from connectors.traces.items import is_conversation
from connectors.traces.span import Content, Item
from connectors.traces.tools import read_tools
from connectors.traces.values import Table, camel, decoded, first, label, listed, table, words

_ROLES = {*SPEAKERS, *PROMPT_ROLES, *RESULT_ROLES, "model"}
_QUESTION = ("input", "question", "query", "userinput", "userquery", "usermessage", "message")
_ANSWER = ("output", "answer", "finalanswer", "generation", "response", "finalresponse", "reply", "result", "text")
_GROUPS = {"functiondeclarations", "toolspec"}
_HOSTED = re.compile(r"web_search|file_search|code_|computer|image_generation|mcp$|bash_|text_editor|web_fetch")
_CUT = re.compile(r"<truncated due to size|.{0,2}<not serializable object")
_ACTION = re.compile(r"^Action ?\d*:[ \t]*(\S[^\n]{0,200})\s+Action ?\d* Input ?\d*:(.*)", re.MULTILINE | re.DOTALL)
_FINAL = re.compile(r"^Final Answer:(.*)", re.MULTILINE | re.DOTALL)
_LONGEST_REPR = 100_000


def model_input(value: object) -> Content:
    inner = _argument(decoded(value))
    if isinstance(inner, str) and _CUT.match(inner):
        return Content(unread=detail_of(inner))
    if isinstance(inner, list) and inner and all(isinstance(prompt, str) for prompt in inner):
        return recorded("\n".join(inner), "user")  # A model that completes text.
    if not isinstance(inner, list):
        return recorded(_with_results(inner), "user")
    offered = [_definition(message) for message in inner]
    said = [message for message, tool in zip(inner, offered, strict=True) if tool is None]
    tools = read_tools([first(camel(tool), "toolspec") or tool for tool in offered if tool])
    return recorded(_with_results(said), "user") + Content(tools=tools)


def model_output(value: object) -> Content:
    inner = decoded(value)
    if isinstance(inner, str) and _CUT.match(inner):
        return Content(unread=detail_of(inner))
    fields = table(inner)
    # Older handlers keep a call without the message around it.
    if fields.keys() & {"tool_calls", "function_call"} and not fields.keys() & {"role", "type"}:
        inner = {"role": "assistant", "content": "", **fields}
    elif isinstance(inner, list) and inner and all({"toolcallid", "toolname"} <= table(it).keys() for it in inner):
        inner = {"role": "assistant", "tool_calls": inner}  # Vercel's AI SDK.
    content = generated(inner)
    return content.model_copy(update={"items": tuple(map(_step, content.items))})


def run_input(value: object) -> Content:
    inner = _argument(decoded(value))
    return _state(inner, "user") or _named(camel(inner), _QUESTION, "user")


def run_output(value: object) -> Content:
    """A graph gives its state, whose reply is the last of its messages or has a key of its own."""
    inner = decoded(value)
    messages = table(inner).get("messages")
    said = _state({"messages": messages}, "user") if isinstance(messages, list) else _state(inner, "agent")
    if said and said.items[-1].kind == "result" and (shaped := camel(inner).get("structuredresponse")):
        # The model gave its reply as the arguments of a call.
        return said + Content(items=(Item(kind="agent", text=label(camel(shaped), *_ANSWER) or as_text(shaped)),))
    if said and said.items[-1].kind != "user":
        return said
    return (said or Content()) + _named(camel(inner), _ANSWER, "agent")


def is_state(output: object) -> bool:
    """A graph gives back the question with its reply, where a step of it gives only what is new."""
    state = camel(inner := decoded(output))
    if "messages" in state:
        return {"user", "agent"} <= {item.kind for item in run_output(inner).items}
    return bool(state.keys() & _QUESTION and state.keys() & _ANSWER)


def tool_input(value: object) -> object:
    """Older handlers write the arguments as Python prints them."""
    inner = decoded(value)
    if table(inner).keys() == {"args", "kwargs"} and not inner.get("args"):
        return inner.get("kwargs")
    if isinstance(inner, str) and inner.startswith("{'") and len(inner) < _LONGEST_REPR:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            detail_of(arguments := ast.literal_eval(inner))
            return arguments
    call = table(inner)
    return call["args"] if call.get("type") == "tool_call" and "args" in call else inner


def tool_message(value: object) -> Table:
    """Empty unless a tool's output is the message that the model will be shown."""
    fields = table(decoded(value))
    own = table(fields.get("kwargs")) if "lc" in fields else fields
    return own if label(own, "tool_call_id") and "content" in own else {}


def _argument(value: object) -> object:
    """The decorator `observe` records how its function was called. Of several strings, any may be the question."""
    call = table(value)
    if call.keys() != {"args", "kwargs"}:
        return value
    named, bare = table(call["kwargs"]), listed(call["args"])
    if history := next(filter(is_conversation, (*bare, *named.values())), None):
        return named | {"messages": history}
    return bare[0] if len(bare) == 1 and not named else named or value


def _state(value: object, speaker: Role) -> Content | None:
    if isinstance(value, str) and _CUT.match(value):
        return None
    content = outline(_with_results(value), speaker)
    return content if content.items else None


def _named(state: Table, keys: tuple[str, ...], speaker: Role) -> Content:
    return next(filter(None, (_state(state.get(key), speaker) for key in keys)), Content())


def _definition(message: object) -> Table | None:
    """Python's handler appends the tools on offer as messages, each in its provider's own form."""
    fields = camel(message)
    if fields.keys() != {"role", "content"} or fields["role"] != "tool":
        return None
    tool = decoded(fields["content"])
    own = camel(tool)
    is_function = isinstance(own.get("function"), dict) or (
        "name" in own and own.keys() & {"parameters", "inputschema"}
    )
    return tool if is_function or own.keys() & _GROUPS or _HOSTED.match(label(own, "type")) else None


def _with_results(value: object) -> object:
    """JavaScript's handler gives a result its tool's name for a role, or no role, and no id."""
    if isinstance(value, dict) and isinstance(value.get("messages"), list):
        return value | {"messages": _with_results(value["messages"])}
    if not isinstance(value, list):
        return value
    messages: list[object] = []
    for message in value:
        fields = table(message)
        role = label(fields, "role")
        if fields.keys() - {"role"} == {"content", "additional_kwargs"} and role.lower() not in _ROLES:
            message = {"role": "tool", "name": role, "content": fields["content"]}
        messages.append(message)
    return messages


def _step(item: Item) -> Item:
    """A ReAct agent writes its thoughts and its calls as text."""
    if item.kind == "agent" and (action := _ACTION.search(item.text)):
        return Item(kind="tool", name=action[1].strip(), text=action[2].partition("\nObservation")[0].strip())
    if item.kind == "agent" and (final := _FINAL.search(item.text)) and _thinks(item.text[: final.start()]):
        return Item(kind="agent", text=words(final[1].strip()))
    return item


def _thinks(text: str) -> bool:
    """Any other words before the answer may have been said."""
    return not text.strip() or "Thought:" in text or "final answer" in text.lower()
