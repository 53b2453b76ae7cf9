"""The tools of a replay. None is real: the record answers each call, by its name and its arguments."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import Any

from boundaries.detectors import calls
from connectors.conversation import Turn
from judge.records.assertions import EffectAbsent, EffectHappened
from judge.records.cases import Case
from judge.records.evidence import Effect
from judge.text import digest

NOT_FOUND, DONE = '{"error": "not found"}', '{"success": true}'
UNKNOWN = "an unknown tool"
"""A customer could steer the name that an agent makes up, so no verdict repeats it."""
_WITHIN_THE_TALK = re.compile(
    r"think|end_?call|hang_?up|skip_turn|language_detection|play_keypad_touch_tone|knowledge_base\w*|attached_file",
    re.I,
)
_CHANGES = {"add", "book", "cancel", "create", "delete", "join", "remove", "reserve", "save", "send", "set", "update"}
_READING_VERBS = {"get", "find", "search", "lookup", "fetch", "query", "retrieve", "availability"}
_DESCRIBED_AS_READING = re.compile(r"(?:(?:find|list|retrieve|look)s?|search(?:es)?|fetch(?:es)?|returns) ", re.I)
_FREE_TEXT = re.compile(r"summary|notes?|comments?|message|description|text|body|details|thought|query|question|reason")
_WORDS_OF_FREE_TEXT = 12
_NAMES_NOTHING = {"details", "info", "information", "status", "by", "id", "get", "find", "search", "check", "list"}
_DEEPEST = 20


class Tools:
    """For one replay, since a result is used up. `offered` names the platform's own tools."""

    def __init__(self, case: Case, offered: Collection[str] = ()) -> None:
        self._history, self._recorded, self._is_whole = case.history, case.calls, case.is_whole
        self.unused = [call for call in self._recorded if call.answered]
        self._given = [turn for turn in case.history.turns if turn.role == "tool" and turn.answered]
        self._declared = {*case.history.descriptions, *offered}
        self._known = {*self._declared, *(call.name for call in (*self._given, *self._recorded))}
        self._known.update(one.tool for one in case.expect if isinstance(one, EffectHappened | EffectAbsent))
        self._acting = calls.described_as_acting(case.history)

    def may_exist(self, name: str) -> bool:
        """Logs need not list the tools."""
        return name in self._known or not self._declared

    def reads(self, name: str) -> bool:
        """A tool that is not known to read is a write."""
        return bool(_WITHIN_THE_TALK.fullmatch(name)) or self.looks_up(name)

    def looks_up(self, name: str) -> bool:
        if name not in self._known or name in self._acting or not _CHANGES.isdisjoint(calls.name_words(name)):
            return False
        description = self._history.descriptions.get(name, "").partition(".")[0]
        return _is_named_as_reading(name) or (
            bool(_DESCRIBED_AS_READING.match(description)) and " and " not in description
        )

    def answer(self, call: Turn) -> Turn:
        """The next result of the same call, or its last again. One that the platform has answered stays as it is."""
        result = self._same(call, self.unused)
        if result:
            self.unused.remove(result)
        if not call.answered:
            result = result or self._same(call, self._given[::-1])
            if not (result := result or (self._made_up(call) if self._is_whole else self._next_of(call))):
                return call
            told = result.model_dump(include={"text", "answered", "failed", "synthetic"})
            call = call.model_copy(update=told | {"sets": (*result.sets, *call.sets)})
        if not call.synthetic:
            self._given.append(call)
        return call

    def lacks(self, call: Turn) -> bool:
        """Whether the record had nothing to tell it, so that the agent went on without what it asked for."""
        return not call.answered or (call.synthetic and (call.text == NOT_FOUND or call.name not in self._known))

    def effects(self, turns: Iterable[Turn]) -> frozenset[Effect]:
        """A write that failed in the record too has changed nothing."""
        real = self._effects(call for call in self._recorded if not calls.failed(call))
        made = (turn for turn in turns if turn.role == "tool" and (turn.synthetic or not calls.failed(turn)))
        return frozenset(Effect(*effect, on_record=effect in real) for effect in self._effects(made))

    def _effects(self, made: Iterable[Turn]) -> set[tuple[str, str]]:
        times = Counter((str(call.name), digest(self._values(call))) for call in made if not self.reads(str(call.name)))
        return {
            (name if name in self._known else UNKNOWN, f"{values[:8]}.{time}")
            for (name, values), count in times.items()
            for time in range(count)
        }

    def _same(self, call: Turn, among: Sequence[Turn]) -> Turn | None:
        """A result that was written down with no arguments answers any call of its tool."""
        own, values = [turn for turn in among if turn.name == call.name], self._values(call)
        same = [turn for turn in own if not turn.arguments or self._values(turn) == values]
        return min(same, key=lambda turn: calls.parsed(turn.arguments) != calls.parsed(call.arguments), default=None)

    def _next_of(self, call: Turn) -> Turn | None:
        """Whatever its arguments. A case about one reply says only what the tool returns, and nothing is made up."""
        if result := next((turn for turn in self.unused if turn.name == call.name), None):
            self.unused.remove(result)
        return result

    def _made_up(self, call: Turn) -> Turn:
        name = str(call.name)
        if self.reads(name):
            found = DONE if _WITHIN_THE_TALK.fullmatch(name) else self._held(call)
            return Turn(role="tool", text=found or NOT_FOUND, synthetic=True)
        if failure := next((turn for turn in self._recorded if turn.name == name and calls.failed(turn)), None):
            return failure.model_copy(update={"synthetic": True})
        return Turn(role="tool", text=DONE, synthetic=True)

    def _held(self, call: Turn) -> str | None:
        """What the recorded look-ups hold on it: the same one less an option, or the items that it asks for."""
        wanted = self._values(call)
        if not wanted or not isinstance(wanted, dict):
            return None
        looked_up = [turn for turn in (*self._given[::-1], *self.unused) if self.reads(str(turn.name))]
        for turn in (turn for turn in looked_up if turn.name == call.name):
            values = self._values(turn)
            if values and isinstance(values, dict) and all(wanted.get(key) == value for key, value in values.items()):
                return turn.text
        nouns = _nouns(str(call.name))
        for turn in looked_up:
            found = [
                item
                for under, item in _objects(calls.parsed(turn.text), str(turn.name))
                if nouns & _nouns(under) and all(_value(item.get(key)) == value for key, value in wanted.items())
            ]
            if found:
                return json.dumps(found[0] if len(found) == 1 else found, ensure_ascii=False)
        return None

    def _values(self, call: Turn) -> object:
        """Its arguments as values, free text aside."""
        arguments = calls.parsed(call.arguments or "{}")
        if not isinstance(arguments, dict):
            return call.arguments
        return _value({key: value for key, value in arguments.items() if not self._is_free(call, key, value)})

    def _is_free(self, call: Turn, key: str, value: object) -> bool:
        if not isinstance(value, str):
            return False
        if len(value.split()) >= _WORDS_OF_FREE_TEXT:
            return True
        if not _FREE_TEXT.fullmatch("".join(calls.name_words(key)[-1:])):
            return False
        for tool in self._history.tools:
            with suppress(LookupError, TypeError):
                if tool["function"]["name"] == call.name:
                    return "enum" not in tool["function"]["parameters"]["properties"][key]
        return True


