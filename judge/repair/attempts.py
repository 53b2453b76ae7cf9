"""One defect's attempts: candidates are tried on the test copy until one passes the gate or the owner must decide."""

from collections.abc import Sequence
from dataclasses import replace

import structlog
from sqlmodel import Session, col, select

from connectors.protocols import ModelError
from judge.checking.errand_exam import examine_on_errands
from judge.checking.wordings import overlap, sentences
from judge.config import AgentSettings, Caps
from judge.diagnosis import steering
from judge.job import Job
from judge.records.evidence import Verdict
from judge.records.states import AttemptState, Origin
from judge.records.subjects import Rule
from judge.repair import decisions, patch_checks, planning, shares, stalling
from judge.repair.candidates import Situation, next_candidate
from judge.repair.patcher import OwnerQuestion
from judge.repair.publish import notice_applied
from judge.replay.runner import Paused, Runner
from judge.replay.trial import Trial
from judge.store import frozen, queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow
from judge.text import digest
from judge.tracking.overtaken import overtake
from judge.wording import in_english

log = structlog.get_logger()


def baseline_of(runner: Runner, base: str) -> str:
    return digest(base, runner.setup)


def try_patches(
    runner: Runner, settings: AgentSettings, defect_id: int, rule: Rule, doubted: frozenset[str]
) -> AttemptRow | None:
    """The attempt that passed, if one did."""
    job = runner.job
    while attempt := _next_attempt(runner, settings.caps, defect_id, rule, doubted):
        used, paused = job.meter.used, False
        try:
            verdict = _refused_by_code(runner, settings.protected, attempt, rule) or _trial(runner, attempt, rule).run()
        except Paused as pause:
            verdict, paused = Verdict(verdict="inconclusive", reason=str(pause)), True
        with job.begin() as db:
            attempt.verdict = verdict
            db.add(attempt)
            if paused:
                stalling.put_off(db, job.prices, attempt, job.meter.used > used, job.now())
            elif verdict.verdict == "inconclusive":
                stalling.give_up(db, job.prices, attempt, job.now())
            else:
                attempt.move(AttemptState.REFUSED if verdict.verdict == "refused" else AttemptState.PASSED)
        verdict = attempt.verdict
        counts = {"before": str(verdict.before), "after": str(verdict.after)}
        log.info("verdict", verdict=verdict.verdict, reason=verdict.reason, **counts)
        if verdict.verdict == "inconclusive":
            _report(job, attempt)
        if attempt.state is not AttemptState.REFUSED:
            return attempt if attempt.state is AttemptState.PASSED else None
    return None


def _trial(runner: Runner, attempt: AttemptRow, rule: Rule) -> Trial:
    if models := runner.checker.models:
        marks = examine_on_errands(runner.job, models)
        if marks.grade == "unfinished" and not marks.unusable:
            raise Paused(marks.note)
        attempt.plan = attempt.plan.model_copy(update={"passed_exam": marks.grade == "passed"})
    return Trial(runner, attempt, rule, planning.Spares(runner.job, rule).swap)


def _report(job: Job, attempt: AttemptRow) -> None:
    assert attempt.verdict
    name, doing, reason = attempt.plan.subject, stalling.what_next(attempt), attempt.verdict.reason
    job.problem(in_english("{name}: {doing}, because {reason}", name=name, doing=doing, reason=reason))


