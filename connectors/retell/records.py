"""The parts of Retell's calls and chats that the judge reads."""

from typing import Any

from pydantic import Field

from connectors.hosted.shapes import Entries, Moment, Shape, Table, Text


class Entry(Shape):
    role: Text
    content: Any = None
    created_timestamp: Moment | None = None
    multimedia: Entries = Field(default=[])
    digit: Text = ""
    tool_call_id: Text = ""
    type: Text = ""
    name: Text = ""
    arguments: Text = ""
    successful: bool = True
    new_state_name: Text = ""
    new_node_id: Text = ""


class Session(Shape):
    """A call or a chat."""

    call_id: Text = ""
    chat_id: Text = ""
    agent_id: Text = ""
    agent_version: int | None = None
    version: int | None = None
    call_status: Text = ""
    chat_status: Text = ""
    call_type: Text = ""
    chat_type: Text = ""
    direction: Text = ""
    from_number: Text = ""
    to_number: Text = ""
    start_timestamp: Moment | None = None
    duration_ms: float | None = None
    disconnection_reason: Text = ""
    transfer_destination: Text = ""
    knowledge_base_retrieved_contents_url: Text = Field(default="", repr=False)
    retell_llm_dynamic_variables: Table = Field(default={}, repr=False)
    collected_dynamic_variables: Table = Field(default={}, repr=False)
    custom_sip_headers: Table = Field(default={}, repr=False)
    access_token: Text = Field(default="", repr=False)
    pre_session_transcript_with_tool_calls: Entries = Field(default=[])
    pre_session_message_with_tool_calls: Entries = Field(default=[])
    transcript_with_tool_calls: Entries = Field(default=[])
    scrubbed_transcript_with_tool_calls: Entries = Field(default=[])
    message_with_tool_calls: Entries = Field(default=[])
    transcript_object: Entries = Field(default=[])
    transcript: str | None = None

    @property
    def id(self) -> str:
        return self.chat_id or self.call_id

    @property
    def ran_on(self) -> int | None:
        return self.version if self.agent_version is None else self.agent_version
