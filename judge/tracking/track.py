"""Track: open defects from confirmed findings, and give each open one its dot for the round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping

import structlog
from sqlmodel import Session, col, func, select, update

from judge.checking.checker import Checker
from judge.checking.exam import Marks
from judge.job import Job
from judge.records.patch import Change
from judge.records.states import DefectEvent, DefectState
from judge.records.subjects import Rule, Subject
from judge.store import queries, suite
from judge.store.tables.core import CheckRow, DefectRow, DotRow, FindingRow
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow
from judge.tracking import diary
from judge.tracking.diary import Timeline
from judge.tracking.dots import GREENS_TO_SOLVE, Dot, Evidence, dot_for
from judge.tracking.liveness import follow_liveness, shown_findings
from judge.tracking.overtaken import withdraw
from judge.tracking.subjects import rules_of

log = structlog.get_logger()

Version = str | None
ByVersion = defaultdict[Subject, Counter[Version]]


def track(
    job: Job,
    checker: Checker,
    round_id: int,
    marks: Mapping[str, Marks],
    queued: set[tuple[str, Version]],
    read_everything: bool,
    on_critical: Callable[[Session, str, Rule], None],
) -> None:
    """In one transaction, so that a crash can neither lose a check nor count it twice."""
    with job.begin() as db:
        confirmed, unreviewed = (_new_findings(db, job.agent, status) for status in ("confirmed", "unreviewed"))
        occasions, unchecked = _new_checks(db, job.agent)
        for name, version in queued:
            unchecked[Subject(name)][version] += 1
        defects = {defect.subject: defect for defect in queries.defects(db, job.agent)}
        timeline = Timeline(db, job.agent)
        for subject, known in defects.items():
            if follow_liveness(db, known, timeline, job.now()) and known.boundary:
                # A conversation that does not show its prompt most likely ran on the old one too.
                confirmed[subject], occasions[subject] = shown_findings(db, known), Counter()
        _add_suite_results(db, job.agent, defects, confirmed, occasions)
        doubted = {Subject(name) for name, result in marks.items() if result.grade == "failed"}
        for subject, rule in rules_of(db, job.agent, checker.judged.values()).items():
            if rule.severity == "critical" and (confirmed[subject] or unreviewed[subject]):
                on_critical(db, job.agent, rule)
            for_a_person = unreviewed[subject] and subject in doubted
            if subject not in defects and (confirmed[subject] or for_a_person):
                defects[subject] = new = DefectRow(agent=job.agent, opened_at=job.now(), severity=rule.severity)
                new.boundary, new.case_name = (subject.name, None) if rule.boundary else (None, subject.name)
            if defect := defects.get(subject):
                if for_a_person and defect.state is DefectState.DISMISSED:
                    defect.move(DefectEvent.SEEN, job.now())
                defect.severity = rule.severity
                db.add(defect)
        db.flush()
        waiting = {one.defect_id for one in queries.decisions(db, job.agent)}
        for subject, defect in defects.items():
            unknown, waits = unchecked[subject] + unreviewed[subject], defect.id in waiting
            if defect.not_live_since:
                job.problem(
                    f"the fix for {subject} is not live: new conversations lack it; restart or redeploy the agent"
                )
            evidence = _evidence(
                defect, timeline, confirmed[subject], occasions[subject], unknown, read_everything, waits
            )
            if evidence.returned or evidence.found or not defect.state.is_closed:
                db.add(_dot(job, round_id, defect, evidence))
        for table in (CheckRow, FindingRow):
            untracked = update(table).where(col(table.agent) == job.agent, col(table.round_id).is_(None))
            db.exec(untracked.where(~col(table.backfilled)).values(round_id=round_id))


def _add_suite_results(
    db: Session, agent: str, defects: Mapping[Subject, DefectRow], confirmed: ByVersion, occasions: ByVersion
) -> None:
    """A failure counts as a confirmed finding. A boundary's greens, though, rest on real conversations alone."""
    cases = {row.case_digest: row for row in suite.rows(db, agent)}
    new = select(SuiteResultRow).filter_by(agent=agent, tracked=False).order_by(col(SuiteResultRow.id))
    for result in db.exec(new).all():
        result.tracked, case = True, cases.get(result.case_digest)
        if case and result.status == "failed":
            confirmed[case.subject][result.prompt_version] += 1
        elif case and result.status == "passed" and not case.boundary and case.subject in defects:
            _count_as_fix(db, defects[case.subject], case, result)
            occasions[case.subject][result.prompt_version] += result.of


