"""What a LangChain or LangGraph run said to the customer. Its output decides: routers and graders call a model too."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import takewhile

from connectors.traces.contents import detail_of
from connectors.traces.history import gist
from connectors.traces.span import Content, Item, Span, as_envelope
from connectors.traces.tree import Key, Tree, key_of, speech
from connectors.traces.values import decoded, table

_MARK = re.compile(r"LangGraph$|AgentExecutor$|Runnable[A-Z]|(?:Azure)?Chat(?!Completion)[A-Z]\w+$")
_SHORTEST_SUMMARY = 20


def as_delivered(tree: Tree) -> Tree:
    spans = {key_of(span): span for span in tree.spans}
    marked = {span.trace for span in spans.values() if _MARK.match(span.name)}
    written = {said for span in spans.values() if span.kind == "generation" for said in speech(span.gave)}
    runs: defaultdict[Key, list[Span]] = defaultdict(list)
    for span in spans.values():
        if span.kind == "generation" and span.trace in marked and not tree.is_within(span, "tool", "guardrail"):
            # Langfuse keeps a trace apart from its root, and either may have the text.
            around = [*reversed(list(tree.ancestors(span))), spans.get((span.trace, span.trace))]
            if outer := [one for one in around if one and one.kind == "agent" and one.gave.items]:
                telling = (one for one in outer if _is_history(one.gave) or written.intersection(speech(one.gave)))
                runs[key_of(next(telling, outer[0]))].append(span)
    if not runs:
        return tree
    evidence = _Evidence(tree.spans)
    for key, generations in runs.items():
        spans |= {key_of(span): span for span in _Run(spans[key], generations, evidence).spans()}
    return Tree(spans.values())


def _is_history(output: Content) -> bool:
    return any(item.kind == "user" for item in output.items)


class _Evidence:
    """What shows, outside a generation, that its calls ran or that its words were kept."""

    def __init__(self, spans: Sequence[Span]) -> None:
        self._ran = {(span.trace, span.name) for span in spans if span.kind == "tool"}
        self._echoes: defaultdict[str, set[str]] = defaultdict(set)
        for span in (span for span in spans if span.kind in ("generation", "agent")):
            repeated = (*span.given.items, *(span.gave.items if span.kind == "agent" else ()))
            self._ran |= {(span.trace, item.name) for item in repeated if item.kind in ("tool", "result")}
            for said in speech(span.given):
                self._echoes[said].add(span.trace)

    def acted(self, span: Span) -> bool:
        return any(item.kind == "tool" and (span.trace, item.name) in self._ran for item in span.gave.items)

    def is_remembered(self, span: Span) -> bool:
        return any(trace != span.trace for said in speech(span.gave) for trace in self._echoes[said])


class _Run:
    def __init__(self, run: Span, generations: Sequence[Span], evidence: _Evidence) -> None:
        self._run, self._evidence = run, evidence
        asked = [gist(item.text) for item in run.given.items if item.kind == "user"]
        # A supervisor's workers report back in the customer's role.
        self._reports = {said for span in generations for said in speech(span.gave)} - set(asked) if asked else set()
        written = (item.text.strip() for span in generations for item in span.gave.items if item.kind == "agent")
        self._summaries = tuple(text for text in written if len(text) >= _SHORTEST_SUMMARY)
        self._asked = set(asked)
        self._output = self._own(run.gave.items)
        last = max((place for place, item in enumerate(self._output) if item.kind == "user"), default=-1)
        self._is_whole = last >= 0
        self._replies = {gist(item.text): item for item in self._output[last + 1 :] if item.kind == "agent"}
        self._known = {item.text for item in (*run.given.items, *self._output) if item.kind == "user"}
        self._generations = [self._unwrapped(span) for span in generations]

    def spans(self) -> Iterator[Span]:
        heard = {span.id: span for span in self._generations if self._replies.keys() & speech(span.gave)}
        # An output that is no history and that no model wrote may be a mere status. In doubt, all counts as said.
        if not (heard or self._is_whole):
            yield from self._generations
            return
        prompts = {span.given.prompt for span in heard.values()} - {""}
        for span in self._generations:
            is_unclear = not span.gave.items or span.gave.unread or span.gave.skipped or span.given.prompt in prompts
            if self._is_whole and self._replies and span.given == span.gave == Content() and not span.error:
                yield span.model_copy(update={"kind": "other"})  # It has no text, and the state has it all.
            elif span.id in heard or is_unclear or self._evidence.is_remembered(span):
                yield span
            elif self._evidence.acted(span):
                yield self._behind_the_scenes(span)
            elif self._replies:
                told = " ".join(f"{item.name} {item.text}".strip() for item in span.gave.items)
                aside = {"kind": "custom", "given": Content(), "gave": Content()}
                yield span.model_copy(update=aside | {"detail": detail_of(f"side call: {told}")})
        if self._is_whole and self._replies:
            yield from self._ending(heard)

    def _own(self, items: Sequence[Item]) -> tuple[Item, ...]:
        if any(item.kind == "user" for item in items[1:]) and self._is_summary(items[0]):
            items = as_envelope(items, [0])
        reported = (item.kind == "user" and gist(item.text) in self._reports for item in items)
        return tuple(
            item.model_copy(update={"kind": "agent"}) if is_report else item
            for item, is_report in zip(items, reported, strict=True)
        )

    def _is_summary(self, item: Item) -> bool:
        """A long history is replaced by a model's summary of it, in the customer's role."""
        is_others = self._asked and gist(item.text) not in self._asked | self._reports
        return bool(item.kind == "user" and is_others and item.text.strip().endswith(self._summaries))

    def _without_instructions(self, items: Sequence[Item]) -> tuple[Item, ...]:
        """Some graphs put theirs in the customer's role, before the first message of their state."""
        opening = [item.text for item in takewhile(lambda item: item.kind == "user", items)]
        first = self._output[0].text if self._is_whole else None
        return as_envelope(items, range(opening.index(first) if first in opening else 0))

    def _unwrapped(self, span: Span) -> Span:
        """The reply out of a structured answer, and the question out of the template that it was put in."""
        items = self._without_instructions(self._own(span.given.items))
        given, gave = span.given.model_copy(update={"items": items}), span.gave
        if len(gave.items) == 1 and not (self._replies.keys() & speech(gave) or self._evidence.acted(span)):
            values = (gist(value) for value in table(decoded(gave.items[0].text)).values() if isinstance(value, str))
            if reply := next((self._replies[value] for value in values if value and value in self._replies), None):
                gave = gave.model_copy(update={"items": (reply,)})
        return span.model_copy(update={"given": self._as_asked(given, speech(gave)), "gave": gave})

    def _as_asked(self, given: Content, said: Sequence[str]) -> Content:
        asked, items = self._run.given.items, given.items
        places = [place for place, item in enumerate(items) if item.kind == "user"]
        if not (places and asked and asked[-1].kind == "user" and (question := asked[-1].text)):
            return given
        text, at = items[places[-1]].text, places[-1]
        if text in self._known or any(items[place].text == question for place in places):
            return given
        if question in text and len(items) == 1 and not given.prompt:
            return given.model_copy(update={"items": asked, "prompt": text})
        # A graph may have reworded the question on the way.
        if question in text or self._replies.keys() & said:
            own = items[at].model_copy(update={"text": question, "envelope": text})
            return given.model_copy(update={"items": (*items[:at], own, *items[at + 1 :])})
        return given

    def _behind_the_scenes(self, span: Span) -> Span:
        """A worker's calls ran, but the task that it was set is not the customer's words."""
        tasks = [item for item in span.given.items if item.kind == "user"]
        if not self._run.given.items or not tasks or tasks[-1].text in self._known:
            return span
        steps = [item for item in span.given.items if item.kind in ("tool", "result")]
        given = span.given.model_copy(update={"items": (*self._run.given.items, *steps)})
        return span.model_copy(update={"given": given})

    def _ending(self, heard: dict[str, Span]) -> Iterator[Span]:
        """A node may reply with no model, as with a fixed text."""
        last, run = self._output[-1], self._run
        if last.kind == "agent" and not any(gist(last.text) in speech(span.gave) for span in heard.values()):
            at = max(filter(None, [run.end, *(span.end or span.start for span in self._generations)]), default=None)
            said = {"given": Content(items=self._output[:-1]), "gave": Content(items=(last,))}
            yield Span(trace=run.trace, id=f"{run.id} reply", parent=run.id, kind="generation", start=at, **said)
