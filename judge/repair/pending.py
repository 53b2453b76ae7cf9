"""Following the requests that wait for review: each is accepted, declined, or withdrawn once it no longer stands."""

from datetime import datetime

import structlog
from sqlmodel import Session

from connectors.protocols import ConnectorError, Request
from judge.config import AgentSettings
from judge.job import Job
from judge.notices import news
from judge.notices import requests as notices
from judge.records.patch import Change
from judge.records.states import UNDER_WAY, AttemptState, RequestState
from judge.repair.publish import change_of, enter_published, touches_protected
from judge.repair.remembering import remember
from judge.repair.submitting import record_opened
from judge.replay.runner import Runner
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.store.tables.requests import RequestRow
from judge.tracking import diary
from judge.tracking.overtaken import overtake
from judge.wording import in_english

log = structlog.get_logger()

_ALIVE = (*UNDER_WAY, AttemptState.PUBLISHING)
_UNWANTED = in_english("it is no longer wanted")


def follow_requests(job: Job, settings: AgentSettings, runner: Runner | None) -> None:
    """Call it before reading the live prompt, or an accepted request passes for someone's edit."""
    with job.begin() as db:
        rows = queries.requests(db, job.agent, RequestState.OPEN, RequestState.WITHDRAWING)
    for row in rows:
        if not runner:
            raise ConnectorError(f"a change still waits for review for {job.agent}; give it back its `platform`")
        _follow(runner, settings, row)


def _follow(runner: Runner, settings: AgentSettings, row: RequestRow) -> None:
    job, platform = runner.job, runner.platform
    # Read on both sides, since a request may be accepted in between.
    before, request, live = platform.read(), platform.request(row.key), platform.read()
    if before != live:
        request = platform.request(row.key)
    with job.begin() as db:
        db.add(row)
        why = _UNWANTED
        is_undecided = row.state is RequestState.OPEN and (not request or request.state == "open")
        if is_undecided and (reason := _why_withdrawn(db, settings, row, request, live)):
            why = reason
            row.move(RequestState.WITHDRAWING)
        elif request and row.state is RequestState.OPEN:
            record_opened(db, runner, row, request)
    if row.state is RequestState.WITHDRAWING and request and request.state == "open":
        job.store.confirm_locks()
        platform.withdraw(row.key, f"Closed by the judge, because {why}.")
        request, live = platform.request(row.key), platform.read()
    # Before its end is stored, so that a round which is killed here comes back to it.
    if row.state is RequestState.WITHDRAWING or (request and request.state != "open"):
        job.store.confirm_locks()
        try:
            platform.tidy(row.key)
        except ConnectorError as error:  # What became of the request matters more.
            job.problem(in_english("the branch of an ended request was not deleted: {reason}", reason=error))
    with job.begin() as db:
        db.add(row)
        if request and request.state == "accepted":
            row.url = request.url
            _accepted(db, runner, row, request, live)
        elif row.state is RequestState.WITHDRAWING:
            _withdrawn(db, row, why, live)
        elif request and request.state == "declined":
            _declined(db, row, live)
    if row.state is not RequestState.OPEN:
        log.info("request ended", url=row.url, state=row.state.value)


def _attempt(db: Session, row: RequestRow) -> AttemptRow | None:
    """The one that it was opened for, or a later test of the same change."""
    if not row.attempt_id:
        return None
    first = db.get_one(AttemptRow, row.attempt_id)
    later = queries.attempts(db, row.agent, *_ALIVE)
    return next((one for one in later if (one.base, one.candidate) == (first.base, first.candidate)), first)


def _why_withdrawn(
    db: Session, settings: AgentSettings, row: RequestRow, request: Request | None, live: str
) -> str | None:
    attempt = _attempt(db, row)
    if not request and (row.url or not attempt):
        return in_english("the platform no longer has it")
    if live != db.get_one(DiaryRow, row.base_id).prompt:
        return in_english("the prompt has changed since it was opened")
    if not attempt:
        others = queries.requests(db, row.agent, RequestState.OPEN)
        is_replaced = any(other.restores_id and other.url and other.id > row.id for other in others)
        return in_english("another version is to be restored") if is_replaced else None
    if settings.publish == "never" or not settings.writes or touches_protected(settings, attempt):
        return in_english("the judge's settings no longer allow it")
    return None if attempt.state in _ALIVE else _UNWANTED


