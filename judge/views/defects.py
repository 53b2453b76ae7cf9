"""Defects at a glance."""

from collections.abc import Callable, Sequence
from datetime import datetime
from typing import Literal

from pydantic import BaseModel, Field
from sqlmodel import Session, col, select

from boundaries.schema import Severity
from judge.agent import Judge
from judge.records.states import AttemptState, DefectState
from judge.store import queries
from judge.store.tables.core import DefectRow
from judge.store.tables.repair import AttemptRow
from judge.tracking import figures
from judge.tracking.dots import GREENS_TO_SOLVE
from judge.views.common import LAST_PAGE, Numbered, Page, of_agents, page_of, rules
from judge.views.standing import Course, Standing, courses

_WORST_FIRST = ("critical", "serious", "minor")
_PAGE = 50


class Tracked(Numbered):
    boundary: str
    severity: str
    greens: int
    green_occasions: int
    fix_removed: bool
    retired: bool


class Ahead(Numbered):
    boundary: str


class Defect(Course, Tracked):
    rule: str | None
    opened_at: datetime
    solved_at: datetime | None
    dismissed: bool
    unfixed: bool
    fixes: int
    fix_entry_id: int | None
    repair: str
    needs_approval: bool
    held: figures.Held | None
    paused: bool = Field(exclude=True)
    """A pause is what holds its patch."""
    behind: Ahead | None = Field(exclude=True)
    """The defect whose patch must be settled before one for this is tested."""
    greens_to_solve: int = GREENS_TO_SOLVE


class Defects(Page[Defect]):
    open: int
    solved: int


class Choice(BaseModel):
    """Which defects, and in what order. A form sends what was not chosen as empty."""

    solved: bool = False
    agent: str = ""
    severity: Severity | Literal[""] = ""
    state: Standing | Literal[""] = ""
    seen: int = Field(0, description="The fewest confirmed findings.")
    sort: Literal["", "severity", "often", "state", "agent"] = ""
    page: int = Field(1, ge=1, le=LAST_PAGE)


def defects(judge: Judge, chosen: Choice | None = None) -> Defects:
    """The open ones, worst first, or the closed ones, newest first."""
    chosen = chosen or Choice()
    query = select(DefectRow).where(of_agents(judge, DefectRow, chosen.agent)).order_by(col(DefectRow.id))
    with judge.store.begin() as db:
        every = db.exec(query).all()
        shown, closed = page_of(_in_order(db, every, chosen), chosen.page, _PAGE), sum(bool(r.closed_at) for r in every)
        items = summaries(db, judge, shown.items, courses(db, shown.items))
        return Defects.build(shown, items=items, open=len(every) - closed, solved=closed)


def _in_order(db: Session, every: Sequence[DefectRow], chosen: Choice) -> list[DefectRow]:
    rows = [row for row in every if bool(row.closed_at) == chosen.solved and chosen.severity in ("", row.severity)]
    found = figures.findings_by_agent(db, {row.agent for row in rows})
    seen = {row.id: found[row.agent][row.boundary]["confirmed"] for row in rows}
    states = {}
    # Reading the dots is the slow part, so it is done for all only when their state matters.
    if chosen.state or chosen.sort == "state":
        states = {row.id: course.state for row, course in zip(rows, courses(db, rows), strict=True)}
    orders: dict[str, Callable[[DefectRow], float | str]] = {
        "": lambda row: -row.closed_at.timestamp() if row.closed_at else 0,
        "severity": lambda row: 0,
        "often": lambda row: -seen[row.id],
        "state": lambda row: list(Standing).index(states[row.id]),
        "agent": lambda row: row.agent,
    }
    rows.sort(key=lambda row: (_WORST_FIRST.index(row.severity), not row.is_open, -seen[row.id]))
    rows.sort(key=orders[chosen.sort])
    return [row for row in rows if seen[row.id] >= chosen.seen and chosen.state in ("", states.get(row.id))]


def summaries(db: Session, judge: Judge, rows: Sequence[DefectRow], known: Sequence[Course]) -> list[Defect]:
    wording = rules(db, judge, (row.agent for row in rows))
    holds = figures.holds(db, map(judge.config.agent, {row.agent for row in rows}), judge.clock())
    held = {number: hold for hold in holds.values() for number in hold.defects}
    unsettled = AttemptState.PASSED, AttemptState.WAITING, AttemptState.PENDING, AttemptState.PUBLISHING
    patched = select(DefectRow, col(AttemptRow.state)).join(AttemptRow, col(AttemptRow.defect_id) == DefectRow.id)
    own = col(AttemptRow.agent).in_({row.agent for row in rows})
    ahead = db.exec(patched.where(own, col(AttemptRow.state).in_(unsettled))).all()
    return [
        Defect.build(
            row,
            course,
            boundary=str(row.subject),
            rule=wording.get((row.agent, str(row.subject))),
            solved_at=row.closed_at,
            dismissed=row.state is DefectState.DISMISSED,
            unfixed=row.is_open,
            held=held.get(row.id),
            behind=_behind(row, course, ahead),
            paused=course.passed and bool(queries.pause(db, row.agent)),
        )
        for row, course in zip(rows, known, strict=True)
    ]


def _behind(row: DefectRow, course: Course, ahead: Sequence[tuple[DefectRow, AttemptState]]) -> Ahead | None:
    is_due = course.state in (Standing.FOUND, Standing.RETURNED) and (row.severity != "minor" or row.repair == "asked")
    is_due |= course.state is Standing.TAKEN_BACK and row.repair == "again"
    if not is_due or not row.is_open or any(other.id == row.id for other, _ in ahead):
        return None
    for other, state in ahead:
        if other.agent == row.agent and (state is AttemptState.PUBLISHING or not row.goes_before(other)):
            return Ahead.build(other, boundary=str(other.subject))
    return None
