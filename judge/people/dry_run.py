"""A dry run: what the next round would find. Only the tokens that it spends are stored."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime, tzinfo

from boundaries.loader import POLICY
from boundaries.settings import SettingsError
from connectors.message import Message
from connectors.protocols import ConnectorError
from judge.agent import Agent, Judge, open_agent
from judge.checking.check import check_row, queued
from judge.checking.pool import in_order
from judge.errors import JudgeError
from judge.intake import threads, traces
from judge.intake.facts import with_fetched_facts
from judge.intake.merge import merged, rethreaded
from judge.intake.pull import Pulled, batches, destination
from judge.people import projection
from judge.round import Summary
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.tracking import diary

_CAUSES = 10


@dataclass
class Forecast(Summary):
    month: projection.Month | None = None
    month_unknown: str | None = "the dry run did not end"
    """Why there is no `month`."""


def dry_run(judge: Judge) -> list[Forecast]:
    summaries = []
    for settings in judge.config.agents:
        summaries.append(summary := Forecast(settings.name))
        try:
            with open_agent(judge, settings) as agent:
                summary.problems, summary.not_judged = agent.job.problems, agent.checker.not_judged
                _look(agent, summary, judge.config.zone_of(settings))
                if (
                    agent.checker.models
                    and agent.checker.discovers
                    and not any(b.quote for b in agent.checker.boundaries)
                ):
                    summary.not_judged = summary.not_judged | {POLICY: "only a real round draws it up from the prompt"}
        except (SettingsError, JudgeError, ConnectorError) as error:
            summary.problems.append(str(error))
    return summaries


def _look(agent: Agent, summary: Forecast, zone: tzinfo) -> None:
    findings: Counter[str] = Counter()
    flagged: Counter[str] = Counter()
    behind: Counter[str] = Counter()
    checker = with_fetched_facts(agent.job, agent.settings, agent.checker)
    meter, undated = agent.job.meter, set[str]()
    rows = _unchecked(agent, summary, undated, zone)
    for result in in_order(lambda row: check_row(checker, row, queries.conversation_in(row)), rows, checker.workers):
        summary.checked += not result.unchecked
        summary.unchecked += bool(result.unchecked)
        findings.update(finding.outcome for finding in result.findings)
        flagged.update(result.broken)
        behind[result.why_unchecked] += bool(result.unchecked)
    # Nothing is stored, so `judge status` could not say why.
    for why, count in (+behind).most_common(_CAUSES):
        agent.job.problem(f"{count} unchecked: {why}")
    summary.findings, summary.flagged, summary.tokens = dict(findings), dict(flagged), meter.used
    summary.money = meter.money
    times: list[datetime | None] = [None if row.source_id in undated else row.at for row in rows]
    summary.month_unknown = projection.why_unknown(times, summary.checked)
    if not summary.month_unknown:
        summary.month = projection.month([row.at for row in rows], summary.checked, meter.bill, meter.purse.prices)


def _unchecked(agent: Agent, summary: Summary, undated: set[str], zone: tzinfo) -> list[ConversationRow]:
    """The rows that a round would check, each in its latest form, with every change rolled back."""
    job, live = agent.job, agent.platform.read() if agent.platform else None
    with job.begin() as db:
        if live is not None:
            diary.observe(db, job.agent, live, job.now())
        into = destination(db, job, agent.settings, zone)
        db.expunge_all()
        db.rollback()
    rows: dict[str, ConversationRow] = {row.source_id: row for page in queued(job) for row in page}
    messages: list[Message] = []
    for _, batch in batches(job, agent.settings, Pulled(), [live] if live else []):
        messages += batch.messages
        with job.begin() as db:
            for conversation in batch.conversations:
                if row := merged(db, into, conversation, batch):
                    summary.new += row.source_id not in rows
                    rows[row.source_id] = row
                    if not conversation.started_at and not any(turn.at for turn in conversation.turns):
                        undated.add(row.source_id)
                    db.expunge_all()
    with job.begin() as db:
        latest = traces.latest(db)
        threads.file(db, job.agent, messages)
        for thread in threads.load(db, job.agent, traces.ready(db, job.agent, latest)):
            if row := rethreaded(db, into, thread):
                summary.new += row.source_id not in rows
                rows[row.source_id] = row
        db.expunge_all()
        db.rollback()
    return list(rows.values())
