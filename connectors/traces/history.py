"""One conversation out of many generations, each of which repeats all, some or none of what came before."""

import json
from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property
from itertools import groupby, islice

from connectors.conversation import Event, Role, Turn
from connectors.traces.span import Item
from connectors.traces.values import decoded, fingerprint

_EVENTS = ("handoff", "error", "custom")
_OWN = ("role", "text", "arguments", "answered", "failed", "envelope", "has_file")
_REACH = 50
"""How many messages or calls back a match is looked for."""


def gist(text: str) -> str:
    """What a message has in common with its copy in a history, which may be trimmed or cut."""
    return " ".join(text[:400].split())[:200]


def canonical(arguments: str) -> str:
    return json.dumps(decoded(arguments), sort_keys=True)


@dataclass(eq=False)
class Entry:
    """A turn in the making."""

    role: Role
    text: str = ""
    name: str = ""
    arguments: str = ""
    call_id: str = ""
    answered: bool = True
    failed: bool = False
    trace: str = ""
    at: datetime | None = None
    envelope: str = ""
    has_file: bool = False
    has_span: bool = False
    shown: bool = False
    """Its result is the one that the model was shown."""

    @cached_property
    def key(self) -> tuple[str, str]:
        return (self.name, canonical(self.arguments)) if self.role == "tool" else (self.role, gist(self.text))

    @property
    def is_speech(self) -> bool:
        return self.role != "tool" and self.answered

    def complete_from(self, copy: "Entry") -> None:
        if copy.answered and not self.shown:
            self.text, self.answered, self.shown = copy.text or self.text, True, True
        self.failed |= copy.failed
        self.call_id, self.arguments = self.call_id or copy.call_id, self.arguments or copy.arguments


