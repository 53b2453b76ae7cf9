"""The parts of Vapi's calls and chats that the judge reads."""

from typing import Any

from pydantic import Field

from connectors.hosted.shapes import Entries, Moment, Shape, Table, Text


class Function(Shape):
    name: Text
    arguments: Text = ""


class ToolCall(Shape):
    id: Text = ""
    function: Function


class Entry(Shape):
    """A call's has `message` and `result`. A chat's is OpenAI's, with `content`."""

    role: Text
    message: str | None = None
    content: Any = None
    refusal: Text = ""
    time: Moment | None = None
    assistant_id: Text = ""
    tool_calls: list[ToolCall] = Field(default=[])
    tool_call_id: Text = ""
    name: Text = ""
    result: Text = ""
    error: Text = ""


class Artifact(Shape):
    messages: Entries = Field(default=[])
    messages_open_ai_formatted: Entries = Field(default=[])
    transcript: Text = ""
    variable_values: Table = Field(default={}, repr=False)
    """Read only to learn which secrets to blank out elsewhere."""


class Run(Shape):
    id: Text
    created_at: Moment | None = None
    updated_at: Moment | None = None
    assistant_id: Text = ""
    squad_id: Text = ""
    assistant: Table = Field(default={}, repr=False)
    assistant_overrides: Table = Field(default={}, repr=False)
    squad: Table = Field(default={}, repr=False)
    squad_overrides: Table = Field(default={}, repr=False)
    customer: Table = Field(default={})
    phone_number: Table = Field(default={}, repr=False)
    messages: Entries = Field(default=[])


class Call(Run):
    type: Text = ""
    status: Text = "ended"
    ended_reason: Text = ""
    started_at: Moment | None = None
    artifact: Artifact = Artifact()
    transcript: Text = ""


class Chat(Run):
    """One exchange. `messages` is what came before it."""

    session_id: Text = ""
    previous_chat_id: Text = ""
    input: str | Entries = Field(default=[])
    output: Entries = Field(default=[])