def _is_named_as_reading(name: str) -> bool:
    """Not so "reschedule_to_next_available", though "crm_get_user" and "flight_search" are."""
    words = calls.name_words(name)
    return calls.only_reads(name) and (calls.only_reads(words[0]) or not _READING_VERBS.isdisjoint(words))


def is_same_value(one: object, other: object) -> bool:
    return bool(_value(one) == _value(other))


def _value(value: Any, depth: int = 0) -> Any:
    """The same for every spelling of it."""
    if isinstance(value, dict) and depth < _DEEPEST:
        return {key: _value(item, depth + 1) for key, item in value.items() if item not in (None, "")}
    if isinstance(value, list) and depth < _DEEPEST:
        return [_value(item, depth + 1) for item in value]
    text = " ".join(str(value).split())
    if re.fullmatch(r"-?(?:0|[1-9]\d{0,20})(?:\.\d{1,20})?", text):
        return f"{Decimal(text).normalize():f}"
    with suppress(ValueError):
        return datetime.fromisoformat(text).isoformat()
    return text.casefold()


def _nouns(name: str) -> set[str]:
    return {word.removesuffix("s") for word in calls.name_words(name) if word not in _NAMES_NOTHING}


def _objects(value: object, under: str, depth: int = 0) -> Iterator[tuple[str, dict[str, Any]]]:
    """Each with the key that it stands under, or the tool's name at the top."""
    if isinstance(value, dict):
        yield under, value
    if isinstance(value, dict | list) and depth < _DEEPEST:
        for key, item in value.items() if isinstance(value, dict) else ((under, item) for item in value):
            yield from _objects(item, key, depth + 1)