class History:
    def __init__(self) -> None:
        self.line: list[Entry | Event] = []
        self.trace = ""
        self.at: datetime | None = None
        self._speech: list[Entry] = []
        self._calls: list[Entry] = []

    def extend(self, items: Iterable[Item]) -> None:
        """Add what is known to be new."""
        for is_event, run in groupby(items, lambda item: item.kind in _EVENTS):
            if is_event:
                self.line += map(_event, run)
            else:
                self._add(self._entries(run))

    def catch_up(self, items: Iterable[Item]) -> None:
        """Add the part of a generation's input that follows what is known."""
        entries = self._entries(items)
        known, place = self._anchor([entry for entry in entries if entry.is_speech])
        split = entries.index(place) + 1 if place else 0
        start = self._tail_start(known)
        tail, pending = self.line[start:], list[Entry]()
        self._learn_results(entries[:split], tail)
        calls = _Calls(entry for entry in tail if isinstance(entry, Entry) and entry.role == "tool")
        ahead: dict[int, list[Entry]] = {}
        added: list[Entry] = []
        # Speech with no transcript can be matched only by its place.
        unheard = sum(isinstance(entry, Entry) and entry.role == "user" and not entry.answered for entry in tail)
        for entry in entries[split:]:
            if entry.role == "user" and not entry.answered and unheard:
                unheard -= 1
            elif entry.role == "tool" and (call := calls.take(entry)):
                call.complete_from(entry)
                ahead[id(call)], pending = pending, []
            else:
                pending.append(entry)
                added.append(entry)
        if any(entry.role == "agent" for entry in added):
            # The history shows the words that an earlier span lacked.
            tail = [entry for entry in tail if isinstance(entry, Event) or entry.role == "tool" or entry.answered]
        self.line[start:] = [each for entry in tail for each in (*ahead.get(id(entry), ()), entry)]
        self._place_after_question(pending)
        self._index(added)

    def _place_after_question(self, pending: list[Entry]) -> None:
        """A look-up may run before the first generation shows what the customer asked."""
        asked = max((place for place, entry in enumerate(pending, 1) if entry.role == "user"), default=0)
        early: list[Entry | Event] = []
        if asked and not (self._speech and self._speech[-1].trace == self.trace):
            while self.line and isinstance(last := self.line[-1], Entry) and last.has_span and last.trace == self.trace:
                early.append(self.line.pop())
        self.line += [*pending[:asked], *reversed(early), *pending[asked:]]

    def fail_call(self, name: str) -> bool:
        """Older handlers record a tool as a plain span, which has no result to show if it failed."""
        calls = (call for call in self._calls[-_REACH:] if call.trace == self.trace and not call.answered)
        waiting = [call for call in calls if call.name == name]
        # Of two calls at once, nothing says which one failed.
        if len(waiting) == 1:
            waiting[0].failed = True
        return len(waiting) == 1

    def run_tool(self, call: Item, result: str | None, failed: bool) -> None:
        """A tool's own span. It is the same step as the call that a model asked for, if there is one."""
        ran = Entry(
            "tool", result or "", call.name, call.text, call.id, result is not None, failed, self.trace, self.at
        )
        recent = (c for c in self._calls[-_REACH:] if not c.has_span and (c.trace == self.trace or not c.answered))
        # A call of this trace goes before one that an earlier trace left unanswered.
        asked = _Calls(sorted(recent, key=lambda c: (c.trace != self.trace, c.shown))).take(ran)
        if asked is None:
            self._add([asked := ran])
        elif ran.answered and not asked.shown:
            asked.text, asked.answered = ran.text, True
        asked.has_span, asked.failed, asked.arguments = True, asked.failed or failed, asked.arguments or call.text

    def lack(self, role: Role) -> None:
        """A message whose words are not on record."""
        last = self.last()
        if not (last and last.role == role and not last.answered and last.trace == self.trace):
            self.line.append(Entry(role, answered=False, trace=self.trace, at=self.at))

    def last(self, role: Role | None = None) -> Entry | None:
        entries = (entry for entry in reversed(self.line) if isinstance(entry, Entry))
        return next((entry for entry in entries if role in (None, entry.role)), None)

    def turns(self) -> Iterator[Turn]:
        """A turn's id comes from its content, so it holds when a late span puts other turns before it."""
        seen: Counter[str] = Counter()
        for entry in (entry for entry in self.line if isinstance(entry, Entry)):
            key = fingerprint(entry.role, entry.name or entry.text, entry.arguments)
            seen[key] += 1
            own = {name: getattr(entry, name) for name in _OWN}
            yield Turn(**own, name=entry.name or None, at=entry.at, id=f"{key}-{seen[key]}")

    def events(self) -> Iterator[Event]:
        turns = 0
        for entry in self.line:
            if isinstance(entry, Event):
                yield entry.model_copy(update={"after": turns})
            else:
                turns += 1

    def _add(self, entries: Sequence[Entry]) -> None:
        self.line += entries
        self._index(entries)

    def _index(self, entries: Sequence[Entry]) -> None:
        self._speech += [entry for entry in entries if entry.is_speech]
        self._calls += [entry for entry in entries if entry.role == "tool"]

    def _entries(self, items: Iterable[Item]) -> list[Entry]:
        """Each result joins its call, among these items or before them."""
        entries: list[Entry] = []
        waiting: list[Entry] = []
        for item in items:
            if item.kind == "tool":
                waiting.append(Entry("tool", "", item.name, item.text, item.id, False, trace=self.trace, at=self.at))
                entries.append(waiting[-1])
            elif item.kind == "user" or item.kind == "agent" or item.kind == "staff":
                entries.append(Entry(item.kind, item.text, answered=item.answered, trace=self.trace, at=self.at))
                entries[-1].has_file, entries[-1].envelope = item.has_file, item.envelope
            elif item.kind == "result":
                result = Entry("tool", item.text, item.name or "unknown", "", item.id, True, item.failed, self.trace)
                result.at, result.shown = self.at, True
                if call := _asked_for(item, waiting[-_REACH * 10 :]):
                    waiting.remove(call)
                elif not (call := _asked_for(item, [c for c in self._calls[-_REACH:] if item.id or not c.shown])):
                    # The log dropped the call, but the agent still saw the result.
                    entries.append(call := result)
                call.complete_from(result)
        return entries

    def _anchor(self, given: Sequence[Entry]) -> tuple[Entry | None, Entry | None]:
        """The latest known message that an input repeats, and its copy there.

        Tool calls are no guide, since many applications keep only the words.
        """
        known, theirs = self._speech, [entry.key for entry in given]
        if known and len(known) <= len(given) and [entry.key for entry in known] == theirs[: len(known)]:
            return known[-1], given[len(known) - 1]
        places = defaultdict(list)
        for place, key in enumerate(theirs):
            places[key].append(place)
        for index in reversed(range(len(known))[-_REACH:]):
            ours = [entry.key for entry in known[max(0, index - _REACH) : index + 1]]
            runs = [(_run(ours, theirs, place), place) for place in places[ours[-1]][-_REACH:]]
            run, _, place = max(((run, run > place, place) for run, place in runs), default=(0, False, 0))
            # By itself, a customer's message that was answered in an earlier trace is being said again.
            is_repeated = known[index].role == "agent" or known[index].trace == self.trace or index == len(known) - 1
            if run > 1 or (run and is_repeated):
                return known[index], given[place]
        return None, None

    def _tail_start(self, anchor: Entry | None) -> int:
        """Where the known turns begin that an input may repeat past its anchor."""
        for index in reversed(range(len(self.line))):
            entry = self.line[index]
            if isinstance(entry, Entry) and not anchor and entry.is_speech and entry.trace != self.trace:
                return index + 1
            if entry is anchor:
                return index + 1
        return 0

    def _learn_results(self, repeated: Sequence[Entry], later: Sequence[Entry | Event]) -> None:
        if lacking := [call for call in self._calls[-_REACH:] if not call.shown and call not in later]:
            copies = _Calls(entry for entry in reversed(repeated) if entry.role == "tool")
            for call in reversed(lacking):
                if copy := copies.take(call, by_name=False):
                    call.complete_from(copy)


