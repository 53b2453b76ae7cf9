"""Bringing a defect's dots and state in line with what is stored. Doing so twice changes nothing."""

from collections.abc import Iterable
from datetime import datetime

from sqlmodel import Session, col, select

from boundaries.schema import Boundary
from judge.checking import rulings
from judge.records.states import DefectState
from judge.store import queries, suite
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import HAD_OCCASION, DefectRow, DotRow, FindingRow, RoundRow
from judge.tracking.dots import Dot, Evidence, dot_for
from judge.tracking.overtaken import withdraw
from judge.tracking.state import History, Watched, state_of
from judge.tracking.subjects import rules_of
from judge.tracking.timeline import Timeline


def follow_all(db: Session, agent: str, boundaries: Iterable[Boundary], now: datetime) -> None:
    """`boundaries` are all that are in use, also those that cannot be judged at the moment."""
    rules, timeline = rules_of(db, agent, boundaries), Timeline(db, agent)
    for defect in queries.defects(db, agent):
        before, defect.retired = defect.state, defect.subject not in rules
        follow(db, defect, timeline, now)
        if defect.state is not before and not defect.is_open:
            withdraw(db, defect)


def retire(db: Session, defect: DefectRow, now: datetime) -> None:
    """For a defect whose boundary or case leaves use between rounds."""
    defect.retired = True
    follow(db, defect, Timeline(db, defect.agent), now)
    withdraw(db, defect)


def follow(db: Session, defect: DefectRow, timeline: Timeline, now: datetime) -> None:
    """The one place where a defect's state is written."""
    _recount(db, defect)
    defect.fix_removed = timeline.is_removed(defect)
    state, greens = state_of(_history(db, defect, timeline))
    if state is DefectState.SOLVED and defect.is_open:
        # What had reopened it was a false alarm.
        defect.closed_at = db.get_one(RoundRow, greens[-1].round).started_at
    elif state is not defect.state:
        defect.closed_at = now if state.is_closed else None
    defect.state, defect.greens, defect.green_occasions = state, len(greens), sum(one.occasions for one in greens)


def draw(dot: DotRow) -> None:
    dot.dot = dot_for(Evidence(dot.returned, dot.findings - dot.returned, dot.occasions, dot.unchecked, dot.waiting))


def _recount(db: Session, defect: DefectRow) -> None:
    """By difference, since a dot also counts the suite's failures, and findings that were erased since."""
    counted = select(FindingRow).filter_by(agent=defect.agent, boundary=defect.boundary)
    # What a review once confirmed is not cleared by a later check that has no model.
    by_a_person = select(RulingRow.id).where(RulingRow.finding_id == FindingRow.id, RulingRow.kind == "confirmed")
    status = col(FindingRow.status)
    stands = (status == "confirmed") | ((status == "unreviewed") & ~by_a_person.exists())
    changed = col(FindingRow.dot).is_not(None), stands != col(FindingRow.in_dot)
    for finding in db.exec(counted.where(*changed)).all():
        finding.in_dot = not finding.in_dot
        dot, step = db.get_one(DotRow, (defect.id, finding.round_id)), 1 if finding.in_dot else -1
        dot.findings += step
        dot.returned += step * (finding.dot == Dot.HAPPENED_AGAIN)
        dot.unchecked |= step < 0 and finding.status == "unreviewed"
        draw(dot)


def _history(db: Session, defect: DefectRow, timeline: Timeline) -> History:
    all_dismissed = _all_dismissed(db, defect)
    if not defect.fix or defect.fix_removed:
        return History(all_dismissed=all_dismissed, retired=defect.retired)
    dots = select(DotRow.round_id, DotRow.dot, DotRow.findings, DotRow.occasions).filter_by(defect_id=defect.id)
    dots = dots.where(HAD_OCCASION, DotRow.round_id > defect.watched_from).order_by(col(DotRow.round_id))
    own = select(FindingRow.prompt_version, FindingRow.round_id).distinct()
    own = own.filter_by(agent=defect.agent, boundary=defect.boundary, backfilled=False)
    new = db.exec(own.filter_by(status="confirmed", round_id=None)).all()
    # Once its transcript has expired, nobody can rule on it or check it.
    doubts = db.exec(own.filter_by(status="unreviewed").where(queries.has_transcript())).all()
    return History(
        has_fix=True,
        since_fix=[Watched(*row) for row in db.exec(dots)],
        seen_anew=not defect.retired and any(timeline.is_fixed(defect, version) for version, _ in new),
        unreviewed=[number for version, number in doubts if version is None or timeline.is_fixed(defect, version)],
        not_live=defect.not_live_since is not None,
        all_dismissed=all_dismissed,
        retired=defect.retired,
        was_solved=defect.state is DefectState.SOLVED,
    )


def _all_dismissed(db: Session, defect: DefectRow) -> bool:
    """Having no findings is not that: they may have been erased, or the suite found the defect."""
    own = select(FindingRow.id).filter_by(agent=defect.agent, boundary=defect.boundary, backfilled=False).limit(1)
    if db.exec(own.where(FindingRow.status != "dismissed")).first() or not db.exec(own).first():
        return False
    if any(row.boundary == defect.boundary and row.scope == "boundary" for row in rulings.in_force(db, defect.agent)):
        return True
    return not any(
        suite.latest(db, row, "failed") for row in suite.rows(db, defect.agent) if row.subject == defect.subject
    )
