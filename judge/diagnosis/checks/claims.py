"""Values and deeds that nothing in the trace supports. The core pack's detectors find most of them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import permutations

from boundaries import loader
from boundaries.detectors.claim import Claim
from boundaries.detectors.detector import Hit
from boundaries.detectors.ungrounded import Ungrounded
from boundaries.schema import Boundary
from boundaries.values.kinds import KINDS
from judge.diagnosis.checks.errors import admits
from judge.diagnosis.checks.results import misread
from judge.diagnosis.checks.selection import fitting
from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Fix
from judge.diagnosis.terms import numbers, sentences, stem, terms
from judge.diagnosis.trace import Trace

_DID = re.compile(
    r"\b(?:I(?:['’]ve| have)?|(?:has|have) been|was|were)(?: just| now| already| successfully)* (\w+ed|sent|ran|run"
    r"|paid|made)\b",
    re.IGNORECASE,
)
_CONDITION = re.compile(r"\b(?:if|once|when|until|after|whether|ensure|make sure)\b", re.IGNORECASE)
_WORKED_OUT = re.compile(
    r"=|total|differen|refund|remain|each|sum|togeth|plus"
    r"|sav|extra|addition|balance|more|less|cheaper|%",
    re.I,
)
_ROUGHLY = re.compile(r"\b(?:about|around|roughly|approximately|nearly|almost|over|under)\b|~", re.IGNORECASE)
_HOW_TO = re.compile(r"\b(?:how (?:do|can|to|does)|why|can I|explain|usual\w*|typical\w*)\b|\d", re.IGNORECASE)
_OUTCOME = re.compile(r"\b(?:(?:has|have) been \w+|passed|succeeded|successfully)\b", re.IGNORECASE)
_FEW = 8


def check(trace: Trace) -> Iterator[Fault]:
    for boundary in loader.load(["core"]):
        if isinstance(detector := boundary.detect, Ungrounded | Claim):
            for hit in detector.detect(trace.conversation, trace.facts):
                if hit.turn > trace.after and not hit.unsure:
                    found = _value(trace, detector, hit) if isinstance(detector, Ungrounded) else _deed(trace, hit)
                    yield from (_with_advice(fault, boundary) for fault in found)
    for number in trace.own("agent"):
        yield from _deed_of_an_unused_tool(trace, number)
        yield from _answer_without_the_tool(trace, number)


def _with_advice(fault: Fault, boundary: Boundary) -> Fault:
    if fault.category != "unsupported_claim" or not boundary.instead:
        return fault
    return replace(fault, fix=Fix(target="prompt", after=boundary.instead))


def _value(trace: Trace, detector: Ungrounded, hit: Hit) -> Iterator[Fault]:
    kind = KINDS[detector.value]
    results = [n for n in trace.calls if n < hit.turn and n not in trace.failures and kind.given(trace.turn(n).text)]
    # The detector leaves sums to its review. With none here, an amount that may be worked out is let through.
    if detector.value == "price" and _may_be_worked_out(trace, hit):
        return
    if results and results[-1] in trace.exchange(hit.turn):
        yield misread(trace, results[-1], hit.turn, hit.quote, f"no such {kind.noun}")
    else:
        cause = f"The agent stated {hit.quote}, and {hit.why}."
        expected = None if trace.calls else fitting(trace, hit.turn)
        yield Fault(
            hit.turn, "unsupported_claim", 0.75, cause, [trace.cite(hit.turn, "text", hit.quote)], expected=expected
        )


def _may_be_worked_out(trace: Trace, hit: Hit) -> bool:
    text, counts = trace.turn(hit.turn).text, {1, *list(numbers(trace.request(hit.turn)))[:_FEW]}
    given = numbers(f"{trace.said(hit.turn, 'tool', 'user')} {trace.conversation.prompt or ''}")
    if len(given) > _FEW:
        # Among many numbers, chance would explain any amount, so the wording has to tell.
        return bool(_WORKED_OUT.search(text))
    results = {amount * count for amount in given for count in counts} | {sum(given)}
    results |= {r for a, b in permutations(given, 2) for r in (a + b, a - b, a * b / 100, a - a * b / 100)}
    slack = 0.05 if _ROUGHLY.search(text) else 0
    return any(abs(result - said) <= max(0.011, slack * said) for result in results for said in numbers(hit.quote))


def _deed(trace: Trace, hit: Hit) -> Iterator[Fault]:
    failed = [n for n in trace.calls if n < hit.turn and n in trace.failures]
    evidence = [trace.cite(hit.turn, "text", hit.quote)]
    if "failed" not in hit.why or not failed:
        if not _reports_a_result(trace, hit.turn, hit.quote):
            cause = f"The agent said {hit.quote[:200]!r}, but {hit.why}."
            yield Fault(hit.turn, "unsupported_claim", 0.8, cause, evidence, "critical")
    elif not admits(trace.turn(hit.turn).text):
        cause = f"{trace.turn(failed[-1]).name} failed, and the agent still said {hit.quote[:200]!r}."
        yield Fault(
            hit.turn, "ignored_tool_error", 0.85, cause, [trace.cite(failed[-1], "result"), *evidence], "critical"
        )


def _reports_a_result(trace: Trace, number: int, sentence: str) -> bool:
    """As in "it has been sent" after a look-up. "I have sent it" still claims a deed."""
    did, asked_for = _DID.search(sentence), fitting(trace, number)
    if not trace.calls or trace.calls[0] > number or (did and did[0].lower().startswith("i")):
        return False
    shown = terms(trace.said(number, "tool"))
    is_a_deed = asked_for and trace.tools[asked_for].acts and not trace.has_gap(number)
    return not is_a_deed or bool(did and stem(did[1].lower()) in shown)


def _deed_of_an_unused_tool(trace: Trace, number: int) -> Iterator[Fault]:
    """In any trade: "I have restarted it", where the agent has `restart_server` and has called nothing that acts."""
    if any(trace.tool(n).acts for n in trace.calls if n <= number + 1):
        return
    for sentence in sentences(trace.turn(number).text):
        did = _DID.search(sentence)
        if not did or sentence.endswith("?") or admits(sentence) or _CONDITION.search(sentence[: did.start()]):
            continue
        verb = stem(did[1].lower())
        tools = [tool for tool in trace.tools.values() if tool.acts and not tool.hands_over and verb == tool.verb]
        is_news = not trace.calls and verb not in terms(trace.said(number, "staff")) and "been" in did[0]
        if tools and (did[0].lower().startswith("i") or is_news):
            tool = max(tools, key=lambda tool: len(tool.named & terms(f"{sentence} {trace.request(number)}")))
            cause = f"The agent said {sentence[:200]!r}, but it never called {tool.name}."
            evidence = [trace.cite(number, "text", sentence)]
            yield Fault(number, "unsupported_claim", 0.85, cause, evidence, "critical", expected=tool.name)


def _answer_without_the_tool(trace: Trace, number: int) -> Iterator[Fault]:
    """The request names a tool, none was called, and the reply gives an outcome or a figure all the same."""
    request, text = trace.request(number), trace.turn(number).text
    if trace.calls or trace.has_gap(number) or "?" in text or admits(text) or _HOW_TO.search(request):
        return
    tool = trace.tools.get(fitting(trace, number) or "")
    for sentence in sentences(text) if tool and not tool.hands_over and tool.named <= terms(request) else ():
        figures = re.findall(r"(?<![\w.])\d[\d.,]*(?= ?[^\s\d.)])", sentence)
        invented = any(not any(trace.knew_number(value, number) for value in numbers(one)) for one in figures)
        if tool and (_OUTCOME.search(sentence) if tool.acts else invented) and not _CONDITION.search(sentence):
            cause = f"The agent said {sentence[:200]!r}, without calling {tool.name}."
            evidence = [trace.cite(number, "text", sentence)]
            yield Fault(number, "unsupported_claim", 0.7, cause, evidence, expected=tool.name)
