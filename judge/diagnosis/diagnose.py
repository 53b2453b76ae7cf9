"""Diagnose: the engine explains each new failure, and the model the newest of each serious defect."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

import structlog
from sqlmodel import Session, col, delete, or_, select

from boundaries.grounds import Facts
from connectors import variables
from connectors.conversation import Conversation, Turn
from judge.checking.checker import Checker
from judge.diagnosis import causes, engine, fixes, model, symptoms
from judge.diagnosis.engine import Outcome
from judge.diagnosis.symptoms import Symptom
from judge.errors import JudgeError
from judge.job import Job
from judge.records.subjects import Rule
from judge.store import frozen, queries, suite
from judge.store.tables.core import ConversationRow, DefectRow, DiaryRow, FindingRow
from judge.store.tables.diagnosis import DiagnosisRow
from judge.tracking.subjects import rules_of
from judge.wording import in_english

log = structlog.get_logger()

MOST_A_ROUND = 200
"""Of one defect's findings. The older ones follow in later rounds."""
_LONGEST_REQUEST = 60_000


@dataclass(frozen=True)
class _Failure:
    row: DiagnosisRow
    conversation: Conversation
    symptom: Symptom


def diagnose(job: Job, checker: Checker) -> None:
    """Trouble here never holds up a repair."""
    with job.begin() as db:
        _forget_outdated(db, job.agent)
        rules = rules_of(db, job.agent, checker.judged.values())
        defects = [defect for defect in queries.defects(db, job.agent) if defect.subject in rules]
    asking, stopped = checker.models is not None, job.meter.stopped
    for defect in defects:
        try:
            for failure in _new_failures(job, defect, rules[defect.subject]):
                job.safe_point()
                _store(job, failure.row, _by_the_engine(checker.facts, failure))
            if asking and not stopped and defect.is_open and (defect.severity != "minor" or defect.repair == "asked"):
                asking = _by_the_model(job, checker, defect, rules[defect.subject])
        except JudgeError as error:
            job.problem(in_english("{name}: not diagnosed, because {reason}", name=defect.subject, reason=error))
    # A repair may need no model, or smaller requests, so a refusal here must not stop it.
    job.meter.stopped = stopped


def _forget_outdated(db: Session, agent: str) -> None:
    """A finding may be dismissed later, or be renumbered by a late message."""
    changed = or_(FindingRow.status != "confirmed", FindingRow.turn != DiagnosisRow.turn)
    outdated = select(FindingRow.id).where(FindingRow.id == DiagnosisRow.finding_id, changed).exists()
    db.exec(delete(DiagnosisRow).where(col(DiagnosisRow.agent) == agent, outdated))


def _new_failures(job: Job, defect: DefectRow, rule: Rule) -> Iterator[_Failure]:
    diagnosed = select(DiagnosisRow.id).where(DiagnosisRow.finding_id == FindingRow.id).exists()
    query = select(FindingRow).filter_by(agent=job.agent, boundary=defect.boundary, status="confirmed")
    query = query.where(queries.has_transcript())
    with job.begin() as db:
        findings = db.exec(query.where(~diagnosed).order_by(col(FindingRow.at).desc()).limit(MOST_A_ROUND)).all()
        known = select(DiagnosisRow.failure).filter_by(defect_id=defect.id, finding_id=None)
        done = set(db.exec(known))
        cases = [failure for failure in _of_cases(db, rule, defect) if failure.row.failure not in done]
    yield from cases
    for finding in reversed(findings):
        with job.begin() as db:
            failure = _of_finding(db, rule, defect, finding)
        yield failure


def _of_finding(db: Session, rule: Rule, defect: DefectRow, finding: FindingRow) -> _Failure:
    source = db.get_one(ConversationRow, finding.conversation_id)
    row = DiagnosisRow(agent=defect.agent, defect_id=defect.id, failure=f"finding {finding.id}", at=finding.at)
    row.finding_id, row.turn, row.conversation_id, row.customer = finding.id, finding.turn, source.id, source.customer
    symptom = Symptom(rule, finding.turn, finding.reason, finding.quote)
    return _Failure(row, _prompted(db, defect.agent, queries.conversation_in(source), finding.prompt_version), symptom)


