"""A LangChain message, however Python or JavaScript serialised it, as chat messages."""

from connectors.traces import n8n
from connectors.traces.values import Table, label, listed, table

_ROLES = {
    "human": "user",
    "ai": "assistant",
    "system": "system",
    "developer": "system",
    "tool": "tool",
    "function": "function",
    "chat": "",
    "generic": "",
    "remove": "",
}
# A stream leaves these beside the finished call.
_FRAGMENTS = ("tool_call_chunk", "input_json_delta")


def as_chat(value: object) -> list[Table] | None:
    """None for anything else."""
    if isinstance(value, list):
        is_pair = len(value) == 2 and value[0] in (*_ROLES, "user", "assistant") and isinstance(value[1], str)
        return [{"role": value[0], "content": value[1]}] if is_pair else None
    message = table(value)
    if message.keys() & {"human", "ai"} and message.keys() <= {"system", "human", "ai", "tool"}:
        # n8n's memory manager groups an exchange.
        return [
            said for role, text in message.items() for said in n8n.as_said(_message({"content": text}, _ROLES[role]))
        ]
    is_constructor = "lc" in message and "kwargs" in message
    name = str(listed(message.get("id") or "")[-1]) if is_constructor else label(message, "type")
    kind = name.lower().removesuffix("chunk").removesuffix("message")
    own = table(message.get("kwargs" if is_constructor else "data")) or message
    if kind == "remove":
        return []
    if not ((name and kind in _ROLES and "content" in own) or {"role", "additional_kwargs"} <= own.keys()):
        return None
    return n8n.as_said(_message(own, label(own, "role") or _ROLES.get(kind) or kind))


def _message(own: Table, role: str) -> Table:
    extra = table(own.get("additional_kwargs"))
    calls = [*listed(own.get("tool_calls")), *listed(own.get("invalid_tool_calls"))]
    # The provider's own form repeats these, and is all that older versions keep.
    calls = calls or listed(extra.get("tool_calls") or extra.get("function_call") or own.get("function_call") or None)
    content = own.get("content")
    if isinstance(content, list) and calls:
        content = [part for part in content if label(table(part), "type") not in _FRAGMENTS]
    kept = {key: own.get(key) or extra.get(key) for key in ("name", "tool_call_id", "status", "refusal", "audio")}
    return kept | {"role": role, "content": content, "tool_calls": calls}
