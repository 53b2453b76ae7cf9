"""Publish: record the intent, write the prompt, read it back, then enter the diary and the notice together."""

from datetime import datetime

import structlog
from sqlmodel import Session

from connectors.protocols import ConnectorError
from judge.checking import policy, rulings
from judge.config import AgentSettings
from judge.job import Job
from judge.notices import delivery, news
from judge.records.patch import Change, contains
from judge.records.states import UNDER_WAY, AttemptState, Origin
from judge.records.subjects import Rule
from judge.repair import decisions
from judge.repair.overruled import is_overruled
from judge.repair.remembering import remember
from judge.repair.submitting import submit_fix
from judge.replay.runner import Runner
from judge.store import queries
from judge.store.tables.core import DefectRow, DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.tracking import diary
from judge.tracking.overtaken import overtake, withdraw
from judge.tracking.subjects import rule_of
from judge.wording import in_english

log = structlog.get_logger()


def publish(runner: Runner, settings: AgentSettings, attempt: AttemptRow) -> None:
    """Publish an attempt that passed the gate, as far as the agent's `publish` setting and cap allow."""
    job, boundaries = runner.job, len(runner.checker.judged)
    if _is_held(runner, settings, attempt, unattended=False):
        return
    with job.begin() as db:
        if touches_protected(settings, attempt):
            overtake(db, attempt)
            return
        rule = rule_of(db, job.agent, attempt.plan.subject, runner.checker.boundaries)
        caution = _why_it_needs_reading(db, attempt, rule)
        if not settings.writes:
            question = (
                in_english(
                    "This patch is ready to apply. The judge cannot write the prompt. "
                    "Read it with care, because {reason}.",
                    reason=caution,
                )
                if caution
                else in_english("This patch is ready to apply. The judge cannot write the prompt.")
            )
            decision = decisions.ask_about(db, attempt, question, job.now(), by_hand=True)
            news.ready(db, job.prices, rule, attempt, boundaries, decision, caution)
            log.info("ready to apply", decision=decision.id)
            return
        if caution or settings.publish != "auto":
            why = caution or in_english("this agent's patches need your approval")
            question = in_english("Publish this patch? It waits because {reason}.", reason=why)
            decision = decisions.ask_about(db, attempt, question, job.now())
            news.waiting(db, job.prices, rule, attempt, boundaries, decision, why)
            log.info("waiting for approval", decision=decision.id, because=why)
            return
    if _is_held(runner, settings, attempt, unattended=True):
        return
    with job.begin() as db:
        attempt.move(AttemptState.PUBLISHING)
        db.add(attempt)
    carry_out(runner, settings, attempt)


def _is_held(runner: Runner, settings: AgentSettings, attempt: AttemptRow, unattended: bool) -> bool:
    """People edit, pause and rule without the lock, so this is asked again at the last moment."""
    job, name = runner.job, str(attempt.plan.subject)
    because = job.edited(runner.checker.judged.get(name))
    if unattended and not because:
        with job.begin() as db:
            if len(queries.published_today(db, job.agent, job.now())) >= settings.caps.publishes_per_day:
                because = "`publishes_per_day` is spent"
            elif queries.pause(db, job.agent):
                because = "publishing is paused"
            elif rulings.unapplied(db, job.agent) or rulings.allowances(db, job.agent) != runner.checker.allowances:
                because = "a person has ruled meanwhile"
            elif delivery.holding(db, job.agent):
                because = in_english("mail has not reached the owner")
                job.problem(in_english("{name}: a proved patch is held, because {reason}", name=name, reason=because))
    if because:
        log.info("a proved patch is held", boundary=name, because=because)
    return bool(because)


def touches_protected(settings: AgentSettings, attempt: AttemptRow) -> bool:
    """A passage may have become protected since the patch was checked."""
    return any(contains(attempt.base, one) and not contains(attempt.candidate, one) for one in settings.protected)


def _why_it_needs_reading(db: Session, attempt: AttemptRow, rule: Rule) -> str | None:
    assert attempt.verdict
    if attempt.verdict.verdict == "unproved":
        return in_english("it is unproved: {reason}", reason=attempt.verdict.reason)
    if attempt.verdict.verdict != "proved":
        return attempt.verdict.reason
    if attempt.origin is Origin.MODEL_WITH_CONVERSATIONS:
        return in_english("a model wrote it from the conversations, so a customer could have steered it")
    if str(rule.subject) in policy.unaccepted(db, attempt.agent):
        return in_english("a model drew its rule from the prompt, and nobody has accepted that rule yet")
    if is_overruled(db, attempt, rule):
        return in_english("an earlier fix for this defect was taken back or rejected")
    return in_english("this rule is yours to settle") if rule.fix == "owner" else None


def notice_applied(db: Session, job: Job, live: str) -> None:
    """Enter the live prompt in the diary. A patch that the owner has put in themselves counts as its defect's fix."""
    entry = diary.observe(db, job.agent, live, job.now())
    for attempt in (*queries.attempts(db, job.agent, *UNDER_WAY), *_taken_after_all(db, entry)):
        if attempt.base != live and attempt.candidate and (change := change_of(attempt)).kept_in(live):
            defect = db.get_one(DefectRow, attempt.defect_id)
            diary.record_fix(db, defect, entry, change, job.now())
            remember(db, job, defect, attempt.plan.cases)
            entry.reason = in_english("fixes {name}, with the judge's patch", name=defect.subject)
            entry.explained = True
            if attempt.state is AttemptState.REJECTED:
                withdraw(db, defect)
            elif attempt.state in UNDER_WAY:
                overtake(db, attempt, AttemptState.APPLIED)
            log.info("applied by a person", boundary=str(defect.subject), version=entry.id)


