"""A conversation under diagnosis: how its steps are numbered, what each holds, and what the agent knew by then."""

import json
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Hashable, Iterator, Set
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from boundaries.detectors.calls import failed, parsed
from boundaries.grounds import Facts, unescaped
from boundaries.words import plain
from connectors.conversation import Conversation, Turn
from judge.diagnosis import tools
from judge.diagnosis.record import Evidence
from judge.diagnosis.terms import numbers, terms
from judge.diagnosis.tools import Tool

_LONGEST_VALUE = 300
_LONGEST_REQUEST = 20_000


@dataclass(frozen=True)
class Trace:
    """Checks count in turns. Only what they cite is numbered in steps, which differ for the short form."""

    conversation: Conversation
    facts: Facts = field(default_factory=Facts)
    steps: tuple[int, ...] = ()
    event_steps: tuple[int, ...] = ()
    final_answer: int | None = None
    """The short form's step for it."""
    after: int = 0
    """Turns up to this one are only context."""

    def turn(self, number: int) -> Turn:
        return self.conversation.turns[number - 1]

    def step(self, number: int) -> int:
        return self.steps[number - 1] if self.steps else number

    def event_step(self, index: int) -> int:
        """Outside the short form an event is no step, and counts to the turn that it follows."""
        if self.event_steps:
            return self.event_steps[index]
        return max(1, min(self.conversation.events[index].after, len(self.conversation.turns)))

    def fields(self, number: int) -> dict[str, str]:
        turn = self.turn(number)
        if turn.role != "tool":
            return {"final_answer" if self.step(number) == self.final_answer else "text": turn.text}
        each = {f"arguments.{path}": tools.written(value) for path, value in self.arguments(number).items()}
        return {"tool": turn.name or "", "arguments": turn.arguments, "result": turn.text, **each}

    def cite(self, number: int, name: str = "text", value: str | None = None) -> Evidence:
        fields = self.fields(number)
        name = "final_answer" if name == "text" and "final_answer" in fields else name
        whole = fields.get(name, "") if value is None else value
        return Evidence(step=self.step(number), field=name, value=whole[:_LONGEST_VALUE])

    def cite_event(self, index: int) -> Evidence:
        name = self.conversation.events[index].name
        return Evidence(step=self.event_step(index), field="event", value=name[:_LONGEST_VALUE])

    def holds(self, evidence: Evidence) -> bool:
        """Whether that step has that field, with that value in it."""
        if evidence.field == "event":
            events = enumerate(self.conversation.events)
            texts = [f"{e.name} {e.detail}" for index, e in events if self.event_step(index) == evidence.step]
        else:
            there = (self.fields(n) for n, _ in self.conversation.numbered() if self.step(n) == evidence.step > 0)
            texts = [fields[evidence.field] for fields in there if evidence.field in fields]
        wanted = plain(evidence.value)
        return any(wanted in plain(f"{text} {unescaped(text)}") if wanted else not text.strip() for text in texts)

    @cached_property
    def tools(self) -> dict[str, Tool]:
        return tools.declared(self.conversation)

    def tool(self, number: int) -> Tool:
        return self._called[self.turn(number).name or ""]

    @cached_property
    def _called(self) -> dict[str, Tool]:
        return {name: Tool(name) for name in {turn.name or "" for turn in self.conversation.turns}} | self.tools

    def arguments(self, number: int) -> dict[str, Any]:
        return self._arguments[number - 1]

    @cached_property
    def _arguments(self) -> list[dict[str, Any]]:
        return [dict(tools.leaves(parsed(turn.arguments))) for turn in self.conversation.turns]

    def own(self, role: str) -> list[int]:
        """The turns of one role that are under diagnosis."""
        return [number for number, turn in self.conversation.numbered(self.after) if turn.role == role]

    @cached_property
    def calls(self) -> list[int]:
        return [number for number, turn in self.conversation.numbered() if turn.role == "tool"]

    @cached_property
    def failures(self) -> set[int]:
        return {number for number in self.calls if failed(self.turn(number))}

    def exchange(self, number: int) -> range:
        """The turns between the user's message before this one and the next."""
        asked = self._asked
        return range(asked[bisect_left(asked, number) - 1] + 1, asked[bisect_right(asked, number)])

    @cached_property
    def _asked(self) -> list[int]:
        said = (number for number, turn in self.conversation.numbered() if turn.role == "user")
        return [0, *said, len(self.conversation.turns) + 1]

    def calls_beside(self, number: int) -> list[int]:
        exchange = self.exchange(number)
        return self.calls[bisect_left(self.calls, exchange.start) : bisect_left(self.calls, exchange.stop)]

    def replies_to(self, number: int) -> list[int]:
        """What the agent said after this turn, before the user spoke again."""
        return [n for n in self.exchange(number) if n > number and self.turn(n).role == "agent" and self.turn(n).text]

    def was_retried(self, number: int) -> bool:
        """It failed, and a later call of the same tool did not."""
        later = (n for n in self.calls if n > number and self.turn(n).name == self.turn(number).name)
        return number in self.failures and any(n not in self.failures for n in later)

    def request(self, number: int) -> str:
        return self.conversation.last_customer_text(number)[-_LONGEST_REQUEST:]

    def said(self, number: int, *roles: str) -> str:
        """The end of what these speakers had said before a turn."""
        texts, room = [], _LONGEST_REQUEST
        for turn in reversed(self.conversation.turns[: number - 1]):
            if turn.role in roles and room > 0:
                texts.append(turn.text[-room:])
                room -= len(turn.text)
        return "\n".join(reversed(texts))

    def has_gap(self, number: int) -> bool:
        """The log leaves out something that the agent had seen by then."""
        return self.conversation.has_gap or not all(turn.answered for turn in self.conversation.turns[: number - 1])

    def knew_words(self, text: str, number: int) -> bool:
        return all(self._words.get(term, number) < number for term in terms(text))

    def knew_number(self, value: float, number: int) -> bool:
        return self._numbers.get(abs(value), number) < number

    @cached_property
    def _words(self) -> dict[Hashable, int]:
        return self._first_seen(terms)

    @cached_property
    def _numbers(self) -> dict[Hashable, int]:
        return self._first_seen(numbers)

    def _first_seen(self, read: Callable[[str], Set[Any]]) -> dict[Hashable, int]:
        seen: dict[Hashable, int] = {}
        for number, text in self._given():
            seen |= dict.fromkeys(read(text) - seen.keys(), number)
        return seen

    def _given(self) -> Iterator[tuple[int, str]]:
        conversation = self.conversation
        schemas = json.dumps(conversation.tools, ensure_ascii=False)
        setup = (conversation.prompt or "", schemas, *conversation.variables.values(), *self.facts.all_texts())
        yield from ((0, text) for text in setup)
        yield from ((n, value) for n, turn in conversation.numbered() for _, value in turn.sets)
        yield from ((n, f"{unescaped(t.text)}\n{t.envelope}") for n, t in conversation.numbered() if t.role != "agent")