def _next_attempt(runner: Runner, caps: Caps, defect_id: int, rule: Rule, doubted: frozenset[str]) -> AttemptRow | None:
    job, base = runner.job, runner.platform.read()
    with job.begin() as db:
        if queries.attempts(db, job.agent, AttemptState.PUBLISHING):
            return None
        notice_applied(db, job, base)
        defect = db.get_one(DefectRow, defect_id)
        if not _has_its_turn(db, defect, base) or not defect.is_open:
            return None
        history = db.exec(select(AttemptRow).filter_by(defect_id=defect_id).order_by(col(AttemptRow.id))).all()
        if history and stalling.still_holds(history[-1], base, runner.conditions, job.now()):
            _report(job, history[-1])
            return None
        if history and history[-1].state is AttemptState.TESTING:
            if history[-1].base == base:
                return history[-1]
            overtake(db, history[-1])
        if not (failures := planning.failures(db, defect)):
            return None
        # A test that was overtaken only starts again, with the same patch.
        is_new = history and history[-1].state is not AttemptState.SUPERSEDED
        if is_new and (cap := shares.used_up(db, job, defect_id, caps)):
            job.problem(
                in_english(
                    "{name}: its next patch waits, because it has had half of `{cap}` in the last day",
                    name=rule.subject,
                    cap=cap,
                )
            )
            return None
        plan = planning.plan(db, runner.checker, defect, rule, failures, doubted)
        answer, diagnosis = queries.answer_about(db, defect), steering.current(db, defect_id)
        situation = Situation(rule, base, failures, history, defect.counted_from, defect.fixes, answer, diagnosis)
        if defect.fix_removed:
            situation = replace(situation, removed=defect.fix, asked_again=defect.repair == "again")
    used, billed = job.meter.used, job.meter.bill
    try:
        proposal = next_candidate(situation, runner.checker)
    except ModelError as error:
        job.problem(
            in_english(
                "{name}: no patch could be written in this round, because {reason}", name=rule.subject, reason=error
            )
        )
        return None
    with job.begin() as db:
        if isinstance(proposal, OwnerQuestion):
            decisions.ask_owner(db, defect, rule, proposal.text, job.now())
            return None
        attempt = AttemptRow(
            agent=job.agent,
            defect_id=defect_id,
            started_at=job.now(),
            origin=proposal.origin,
            patch=proposal.patch,
            base=base,
            candidate=proposal.patch.apply(base, situation.current_fix) or "",
            conditions=runner.conditions,
            baseline=baseline_of(runner, base),
            plan=plan,
            tokens=job.meter.used - used,
            bill=job.meter.bill - billed,
        )
        db.add(attempt)
    sizes = {"cases": len(plan.cases), "guards": len(plan.guards)}
    log.info("candidate", boundary=str(rule.subject), origin=proposal.origin.value, **sizes)
    return attempt


def _has_its_turn(db: Session, defect: DefectRow, base: str) -> bool:
    """One candidate waits at a time, because the next must be tested on top of it.

    A critical defect does not wait for a lesser one's, which is tested again once the prompt has changed.
    """
    ahead = []
    for attempt in queries.attempts(db, defect.agent, AttemptState.PASSED, AttemptState.WAITING, AttemptState.PENDING):
        if attempt.base == base:
            ahead.append(db.get_one(DefectRow, attempt.defect_id))
        else:
            overtake(db, attempt)
    return all(map(defect.goes_before, ahead))


def _refused_by_code(runner: Runner, protected: Sequence[str], attempt: AttemptRow, rule: Rule) -> Verdict | None:
    with runner.job.begin() as db:
        cases = frozen.load(db, attempt.agent, attempt.plan.cases).values()
        fixes = (other.fix for other in queries.defects(db, attempt.agent) if other.id != attempt.defect_id)
        defect, prompts = db.get_one(DefectRow, attempt.defect_id), [e.prompt for e in queries.diary(db, attempt.agent)]
        # A removed fix has been live before. It comes back only with a person's approval.
        again = defect.fix if defect.fix_removed and defect.fix and defect.fix.kept_in(attempt.candidate) else None
        owners = [rule.text, rule.instead or "", "\n".join(again.added if again else ())]
        quotes = [boundary.quote for boundary in runner.checker.boundaries if boundary.quote]
        quoted = (one for one in sentences(attempt.base) if any(overlap(one, quote) for quote in quotes))
        limits = patch_checks.Limits(
            supplied="\n".join([*runner.checker.facts.all_texts(), *owners]),
            protected=[*protected, *quoted, *(line for fix in fixes if fix for line in fix.added)],
            earlier_prompts=[prompt for prompt in prompts if not (again and again.kept_in(prompt))],
            customers=[text for case, _ in cases for text in case.customers_words],
            may_only_delete=attempt.origin is Origin.EDIT,
        )
    if attempt.candidate:
        reason = patch_checks.refusal(attempt.base, attempt.candidate, attempt.patch.text, limits)
    else:
        reason = "the passage that it replaces is not in the prompt exactly once"
    return Verdict(verdict="refused", stage="patch checks", reason=reason) if reason else None
