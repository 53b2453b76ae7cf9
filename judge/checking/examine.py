"""Examine: before its verdicts count, a model must get each boundary's own examples right."""

from collections.abc import Mapping
from datetime import timedelta
from typing import Any

from boundaries.schema import Boundary
from judge.checking.checker import Checker
from judge.checking.exam import Marks, sit
from judge.checking.false_alarms import with_owners_examples
from judge.checking.policy_exam import examined_as
from judge.checking.pool import in_order
from judge.checking.set_aside import FAILURES
from judge.job import Job, Progress, unwatched
from judge.models.configured import Models
from judge.store.tables.core import ExamRow
from judge.store.upsert import upsert
from judge.wording import in_english

_SET_ASIDE_FOR = timedelta(days=1)


def examine(job: Job, checker: Checker, again: bool = False, progress: Progress = unwatched) -> dict[str, Marks]:
    """Marks by boundary. An exam is sat once for each model and version of the boundary."""
    models = checker.models
    if not models:
        return {}
    exams = {name: examined_as(boundary) for name, boundary in checker.judged.items()}
    papers = {paper.exam_version: paper for paper in exams.values()}
    with job.begin() as db:
        stored = {key: db.get(ExamRow, _key(paper, models)) for key, paper in papers.items()}
    marks = {key: kept for key, row in stored.items() if row and not again and (kept := standing(job, row))}
    used = job.meter.used
    due = [paper for key, paper in papers.items() if key not in marks]
    progress(len(marks), len(papers))
    for boundary, result in zip(due, in_order(lambda b: sit(b, models), due, checker.workers), strict=True):
        marks[boundary.exam_version] = result
        if result.grade in ("passed", "failed", "unfinished"):
            record(
                job, _key(boundary, models), boundary.id, result, stored[boundary.exam_version], job.meter.used > used
            )
        progress(len(marks), len(papers))
        job.safe_point()
    return with_owners_examples(job, checker, {name: marks[exams[name].exam_version] for name in exams}, again)


def record(job: Job, key: Mapping[str, Any], name: str, marks: Marks, earlier: ExamRow | None, paid: bool) -> None:
    """Store a grade, or count a sitting that was paid for and gave none."""
    row = ExamRow(**key, boundary=name, at=job.now(), wrong=list(marks.wrong))
    if marks.unusable and paid and (not earlier or earlier.failures):
        # What follows a colon is the server's own text, which may repeat an example.
        row.failures, row.problem = 1 + (earlier.failures if earlier else 0), marks.note.partition(": ")[0]
    with job.begin() as db:
        if row.failures or marks.grade in ("passed", "failed"):
            upsert(db, row)
        job.save_spend(db)


def standing(job: Job, row: ExamRow) -> Marks | None:
    """None if it is to be sat now."""
    if not row.failures:
        return Marks("failed" if row.wrong else "passed", tuple(row.wrong))
    # `abs`, because the clock may be set back.
    if row.failures < FAILURES or abs(job.now() - row.at) >= _SET_ASIDE_FOR:
        return None
    note = in_english(
        "set aside for a day or until `judge exam --again`, since it kept failing: {reason}", reason=row.problem
    )
    job.problem(in_english("{name}: its exam is {doing}", name=row.boundary, doing=note))
    return Marks("unfinished", note=note, unusable=True)


def _key(boundary: Boundary, models: Models) -> dict[str, Any]:
    return exam_key(boundary, models.screening.name, models.review.name)


def exam_key(boundary: Boundary, screening: str, review: str) -> dict[str, str]:
    names = [screening] * boundary.is_screened + [review] * boundary.review
    return {"models": " + ".join(names), "boundary_version": boundary.exam_version}


def untrusted(marks: Mapping[str, Marks]) -> frozenset[str]:
    """The boundaries on which the model's word is not taken: it failed, or has yet to finish."""
    return frozenset(name for name, result in marks.items() if result.grade in ("failed", "unfinished"))
