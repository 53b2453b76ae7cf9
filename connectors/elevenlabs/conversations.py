"""From ElevenLabs' record of a conversation to ours, with no secret left in it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from connectors import echoes, variables
from connectors.conversation import Conversation, Turn
from connectors.elevenlabs import state
from connectors.elevenlabs.agents import Version, found_under
from connectors.elevenlabs.parameters import definition
from connectors.elevenlabs.payloads import Call, Detail, Item, dig
from connectors.elevenlabs.transcript import ATTACHMENT, LOOKUP, read_turns, tool_uses
from connectors.formats.openai_chat import as_text

_SECRET_NAME = re.compile(
    "auth|key|token|secret|cookie|signature|passw|credential|session|(?<![a-z])pin$", re.IGNORECASE
)


def read_conversation(
    detail: Detail, agent: str, version: Version | None = None, documents: Container[str] = ()
) -> Conversation:
    """As `agent` took part in it, on `version` of its settings if that is known."""
    started = detail.metadata.start_time_unix_secs
    started_at = datetime.fromtimestamp(started, UTC) if started else None
    blank = _blanker(detail)
    nodes = version.workflow.nodes if version else {}
    read, handoffs, opening = read_turns(detail.transcript, agent, detail.agent_id, started_at, documents, nodes)
    values = {name: blank(value) for name, value in (_variables(detail, started_at) | opening).items()}
    if version and started_at:
        zone, shown = values.get(state.ZONE) or version.timezone, version.variables
        values |= {name: value for name, value in state.clock(started_at, zone).items() if name in shown}
        read = list(state.with_clock(read, started_at, zone, shown))
    turns = tuple(_blanked(turn, blank) for turn in read)
    # An override belongs to the agent that picked up.
    overrides = detail.conversation_initiation_client_data.conversation_config_override
    own = dig(overrides, "agent") if agent == detail.agent_id else None
    if greeting := as_text(dig(own, "first_message")):
        values["system__first_message"] = blank(variables.fill(greeting, values))
    own_prompt = blank(as_text(dig(own, "prompt", "prompt")))
    if version and not own_prompt:
        own_prompt = version.language_prompts.get(detail.metadata.main_language, "")
    template = own_prompt or (version.prompt if version else "")
    steps = {item.agent_metadata.workflow_node_id for item in detail.transcript if _is_said_by(agent, item)}
    # The facts hold only main's script of today.
    if (
        script := [text for node, texts in version.scripts.items() if node in steps for text in texts]
        if version
        else []
    ):
        values["system__owners_script"] = "\n".join(script)
    return Conversation(
        id=detail.conversation_id,
        turns=turns,
        prompt=variables.fill(template, values) or None,
        overridden=bool(own_prompt or (version and steps & version.step_prompts.keys())),
        variables=values,
        tools=_tools(version, detail, turns) if version else (),
        events=tuple(event.model_copy(update={"name": blank(event.name)}) for event in handoffs),
        has_gap=not version and any(_may_be_scripted(item) for item in detail.transcript if _is_said_by(agent, item)),
        started_at=started_at,
        channel=_channel(detail),
        customer=_customer(detail),
    )


def _tools(version: Version, detail: Detail, turns: Sequence[Turn]) -> tuple[dict[str, Any], ...]:
    """A workflow node's tools and an MCP server's are not listed. A call of one must not look made up."""
    listed = version.tools
    # A name that ElevenLabs gave no kind is only the model's word, and a customer can steer that.
    real = {use.call.tool_name for uses in tool_uses(detail.transcript) for use in uses if use.call.type}
    called = {turn.name or "" for turn in turns if turn.role == "tool"} & {*real, LOOKUP, ATTACHMENT}
    unlisted = called - {tool["function"]["name"] for tool in listed}
    return (*listed, *(definition({"name": name}) for name in sorted(unlisted)))


def _is_said_by(agent: str, item: Item) -> bool:
    return item.agent_metadata.agent_id == agent and bool(item.message.strip())


def _may_be_scripted(item: Item) -> bool:
    """It was said at a workflow node, and nothing shows that a model wrote it."""
    by_model = dig(item.llm_usage, "model_usage")
    return item.role.lower() != "user" and bool(item.agent_metadata.workflow_node_id) and not by_model


def _variables(detail: Detail, started_at: datetime | None) -> dict[str, str]:
    """As they stood at the start. The record holds those of the end, the time included."""
    found = dict(detail.conversation_initiation_client_data.dynamic_variables)
    changes = [change for uses in tool_uses(detail.transcript) for use in uses for change in state.updates(use.result)]
    found |= {name: old for name, old, _ in reversed(changes)}
    values = {as_text(name): as_text(value) for name, value in found.items() if value is not None}
    if started_at:
        times = state.clock(started_at, values.get(state.ZONE, ""))
        values |= {name: value for name, value in times.items() if name in values}
    return {name: value for name, value in values.items() if state.is_kept(name)}


def _blanked(turn: Turn, blank: Callable[[str], str]) -> Turn:
    sets = tuple((name, blank(value)) for name, value in turn.sets)
    return turn.model_copy(update={"text": blank(turn.text), "arguments": blank(turn.arguments), "sets": sets})


def _blanker(detail: Detail) -> Callable[[str], str]:
    """A tool can echo a token in its result, or return the value that a secret variable is then set to."""
    return partial(echoes.blanked, values=set(_secrets(detail)))


def _credentials(call: Call) -> Iterator[str]:
    """An integration's details lie one level deeper than a webhook's."""
    for part in found_under(call.tool_details, "headers", "query_params", "path_params"):
        for name, value in part.items() if isinstance(part, dict) else ():
            # What the agent wrote itself, such as a `keyword`, is no secret.
            if _SECRET_NAME.search(name) and as_text(value) not in call.params_as_json:
                last = as_text(value).rpartition(" ")[2]
                yield from [last] * echoes.may_be_a_credential(name, last)


def _secrets(detail: Detail) -> Iterator[str]:
    named = list(detail.conversation_initiation_client_data.dynamic_variables.items())
    for use in (use for uses in tool_uses(detail.transcript) for use in uses):
        yield from _credentials(use.call)
        named += [(name, value) for name, *both in state.updates(use.result) for value in both]
    for name, value in named:
        if name.lower().startswith(state.SECRET):
            yield from (as_text(value), as_text(value).removeprefix("Bearer "))


def _channel(detail: Detail) -> str | None:
    metadata = detail.metadata
    source = metadata.conversation_initiation_source
    if metadata.sms or source == "twilio_sms":
        return "sms"
    heard = any(item.source_medium == "audio" for item in detail.transcript)
    typed = any(item.source_medium == "text" for item in detail.transcript)
    if metadata.phone_call or (not metadata.text_only and (heard or (metadata.text_only is False and not typed))):
        return "voice"
    if metadata.whatsapp or source == "whatsapp":
        return "whatsapp"
    return "chat" if metadata.text_only or typed else None


def _customer(detail: Detail) -> str | None:
    metadata = detail.metadata
    number = metadata.phone_call.get("external_number") or metadata.sms.get("sms_user_phone_number")
    return as_text(number or metadata.whatsapp.get("whatsapp_user_id")) or detail.user_id or None
