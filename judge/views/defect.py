"""One defect in full."""

from datetime import date, datetime, timedelta
from itertools import groupby
from typing import NamedTuple

from sqlmodel import select

from judge.agent import Judge
from judge.errors import Invalid
from judge.people.access import find
from judge.store.tables.core import DefectRow, DiaryRow
from judge.store.tables.repair import AttemptRow
from judge.tracking import figures
from judge.views import defects, diagnoses
from judge.views.attempts import Attempt, newest_first
from judge.views.common import Page, View
from judge.views.findings import STATUSES, Findings, latest
from judge.views.rates import Rates, rates
from judge.views.standing import courses

_ROUNDS, _MARKS = 5000, 120
_SHOWN_PAST_SOLVING = timedelta(days=14)


class FixVersion(View):
    version: int
    at: datetime
    day: date


class Step(NamedTuple):
    """A line of the timeline: a run of like dots, a fix, or the end."""

    what: str
    start: datetime
    end: datetime
    number: int = 0
    """Of rounds, or the fix's version."""


class FullDefect(defects.Defect):
    rates: Rates
    fix_versions: list[FixVersion]
    counts: dict[str, int]
    findings: Findings
    diagnosis: diagnoses.DefectDiagnosis | None
    attempts: Page[Attempt]
    repairable: bool

    @property
    def timeline(self) -> list[Step]:
        """The latest first."""
        steps = [Step("unchecked" if m.unchecked else m.dot, m.start, m.end, m.rounds) for m in self.dots]
        steps += [Step("fix", fix.at, fix.at, fix.version) for fix in self.fix_versions]
        steps += [Step(self.state, self.solved_at, self.solved_at)] if self.solved_at else []
        joined = []
        for what, alike in groupby(sorted(steps, key=lambda step: step.start), key=lambda step: step.what):
            run = list(alike)
            joined += run if what == "fix" else [Step(what, run[0].start, run[-1].end, sum(s.number for s in run))]
        return joined[::-1]

    @property
    def waits_to_be_asked(self) -> bool:
        """No fix is tried until a person asks for one."""
        left = self.repair == "declined" or (self.severity == "minor" and self.repair != "asked")
        if self.fix_removed:
            return self.repair != "again" or not self.decision
        return self.stalled or (left and not self.decision)


def defect(
    judge: Judge, number: int, status: str | None = None, page: int = 1, until: date | None = None
) -> FullDefect:
    """`status` and `page` choose the findings, and `until` the last day of the chart."""
    if status and status not in STATUSES:
        raise Invalid(f"findings have no such `status`; choose from {', '.join(STATUSES)}")
    local = judge.config.zone
    today = judge.clock().astimezone(local).date()
    with judge.store.begin() as db:
        row = find(db, judge, DefectRow, number)
        last = row.closed_at.astimezone(local).date() + _SHOWN_PAST_SOLVING if row.closed_at else today
        until = min(max(until or last, date(2000, 1, 1)), today)
        found = figures.findings(db, row.agent, row.boundary)[row.boundary]
        counts: dict[str, int] = {name: found[name] for name in STATUSES}
        status = status or next((name for name in STATUSES if counts[name]), STATUSES[0])
        entries = db.exec(select(DiaryRow.id, DiaryRow.at, DiaryRow.fixed).filter_by(agent=row.agent))
        fixes = [(version, at) for version, at, fixed in entries if row.id in fixed]
        settings = judge.config.agent(row.agent)
        return FullDefect.build(
            *defects.summaries(db, judge, [row], courses(db, [row], _ROUNDS, _MARKS)),
            rates=rates(db, row, until, today, local),
            fix_versions=[FixVersion(version=n, at=at, day=at.astimezone(local).date()) for n, at in sorted(fixes)],
            counts=counts,
            findings=latest(db, row, status, page, 3),
            diagnosis=diagnoses.of_defect(db, row.id),
            attempts=newest_first(db, AttemptRow.defect_id == row.id),
            repairable=bool(settings.platform and settings.publish != "never"),
        )
