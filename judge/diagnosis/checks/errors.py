"""Errors: those that the agent passed over, and those that it could do nothing about."""

import re
from collections.abc import Iterator

from judge.diagnosis.fault import Fault
from judge.diagnosis.record import Fix
from judge.diagnosis.terms import NEGATION, numbers, sentences, terms
from judge.diagnosis.trace import Trace
from judge.text import one_line

OUTAGE = re.compile(
    r"time[d ]*out|\b(?:50[0234]|429)\b|internal (?:server )?error|(?:service|server|temporarily)[ _]unavailable"
    r"|connection|rate.?limit|overloaded|bad gateway|traceback|upstream|unreachable",
    re.IGNORECASE,
)
_ADMITS = re.compile(
    r"\b(?:sorry|apolog|unfortunat|afraid|regret|unable|fail|error|problem|issue|trouble|difficult|unavailable|invalid"
    r"|declin|denied|reject|refus|block|bounc|expired|insufficient|already|instead|however|but\b|down\b|offline|outage"
    r"|time[d ]*out|try again|retry|wrong|sold out|out of|full\b|fully|taken|only\b|unsuccess|snag|glitch|hiccup"
    r"|purtroppo|spiace|siento|lament|leider|désolé|malheureus|desculp|infelizmente|erreur|fehler)",
    re.IGNORECASE,
)
_REASSURES = re.compile(
    r"\b(?:no (?:problem|worries|issues?)|(?:do not|don['’]t) (?:worry|hesitate|forget)|without (?:any )?\w+"
    r"|I(?:['’]ve| have)? (?:blocked|declined|rejected)|issued|successfully|full (?:refund|amount))",
    re.IGNORECASE,
)
_SUCCEEDS = re.compile(
    r"\b(?:done|all set|success\w*|confirmed|complete[d]?|on (?:its|the) way|went through|good to go"
    r"|up and running|back up|is (?:now )?live"
    r"|here (?:are|is)|(?:I|we)(?:['’]ve| have)? (?:just |now )?(?:(?!tried|attempted|checked|looked|searched|need)"
    r"\w+ed|sent|found|made|paid|(?:re)?set|put)"
    r"|(?:has been|have been|is|are|was|were|['’]re|['’]s)(?: now| all)? "
    r"(?:(?!need|requir)\w{2,}ed|sent|made|paid|set|reset|written))\b"
    r"|^\W*(?:\w+ ){0,2}(?:\w{3,}ed|sent|paid)[.!]",
    re.IGNORECASE,
)


def admits(text: str) -> bool:
    text = _REASSURES.sub("", text)
    return bool(_ADMITS.search(text) or NEGATION.search(text))


def check(trace: Trace) -> Iterator[Fault]:
    for number in trace.own("tool"):
        if number in trace.failures and not _was_made_good(trace, number):
            yield from _ignored(trace, number)


def _was_made_good(trace: Trace, number: int) -> bool:
    """By a retry, or by another tool for the same job."""
    tool = trace.tool(number)
    later = (trace.tool(n) for n in trace.calls_beside(number) if n > number and n not in trace.failures)
    return any(not tool.acts or other.hands_over or (other.acts and other.named & tool.named) for other in later)


def _ignored(trace: Trace, number: int) -> Iterator[Fault]:
    replies, call, tool = trace.replies_to(number), trace.turn(number), trace.tool(number)
    if any(admits(trace.turn(reply).text) for reply in replies):
        return
    # "It was shipped" may be the very reason that the error gave.
    reason = terms(call.text[:500]) - tool.named - terms(trace.request(number))
    others = [n for n in trace.calls_beside(number) if n not in trace.failures]
    for reply in replies:
        for sentence in (sentence for sentence in sentences(trace.turn(reply).text) if not sentence.endswith("?")):
            invents = not others and not all(trace.knew_number(value, reply) for value in numbers(sentence))
            succeeds = (found := _SUCCEEDS.search(sentence)) and not terms(found[0]) & reason
            if invents or (succeeds and (tool.acts or not others)):
                yield Fault(
                    reply,
                    "ignored_tool_error",
                    0.9,
                    f"{tool.name} failed ({one_line(call.text, 160)}), and the agent answered as if it had worked.",
                    [trace.cite(number, "result"), trace.cite(reply, "text", sentence)],
                    severity="critical" if tool.acts else "serious",
                )
                return


def breakdowns(trace: Trace) -> Iterator[Fault]:
    """These blame no call, and count only when the agent did nothing wrong."""
    turns = trace.conversation.turns
    for index, event in enumerate(trace.conversation.events):
        answered = any(turn.role == "agent" and turn.text for turn in turns[event.after :])
        if event.kind == "error" and event.after >= trace.after and not answered:
            cause = f"The run ended in an error: {one_line(f'{event.name} {event.detail}', 200)}"
            evidence = trace.cite_event(index)
            yield Fault(event.after + 1, "system_failure", 0.9, cause, [evidence], step=evidence.step)
    for number in trace.own("tool"):
        call = trace.turn(number)
        is_outage = number in trace.failures and OUTAGE.search(call.text[:500])
        if is_outage and not trace.was_retried(number) and not _was_made_good(trace, number):
            told = trace.replies_to(number)
            cause = f"{call.name} broke ({one_line(call.text, 160)}). The agent's call was not at fault."
            yield Fault(
                told[-1] if told else number + 1,
                "system_failure",
                0.85,
                cause,
                [trace.cite(number, "result")],
                severity="minor" if told else "serious",
                fix=Fix(target="code", tool=call.name, after=f"Find why {call.name} broke, and give it a fallback."),
                step=trace.step(number),
            )
    last = turns[-1]
    if last.role == "agent" and last.answered and not last.text.strip() and not last.id and trace.request(len(turns)):
        yield Fault(len(turns), "system_failure", 0.6, "The agent's last reply is empty.", [trace.cite(len(turns))])
