"""The spans of a conversation as a tree, and which of its generations spoke to the customer."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from connectors.traces.history import gist
from connectors.traces.span import Content, Span
from connectors.traces.values import EPOCH

MAX_ANCESTORS = 200

_SIDE_NAME = re.compile(r"(?<![a-z])(?:titles?|guardrails?|moderation|classif(?:y|ier|ication))(?![a-z])")
_HANDOFF = re.compile(r"handoff to (.+)", re.IGNORECASE)

Key = tuple[str, str]


def key_of(span: Span) -> Key:
    return span.trace, span.id


def speech(content: Content) -> list[str]:
    return [gist(item.text) for item in content.items if item.kind == "agent" and item.text]


class Tree:
    def __init__(self, reports: Iterable[Span]) -> None:
        grouped: defaultdict[Key, list[Span]] = defaultdict(list)
        for report in reports:
            grouped[key_of(report)].append(report)
        self._spans = {key: _merged(same) for key, same in grouped.items()}
        self._unwrap()

    @property
    def spans(self) -> list[Span]:
        return list(self._spans.values())

    def ancestors(self, span: Span) -> Iterator[Span]:
        def upwards(span: Span) -> Iterator[Span]:
            while parent := self._spans.get((span.trace, span.parent)):
                yield (span := parent)

        return islice(upwards(span), MAX_ANCESTORS)

    def is_within(self, span: Span, *kinds: str) -> bool:
        return any(ancestor.kind in kinds for ancestor in self.ancestors(span))

    def side_calls(self) -> set[Key]:
        """Generations that the customer never saw. When in doubt, one counts as said, and is checked."""
        generations = [span for span in self.spans if span.kind == "generation"]
        side = {key_of(span) for span in generations if self.is_within(span, "guardrail", "tool")}
        rest = [span for span in generations if key_of(span) not in side]
        # Where each reply shows up again: in a later history, or as the output of the whole run.
        echoes: defaultdict[str, set[str]] = defaultdict(set)
        for span in rest:
            for said in speech(span.given):
                echoes[said].add(span.trace)
        for span in (span for span in self.spans if span.kind == "agent" and not span.parent):
            for said in speech(span.gave):
                echoes[said].add("")
        heard: defaultdict[str, set[str]] = defaultdict(set)
        for span in rest:
            if any(echoes[said] - {span.trace} for said in speech(span.gave)):
                heard[span.trace].add(span.given.prompt)
        unheard = [span for span in rest if not any(echoes[said] for said in speech(span.gave)) and _only_talks(span)]
        named = [span for span in unheard if self._is_named_aside(span)]
        side |= {key_of(span) for span in named if len(named) < len(rest)}
        for span in unheard:
            has_history = any(item.kind != "user" for item in span.given.items)
            if heard[span.trace] and span.given.prompt not in heard[span.trace] and not has_history:
                side.add(key_of(span))
        return side

    def _is_named_aside(self, span: Span) -> bool:
        """A root's name is the whole application's."""
        names = [span.name, *(ancestor.name for ancestor in self.ancestors(span) if ancestor.parent)]
        return any(_SIDE_NAME.search(re.sub("(?<=[a-z])(?=[A-Z])", " ", name).lower()) for name in names)

    def _unwrap(self) -> None:
        """Two layers may record one generation, or a span may leave its words to a log record below it."""
        steps = Counter(
            (span.trace, span.parent) for span in self.spans if span.kind == "generation" and span.gave.items
        )
        for key, count in steps.items():
            # Vercel's AI SDK calls the whole loop of calls and tools a generation too.
            if count > 1 and (loop := self._spans.get(key)) and loop.kind == "generation":
                self._spans[key] = loop.model_copy(update={"kind": "agent"})
        for span in (span for span in self.spans if span.kind == "generation"):
            outer = next((a for a in self.ancestors(span) if a.kind in ("generation", "tool", "guardrail")), None)
            if outer is None or outer.kind != "generation":
                continue
            if not outer.gave.items:
                given = span.given if span.given.items else outer.given
                setup = {"prompt": given.prompt or outer.given.prompt, "tools": given.tools or outer.given.tools}
                update = {"given": given.model_copy(update=setup), "error": span.error or outer.error}
                self._spans[key_of(span)] = span.model_copy(update=update)
                self._spans[key_of(outer)] = outer.model_copy(update={"kind": "other"})
            elif not span.gave.items or _outline(span) == _outline(outer):
                self._spans[key_of(span)] = span.model_copy(update={"kind": "other"})


def _only_talks(span: Span) -> bool:
    return bool(speech(span.gave)) and all(item.kind == "agent" for item in span.gave.items)


def _outline(span: Span) -> list[str]:
    return [item.name or gist(item.text) for item in span.gave.items]


def _merged(reports: Sequence[Span]) -> Span:
    """A span can be exported again once it has more to say, or come as one log record for each message."""
    span = reports[0]
    if span.kind == "entry":
        fullest = max(reversed(reports), key=lambda report: sum(len(item.text) + 1 for item in report.given.items))
        follows = next((report.follows for report in reports if report.follows), "")
        return span.model_copy(update={"given": fullest.given, "follows": follows})
    if span.piece:
        pieces = sorted({report.piece: report for report in reports}.values(), key=lambda piece: piece.start or EPOCH)
        given, gave = (Content.joined(getattr(piece, side) for piece in pieces) for side in ("given", "gave"))
        return pieces[0].model_copy(update={"given": given, "gave": gave})
    for report in reports[1:]:
        span = span.model_copy(
            update={name: value for name, value in report if value != Span.model_fields[name].default}
        )
    if span.kind == "tool" and (handoff := _HANDOFF.fullmatch(span.name)):
        return span.model_copy(update={"kind": "handoff", "name": handoff[1], "given": Content()})
    return span
