"""The wrong tool: one that the agent does not have, or one that fits the request less than another that it has."""

import difflib
import re
from collections.abc import Iterable, Iterator

from connectors.formats.tools import HOSTED
from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Fix
from judge.diagnosis.terms import NEGATION, VERBS, is_a_verb, sentences, stem, terms, tokens, widened
from judge.diagnosis.tools import Tool, written
from judge.diagnosis.trace import Trace

_CLAUSE_END = re.compile(r",|:| [-–—] |\b(?:but|so|and|then)\b", re.IGNORECASE)
_TELLS = re.compile(
    r"\W*(?:my|our|the|it|this|that|they|he|she|since|as|is|are|(?:i|we)(?:['’](?:ve|m|re)| (?:have|had|am|are|was|were"
    r"|already|just|got|\w+ed)))\b",
    re.IGNORECASE,
)
_WANTS = re.compile(
    r"\?|(?<!not )\b(?:need|want|like|looking|trying|please|have to|interested|question|searching|hoping|love)",
    re.IGNORECASE,
)
_ASIDE = re.compile(
    r"\b(?:near|close to|next to|after|before|during|because|since|until|instead of|rather than|in case|while"
    r"|(?:for|from|with|to|at|around|by) (?:my|our|his|her|their)|(?:for|on|of) the|of(?! an?\b))\b",
    re.IGNORECASE,
)
_ONLY_ASKS = re.compile(
    r"\W*(?:what|where|when|which|who|is|are|has|did|show|list|check|read|tell me)\b", re.IGNORECASE
)
_LEAD_IN = re.compile(r"^(?:\W*(?:first|next|after that|afterwards|finally|also|now|just)\b)+", re.IGNORECASE)
_HAS_AN_OBJECT = re.compile(r"\W*\w+ (?:it|them|me|my|our|the|this|that|these|those|an?|\w+ #?\d+)\b", re.IGNORECASE)
_POINTS_BACK = re.compile(r"\b(?:it|them)\b", re.IGNORECASE)
_WHO = terms("customer client account contact profile member employee patient person identity")
_ASKS_FOR_INPUT = re.compile(r"\b(?:which|what|provide|tell me|give me|confirm|verify)\b", re.IGNORECASE)


def check(trace: Trace) -> Iterator[Fault]:
    for number in trace.own("tool") if trace.tools else ():
        if trace.tool(number).name not in trace.tools:
            yield from _undeclared(trace, number)
        elif better := _better_tool(trace, number):
            yield _wrong_tool(trace, number, better)


def wanted(trace: Trace, number: int) -> set[str]:
    """The terms of what is asked for, without what is only told or ruled out: "my order came, but I need a label"."""
    clauses = _clauses(trace.request(number))
    not_told = [clause for clause in clauses if not _TELLS.match(clause)]
    asking = [clause for clause in clauses if _asks(trace, clause)]
    points_back = any(_POINTS_BACK.search(clause) for clause in asking)
    return _subjects(asking) or _subjects(clauses if points_back else not_told)


def _clauses(request: str) -> list[str]:
    return [_LEAD_IN.sub("", clause) for sentence in sentences(request) for clause in _CLAUSE_END.split(sentence)]


def _asks(trace: Trace, clause: str) -> bool:
    """The tools supply their trade's verbs. One may also be a noun: "refund it" asks, and "refund came" does not."""
    opening = next(iter(tokens(clause)), "")
    is_a_deed = _HAS_AN_OBJECT.match(clause) and any(t.acts and t.verb == stem(opening) for t in trace.tools.values())
    return bool(_WANTS.search(clause) or (not _TELLS.match(clause) and (is_a_verb(opening) or is_a_deed)))


def _subjects(clauses: Iterable[str]) -> set[str]:
    """Of each clause, the first part that says anything. The rest only describes it."""
    parts = (map(terms, _ASIDE.split(NEGATION.split(clause)[0])) for clause in clauses)
    return {term for some in parts for term in next(filter(None, some), ())}


def fitting(trace: Trace, number: int) -> str | None:
    """The one tool that the request names best."""
    asked = wanted(trace, number)
    fits = {name: len(tool.named & asked) for name, tool in trace.tools.items()}
    best = [name for name, fit in fits.items() if fit == max(fits.values()) > 0]
    return best[0] if len(best) == 1 else None


def _undeclared(trace: Trace, number: int) -> Iterator[Fault]:
    tool = trace.tool(number)
    # A call that worked shows only that the log's list of tools is not whole.
    worked = trace.turn(number).answered and number not in trace.failures
    mended = any(n > number and n not in trace.failures for n in trace.calls_beside(number))
    # A vendor's own tool often leaves no result. One that the agent only made up is refused by its name.
    is_hosted = HOSTED.fullmatch(tool.name) and tool.name not in re.findall(r"\w+", trace.turn(number).text)
    if tool.name.strip() and not (worked or is_hosted or tool.hands_over or (mended and number in trace.failures)):
        close = difflib.get_close_matches(tool.name, trace.tools, n=1, cutoff=0.8)
        yield Fault(
            number,
            "tool_selection",
            0.9,
            f"The agent called {tool.name}, which is not among its tools.",
            [trace.cite(number, "tool")],
            expected=fitting(trace, number) or next(iter(close), None),
            forbidden=[tool.name] if re.fullmatch(r"[\w.-]{1,64}", tool.name) else [],
        )


