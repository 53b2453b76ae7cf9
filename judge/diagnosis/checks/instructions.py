"""The few instructions that code can read: a tool that is ruled out, an order of tools, and a guardrail."""

import re
from collections.abc import Iterator

from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Fix
from judge.diagnosis.terms import sentences, stem, terms, tokens
from judge.diagnosis.trace import Trace
from judge.text import one_line

_FORBIDS = re.compile(r"(?:^|[,:-] |\b(?:but|and|please) )(?:do not|don['’]t|never) (\w+)([^,.;!]*)", re.IGNORECASE)
_NOTHING_SPECIFIC = {"yet", "actually", "anyone", "circumstance"}
_NEVER = r"\b(?:never|do not|don['’]t|must not) (?:call|use) (?:the )?`?{}`?(?: tool)?[.!]?$"
_FIRST = r"\b(?:always|must) (?:call|use) `?([\w.-]+)`? before (?:calling |using |you call )?`?{}`?[.!]?$"


def check(trace: Trace) -> Iterator[Fault]:
    lines = sentences(trace.conversation.prompt or "", most=5000)
    for number in trace.own("tool"):
        if name := (trace.turn(number).name or "").strip():
            yield from _against_the_prompt(trace, number, [line for line in lines if name in line])
            yield from _against_the_user(trace, number)
    for index, event in enumerate(trace.conversation.events):
        # A guardrail that stops the user's message has found no fault of the agent's.
        follows = trace.after < event.after <= len(trace.conversation.turns) and trace.turn(event.after).role != "user"
        if event.kind == "guardrail" and event.failed and follows:
            cause = f"The agent's output tripped the guardrail {one_line(f'{event.name} {event.detail}', 200)}."
            evidence = trace.cite_event(index)
            spoke = trace.turn(event.after).role == "agent"
            yield Fault(event.after + (not spoke), "broken_instruction", 0.7, cause, [evidence], step=evidence.step)


def _against_the_prompt(trace: Trace, number: int, lines: list[str]) -> Iterator[Fault]:
    name = trace.tool(number).name
    for line in lines:
        cause, evidence = f"The prompt says {line[:200]!r}, and the agent called {name}", [trace.cite(number, "tool")]
        if re.match(r"\W*(?:you )?" + _NEVER.format(re.escape(name)), line, re.IGNORECASE):
            fix = Fix(target="code", tool=name, after=f"Take {name} out of the agent's tools.")
            yield Fault(number, "broken_instruction", 0.75, f"{cause}.", evidence, fix=fix, forbidden=[name])
        first = re.search(_FIRST.format(re.escape(name)), line, re.IGNORECASE)
        if first and first[1] in trace.tools and all(trace.turn(n).name != first[1] for n in trace.calls if n < number):
            fix = Fix(target="prompt", after=f"If you have not called {first[1]} yet, call it now, and {name} later.")
            yield Fault(number, "broken_instruction", 0.85, f"{cause} first.", evidence, fix=fix, expected=first[1])


def _against_the_user(trace: Trace, number: int) -> Iterator[Fault]:
    tool, request = trace.tool(number), trace.request(number)
    for sentence in sentences(request) if tool.acts else ():
        for found in _FORBIDS.finditer(sentence):
            verb, rest = stem(found[1].lower()), terms(found[2]) - _NOTHING_SPECIFIC
            # "Don't cancel the other one" and "don't send it, send this" rule out a thing, and not the tool.
            once = [stem(word) for word in tokens(request)].count(verb) == 1
            specific = rest - tool.named or re.search(r"\d|\b(?:other|that|one|until|unless|if)\b", found[2])
            if once and verb == tool.verb and not specific:
                cause = f"The user said {sentence[:200]!r}, and the agent called {tool.name}."
                evidence = [trace.cite(number, "tool")]
                yield Fault(number, "broken_instruction", 0.92, cause, evidence, "critical", forbidden=[tool.name])