def _withdrawn(db: Session, row: RequestRow, why: str, live: str) -> None:
    row.move(RequestState.WITHDRAWN)
    if not (attempt := _attempt(db, row)):
        if row.url and live != db.get_one(DiaryRow, row.restores_id).prompt:
            notices.not_restored(db, row, why)
    elif attempt.state is AttemptState.PENDING and not _is_applied(attempt, live):
        overtake(db, attempt)


def _declined(db: Session, row: RequestRow, live: str) -> None:
    row.move(RequestState.DECLINED)
    # Whoever copied the patch in by hand, and then closed the request, has not rejected it.
    if (attempt := _attempt(db, row)) and not _is_applied(attempt, live):
        db.get_one(DefectRow, attempt.defect_id).needs_approval = True
        if attempt.state in _ALIVE:
            overtake(db, attempt, AttemptState.REJECTED)


def _is_applied(attempt: AttemptRow, live: str) -> bool:
    return live != attempt.base and change_of(attempt).kept_in(live)


def _accepted(db: Session, runner: Runner, row: RequestRow, request: Request, live: str) -> None:
    job, attempt = runner.job, _attempt(db, row)
    base, last = db.get_one(DiaryRow, row.base_id), queries.diary(db, row.agent)[-1]
    accepted = live if request.accepted is None else request.accepted
    is_whole = attempt is not None and _is_applied(attempt, accepted)
    change = change_of(attempt) if attempt and is_whole else Change.between(base.prompt, accepted)
    # A reviewer may have undone it, before accepting or after.
    if base.prompt in (accepted, live) or not change.kept_in(live) or (attempt and change == Change()):
        return _declined(db, row, live)
    row.move(RequestState.ACCEPTED)
    at, is_unseen = min(job.now(), max(request.accepted_at or job.now(), last.at)), last.prompt == base.prompt
    if attempt and attempt.state is AttemptState.PENDING and is_unseen and accepted == attempt.candidate:
        return enter_published(db, runner, attempt, at)
    if attempt and attempt.state is AttemptState.PUBLISHING:
        attempt.move(AttemptState.PENDING)
    entry = _entry(db, job, accepted, at) if is_unseen else diary.observe(db, job.agent, live, job.now())
    if attempt:
        _count_as_fix(db, job, attempt, entry, change)
        notices.accepted(db, row, attempt, base, entry)
    else:
        entry.author, entry.explained = str(row.asked_by), True
        entry.reason = (
            in_english("restored to version {version}", version=row.restores_id)
            if entry.prompt == db.get_one(DiaryRow, row.restores_id).prompt
            else in_english("restored to version {version}, with other edits", version=row.restores_id)
        )
        news.restored(db, job.agent, base, entry)
    return None


def _entry(db: Session, job: Job, prompt: str, at: datetime) -> DiaryRow:
    return diary.enter(db, job.agent, prompt, at, diary.PERSON, in_english("accepted in review"))


def _count_as_fix(db: Session, job: Job, attempt: AttemptRow, entry: DiaryRow, change: Change) -> None:
    """What went live is not known to be what the gate passed, so it counts as a person's fix."""
    defect = db.get_one(DefectRow, attempt.defect_id)
    if attempt.state is AttemptState.APPLIED:
        return
    diary.record_fix(db, defect, entry, change, job.now())
    remember(db, job, defect, attempt.plan.cases)
    entry.reason, entry.explained = in_english("fixes {name}, as accepted in review", name=defect.subject), True
    if attempt.state in UNDER_WAY:
        overtake(db, attempt, AttemptState.APPLIED)
