"""A case as a next-reply test: its history, its variables and its channel."""

from collections.abc import Iterator
from typing import Any

from connectors.conversation import Conversation, Turn
from connectors.elevenlabs.agents import Version
from connectors.elevenlabs.aliases import alias
from connectors.elevenlabs.payloads import dig
from connectors.elevenlabs.state import NODE, SECRET, SYSTEM
from connectors.elevenlabs.transcript import ATTACHMENT, FAILED, LOOKUP, SILENCE, UNKNOWN
from connectors.protocols import ModelError

MAX_ITEMS = 200

_SOURCES = {"voice": "twilio", "whatsapp": "whatsapp", "sms": "twilio_sms", "chat": "widget"}
# ElevenLabs insists on a condition. Its verdict is not used.
_CONDITION = "The agent replies."


def next_reply_test(name: str, copy: Version, case: Conversation, known: dict[str, str]) -> dict[str, Any]:
    turns = [turn for turn in case.turns if turn.name not in (LOOKUP, ATTACHMENT)]
    # A test must not end on the agent's side, which is where another agent's words go.
    while turns and turns[-1].role in ("agent", "staff"):
        turns.pop()
    if not turns:
        raise ModelError("the agent spoke first, and a next-reply test needs something to reply to")
    items = [item for number, turn in enumerate(turns) for item in _items(number, turn)][-MAX_ITEMS:]
    return {
        # Always named: a simulation would run the real tools.
        "type": "llm",
        "name": name,
        "chat_history": items[1:] if "tool_results" in items[0] else items,
        "dynamic_variables": _variables(copy, known),
        "conversation_initiation_source": _SOURCES.get(case.channel or ""),
        "success_condition": _CONDITION,
    }


def _items(number: int, turn: Turn) -> Iterator[dict[str, Any]]:
    item = {"role": "user" if turn.role == "user" else "agent", "time_in_call_secs": number}
    if turn.role != "tool":
        yield {**item, "message": turn.text or SILENCE}
        return
    call = {"request_id": f"call_{number}", "tool_name": turn.name or "", "tool_has_been_called": True}
    yield {**item, "tool_calls": [{**call, "params_as_json": turn.arguments or "{}"}]}
    value = turn.text.removeprefix(UNKNOWN if turn.text.startswith(UNKNOWN) else FAILED)
    yield {**item, "tool_results": [{**call, "result_value": value, "is_error": turn.failed or value != turn.text}]}


def step_of(copy: Version, case: Conversation) -> str | None:
    """Where in the workflow to go on. From its start, the agent would greet the customer again."""
    node = case.latest_variables.get(NODE, "")
    return node if dig(copy.workflow.nodes, node, "type") in ("override_agent", "say") else None


def _variables(copy: Version, known: dict[str, str]) -> dict[str, Any]:
    """A test fails on any variable without a value, be it in the prompt, the greeting or a tool."""
    used = copy.variables
    examples = dig(copy.agent, "dynamic_variables", "dynamic_variable_placeholders") or {}
    values = {name: examples.get(name, "") for name in sorted(used) if name.isidentifier()} | known
    values |= {alias(name): value for name, value in known.items() if alias(name) in used}
    return {
        name: "withheld" if name.startswith(SECRET) else value
        for name, value in values.items()
        if not name.startswith(SYSTEM)
    }