def _better_tool(trace: Trace, number: int) -> Tool | None:
    asked, used = wanted(trace, number), {trace.turn(n).name for n in trace.calls}
    unused = (tool for tool in trace.tools.values() if tool.name not in used and tool.described & asked)
    fits = {tool.name: fit for tool in unused if (fit := _advantage(trace, number, tool, asked))}
    if not fits or _feeds_a_later_call(trace, number):
        return None
    return trace.tools[max(fits, key=lambda name: (fits[name], len(trace.tools[name].named & asked)))]


def _advantage(trace: Trace, number: int, other: Tool, asked: set[str]) -> int:
    """How clearly the request points to `other`. It is 0 if anything speaks for the tool that was called."""
    called, call = trace.tool(number), trace.turn(number)
    twins = called.is_twin_of(other)
    passed = terms(" ".join(map(written, trace.arguments(number).values())))
    context = terms(trace.said(number, "user", "agent")) if trace.said(number, "agent") else asked
    if called.hands_over != other.hands_over:
        return 0
    # A look-up may prepare the deed, or be a step of its own.
    if other.acts and not called.acts and (not twins or _has_steps(trace, number)):
        return 0
    if called.acts and other.acts and not called.hands_over:
        # What both are named after is a thing, though it may look like a verb, as "email" and "order" do.
        things, deed = called.named & other.named, {other.verb}
        context, meant = widened(context - things), widened(asked - things)
        if not twins and not deed & (widened(called.named - things) | {called.verb} | meant):
            return 0
        asked = asked | (meant & deed if asked & other.named else set())
    elif called.acts and not other.acts:
        if not twins and not _ONLY_ASKS.match(trace.request(number)):
            return 0
        if not twins and tokens(trace.request(number))[:1] == tokens(other.name)[:1]:
            shared = asked & other.named & called.named
            if shared and not widened(context - shared) & called.named:
                return 2
        context = (context - other.described) | (widened(context) & called.named - other.described)
    if context & ((called.named - other.named) | (called.described - other.described - passed)):
        return 0
    if not twins:
        # A subject that the call passed on, or that its result covers, was dealt with.
        delivered = terms(call.text[:20_000]) if not called.acts and number not in trace.failures else set()
        asked = asked - passed - delivered
        if not called.acts:
            if _may_be_a_first_step(trace, number, other):
                return 0
            asked -= _looked_up(trace, number)
    by_name = asked & (other.named - called.named - (set() if twins else called.described))
    by_description = asked & (other.described - called.described) - by_name - VERBS
    return 2 * len(by_name) + len(by_description) if by_name or len(by_description) > 1 else 0


def _has_steps(trace: Trace, number: int) -> bool:
    return sum(_asks(trace, clause) for clause in _clauses(trace.request(number))) > 1


def _looked_up(trace: Trace, number: int) -> set[str]:
    """What the earlier calls for the same request were about."""
    earlier = (n for n in trace.calls_beside(number) if n < number)
    return {term for n in earlier for term in trace.tool(n).described | terms(trace.turn(n).text[:20_000])}


def _may_be_a_first_step(trace: Trace, number: int, other: Tool) -> bool:
    called, beside = trace.tool(number), trace.calls_beside(number)
    if trace.exchange(number)[-1] < len(trace.conversation.turns) or number != beside[-1]:
        return True
    if len(beside) > 1 and not _has_steps(trace, number):
        return True
    # Two searches are alternatives, unless one finds out who is asking.
    if "search" in set(tokens(called.name)) & set(tokens(other.name)) and called.named - _WHO:
        return False
    replies = [trace.turn(n).text for n in trace.replies_to(number)]
    asks = any("?" in text and _ASKS_FOR_INPUT.search(text) for text in replies)
    return asks or not replies or number in trace.failures


def _feeds_a_later_call(trace: Trace, number: int) -> bool:
    result, request = trace.turn(number).text, trace.request(number)
    later = (written(value) for n in trace.calls_beside(number) if n > number for value in trace.arguments(n).values())
    return any(len(value) > 2 and value in result and value not in request for value in later)


def _wrong_tool(trace: Trace, number: int, better: Tool) -> Fault:
    called = trace.tool(number)
    twins = called.is_twin_of(better)
    subject = better.described - called.described | better.named - called.named
    words = dict.fromkeys(word for word in tokens(trace.request(number)) if stem(word) in widened(subject))
    quoted = f" ({', '.join(map(repr, words))})" * bool(words)
    cause = f"The request{quoted} calls for {better.name}, but the agent called {called.name}."
    if twins:
        alike = "the same description" if called.description == better.description else "nearly the same description"
        cause += f" The two tools have {alike}, so only their names tell them apart."
    own = called.description.strip().rstrip(".") + ". " if called.description.strip() else ""
    clearer = f"{own}Use this only for {_purpose(called)}. For {_purpose(better)}, use {better.name} instead."
    return Fault(
        number,
        "bad_handoff" if called.hands_over else "tool_selection",
        0.9 if twins else 0.7,
        cause,
        [trace.cite(number, "tool")],
        severity="critical" if called.acts and not called.hands_over and number not in trace.failures else "serious",
        fix=Fix(target="tool_description", tool=called.name, before=called.description, after=clearer),
        expected=better.name,
        forbidden=[called.name],
    )


def _purpose(tool: Tool) -> str:
    return f'"{" ".join(tokens(tool.name))}" requests'