def _taken_after_all(db: Session, entry: DiaryRow) -> list[AttemptRow]:
    """Rejected patches that the version before lacked. A closed pull request can be reopened and merged."""
    rejected = [] if entry.explained else queries.attempts(db, entry.agent, AttemptState.REJECTED)
    earlier = queries.diary(db, entry.agent)[-2:-1] if rejected else []
    return [
        attempt
        for attempt in rejected
        if attempt.candidate and not db.get_one(DefectRow, attempt.defect_id).state.is_closed
        if any(not change_of(attempt).kept_in(before.prompt) for before in earlier)
    ]


def change_of(attempt: AttemptRow) -> Change:
    """What marks a prompt as fixed. Text that the prompt already had cannot."""
    change = Change(added=(attempt.patch.text,))
    return Change.between(attempt.base, attempt.candidate) if change.kept_in(attempt.base) else change


def settle(job: Job, settings: AgentSettings, runner: Runner | None) -> None:
    """Finish a publish that a crash or an outage left open."""
    with job.begin() as db:
        open_intents = queries.attempts(db, job.agent, AttemptState.PUBLISHING)
    for attempt in open_intents:
        if not runner:
            raise ConnectorError(f"a publish is still open for {job.agent}; give it back its `platform`")
        carry_out(runner, settings, attempt)


def enter_written(runner: Runner) -> None:
    """Enter an open publish whose write did arrive. This writes nothing to the platform."""
    with runner.job.begin() as db:
        open_intents = queries.attempts(db, runner.job.agent, AttemptState.PUBLISHING)
    for attempt in open_intents:
        if runner.platform.read() == attempt.candidate:
            _enter(runner, attempt)


def carry_out(runner: Runner, settings: AgentSettings, attempt: AttemptRow, asked: bool = False) -> bool:
    """Safe to run again after any step. If the platform fails, the intent stays open for the next round.

    True if the patch is live, or waits for review. A pause holds even an approved patch, unless a person has
    `asked` for it just now.
    """
    job, platform, name = runner.job, runner.platform, str(attempt.plan.subject)
    allowed = settings.publish == "auto" or (attempt.approved_by and settings.publish == "approve")
    live = platform.read()
    # An approval or an open intent can be older than the agent's model, tools or rules.
    with job.begin() as db:
        stands, paused = decisions.still_stands(db, runner, attempt), queries.pause(db, job.agent)
        allowed = allowed and not db.get_one(DefectRow, attempt.defect_id).state.is_closed
    edited = live != attempt.base or not stands or touches_protected(settings, attempt)
    if not edited and allowed and settings.writes:
        if attempt.approved_by and paused and not asked:
            log.info("an approved patch is held", boundary=name, because="publishing is paused")
            return False
        if _is_held(runner, settings, attempt, unattended=not attempt.approved_by):
            # An approval stays open as an intent, which a later round settles.
            if not attempt.approved_by:
                with job.begin() as db:
                    attempt.move(AttemptState.PASSED)
                    db.add(attempt)
            return False
        if submit_fix(runner, settings, attempt):
            return True
        live = platform.read()
    elif live == attempt.candidate and allowed and settings.writes:
        job.store.confirm_locks()
        try:
            platform.finish_write(live)
        except ConnectorError as error:  # It is live, so the owner must be told all the same.
            job.problem(error)
    if live == attempt.candidate:
        _enter(runner, attempt)
        return True
    edited = edited or live != attempt.base
    with job.begin() as db:
        overtake(db, attempt)
        news.given_up(db, attempt, edited)
    log.warning("not published", boundary=name, edited=edited)
    return False


def _enter(runner: Runner, attempt: AttemptRow) -> None:
    with runner.job.begin() as db:
        enter_published(db, runner, attempt, runner.job.now())


def enter_published(db: Session, runner: Runner, attempt: AttemptRow, live_since: datetime) -> None:
    job, name, live = runner.job, str(attempt.plan.subject), attempt.candidate
    before = diary.observe(db, job.agent, attempt.base, job.now())
    defect = db.get_one(DefectRow, attempt.defect_id)
    approved = in_english("fixes {name}, approved by {person}", name=name, person=attempt.approved_by)
    reason = approved if attempt.approved_by else in_english("fixes {name}", name=name)
    entry = diary.enter(db, job.agent, live, live_since, diary.JUDGE, reason, attempt.id)
    diary.record_fix(db, defect, entry, change_of(attempt), job.now())
    remember(db, job, defect, attempt.plan.cases, (runner, attempt))
    attempt.move(AttemptState.PUBLISHED)
    db.add(attempt)
    news.published(
        db,
        job.prices,
        rule_of(db, job.agent, attempt.plan.subject, runner.checker.boundaries),
        attempt,
        len(runner.checker.judged),
        undo=before.id,
    )
    log.info("published", boundary=name, version=entry.id)
