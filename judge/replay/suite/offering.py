"""Tools for a case whose log lists none. A replay that is offered no tool can never make the call that is expected."""

from collections.abc import Iterator
from typing import Any

from sqlmodel import Session, col, select

from boundaries.detectors import calls
from connectors.conversation import Conversation
from judge.records.assertions import ArgumentEquals, ToolCalled, ToolNotCalled
from judge.records.cases import Case
from judge.store import queries
from judge.store.tables.core import ConversationRow

_CONVERSATIONS_SEARCHED = 20
_TYPES = {str: "string", bool: "boolean", int: "number", float: "number", list: "array", dict: "object"}


def with_tools(db: Session, agent: str, case: Case, source: Conversation) -> Case:
    """The agent's own, if its logs define all that the case needs. Otherwise what the calls in `source` show."""
    if case.history.tools or not (shown := _shown(case, source)):
        return case
    guessed = tuple(
        {"type": "function", "function": {"name": name, "parameters": {"type": "object", "properties": properties}}}
        for name, properties in shown.items()
    )
    tools = next((one.tools for one in _newest(db, agent) if shown.keys() <= one.descriptions.keys()), guessed)
    return case.but(history=case.history.model_copy(update={"tools": tools}))


def _newest(db: Session, agent: str) -> Iterator[Conversation]:
    query = select(ConversationRow).filter_by(agent=agent, expired=False).order_by(col(ConversationRow.at).desc())
    logged = map(queries.conversation_in, db.exec(query.limit(_CONVERSATIONS_SEARCHED)).all())
    return (conversation for conversation in logged if not conversation.overridden)


def _shown(case: Case, source: Conversation) -> dict[str, dict[str, Any]]:
    """Each tool's parameters. A forbidden tool that only ever failed may be one that the agent made up."""
    forbidden = {one.tool for one in case.expect if isinstance(one, ToolNotCalled)}
    tools: dict[str, dict[str, Any]] = {}
    for turn in source.turns:
        if turn.role == "tool" and turn.name and not (turn.name in forbidden and calls.failed(turn)):
            given = calls.parsed(turn.arguments or "{}")
            typed = {key: _schema(value) for key, value in given.items()} if isinstance(given, dict) else {}
            tools[turn.name] = tools.get(turn.name, {}) | typed
    for one in case.expect:
        if isinstance(one, ToolCalled | ArgumentEquals):
            properties = tools.setdefault(one.tool, {})
            if isinstance(one, ArgumentEquals) and "." not in one.argument:
                properties[one.argument] = _schema(one.value)
    return tools


def _schema(value: object, levels: int = 5) -> dict[str, Any]:
    if value is None or not levels:
        return {}
    schema: dict[str, Any] = {"type": _TYPES.get(type(value), "string")}
    if isinstance(value, dict):
        schema["properties"] = {key: _schema(item, levels - 1) for key, item in value.items()}
    elif isinstance(value, list):
        schema["items"] = _schema(value[0] if value else None, levels - 1)
    return schema
