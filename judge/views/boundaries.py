"""An agent's boundaries, with how each is judged and how the model did in its exam."""

from datetime import datetime
from typing import Literal

from sqlmodel import col, or_, select

from boundaries.schema import Boundary, Severity
from judge.agent import Judge
from judge.checking.checker import Checker
from judge.checking.examine import exam_key
from judge.checking.policy import stored_boundaries
from judge.checking.policy_exam import examined_as
from judge.checking.results import FindingStatus
from judge.kinds.daemon import ModelSettings
from judge.people import marks
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import DefectRow, ExamRow, RoundRow
from judge.store.tables.corrections import AcceptedRuleRow
from judge.tracking import figures
from judge.views import transcripts
from judge.views.common import View, names
from judge.views.findings import STATUSES


class Exam(View):
    grade: Literal["passed", "failed", "unfinished", "unexamined", "not_needed", "no_model"]
    wrong: tuple[int, ...] = ()
    at: datetime | None = None
    models: str | None = None


class Example(View):
    breaks: bool
    turns: list[transcripts.MarkedTurn]


class DefectLink(View):
    id: int
    solved: bool


class BoundaryInUse(View):
    id: str
    rule: str
    quote: str | None
    severity: Severity
    fix: str
    instead: str | None
    channels: list[str] | None
    detector: str | None
    reviewed: bool
    not_judged: str | None
    exam: Exam
    examples: list[Example]
    false_alarms: int
    still_flagged: int
    waived: bool
    findings: dict[FindingStatus, int]
    defect: DefectLink | None
    editable: bool
    """It came from a correction, and no file has it."""
    mark: str | None


class Retired(View):
    id: str
    rule: str


class Boundaries(View):
    agent: str
    items: list[BoundaryInUse]
    retired: list[Retired]


def boundaries(judge: Judge, agent: str | None = None) -> Boundaries:
    """One agent's; by default the first's."""
    settings, model = judge.config.agent(names(judge, agent)[0]), judge.config.model
    with judge.store.begin() as db:
        declared = judge.config.boundaries_of(settings, stored_boundaries(db, settings.name))
        sat = db.exec(
            select(ExamRow).where(col(ExamRow.boundary_version).in_([examined_as(b).exam_version for b in declared]))
        )
        exams = {(exam.models, exam.boundary_version): exam for exam in sat}
        checked = select(RoundRow.not_judged).where(RoundRow.agent == settings.name, RoundRow.checked)
        not_judged = db.exec(checked.order_by(col(RoundRow.id).desc()).limit(1)).first() or {}
        defects = {row.boundary: row for row in db.exec(select(DefectRow).filter_by(agent=settings.name))}
        counts = figures.findings(db, settings.name)
        rulings = select(RulingRow).filter_by(agent=settings.name, undone_at=None)
        ruled = db.exec(rulings.where(or_(RulingRow.kind == "false_alarm", RulingRow.scope == "boundary"))).all()
        corrected = db.exec(
            select(AcceptedRuleRow).filter_by(agent=settings.name).order_by(col(AcceptedRuleRow.id))
        ).all()
    items, editable = (
        [],
        {row.boundary for row in corrected}.difference(judge.config.written_for(settings) if corrected else ()),
    )
    for boundary in declared:
        defect, own = defects.get(boundary.id), [ruling for ruling in ruled if ruling.boundary == boundary.id]
        examples = [Example.build(one, turns=transcripts.turns(one.conversation, {})) for one in boundary.examples]
        items.append(
            BoundaryInUse.build(
                boundary,
                detector=boundary.detect.kind if boundary.detect else None,
                reviewed=bool(model) and boundary.review,
                not_judged=not_judged.get(boundary.id) or (None if model or boundary.detect else "needs a model"),
                exam=_exam(examined_as(boundary), model, exams),
                examples=examples,
                editable=boundary.id in editable,
                mark=next((marks.of_rule(row) for row in corrected if row.boundary == boundary.id), None),
                false_alarms=sum(ruling.kind == "false_alarm" for ruling in own),
                still_flagged=sum(ruling.missed for ruling in own),
                waived=any(ruling.scope == "boundary" for ruling in own),
                findings={status: counts[boundary.id][status] for status in STATUSES},
                defect=DefectLink(id=defect.id, solved=defect.state.is_closed) if defect else None,
            )
        )
    retired = [Retired(id=row.boundary, rule=row.rule) for row in corrected if row.retired_at]
    return Boundaries(agent=settings.name, items=items, retired=retired)


def _exam(boundary: Boundary, model: ModelSettings | None, exams: dict[tuple[str, str], ExamRow]) -> Exam:
    if not Checker.uses_model(boundary):
        return Exam(grade="not_needed")
    if not model or not boundary.examples:
        return Exam(grade="unexamined" if model else "no_model")
    key = exam_key(boundary, model.screening or model.name, model.review or model.name)
    if not (exam := exams.get((key["models"], key["boundary_version"]))) or exam.failures:
        return Exam(grade="unfinished")
    return Exam.build(exam, grade="failed" if exam.wrong else "passed")