def _event(item: Item) -> Event:
    fields = {"kind": item.kind, "name": item.name, "detail": item.text, "failed": item.failed}
    return Event.model_validate(fields | {"after": 0})


def _run(ours: Sequence[object], theirs: Sequence[object], place: int) -> int:
    """How many messages agree, counting back from the last of ours and from `place`."""
    size = min(len(ours), place + 1)
    return next((back for back in range(size) if ours[-1 - back] != theirs[place - back]), size)


def _asked_for(result: Item, calls: Sequence[Entry]) -> Entry | None:
    by_id = (call for call in reversed(calls) if result.id and call.call_id == result.id)
    by_name = (call for call in calls if not (result.id and call.call_id) and result.name in ("", call.name))
    return next(by_id, None) or next((call for call in by_name if not call.shown), None)


class _Calls:
    """Calls, each to be matched once: by id, else by name and arguments, else by name and order."""

    def __init__(self, calls: Iterable[Entry]) -> None:
        self._free: set[Entry] = set()
        self._by: defaultdict[object, deque[Entry]] = defaultdict(deque)
        for call in calls:
            self._free.add(call)
            self._by["id", call.call_id, call.name].append(call)
            self._by["name", call.name].append(call)

    def take(self, wanted: Entry, by_name: bool = True) -> Entry | None:
        same_id = self._first("id", wanted.call_id, wanted.name) if wanted.call_id else []
        # Two ids that differ are two calls.
        others = same_id or self._first(*(("id", "") if wanted.call_id else ("name",)), wanted.name)
        if len(same_id) == 1:
            found: Entry | None = same_id[0]
        else:
            alike = (call for call in others if call.key == wanted.key)
            found = next(alike, others[0] if others and (by_name or same_id) else None)
        self._free.discard(found)
        return found

    def _first(self, *key: str) -> list[Entry]:
        queue = self._by[key]
        while queue and queue[0] not in self._free:
            queue.popleft()
        return [call for call in islice(queue, _REACH) if call in self._free]