def _count_as_fix(db: Session, defect: DefectRow, case: SuiteCaseRow, passed: SuiteResultRow) -> None:
    """Whatever made a failing case pass is its fix, whoever made it. A pass with nothing changed is luck."""
    failed = suite.latest(db, case, "failed")
    if not defect.is_open or not failed or failed.id > passed.id:
        return
    entries = {entry.version: entry for entry in queries.diary(db, defect.agent)}
    before, after = entries.get(failed.prompt_version), entries.get(passed.prompt_version)
    if before and after and (before is not after or failed.conditions != passed.conditions):
        diary.record_fix(defect, after, Change.between(before.prompt, after.prompt))
        withdraw(db, defect)


def _new_findings(db: Session, agent: str, status: str) -> ByVersion:
    counts: ByVersion = defaultdict(Counter)
    group = col(FindingRow.boundary), col(FindingRow.prompt_version)
    new = FindingRow.agent == agent, col(FindingRow.round_id).is_(None), FindingRow.status == status
    query = select(*group, func.count()).where(*new, ~col(FindingRow.backfilled))
    for name, version, count in db.exec(query.group_by(*group)):
        counts[Subject(name)][version] = count
    return counts


def _new_checks(db: Session, agent: str) -> tuple[ByVersion, ByVersion]:
    occasions: ByVersion = defaultdict(Counter)
    unchecked: ByVersion = defaultdict(Counter)
    query = select(CheckRow.prompt_version, CheckRow.occasions, CheckRow.unchecked)
    query = query.where(CheckRow.agent == agent, col(CheckRow.round_id).is_(None), ~col(CheckRow.backfilled))
    for version, counts, unknown in db.exec(query.execution_options(yield_per=1000)):
        for name, count in counts.items():
            occasions[Subject(name)][version] += count
        for name in unknown:
            unchecked[Subject(name)][version] += 1
    return occasions, unchecked


def _evidence(
    defect: DefectRow,
    timeline: Timeline,
    confirmed: Counter[Version],
    occasions: Counter[Version],
    unknown: Counter[Version],
    read_everything: bool,
    waiting: bool,
) -> Evidence:
    current = sum(count for version, count in confirmed.items() if timeline.is_current(defect, version))
    on_fix = sum(count for version, count in confirmed.items() if timeline.is_fixed(defect, version))
    returned = current if defect.state is DefectState.SOLVED else on_fix
    return Evidence(
        returned=returned,
        found=current - returned,
        occasions=sum(count for version, count in occasions.items() if timeline.is_fixed(defect, version)),
        unchecked=not read_everything or any(v is None or timeline.is_current(defect, v) for v in unknown),
        waiting=waiting,
    )


def _dot(job: Job, round_id: int, defect: DefectRow, evidence: Evidence) -> DotRow:
    dot, findings = dot_for(evidence), evidence.returned + evidence.found
    if findings:
        defect.move(DefectEvent.SEEN, job.now())
    if dot is Dot.NOT_HAPPENED:
        defect.greens += 1
        defect.green_occasions += evidence.occasions
        if defect.greens >= GREENS_TO_SOLVE:
            defect.move(DefectEvent.SOLVED, job.now())
    log.info("dot", boundary=str(defect.subject), dot=dot.value, findings=findings, solved=defect.state.is_closed)
    occasions, unchecked = evidence.occasions, evidence.unchecked
    return DotRow(
        defect_id=defect.id, round_id=round_id, dot=dot, findings=findings, occasions=occasions, unchecked=unchecked
    )
