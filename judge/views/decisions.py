"""What waits for the owner, and what they have settled."""

from collections.abc import Iterator, Sequence
from datetime import datetime
from typing import Literal

from sqlmodel import Session, col, func, select

from judge import text
from judge.agent import Judge
from judge.notices.samples import Sample, sample
from judge.people import marks
from judge.people.access import find
from judge.people.corrections.records import CorrectionState
from judge.people.decisions import replacement
from judge.records.evidence import Verdict
from judge.records.patch import Change
from judge.records.states import AttemptState, DecisionState
from judge.repair.decisions import is_live
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.tracking.figures import happened_since
from judge.views import attempts, findings, together
from judge.views.common import Numbered, Page, View, names, of_agents, paged, rules
from judge.views.options import Option, options
from judge.views.policy import is_waiting


class Asked(Numbered):
    kind: Literal["patch", "question"]
    boundary: str
    opened_at: datetime
    question: str
    happened_since: int
    mark: str


class Decision(Asked):
    defect_id: int
    attempt_id: int | None
    severity: str
    rule: str | None
    state: DecisionState
    answer: str | None
    closed_by: str | None
    closed_at: datetime | None
    unwritten: bool
    """It is approved, and its patch is not live yet."""


class FailedCase(View):
    customer: str
    said: str
    reason: str


class Amended(View):
    at: datetime
    by: str
    was: str


class FullDecision(Decision):
    replaced_by: int | None
    together: list[int]
    """With this one, the patches that wait for the same rule in other agents. Empty if there are none."""
    paused: bool
    amendments: list[Amended]
    outdated_versions: list[int]
    """They brought in a fix that was made from an earlier text of the answer, and the prompt still has it."""
    evidence: list[findings.FindingInContext]
    failed_case: FailedCase | None
    attempt: attempts.ShownAttempt | None
    prompt: str | None
    apply_by_hand: bool


class Waiting(Asked):
    defect: int
    together: list[int]
    finding: int | None
    options: list[Option]
    evidence: Sample | None
    diff: str | None
    verdict: Verdict | None
    prompt: str | None
    apply_by_hand: bool


class Patch(Numbered):
    question: str
    """It says why this one waits, which may be a reason to read it with care."""
    mark: str
    attempt: attempts.Attempt


class Alike(View):
    boundary: str
    rule: str | None
    patches: list[Patch]


def waiting_counts(judge: Judge) -> dict[str, int]:
    """By the page that lists them."""
    is_open = {
        "decisions": (of_agents(judge, DecisionRow), DecisionRow.state == DecisionState.OPEN),
        "corrections": (of_agents(judge, CorrectionRow), CorrectionRow.state == CorrectionState.OPEN),
        "policy": (is_waiting(judge),),
    }
    counts = (select(func.count()).where(*conditions).scalar_subquery() for conditions in is_open.values())
    with judge.store.begin() as db:
        return dict(zip(is_open, db.execute(select(*counts)).one(), strict=True))


def decisions(judge: Judge, closed: bool = False, page: int = 1) -> Page[Decision]:
    """The open ones, longest waiting first; or the closed ones, newest first."""
    is_open, number = col(DecisionRow.state) == DecisionState.OPEN, col(DecisionRow.id)
    query = select(DecisionRow).where(of_agents(judge, DecisionRow), ~is_open if closed else is_open)
    with judge.store.begin() as db:
        rows = paged(db, query.order_by(number.desc() if closed else number), page)
        return Page[Decision].build(rows, items=[view for view, _ in _with_defects(db, judge, rows.items)])


def decision(judge: Judge, number: int) -> FullDecision:
    with judge.store.begin() as db:
        ((view, defect),) = _with_defects(db, judge, [row := find(db, judge, DecisionRow, number)])
        attempt, by_hand = _patch(db, judge, view)
        finding = findings.foremost(db, defect)
        return FullDecision.build(
            view,
            replaced_by=replacement(db, row),
            together=together.by_decision(db, judge).get(number, []),
            paused=bool(queries.pause(db, row.agent)),
            amendments=[Amended.build(one) for one in row.amendments],
            outdated_versions=_outdated_versions(db, row),
            evidence=findings.in_context(db, [finding]) if finding else [],
            failed_case=None if finding else sample(db, view.agent, defect.subject),
            attempt=attempt and attempts.with_example(db, judge, attempt),
            prompt=attempt and attempt.candidate,
            apply_by_hand=by_hand,
        )


