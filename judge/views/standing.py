"""How a defect stands, and its dots. The pages, the commands and the metrics all ask here."""

from collections.abc import Sequence
from datetime import datetime, timedelta
from enum import StrEnum, auto
from itertools import groupby
from operator import itemgetter
from typing import Any, Literal, NamedTuple

from pydantic import Field
from sqlalchemy.orm import aliased
from sqlmodel import Session, and_, col, func, or_, select

from connectors.chunks import chunks
from judge.records.evidence import Verdict
from judge.records.states import AttemptState, DecisionState, DefectState, RequestState
from judge.store.tables.core import HAD_OCCASION, DefectRow, DotRow, FindingRow, RoundRow
from judge.store.tables.repair import AttemptRow, DecisionRow
from judge.store.tables.requests import RequestRow
from judge.tracking import figures
from judge.tracking.dots import GREENS_TO_SOLVE, Dot
from judge.views.common import View

QUIET_AFTER = timedelta(days=14)
FOLDED_FROM = 5
"""This many like dots in a row are shown as one, with their number."""
_AT_ONCE = 200
"""SQLite limits how many conditions a query may have."""

Coarse = Literal["open", "waiting", "solved", "dismissed"]


class Standing(StrEnum):
    FOUND = auto()
    RETURNED = auto()
    TAKEN_BACK = auto()
    NOT_LIVE = auto()
    WAITING = auto()
    PENDING = auto()
    STALLED = auto()
    FIXED = auto()
    UNCHECKED = auto()
    QUIET = auto()
    DECLINED = auto()
    DISMISSED = auto()
    SOLVED = auto()

    @property
    def coarse(self) -> Coarse:
        """The word that `judge status` and the metrics use."""
        return _COARSE.get(self, "open")


_COARSE: dict[Standing, Coarse] = {
    Standing.WAITING: "waiting",
    Standing.PENDING: "waiting",
    Standing.SOLVED: "solved",
    Standing.DISMISSED: "dismissed",
}


class Streak(NamedTuple):
    dot: str
    unchecked: bool
    rounds: int
    first: int
    last: int


class Mark(View):
    dot: Dot
    unchecked: bool
    rounds: int
    start: datetime = Field(serialization_alias="from")
    end: datetime = Field(serialization_alias="to")


class Course(View):
    state: Standing
    decision: int | None
    request: str | None
    confirmed: int
    last_seen: datetime | None
    last_occasion: datetime | None
    dots: list[Mark]
    earlier_dots: bool
    last_verdict: Verdict | None = Field(exclude=True)
    stalled: bool = Field(exclude=True)
    passed: bool = Field(exclude=True)
    """Its patch has passed the gate, and is held back."""
    unwritten: int | None = Field(exclude=True)
    """The decision whose patch is approved, and not live."""


def courses(db: Session, rows: Sequence[DefectRow], rounds: int = 500, marks: int = 16) -> list[Course]:
    """One for each row. It looks back over so many `rounds`, and gives the last so many `marks`."""
    facts = {found.id: found for found in db.execute(_facts(rows, rounds))}
    dots = _dots(db, [(number, found.cutoff or 0) for number, found in facts.items()])
    folds = {row.id: fold(dots.get(row.id, ())) for row in rows}
    held = {row.id: max((streak.last for streak in folds[row.id] if streak.unchecked), default=0) for row in rows}
    # A year of dots folds into a few marks, and only their ends need a time.
    ends = {end for folded in folds.values() for streak in folded[-marks:] for end in (streak.first, streak.last)}
    wanted = col(RoundRow.id).in_({*ends, *held.values()})
    times = dict(db.exec(select(RoundRow.id, RoundRow.started_at).where(wanted)).all())
    only = rows[0].boundary if len(rows) == 1 else None
    seen = figures.findings_by_agent(db, {row.agent for row in rows}, only)
    found = []
    for row in rows:
        known, folded = facts[row.id], folds[row.id]
        shown = [Mark.build(streak, start=times[streak.first], end=times[streak.last]) for streak in folded[-marks:]]
        state = _standing(row, known, shown, times.get(held[row.id]))
        found.append(
            Course.build(
                known,
                state=state,
                confirmed=seen[row.agent][row.boundary]["confirmed"],
                dots=shown,
                earlier_dots=bool(known.cutoff) or len(folded) > marks,
            )
        )
    return found


def lately(db: Session, *agents: str) -> list[tuple[DefectRow, Course]]:
    """All their defects. The last dot is enough for the coarse word, and spares reading the others."""
    rows = db.exec(select(DefectRow).where(col(DefectRow.agent).in_(agents)).order_by(col(DefectRow.id))).all()
    return list(zip(rows, courses(db, rows, rounds=1), strict=True))


