"""From the spans of one conversation, in any order, to its turns and events."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from connectors.conversation import Conversation, Event
from connectors.traces.graphs import as_delivered
from connectors.traces.history import Entry, History
from connectors.traces.span import Span
from connectors.traces.tools import distinct
from connectors.traces.tree import Tree, key_of, speech
from connectors.traces.values import EPOCH

MAX_SPANS = 20_000
MAX_CHARACTERS = 64_000_000

_NO_TEXT = "the trace has no text, so it cannot be checked; "
_ONLY_AN_ID = "it has only a response id, so have the trace processor export the span's input and response"
_CAPTURE = "turn on content capture where it is recorded"
_TOO_LARGE = (
    f"more than {MAX_SPANS:,} spans or {MAX_CHARACTERS:,} characters, so the rest is unchecked; "
    "give each conversation an id of its own"
)
_TRANSFER = "transfer_to_"


@dataclass(frozen=True)
class Assembled:
    conversation: Conversation
    notes: tuple[str, ...]
    """What a person should know of how it was read."""
    carried: int
    """How many turns its first generation was given."""

    @property
    def has_text(self) -> bool:
        return any(turn.text or turn.arguments for turn in self.conversation.turns)


def assemble(reports: Iterable[Span], whole: bool = True) -> Assembled:
    """Spans that have nothing to do with a model give no turns. `whole` is False if some were left out."""
    tree = as_delivered(Tree(reports))
    assembler = _Assembler(tree, _in_order(tree.spans))
    assembler.read_spans()
    return assembler.result(whole)


def _in_order(spans: list[Span]) -> list[Span]:
    """By start. Of two that start together, a response follows its own, and the longer history is the later."""
    if all(span.kind == "entry" for span in spans):
        return _entries_in_order(spans)
    timed = all(span.start for span in spans if span.kind == "generation")
    depth: dict[str, int] = {}
    before = {span.response: span.follows for span in spans if span.response}
    for response in before:
        chain = []
        while response in before and response not in depth:
            depth[response] = 0
            chain.append(response)
            response = before[response]
        for steps, link in enumerate(reversed(chain), depth.get(response, 0) + 1):
            depth[link] = steps
    if not timed:
        return sorted(spans, key=lambda span: depth.get(span.response, 0)) if any(before.values()) else spans

    def place(span: Span) -> tuple[datetime, bool, int, datetime, int]:
        start = span.start or EPOCH
        history = 0 if span.remembered else len(span.given.items)
        return start, span.kind == "custom", depth.get(span.response, 0), span.end or start, history

    return sorted(spans, key=place)


def _entries_in_order(entries: list[Span]) -> list[Span]:
    """By row, or else by time and arrival. None comes before the one that it follows."""
    is_numbered = all(entry.order for entry in entries)
    entries = sorted(entries, key=lambda entry: entry.order if is_numbered else (entry.start or EPOCH).timestamp())
    left, placed = {key_of(entry): entry for entry in entries}, list[Span]()
    for entry in entries:
        chain, key = [], key_of(entry)
        while earlier := left.pop(key, None):
            chain.append(earlier)
            key = earlier.trace, earlier.follows
        placed += reversed(chain)
    return placed


class _Assembler:
    def __init__(self, tree: Tree, spans: Sequence[Span]) -> None:
        self._tree, self._spans, self._side = tree, spans, tree.side_calls()
        self._history = History()
        self._said = [span for span in spans if span.kind == "generation" and key_of(span) not in self._side]
        self._stand_ins = self._find_stand_ins()
        self._entries = [span for span in spans if span.kind == "entry"]
        speakers = [*self._stand_ins.values(), *self._said, *self._entries]
        self._prompt = next((span.given.prompt for span in reversed(speakers) if span.given.prompt), "")
        own = (span for span in reversed(speakers) if span.given.prompt == self._prompt)
        self._template = next((span.template for span in own), "")
        self._prompt_lines = set(self._prompt.splitlines())
        self._errors: set[tuple[str, str]] = set()
        self._carried: int | None = None
        self._has_handoffs = any(span.kind == "handoff" for span in spans)

    def _find_stand_ins(self) -> dict[str, Span]:
        """Where no generation of a trace has a reply on record, the span of the whole run may."""
        spoke = {span.trace for span in self._said if speech(span.gave)}
        runs = (
            span
            for span in self._spans
            if span.kind == "agent" and span.trace not in spoke and (span.given.items or span.gave.items)
        )
        outermost = (span for span in runs if not self._tree.is_within(span, "tool", "guardrail"))
        found: dict[str, Span] = {}
        for span in sorted(outermost, key=lambda run: (not run.gave.items, sum(1 for _ in self._tree.ancestors(run)))):
            found.setdefault(span.trace, span)
        return found

    def read_spans(self) -> None:
        last = {span.trace: span for span in self._spans}
        heard = {span.trace for span in self._said if span.given.items}
        begun: set[str] = set()
        failures: defaultdict[str, list[Span]] = defaultdict(list)
        for span in self._spans:
            self._history.trace, self._history.at = span.trace, span.start or self._history.at
            stand_in = self._stand_ins.get(span.trace)
            if stand_in and span.trace not in begun and span.trace not in heard:
                self._take_input(stand_in)
            begun.add(span.trace)
            if not self._tree.is_within(span, "guardrail"):
                self._take(span, stood_in=bool(stand_in and stand_in.gave.items))
            # A span that encloses others fails after them.
            if span.error and span.kind in ("agent", "other"):
                failures[span.trace].append(span)
            if span is last[span.trace]:
                if stand_in:
                    self._take_output(stand_in)
                for failure in reversed(failures.pop(span.trace, [])):
                    self._fail(failure)

    def _take(self, span: Span, stood_in: bool) -> None:
        if span.kind == "generation" and key_of(span) not in self._side:
            self._take_generation(span, stood_in)
        elif span.kind == "generation" and not self._tree.is_within(span, "tool"):
            self._event("custom", span, " ".join(("side call:", *speech(span.gave))))
        elif span.kind == "entry":
            self._history.extend(span.given.items)
            self._ground(span)
        elif span.kind == "tool":
            self._run_tool(span)
        elif span.kind == "other" and span.error and self._history.fail_call(span.name):
            self._errors.add((span.trace, span.error))
        elif span.kind in ("handoff", "guardrail", "custom"):
            self._event(span.kind, span, span.error or span.detail)

    def _take_input(self, span: Span) -> None:
        history = self._history
        (history.extend if span.remembered else history.catch_up)(span.given.items)
        if self._carried is None:
            self._carried = 0 if span.remembered else sum(isinstance(entry, Entry) for entry in history.line)
        self._ground(span)

    def _ground(self, span: Span) -> None:
        """An earlier agent's prompt, or one that changes with each turn, grounds what was said under it."""
        lines = [line for line in span.given.prompt.splitlines() if line not in self._prompt_lines]
        if lines and (asked := self._history.last("user")):
            asked.envelope = "\n".join(filter(None, (asked.envelope, *lines)))
            self._prompt_lines.update(lines)

    def _take_generation(self, span: Span, stood_in: bool) -> None:
        history = self._history
        self._take_input(span)
        last = history.last()
        if span.gave.items and not span.given.items and not (last and last.trace == span.trace):
            history.lack("user")
        if unread := span.given.unread or span.gave.unread:
            history.line.append(Event(kind="error", name="unreadable messages", after=0, detail=unread))
        if unread or span.dropped or not (span.gave.items or span.error or stood_in):
            history.lack("agent")
        history.extend(span.gave.items)
        for call in span.gave.items if not self._has_handoffs else ():
            if call.kind == "tool" and call.name.startswith(_TRANSFER):
                history.line.append(Event(kind="handoff", name=call.name.removeprefix(_TRANSFER), after=0))
        self._fail(span)

    def _take_output(self, run: Span) -> None:
        """A run's output may be the whole history, or only the reply."""
        if any(item.kind == "user" for item in run.gave.items):
            self._history.catch_up(run.gave.items)
        else:
            self._history.extend(item for item in run.gave.items if item.kind == "agent")

    def _run_tool(self, span: Span) -> None:
        if any(outer.kind == "tool" and outer.name == span.name for outer in self._tree.ancestors(span)):
            return
        output = span.gave.items[0].text if span.gave.items else None
        self._history.run_tool(span.given.items[0], output or span.error or output, bool(span.error))
        self._errors.add((span.trace, span.error))

    def _fail(self, span: Span) -> None:
        """An error passes up through the spans that enclose it, and is told once."""
        if span.error and (span.kind == "generation" or (span.trace, span.error) not in self._errors):
            self._event("error", span, span.error)

    def _event(self, kind: Literal["handoff", "guardrail", "error", "custom"], span: Span, detail: str) -> None:
        failed = span.tripped or bool(span.error)
        self._history.line.append(Event(kind=kind, name=span.name or kind, after=0, detail=detail, failed=failed))
        self._errors.add((span.trace, span.error))

    def result(self, whole: bool) -> Assembled:
        history, spans = self._history, self._spans
        spoken = any(isinstance(entry, Entry) and entry.is_speech and entry.text for entry in history.line)
        unread = tuple(dict.fromkeys(self._skipped()))
        if not whole or (not spoken and (unread or any(s.kind in ("generation", "agent", "tool") for s in spans))):
            history.lack("agent")
        offered = (span for span in spans if key_of(span) not in self._side and span.given.tools)
        first = next((span for span in spans if span.start), spans[0])
        conversation = Conversation(
            id=next((span.group for span in spans if span.group), first.trace),
            turns=tuple(history.turns()),
            prompt=self._prompt or None,
            template=self._template or None,
            tools=distinct(tool for span in offered for tool in span.given.tools),
            events=tuple(history.events()),
            unread=unread,
            started_at=first.start,
            customer=next((span.customer for span in spans if span.customer), None),
        )
        return Assembled(conversation, tuple(self._notes(conversation, whole)), self._carried or 0)

    def _skipped(self) -> Iterator[str]:
        """Each input repeats the history, so what is unknown in those is named once."""
        runs = (*self._stand_ins.values(), *self._said)
        known = [kind for span in (*runs, *self._entries) for kind in span.gave.skipped]
        known += (kind for span in self._entries for kind in span.given.skipped)
        yield from known
        yield from sorted({kind for span in runs for kind in span.given.skipped} - set(known))

    def _notes(self, conversation: Conversation, whole: bool) -> Iterator[str]:
        contents = [content for span in self._said for content in (span.given, span.gave)]
        if not whole:
            yield _TOO_LARGE
        elif any(content.unread for content in contents):
            yield "some messages are cut short or in an unknown form, so it is unchecked; raise the limit on their size"
        elif any(span.dropped for span in self._said):
            yield "the exporter dropped attributes, so it is unchecked; raise OTEL_SPAN_ATTRIBUTE_COUNT_LIMIT"
        elif conversation.turns and not any(turn.text for turn in conversation.turns if turn.role != "tool"):
            only_ids = any(span.response and not span.given.items for span in self._said)
            if any(not turn.answered for turn in conversation.turns if turn.role == "agent"):
                yield _NO_TEXT + (_ONLY_AN_ID if only_ids else _CAPTURE)
        yield from skipped(self._skipped())


def skipped(kinds: Iterable[str]) -> Iterator[str]:
    if counts := ", ".join(f"{count} {kind}" for kind, count in Counter(kinds).most_common(5)):
        yield f"skipped items of unknown types: {counts}; the conversation is unchecked"
