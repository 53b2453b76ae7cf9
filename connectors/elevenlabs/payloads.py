"""The parts of a conversation that the judge reads. Whatever is not named here is dropped on arrival."""

import contextlib
import json
from typing import Annotated, Any

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from connectors.formats.openai_chat import MAX_MESSAGES, as_text

Text = Annotated[str, BeforeValidator(as_text)]
UnixTime = Annotated[float, Field(ge=0, lt=1e11)]


class Payload(BaseModel):
    """New keys and new values of an enum appear without notice, and null means the same as absent."""

    model_config = ConfigDict(frozen=True, extra="ignore")

    @model_validator(mode="before")
    @classmethod
    def _without_nulls(cls, data: Any) -> Any:
        return {key: value for key, value in data.items() if value is not None} if isinstance(data, dict) else data


def first_fault(error: ValidationError) -> str:
    """Where and what, without the value."""
    fault = error.errors()[0]
    problem = "must be a JSON object" if fault["type"] == "model_type" else fault["msg"].lower()
    return f"{'.'.join(map(str, fault['loc'])) or 'the top level'}: {problem}"


def dig(data: object, *keys: str) -> Any:
    for key in keys:
        data = data.get(key) if isinstance(data, dict) else None
    return data


class Call(Payload):
    type: Text = ""
    request_id: Text = ""
    tool_name: Text
    params_as_json: Text = ""
    tool_has_been_called: bool = False
    tool_details: dict[str, Any] = Field(default={}, repr=False)
    """Read only to learn which secrets to blank out elsewhere."""


class Result(Payload):
    type: Text = ""
    request_id: Text = ""
    tool_name: Text = ""
    result_value: Text = ""
    raw_error_message: Text = ""
    is_error: bool = False
    is_blocked: bool = False
    tool_has_been_called: bool = False
    result: Any = None
    dynamic_variable_updates: list[dict[str, Any]] = Field(default=[], repr=False)

    @property
    def parsed(self) -> Any:
        with contextlib.suppress(ValueError, RecursionError):
            return self.result or json.loads(self.result_value)
        return None

    @property
    def kind(self) -> str:
        return as_text(dig(self.parsed, "result_type"))


class Step(Payload):
    """What a workflow ran while it followed an edge."""

    requests: list[Call] = []
    results: list[Result] = []


class Speaker(Payload):
    agent_id: Text = ""
    branch_id: Text = ""
    version_id: Text = ""
    workflow_node_id: Text = ""


class Chunk(Payload):
    document_id: Text = ""


class Retrieval(Payload):
    chunks: list[Chunk] = []


class Item(Payload):
    role: Text
    message: Text = ""
    time_in_call_secs: Annotated[float, Field(gt=-1e9, lt=1e9)] = 0
    agent_metadata: Speaker = Speaker()
    tool_calls: list[Call] = []
    tool_results: list[Result] = []
    rag_retrieval_info: Retrieval = Retrieval()
    used_static_kb_document_ids: list[Text] = []
    source_medium: Text = ""
    llm_usage: object = Field(default=None, repr=False)
    file_input: object = Field(default=None, repr=False)
    file_inputs: object = Field(default=None, repr=False)
    contextual_update_info: dict[str, Any] = {}

    @property
    def has_file(self) -> bool:
        return bool(self.file_input or self.file_inputs) or self.source_medium in ("image", "file")

    @property
    def documents(self) -> set[str]:
        return {*self.used_static_kb_document_ids, *(chunk.document_id for chunk in self.rag_retrieval_info.chunks)}


class Metadata(Payload):
    start_time_unix_secs: UnixTime | None = None
    text_only: bool | None = None
    main_language: Text = ""
    conversation_initiation_source: Text = ""
    phone_call: dict[str, Any] = {}
    whatsapp: dict[str, Any] = {}
    sms: dict[str, Any] = {}


class ClientData(Payload):
    dynamic_variables: dict[str, Any] = Field(default={}, repr=False)
    conversation_config_override: dict[str, Any] = {}


class Row(Payload):
    """A conversation as the list shows it."""

    conversation_id: Text
    agent_id: Text = ""
    branch_id: Text = ""
    status: Text = ""
    conversation_initiation_source: Text = ""
    start_time_unix_secs: UnixTime


class Detail(Payload):
    conversation_id: Text
    agent_id: Text = ""
    branch_id: Text = ""
    version_id: Text = ""
    user_id: Text = ""
    status: Text = "done"
    transcript: Annotated[list[Item], Field(max_length=MAX_MESSAGES)] = []
    visited_agents: list[Speaker] = []
    metadata: Metadata = Metadata()
    conversation_initiation_client_data: ClientData = ClientData()

    @property
    def speakers(self) -> list[Speaker]:
        """Each record of who took part and on which version, the surest first."""
        first = Speaker(agent_id=self.agent_id, branch_id=self.branch_id, version_id=self.version_id)
        return [first, *(item.agent_metadata for item in self.transcript), *self.visited_agents]


def is_delegated(record: Row | Metadata) -> bool:
    """Another agent ran this one as a tool, so its "user" is no customer."""
    return record.conversation_initiation_source == "subagent_tool"


def is_final(status: str) -> bool:
    return status in ("done", "failed")
