"""A round's summary and the status as lines, which the commands and the demo both print."""

from collections.abc import Iterator
from datetime import UTC

from judge.people.dry_run import Forecast
from judge.people.projection import DAYS
from judge.round import Summary, Tally
from judge.terminal.output import utc
from judge.text import counted
from judge.tracking.dots import GREENS_TO_SOLVE, SYMBOLS
from judge.views.status import AgentStatus, Status

_DOTS_SHOWN = 24


def checked_lines(summary: Tally) -> Iterator[str]:
    yield f"{summary.agent}: {counted(summary.checked, 'conversation')} checked, {summary.unchecked} unchecked"
    for name, count in summary.flagged.items():
        yield f"  flagged: {name}, in {counted(count, 'conversation')}"
    if summary.findings:
        yield "  findings: " + ", ".join(f"{count} {status}" for status, count in summary.findings.items())


def trouble_lines(not_judged: dict[str, str], problems: list[str]) -> Iterator[str]:
    for reason in dict.fromkeys(not_judged.values()):
        yield f"  not judged ({reason}): {', '.join(name for name, why in not_judged.items() if why == reason)}"
    yield from (f"  problem: {problem}" for problem in problems)


def round_lines(summaries: list[Summary]) -> Iterator[str]:
    for summary in summaries:
        yield from checked_lines(summary)
        yield from (f"  published: a fix for {name}" for name in summary.published)
        if summary.waiting:
            yield f"  waiting for you: {summary.waiting}; see `judge decisions`"
        yield from trouble_lines(summary.not_judged, summary.problems)


def dry_run_lines(forecasts: list[Forecast]) -> Iterator[str]:
    for one in forecasts:
        yield from round_lines([one])
        if not one.tokens or not one.money:
            continue
        yield f"  spent: {counted(one.tokens, 'token')}; cost: {one.money.told}"
        if month := one.month:
            size = f"about {counted(month.conversations, 'conversation')} and {counted(month.tokens, 'token')}"
            yield f"  a month of checks: {size}; cost: {month.money}"
            span = f"from {utc(month.first)} to {utc(month.last)}"
            yield f"    that is {DAYS} days at the pace of these {month.seen:,}, {span}"
            yield "    not included: exams and drawing up the policy, which are paid once; repairs and the suite"
            yield from ["    nor the rules that were not judged, which make each check dearer"] * bool(one.not_judged)
        else:
            yield f"  a month of checks: unknown, because {one.month_unknown}"
    yield "This was a dry run: no patch was tried, and only the tokens spent were recorded."


def _spend_lines(agent: AgentStatus) -> Iterator[str]:
    money = agent.money_24_hours
    for who, units, cost in (
        ("the judge's spend", ("tokens",), money.judge),
        ("the agent's own", ("replays", "agent_requests", "agent_tokens", "credits"), money.agent),
    ):
        if spent := [
            f"{used:,} of {getattr(agent.caps, f'{unit}_per_day'):,} {unit.removeprefix('agent_')}"
            for unit in units
            if (used := agent.last_24_hours[unit])
        ]:
            yield f"  {who}, in 24 hours: {', '.join(spent)}; cost: {cost.told}"
    if (cap := agent.caps.money_per_day) is not None:
        yield f"  together, in 24 hours: {money.total}, of {money.total.beside(cap)}"


def status_lines(status: Status) -> Iterator[str]:
    for agent in status.agents:
        last = f"last round {utc(agent.last_round)}" if agent.last_round else "no round yet"
        yield f"{agent.agent}: {agent.checked} checked, {agent.unchecked} unchecked, {last}"
        if agent.paused:
            yield f"  publishing is paused, by {agent.paused.by} at {utc(agent.paused.at)}; `judge resume` ends that"
        if agent.held:
            patches = f"the proved fix for {counted(len(agent.held.defects), 'defect')}"
            yield f"  {agent.held.told(UTC)}: {patches}, by the daily cap on publishes"
        for one in agent.pending:
            what = f"the return to version {one.restores_id}" if one.restores_id else "a fix"
            yield f"  waiting for review since {utc(one.opened_at)}: {what}, at {one.url}"
        if agent.drafts_waiting:
            yield f"  waiting for you: {counted(agent.drafts_waiting, 'drafted rule')}; see `judge policy list`"
        for name, count in agent.unreviewed.items():
            yield f"  unreviewed: {counted(count, 'finding')} of {name}, which no trusted model has confirmed"
        for name, count in agent.backfilled.items():
            yield f"  backfilled: {counted(count, 'finding')} of {name} in old conversations"
        yield from _spend_lines(agent)
        yield from trouble_lines(agent.not_judged, agent.problems)
        yield from (f"  note: {note}" for note in agent.notes)
    yield ""
    for defect in status.defects:
        dots = "…" * (len(defect.dots) > _DOTS_SHOWN) + "".join(SYMBOLS[dot] for dot in defect.dots[-_DOTS_SHOWN:])
        yield f"{defect.id:>3}  {defect.agent}  {defect.boundary}  {defect.state}  {dots}"
        if defect.findings:
            yield f"     seen {counted(defect.findings, 'time')}"
        if defect.retired:
            yield "     its rule or case is no longer in use"
        elif defect.fix_removed and defect.state != "dismissed":
            yield f"     fix removed: the live prompt no longer has it; `judge repair {defect.id}` asks for it again"
        elif defect.greens:
            yield f"     {counted(defect.greens, 'green')} on {counted(defect.green_occasions, 'occasion')}"
        elif verdict := defect.last_verdict:
            yield f"     last patch: {verdict.verdict}: {verdict.reason}"
        if defect.state == "open" and defect.greens >= GREENS_TO_SOLVE and not defect.not_live_since:
            yield "     not solved while a finding on the fixed prompt is unreviewed; see `judge findings`"
        if defect.held_by_unchecked:
            yield "     no green in the last round, because conversations stayed unchecked"
    legend = "  ".join(f"{symbol} {dot.replace('_', ' ')}" for dot, symbol in SYMBOLS.items())
    yield f"\n{legend}" if status.defects else "No defects."
