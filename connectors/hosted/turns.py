"""Putting a transcript's entries together as turns, and what a record comes to."""

import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from connectors.conversation import Conversation, Event, Role, Turn
from connectors.hosted.shapes import Table, function
from connectors.protocols import Problem

LOOKUP = "knowledge_base_lookup"
"""Stands for passages that the agent was shown and the record lacks, so that their values are not called invented."""


@dataclass(frozen=True)
class Reading:
    """With no conversation, a final one had nothing to judge, and any other has no transcript yet."""

    conversation: Conversation | None = None
    problems: Sequence[Problem] = ()
    is_final: bool = True


class Turns:
    def __init__(self, where: str) -> None:
        self.turns: list[Turn] = []
        self.events: list[Event] = []
        self.problems: list[Problem] = []
        self.opening: dict[str, str] = {}
        """Variables that were set before any turn."""
        self.taker: str | None = None
        """Another agent that has the call now. It counts as staff."""
        self._where = where
        self._waiting: defaultdict[str, deque[int]] = defaultdict(deque)

    def say(self, role: Role, text: str, at: datetime | None = None, name: str | None = None) -> None:
        if role == "agent" and self.taker:
            role, name = "staff", self.taker
        if text := unicodedata.normalize("NFC", text).strip():
            self.turns.append(Turn(role=role, text=text, name=name, at=at))

    def call(self, call_id: str, name: str, arguments: str = "", at: datetime | None = None) -> None:
        self._waiting[call_id].append(len(self.turns))
        if self.taker:
            self.turns.append(Turn(role="staff", name=self.taker, text=f"[{name}]", at=at))
        else:
            self.turns.append(Turn(role="tool", name=name, arguments=arguments, answered=False, at=at))

    def answer(self, call_id: str, text: str, name: str = "", failed: bool = False) -> None:
        """It goes with its call, however many entries later it comes."""
        if not self._waiting[call_id]:
            self.call(call_id, name or "unnamed_tool")
        turn = self.turns[place := self._waiting[call_id].popleft()]
        told = {"text": text, "answered": True, "failed": failed}
        self.turns[place] = turn.model_copy(update=told if turn.role == "tool" else {"text": f"{turn.text} {text}"})

    def set(self, values: Mapping[str, str]) -> None:
        if self.turns:
            self.turns[-1] = setting(self.turns[-1], values)
        else:
            self.opening |= values

    def hand_over(self, taker: str | None) -> None:
        if taker and taker != self.taker:
            self.events.append(Event(kind="handoff", name=taker, after=len(self.turns)))
        self.taker = taker

    def unknown(self, what: str) -> None:
        """It may have been the agent's words. Words that are not logged keep a conversation from being clean."""
        self.turns.append(Turn(role="agent", answered=False))
        message = f"has {what[:60]}, which the judge does not understand, so it is not fully checked"
        if (problem := Problem(self._where, message, "told")) not in self.problems:
            self.problems.append(problem)

    def from_text(self, transcript: str) -> None:
        """A transcript that is only lines such as `User: ...`."""
        before, *parts = re.split(r"(?im)^(user|ai|agent|assistant|bot): ?", transcript)
        if before.strip():
            self.unknown("a transcript that names no speaker")
        for speaker, text in zip(parts[::2], parts[1::2], strict=True):
            self.say("user" if speaker.lower() == "user" else "agent", text)
        self.lacks_calls()

    def lacks_calls(self) -> None:
        self.problems.append(Problem(self._where, "has only its words, so any tool calls are missing", "passed"))

    def tools(self, listed: Sequence[Table]) -> tuple[Table, ...]:
        """An MCP server's tools are not listed, nor those removed since. A call of one must not look made up."""
        called = {turn.name or "" for turn in self.turns if turn.role == "tool"}
        unlisted = called - {tool["function"]["name"] for tool in listed}
        return (*listed, *map(function, sorted(unlisted))) if listed else ()


def setting(turn: Turn, values: Mapping[str, str]) -> Turn:
    return turn.model_copy(update={"sets": tuple((dict(turn.sets) | dict(values)).items())})
