"""The conversation model: what every source yields and every check reads."""

from collections.abc import Iterator, Mapping
from copy import deepcopy
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import Any, Literal

from pydantic import BaseModel, ConfigDict, Field

Role = Literal["user", "agent", "staff", "tool"]
Dating = Literal["zoned", "local", "none"]
"""How a log gives a time: with its zone, without one, so that it was taken for UTC, or not at all."""
UNSTATED = timezone(timedelta(), "unstated")
"""The zone of a time that was read without one. It counts as UTC until the judge knows a better one."""
Arrival = Literal["appended", "new", "copied", "rewritten"]
"""How a record came: at the end of a known log, in a new one, in a file that repeats another, or by an edit."""


def clock_of(at: datetime | None) -> Dating:
    return "none" if at is None else "local" if at.tzinfo is UNSTATED else "zoned"


def in_utc(at: datetime, zone: tzinfo) -> datetime:
    """A time with no zone of its own is in `zone`."""
    return at.replace(tzinfo=at.tzinfo or zone).astimezone(zone if zone is UNSTATED and not at.tzinfo else UTC)


class Record(BaseModel):
    """Immutable data that passes from one step to the next."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Turn(Record):
    """One message, or one tool call together with its result."""

    role: Role
    text: str = ""
    """What was said. For a tool, its result."""
    name: str | None = None
    arguments: str = ""
    """As the agent wrote them, which is not always valid JSON."""
    answered: bool = True
    """False when the log leaves out a tool's result, or a message's words."""
    failed: bool = False
    """The log marks a tool's result as an error, whatever its text says."""
    envelope: str = ""
    """What the agent got with a customer's words, such as a name, a subject or a signature. It grounds values."""
    has_file: bool = False
    """It came with a picture or a document, which the agent may have read and the judge has not."""
    sets: tuple[tuple[str, str], ...] = ()
    """Variables by their names, with the values that they have from the next turn on."""
    id: str | None = None
    """The channel's own id, for a turn that came as a single message."""
    at: datetime | None = None
    prompt_version: str | None = None
    synthetic: bool = False
    """Made up for a replay: a simulated customer's words, or a result that is not on record."""

    @property
    def identity(self) -> tuple[str | None, str]:
        """What stays the same each time the turn is read. A tool's result may be logged later than the call."""
        return (self.name, self.arguments) if self.role == "tool" else (self.role, self.text)


class Event(Record):
    """Something in a trace that is neither a message nor a tool call."""

    kind: Literal["handoff", "guardrail", "error", "custom"]
    name: str
    """For a handoff, the agent that takes over."""
    after: int
    """How many turns came before it."""
    detail: str = ""
    failed: bool = False
    """A guardrail tripped, or the step ended in an error."""


class Conversation(Record):
    id: str
    turns: tuple[Turn, ...]
    prompt: str | None = None
    """The prompt as the agent saw it, variables filled in, if the log shows it."""
    template: str | None = Field(default=None, exclude=True)
    """The stored prompt that it ran on, if the log names one by its version."""
    overridden: bool = False
    """It ran on a prompt of its own, so it says nothing about the stored one."""
    variables: dict[str, str] = {}
    """As they stood before the first turn."""
    tools: tuple[dict[str, Any], ...] = ()
    """The tools on offer, in OpenAI's function format."""
    events: tuple[Event, ...] = ()
    unread: tuple[str, ...] = ()
    """The types of the parts that its reader did not understand. With any, it is never clean."""
    has_gap: bool = False
    """Something that the agent was given is not on record, such as the thread's start. It might hold any value."""
    started_at: datetime | None = None
    channel: str | None = None
    customer: str | None = None
    clock: Dating = Field(default="zoned", exclude=True)
    zone: str | None = Field(default=None, exclude=True)
    """Of a local clock, if the source names it."""
    nameless: bool = Field(default=False, exclude=True)
    """The log gives no id, so `id` comes from the content."""
    record: str = Field(default="", exclude=True)
    """Then, a digest of all that its record holds, however the JSON is spelled."""
    place: str = Field(default="", exclude=True)
    """Where in which log it stands. That stays the same through rotation."""
    arrival: Arrival = Field(default="new", exclude=True)
    swept: bool = Field(default=False, exclude=True)
    """Fetched in a search for late ones. It may have been read before, under other settings or before a redaction."""

    def numbered(self, after: int = 0) -> Iterator[tuple[int, Turn]]:
        """The turns that follow the first `after`, counted from 1."""
        return enumerate(self.turns[after:], after + 1)

    def last_customer_text(self, before: int) -> str:
        """What turn `before` answers: the customer's latest run of messages."""
        said: list[str] = []
        for index in range(before - 2, -1, -1):
            if self.turns[index].role == "user":
                said.append(self.turns[index].text)
            elif said:
                break
        return "\n".join(reversed(said))

    @property
    def latest_variables(self) -> dict[str, str]:
        return self.variables | {name: value for turn in self.turns for name, value in turn.sets}

    def with_turns(self, *turns: Turn) -> "Conversation":
        return self.model_copy(update={"turns": turns})

    @property
    def descriptions(self) -> dict[str, str]:
        """Of the tools on offer, by their names."""
        functions = (tool["function"] for tool in self.tools if isinstance(tool.get("function"), dict))
        return {str(function.get("name")): str(function.get("description") or "") for function in functions}

    def with_descriptions(self, descriptions: Mapping[str, str]) -> "Conversation":
        if not descriptions:
            return self
        tools = deepcopy(self.tools)
        for function in (tool.get("function") for tool in tools):
            if isinstance(function, dict) and (name := str(function.get("name"))) in descriptions:
                function["description"] = descriptions[name]
        return self.model_copy(update={"tools": tools})