def waiting_together(judge: Judge) -> list[together.Group]:
    with judge.store.begin() as db:
        return together.groups(db, judge)


def alike(judge: Judge, number: int) -> Alike:
    """The patches that wait for this decision's rule, be it settled itself or not."""
    with judge.store.begin() as db:
        ((view, _),) = _with_defects(db, judge, [find(db, judge, DecisionRow, number)])
        same = (one for one in together.groups(db, judge, 1) if (one.boundary, one.rule) == (view.boundary, view.rule))
        wanted = col(DecisionRow.id).in_([number for group in same for number in group.decisions])
        query = select(DecisionRow, AttemptRow).join(AttemptRow, col(DecisionRow.attempt_id) == AttemptRow.id)
        rows = db.exec(query.where(wanted).order_by(col(DecisionRow.id))).all()
        tested = attempts.summaries(db, [attempt for _, attempt in rows])
        patches = [
            Patch.build(row, mark=marks.of_decision(row, attempt), attempt=shown)
            for (row, attempt), shown in zip(rows, tested, strict=True)
        ]
        return Alike.build(view, patches=patches)


def _outdated_versions(db: Session, row: DecisionRow) -> list[int]:
    fixes = (db.get(AttemptRow, number) for one in row.amendments if one.was != row.answer for number in one.fixes)
    found = set()
    for fix in (fix for fix in fixes if fix and is_live(db, fix)):
        change = Change.between(fix.base, fix.candidate)
        entries = [entry for entry in queries.diary(db, row.agent) if change.kept_in(entry.prompt)]
        found.add(next((entry for entry in entries if entry.attempt_id == fix.id), entries[0]).id)
    return sorted(found)


def waiting(judge: Judge) -> list[Waiting]:
    """Every open one, agent by agent, with what a person needs to settle it."""
    with judge.store.begin() as db:
        rows = [row for agent in names(judge) for row in queries.decisions(db, agent)]
        groups, found = together.by_decision(db, judge), _with_defects(db, judge, rows)
        return [_waiting(db, judge, view, defect, groups.get(view.id, [])) for view, defect in found]


def _waiting(db: Session, judge: Judge, view: Decision, defect: DefectRow, group: list[int]) -> Waiting:
    attempt, by_hand = _patch(db, judge, view)
    finding = findings.foremost(db, defect)
    return Waiting.build(
        view,
        defect=defect.id,
        together=group,
        finding=finding and finding.id,
        options=options(view.id, bool(attempt), finding, by_hand, judge.config.agent(view.agent).is_reviewed),
        evidence=sample(db, view.agent, defect.subject),
        diff=attempt and text.diff(attempt.base, attempt.candidate),
        verdict=attempt and attempt.verdict,
        prompt=attempt and attempt.candidate,
        apply_by_hand=by_hand,
    )


def _patch(db: Session, judge: Judge, view: Decision) -> tuple[AttemptRow | None, bool]:
    """With whether the owner has to apply it by hand."""
    attempt = db.get(AttemptRow, view.attempt_id) if view.attempt_id else None
    platform = judge.config.agent(view.agent).platform
    return attempt, bool(attempt and platform and not platform.writes)


def _with_defects(db: Session, judge: Judge, rows: Sequence[DecisionRow]) -> Iterator[tuple[Decision, DefectRow]]:
    query = select(DefectRow).where(col(DefectRow.id).in_([row.defect_id for row in rows]))
    defects, since = {defect.id: defect for defect in db.exec(query)}, happened_since(db, rows)
    tested = select(AttemptRow).where(col(AttemptRow.id).in_([row.attempt_id for row in rows if row.attempt_id]))
    patches: dict[int | None, AttemptRow] = {attempt.id: attempt for attempt in db.exec(tested)}
    wording = rules(db, judge, (row.agent for row in rows))
    for row in rows:
        defect, count = defects[row.defect_id], since[row.id]
        kind, subject = "patch" if row.attempt_id else "question", str(defect.subject)
        rule, attempt = wording.get((row.agent, subject)), patches.get(row.attempt_id)
        view = Decision.build(
            defect,
            row,
            kind=kind,
            boundary=subject,
            rule=rule,
            happened_since=count,
            mark=marks.of_decision(row, attempt),
            unwritten=bool(attempt and attempt.state is AttemptState.PUBLISHING),
        )
        yield view, defect