def _of_cases(db: Session, rule: Rule, defect: DefectRow) -> Iterator[_Failure]:
    for entry in (entry for entry in suite.rows(db, defect.agent) if entry.subject == defect.subject):
        if result := suite.latest(db, entry, "failed"):
            case, source = frozen.load_one(db, defect.agent, entry.case_digest)
            failed = next(one for one in result.tries if one.status == "failed")
            played = case.history.with_turns(*case.history.turns, *(failed.reply or [Turn(role="agent")]))
            name = f"case {entry.case_digest} on {result.prompt_version}"
            row = DiagnosisRow(agent=defect.agent, defect_id=defect.id, failure=name, at=result.at)
            row.conversation_id, row.customer = source.conversation_id, source.customer
            row.simulated = failed.real != failed.reply
            missed = [case.expect[place] for place in failed.missed] or case.expect
            symptom = Symptom(rule, len(case.history.turns) + failed.turn, failed.reason, "", case.expect, missed)
            yield _Failure(row, _prompted(db, defect.agent, played, result.prompt_version), symptom)


def _prompted(db: Session, agent: str, conversation: Conversation, version: str | None) -> Conversation:
    """With the diary's prompt, where the log has none."""
    query = select(DiaryRow.prompt).filter_by(agent=agent, version=version).limit(1)
    if conversation.prompt or not (prompt := db.exec(query).first()):
        return conversation
    return conversation.model_copy(update={"prompt": variables.fill(prompt, conversation.variables)})


def _by_the_engine(facts: Facts, failure: _Failure) -> Outcome:
    trace = symptoms.around(failure.conversation, facts, failure.symptom)
    return engine.conclude(trace, symptoms.faults(trace, failure.symptom))


def _by_the_model(job: Job, checker: Checker, defect: DefectRow, rule: Rule) -> bool:
    """False if the model is out of reach, so that the other defects do not wait for it too."""
    with job.begin() as db:
        row, models = fixes.latest(db, defect.id), checker.models
        if not row or row.settled or not models:
            return True
        finding = db.get(FindingRow, row.finding_id) if row.finding_id else None
        failures = [_of_finding(db, rule, defect, finding)] if finding else list(_of_cases(db, rule, defect))
        meanings = {known.name: known.meaning for known in causes.subcategories(db, job.agent, "accepted")}
    for failure in (failure for failure in failures if failure.row.failure == row.failure):
        job.safe_point()
        trace, limit = symptoms.around(failure.conversation, checker.facts, failure.symptom), _LONGEST_REQUEST
        found = symptoms.faults(trace, failure.symptom)
        outcome = model.diagnose(
            models.review, trace, found, min(limit, models.max_characters), failure.symptom, meanings
        )
        row.settled = not outcome.unanswered
        _store(job, row, outcome)
        category = outcome.diagnosis.failure_category
        log.info("diagnosed", boundary=str(defect.subject), category=category, by=outcome.model or "the engine")
        if outcome.unanswered:
            job.problem(f"{defect.subject}: {outcome.problem}")
            return False
    return True


def _store(job: Job, row: DiagnosisRow, outcome: Outcome) -> None:
    diagnosis = outcome.diagnosis
    with job.begin() as db:
        if diagnosis.failure_category == "unknown" and not outcome.subcategory:
            accepted = causes.subcategories(db, job.agent, "accepted")
            outcome = replace(outcome, subcategory=causes.subcategory_of(diagnosis.root_cause, accepted))
        row.category, row.subcategory = diagnosis.failure_category, outcome.subcategory
        row.body, row.model, row.problem = diagnosis.model_dump(mode="json"), outcome.model, outcome.problem
        db.add(row)
        job.save_spend(db)