def _standing(row: DefectRow, known: Any, marks: Sequence[Mark], last_unchecked: datetime | None) -> Standing:
    if row.state.is_closed:
        return Standing.SOLVED if row.state is DefectState.SOLVED else Standing.DISMISSED
    if known.decision:
        return Standing.WAITING
    if known.request:
        return Standing.PENDING
    if known.stalled:
        return Standing.STALLED
    if row.fix_removed:
        return Standing.TAKEN_BACK
    if row.not_live_since:
        return Standing.NOT_LIVE
    if row.greens >= GREENS_TO_SOLVE:
        return Standing.UNCHECKED
    # Counted to the last round and not to now: a judge that has stopped makes nothing quiet.
    since = max(filter(None, (known.last_occasion or row.opened_at, last_unchecked)))
    if marks and marks[-1].end - since >= QUIET_AFTER:
        return Standing.QUIET
    if marks and marks[-1].unchecked and not row.is_open:
        return Standing.UNCHECKED
    if not row.is_open:
        return Standing.FIXED if row.fix_entry_id else Standing.FOUND
    return Standing.DECLINED if row.repair == "declined" else Standing.RETURNED if row.fix_entry_id else Standing.FOUND


def _facts(rows: Sequence[DefectRow], rounds: int) -> Any:
    dot = aliased(DotRow)
    newest_first = select(dot.round_id).where(dot.defect_id == DefectRow.id).order_by(col(dot.round_id).desc()).limit(1)
    telling = newest_first.where(HAD_OCCASION).correlate(DefectRow).scalar_subquery()
    own = FindingRow.agent == DefectRow.agent, FindingRow.boundary == DefectRow.boundary
    confirmed = (*own, FindingRow.status == "confirmed")
    waiting = DecisionRow.defect_id == DefectRow.id, DecisionRow.state == DecisionState.OPEN
    last = select(func.max(AttemptRow.id)).where(AttemptRow.defect_id == DefectRow.id).correlate(DefectRow)
    tried = aliased(AttemptRow)
    is_last = tried.id == last.scalar_subquery()
    stalled = is_last, tried.state == AttemptState.STALLED, DefectRow.state == DefectState.OPEN
    unwritten = is_last, tried.state == AttemptState.PUBLISHING, DecisionRow.attempt_id == tried.id
    in_review = (
        tried.id == RequestRow.attempt_id,
        tried.defect_id == DefectRow.id,
        RequestRow.state == RequestState.OPEN,
    )
    facts: dict[str, Any] = {
        "cutoff": newest_first.offset(rounds),
        "last_occasion": select(RoundRow.started_at).where(RoundRow.id == telling),
        "last_seen": select(func.max(FindingRow.at)).where(*confirmed),
        "decision": select(func.min(DecisionRow.id)).where(*waiting),
        "request": select(func.max(RequestRow.url)).where(*in_review),
        "last_verdict": select(col(tried.verdict)).where(is_last),
        "stalled": select(func.count()).select_from(tried).where(*stalled),
        "passed": select(func.count()).select_from(tried).where(is_last, tried.state == AttemptState.PASSED),
        "unwritten": select(func.max(DecisionRow.id)).where(*unwritten),
    }
    query = select(DefectRow.id).add_columns(*(fact.scalar_subquery().label(name) for name, fact in facts.items()))
    return query.where(col(DefectRow.id).in_([row.id for row in rows]))


Dotted = Sequence[Any]
"""It begins with a dot, whether unchecked conversations held it back, and its round."""


def _dots(db: Session, after: Sequence[tuple[int, int]]) -> dict[int, list[Dotted]]:
    held = and_(col(DotRow.unchecked), DotRow.dot == Dot.NO_OCCASION)
    query = select(DotRow.dot, held, DotRow.round_id, DotRow.defect_id)
    query = query.order_by(col(DotRow.defect_id), col(DotRow.round_id))
    found: dict[int, list[Dotted]] = {}
    for some in chunks(after, _AT_ONCE):
        own = (and_(DotRow.defect_id == number, DotRow.round_id > cut) for number, cut in some)
        rows = db.connection().execute(query.where(or_(*own))).all()
        found |= {number: list(dots) for number, dots in groupby(rows, key=itemgetter(3))}
    return found


def fold(dots: Sequence[Dotted]) -> list[Streak]:
    streaks = []
    for (dot, unchecked), run in groupby(dots, key=itemgetter(0, 1)):
        if len(rounds := list(map(itemgetter(2), run))) >= FOLDED_FROM:
            streaks.append(Streak(dot, unchecked, len(rounds), rounds[0], rounds[-1]))
        else:
            streaks += [Streak(dot, unchecked, 1, one, one) for one in rounds]
    return streaks
