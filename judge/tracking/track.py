"""Track: open defects from confirmed findings, and give each open one its dot for the round."""

from collections import Counter, defaultdict
from collections.abc import Callable, Mapping
from datetime import datetime

import structlog
from sqlmodel import Session, col, func, select, update

from judge.checking.checker import Checker
from judge.checking.exam import Marks
from judge.job import Job
from judge.records.patch import Change
from judge.records.states import AttemptState
from judge.records.subjects import Rule, Subject
from judge.store import queries, suite
from judge.store.tables.core import CheckRow, DefectRow, DotRow, FindingRow
from judge.store.tables.suite import SuiteCaseRow, SuiteResultRow
from judge.tracking import diary
from judge.tracking.dots import Dot
from judge.tracking.following import draw, follow_all
from judge.tracking.liveness import follow_liveness, shows_its_prompt
from judge.tracking.overtaken import withdraw
from judge.tracking.renaming import carry_over, was_told
from judge.tracking.subjects import rules_of
from judge.tracking.timeline import Timeline
from judge.wording import in_english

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
        stale = {subject for subject, known in defects.items() if follow_liveness(db, known, timeline, job.now())}
        failed = _suite_failures(db, job, defects, occasions)
        doubted = {Subject(name) for name, result in marks.items() if result.grade == "failed"}
        in_use = rules_of(db, job.agent, checker.boundaries)
        gone = [old for old in defects.values() if old.subject not in in_use]
        for subject, rule in rules_of(db, job.agent, checker.judged.values()).items():
            is_seen = confirmed[subject] or failed[subject]
            if rule.severity == "critical" and (is_seen or unreviewed[subject]) and not was_told(db, rule, gone):
                on_critical(db, job.agent, rule)
            if subject not in defects and (is_seen or (unreviewed[subject] and subject in doubted)):
                defects[subject] = new = DefectRow(agent=job.agent, opened_at=job.now(), severity=rule.severity)
                new.boundary, new.case_name = (subject.name, None) if rule.boundary else (None, subject.name)
                if rule.boundary:
                    carry_over(db, new, rule.boundary, gone)
            if defect := defects.get(subject):
                defect.severity = rule.severity
                db.add(defect)
        db.flush()
        waiting = {one.defect_id for one in queries.decisions(db, job.agent)}
        waiting |= {one.defect_id for one in queries.attempts(db, job.agent, AttemptState.PENDING)}
        dots = {}
        for subject in filter(defects.__contains__, in_use):
            defect, is_stale = defects[subject], subject in stale and subject.kind == "boundary"
            if defect.not_live_since:
                job.problem(
                    in_english(
                        "the fix for {name} is not live: new conversations lack it; restart or redeploy the agent",
                        name=subject,
                    )
                )
            kept = Counter[Version]() if is_stale or defect.fix_removed else occasions[subject]
            unknown = unchecked[subject] + unreviewed[subject]
            is_unknown = any(version is None or timeline.is_current(defect, version) for version in unknown)
            may_be_back = any(timeline.is_in_doubt(defect, version) for version in unknown + confirmed[subject])
            dot = DotRow(
                defect_id=defect.id,
                round_id=round_id,
                dot=Dot.NO_OCCASION,
                findings=sum(
                    count for version, count in failed[subject].items() if timeline.is_current(defect, version)
                ),
                returned=sum(count for version, count in failed[subject].items() if timeline.is_fixed(defect, version)),
                occasions=sum(count for version, count in kept.items() if timeline.is_fixed(defect, version)),
                unchecked=not read_everything or is_unknown or may_be_back,
                waiting=defect.id in waiting,
            )
            claimed = sum(_claim(db, defect, timeline, version, round_id, is_stale) for version in confirmed[subject])
            if claimed or dot.findings or not defect.state.is_closed:
                draw(dot)
                db.add(dot)
                dots[subject] = dot
        for table in (CheckRow, FindingRow):
            untracked = update(table).where(col(table.agent) == job.agent, col(table.round_id).is_(None))
            db.exec(untracked.where(~col(table.backfilled)).values(round_id=round_id))
        follow_all(db, job.agent, checker.boundaries, job.now())
        for subject, dot in dots.items():
            solved = defects[subject].state.is_closed
            log.info("dot", boundary=str(subject), dot=str(dot.dot), findings=dot.findings, solved=solved)


def _claim(db: Session, defect: DefectRow, timeline: Timeline, version: Version, round_id: int, is_stale: bool) -> int:
    """Tie the new confirmed findings on one version to this round's dot, which then follows them. Gives how many."""
    if not timeline.is_current(defect, version):
        return 0
    new = update(FindingRow).filter_by(agent=defect.agent, boundary=defect.boundary, prompt_version=version)
    new = new.filter_by(status="confirmed", round_id=None, backfilled=False)
    if is_stale:
        # A conversation that does not show its prompt most likely ran on the old one too.
        new = new.where(shows_its_prompt())
    dot = Dot.HAPPENED_AGAIN if timeline.is_fixed(defect, version) else Dot.FOUND
    return db.exec(new.values(round_id=round_id, dot=dot.value)).rowcount


def _suite_failures(db: Session, job: Job, defects: Mapping[Subject, DefectRow], occasions: ByVersion) -> ByVersion:
    """A failure counts as a confirmed finding. A boundary's greens, though, rest on real conversations alone."""
    failed: ByVersion = defaultdict(Counter)
    cases = {row.case_digest: row for row in suite.rows(db, job.agent)}
    new = select(SuiteResultRow).filter_by(agent=job.agent, tracked=False).order_by(col(SuiteResultRow.id))
    for result in db.exec(new).all():
        result.tracked, case = True, cases.get(result.case_digest)
        if case and result.status == "failed":
            failed[case.subject][result.prompt_version] += 1
        elif case and result.status == "passed" and not case.boundary and case.subject in defects:
            _count_as_fix(db, defects[case.subject], case, result, job.now())
            occasions[case.subject][result.prompt_version] += result.of
    return failed


def _count_as_fix(db: Session, defect: DefectRow, case: SuiteCaseRow, passed: SuiteResultRow, now: datetime) -> None:
    """Whatever made a failing case pass is its fix, whoever made it. A pass with nothing changed is luck."""
    failed = suite.latest(db, case, "failed")
    if not defect.is_open or not failed or failed.id > passed.id:
        return
    entries = {entry.version: entry for entry in queries.diary(db, defect.agent)}
    before, after = entries.get(failed.prompt_version), entries.get(passed.prompt_version)
    if before and after and (before is not after or failed.conditions != passed.conditions):
        diary.record_fix(db, defect, after, Change.between(before.prompt, after.prompt), now)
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
