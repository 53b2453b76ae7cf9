"""From a transcript's items to turns: results joined to their calls, workflow steps unpacked, routing left out."""

import unicodedata
from collections import defaultdict, deque
from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from connectors.conversation import Event, Role, Turn
from connectors.elevenlabs.payloads import Call, Item, Result, Step, dig
from connectors.elevenlabs.state import NODE, set_by, setting
from connectors.formats.openai_chat import as_text

SILENCE = "..."
FAILED = "Error: "
UNKNOWN = "Error, outcome unknown: "
"""The agent stopped waiting for the tool, which may have acted all the same."""
LOOKUP = "knowledge_base_lookup"
"""Stands for passages that the agent was shown and the log lacks, so that a value from them is not called invented."""
ATTACHMENT = "attached_file"
"""Likewise for a photo or a document that came with words."""

_TEXT_NOT_SHOWN = ("knowledge_base_success", "start_procedure_success")
_MAX_NESTING = 20


@dataclass
class Use:
    """A call, and its result once that has come."""

    call: Call
    result: Result | None = None
    in_workflow: bool = False

    @property
    def is_routing(self) -> bool:
        """The workflow's own doing, and not the agent's."""
        is_node = self.in_workflow and self.updates_state
        return is_node or self.call.type == "workflow" or self.call.tool_name.startswith("notify_condition_")

    @property
    def updates_state(self) -> bool:
        """An owner's webhook may have the same name."""
        return self.call.tool_name == "update_state" and self.call.type in ("", "system")

    @property
    def turn(self) -> Turn:
        called = Turn(role="tool", name=self.call.tool_name, arguments=self.call.params_as_json, answered=False)
        if not (result := self.result):
            return called
        text = result.result_value or result.raw_error_message or as_text(result.result)
        if failed := result.is_error or result.is_blocked:
            text = (UNKNOWN if "abandoned" in text else FAILED) + text
        told = {"text": text, "answered": result.kind not in _TEXT_NOT_SHOWN, "failed": failed}
        return setting(called.model_copy(update=told), set_by(result))


def tool_uses(items: Sequence[Item]) -> list[list[Use]]:
    """For each item, the calls that begin in it. A result may come any number of items later."""
    waiting: defaultdict[str, deque[Use]] = defaultdict(deque)

    def begun(calls: Sequence[Call], results: Sequence[Result], depth: int) -> Iterator[Use]:
        for call in calls:
            waiting[call.request_id].append(use := Use(call, in_workflow=depth > 0))
            yield use
        for result in results:
            if not waiting[result.request_id]:
                unlogged = Call(type=result.type, request_id=result.request_id, tool_name=result.tool_name)
                yield from begun([unlogged], [], depth)
            use = waiting[result.request_id].popleft()
            use.result = result
            steps = dig(result.parsed, "steps") if use.is_routing or result.type == "workflow" else None
            for step in map(Step.model_validate, steps if isinstance(steps, list) and depth < _MAX_NESTING else ()):
                yield from begun(step.requests, step.results, depth + 1)

    return [list(begun(item.tool_calls, item.tool_results, 0)) for item in items]


def read_turns(
    items: Sequence[Item],
    agent: str,
    first_agent: str,
    started_at: datetime | None,
    documents: Container[str],
    steps: Container[str],
) -> tuple[list[Turn], list[Event], dict[str, str]]:
    """The turns as `agent` is judged on them, the handoffs, and the variables that were set before any turn.

    Any other agent counts as staff. `documents` are among the facts, and `steps` are the agent's workflow nodes.
    """
    opening: dict[str, str] = {}
    step = ""
    read: list[Turn] = []
    handoffs: list[Event] = []
    agents = {item.agent_metadata.agent_id for item in items}
    nodes = {item.agent_metadata.workflow_node_id for item in items}
    speaking, looked_up = first_agent, False

    def note(values: dict[str, str]) -> None:
        """What no turn of its own sets goes with the one before."""
        if latest := turns or read:
            latest[-1] = setting(latest[-1], values)
        else:
            opening.update(values)

    for item, uses in zip(items, tool_uses(items), strict=True):
        speaking = item.agent_metadata.agent_id or speaking
        turns: list[Turn] = []
        if speaking == agent and step != item.agent_metadata.workflow_node_id in steps:
            note({NODE: (step := item.agent_metadata.workflow_node_id)})
        if not looked_up and any(document not in documents for document in item.documents):
            looked_up = True
            turns.append(Turn(role="tool", name=LOOKUP, answered=False))
        if said := _said(item, "agent" if speaking == agent else "staff", speaking):
            if item.has_file and said.role == "user" and said.answered:
                turns.append(Turn(role="tool", name=ATTACHMENT, answered=False))
            turns.append(said)
        for use in uses:
            goal = _transfer_goal(use)
            is_node = goal in nodes or (use.in_workflow and goal not in agents and not goal.startswith("agent_"))
            if use.is_routing or (goal and (is_node or goal == speaking)):
                note(set_by(use.result))
                continue
            turn = use.turn
            if speaking != agent:
                turn = Turn(role="staff", name=speaking, text=f"[{turn.name}] {turn.text}", answered=turn.answered)
                turn = setting(turn, set_by(use.result))
            turns.append(turn)
            handoff = _handoff(use, speaking, len(read) + len(turns))
            if handoff and (speaking == agent or not handoff.failed):
                handoffs.append(handoff)
            speaking = goal or speaking
        at = started_at and started_at + timedelta(seconds=item.time_in_call_secs)
        read += (turn.model_copy(update={"at": at}) for turn in turns)
    return read, handoffs, opening


def _handoff(use: Use, giver: str, after: int) -> Event | None:
    if not use.result:
        return None
    failed = use.turn.failed or use.result.kind.endswith("_error")
    if use.call.tool_name == "transfer_to_number":
        taker = as_text(dig(use.result.parsed, "transfer_number")) or "a phone number"
    # Within a workflow, one that failed may only have been a move between nodes.
    elif use.call.tool_name == "transfer_to_agent" and not (failed and use.in_workflow):
        taker = _transfer_goal(use) or "another agent"
    else:
        return None
    return Event(kind="handoff", name=taker, after=after, detail=f"from {giver}", failed=failed)


def _said(item: Item, role: Role, speaking: str) -> Turn | None:
    # Of an interrupted turn, `message` is the part that the customer heard.
    text = unicodedata.normalize("NFC", item.message).strip()
    if item.contextual_update_info:
        return Turn(role="staff", name="context", text=text) if text else None
    if item.role.lower() == "user":
        return Turn(role="user", text="" if text == SILENCE else text, answered=bool(text) or not item.has_file)
    return Turn(role=role, text=text, name=speaking if role == "staff" else None) if text else None


def _transfer_goal(use: Use) -> str:
    """The agent, or the workflow node, that a transfer reached."""
    reached = use.result and use.call.tool_name == "transfer_to_agent" and not use.result.is_error
    return as_text(dig(use.result.parsed, "to_agent")) if reached and use.result else ""
