"""Handing a new prompt to the platform, which makes it live or opens a request for it."""

import structlog
from sqlmodel import Session, select

from connectors.protocols import Note, Request
from judge.config import AgentSettings
from judge.notices import requests as notices
from judge.records.states import AttemptState, RequestState
from judge.replay.runner import Runner
from judge.store.tables.core import DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.store.tables.requests import RequestRow
from judge.text import digest
from judge.tracking import diary
from judge.tracking.subjects import rule_of

log = structlog.get_logger()


def submit_fix(runner: Runner, settings: AgentSettings, attempt: AttemptRow) -> RequestRow | None:
    """None if it was written. Safe to run again."""
    return _submit(runner, settings, attempt.base, attempt.candidate, notices.proof(attempt), attempt_id=attempt.id)


def submit_restore(runner: Runner, settings: AgentSettings, live: str, version: DiaryRow, by: str) -> RequestRow | None:
    return _submit(
        runner, settings, live, version.prompt, notices.going_back(version), restores_id=version.id, asked_by=by
    )


def _submit(
    runner: Runner, settings: AgentSettings, base: str, prompt: str, words: tuple[str, str], **about: object
) -> RequestRow | None:
    job, platform, change = runner.job, runner.platform, digest(base, prompt)
    if not settings.is_reviewed:
        job.store.confirm_locks()
        platform.write_with_note(prompt, Note(change, *words))
        return None
    with job.begin() as db:
        earlier = db.exec(select(RequestRow).filter_by(agent=job.agent)).all()
        # A patch that was only tested again keeps its request.
        row = next((one for one in earlier if one.state is RequestState.OPEN and one.key.startswith(change)), None)
        if not row:
            base_id = diary.observe(db, job.agent, base, job.now()).id
            row = RequestRow(agent=job.agent, key=f"{change}-{len(earlier)}", opened_at=job.now(), base_id=base_id)
        row.sqlmodel_update({"attempt_id": None, "restores_id": None, "asked_by": None} | about)
        db.add(row)
    job.store.confirm_locks()
    request = platform.write_with_note(prompt, Note(row.key, *words))
    with job.begin() as db:
        db.add(row)
        if request:
            record_opened(db, runner, row, request)
        else:
            row.move(RequestState.WITHDRAWN)
    return row if request else None


def record_opened(db: Session, runner: Runner, row: RequestRow, request: Request) -> None:
    attempt = db.get(AttemptRow, row.attempt_id) if row.attempt_id else None
    if attempt and attempt.state is AttemptState.PUBLISHING:
        attempt.move(AttemptState.PENDING)
    is_new, row.url = not row.url, request.url
    if is_new and request.state == "open":
        log.info("waiting for review", url=request.url)
        if not attempt:
            notices.restore_waits(db, row)
        elif attempt.verdict:
            rule = rule_of(db, attempt.agent, attempt.plan.subject, runner.checker.boundaries)
            notices.fix_waits(db, runner.job.prices, row, rule, attempt, len(runner.checker.judged))
