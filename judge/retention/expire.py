"""Expire: take the words out of conversations older than `keep_transcripts`. Counts, dots and the diary stay."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

import structlog
from sqlmodel import Session, col, delete, func, select, update

from connectors.conversation import Conversation, Turn
from judge.config import Config
from judge.diagnosis.record import Diagnosis
from judge.job import Job
from judge.records.states import UNDER_WAY, AttemptState
from judge.retention import mails, rows
from judge.store import queries, suite
from judge.store.tables.core import ConversationRow, FindingRow, PositionRow, RoundRow
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.store.tables.goals import GoalRow
from judge.store.tables.messages import DeliveryRow, MessageRow
from judge.store.tables.policy import SightingRow
from judge.store.tables.repair import CaseRow
from judge.store.tables.search import ListingRow
from judge.store.tables.verdicts import VerdictRow
from judge.text import digest

log = structlog.get_logger()

EXPIRED = "its transcript has expired"
_AT_ONCE = 50


def expire(job: Job, config: Config) -> None:
    if not (kept_for := config.judge.keep_transcripts):
        return
    before = job.now() - kept_for
    for name in (job.agent, *(_departed(job, config, before) if job.agent == config.agents[0].name else ())):
        _expire_older(replace(job, agent=name), config, before)


def _departed(job: Job, config: Config, before: datetime) -> set[str]:
    """Agents that have left the config, and so have no round to do it. One with recent rounds is another config's."""
    last_round = select(func.max(RoundRow.started_at))
    with job.begin() as db:
        gone = set(db.exec(select(PositionRow.agent).distinct())) - {settings.name for settings in config.agents}
        return {name for name in gone if (db.exec(last_round.where(RoundRow.agent == name)).one() or before) < before}


def _expire_older(job: Job, config: Config, before: datetime) -> None:
    count = 0
    due = select(ConversationRow).filter_by(agent=job.agent, expired=False).where(ConversationRow.seen_at < before)
    while True:
        with job.begin() as db:
            if not (page := db.exec(due.limit(_AT_ONCE)).all()):
                break
            _expire(db, job, config, page)
        count += len(page)
        job.safe_point()
    with job.begin() as db:
        _expire_strays(db, job.agent, before)
        cases = _unneeded_cases(db, job.agent)
        mails.unquote(db, config, mails.quoting(db, job.agent, (), cases))
        rows.drop_cases(db, job.agent, cases, job.now())
    if count or cases:
        log.info("expired", conversations=count, cases=len(cases))


def _expire(db: Session, job: Job, config: Config, page: Sequence[ConversationRow]) -> None:
    ids = [row.id for row in page]
    for row in page:
        conversation = queries.conversation_in(row)
        row.body = _outline(conversation).model_dump_json(exclude_defaults=True)
        row.expired, row.turn_digests = True, [digest(turn.identity) for turn in conversation.turns]
        if row.status != "checked":
            row.status, row.reason = "unchecked", "it expired before it was fully checked"
    rows.empty_threads(
        db, job.agent, db.exec(select(MessageRow.thread).where(col(MessageRow.conversation_id).in_(ids)))
    )
    db.exec(delete(SightingRow).where(col(SightingRow.conversation_id).in_(ids)))
    db.exec(delete(VerdictRow).where(col(VerdictRow.conversation_id).in_(ids)))
    db.exec(update(ListingRow).where(col(ListingRow.conversation_id).in_(ids)).values(words="", numbers=""))
    for finding in db.exec(select(FindingRow).where(col(FindingRow.conversation_id).in_(ids))):
        finding.quote, finding.reason = "", EXPIRED
        finding.overruled = finding.overruled and (finding.overruled[0], EXPIRED)
    of_findings = select(DiagnosisRow).where(col(DiagnosisRow.finding_id).is_not(None))
    for found in db.exec(of_findings.where(col(DiagnosisRow.conversation_id).in_(ids))):
        counted = {key: found.body[key] for key in ("failure_category", "severity", "confidence")}
        found.body = Diagnosis(**counted, root_cause="").model_dump(mode="json")
        found.problem, found.settled = EXPIRED, True
    mails.unquote(db, config, mails.quoting(db, job.agent, ids, set()))


def _outline(conversation: Conversation) -> Conversation:
    turns = (
        Turn(**turn.model_dump(include={"role", "at", "prompt_version", "answered"})) for turn in conversation.turns
    )
    kept = conversation.model_dump(include={"id", "started_at", "channel", "customer", "overridden"})
    return Conversation(**kept, turns=tuple(turns))


def _expire_strays(db: Session, agent: str, before: datetime) -> None:
    """What is part of no conversation, or is of no more use without its own."""
    strays = select(MessageRow.thread).filter_by(agent=agent, conversation_id=None, changed=False)
    strays = strays.where(MessageRow.thread > 0, MessageRow.at < before)
    rows.empty_threads(db, agent, db.exec(strays))
    db.exec(delete(DeliveryRow).filter_by(agent=agent).where(col(DeliveryRow.at) < before))
    db.exec(delete(CorrectionRow).filter_by(agent=agent, state="rejected").where(col(CorrectionRow.at) < before))


def _unneeded_cases(db: Session, agent: str) -> set[str]:
    """The suite keeps its cases until they are retired, and attempts and goals theirs until they end."""
    query = select(CaseRow.digest, CaseRow.conversation_id).join(ConversationRow)
    old = dict(db.exec(query.where(CaseRow.agent == agent, col(ConversationRow.expired))).all())
    needed = {entry.case_digest for entry in suite.rows(db, agent)}
    in_suite = {old.get(case) for case in needed}
    # A fix's cases guard later fixes in the form that they had before they joined the suite.
    for attempt in queries.attempts(db, agent, AttemptState.PUBLISHED):
        needed.update(case for case in attempt.plan.cases if old.get(case) in in_suite)
    for attempt in queries.attempts(db, agent, *UNDER_WAY, AttemptState.PUBLISHING):
        needed.update(attempt.plan.all_cases, attempt.plan.dropped)
    for goal in db.exec(select(GoalRow).where(GoalRow.agent == agent, GoalRow.state != "met")):
        needed |= rows.pinned_by(goal)
    return old.keys() - needed
