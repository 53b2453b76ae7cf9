"""What `judge status` shows: how much of each agent was checked, and every defect with all its dots."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from sqlmodel import Session, col, func, select

from judge.agent import Judge
from judge.clock import written
from judge.config import Caps
from judge.intake.unread import PROBLEMS_KEPT
from judge.kinds.files import FilesSettings
from judge.notices import delivery, outages
from judge.records.evidence import Verdict
from judge.records.parts import named
from judge.store import queries
from judge.store.agents import rows_of
from judge.store.tables.actions import PauseRow
from judge.store.tables.core import ConversationRow, DefectRow, DotRow, PositionRow, RoundRow, SpendRow
from judge.store.tables.policy import DraftRow
from judge.tracking import figures
from judge.tracking.dots import Dot
from judge.tracking.rules import failed_exams
from judge.views.common import View, names
from judge.views.defects import Tracked
from judge.views.health import last_ended
from judge.views.judged import FAILED_EXAM
from judge.views.policy import is_waiting
from judge.views.standing import Coarse, Course, lately

_REASONS_SHOWN = 10


class Pause(View):
    by: str
    at: datetime


class Pending(View):
    """A fix, or the return to a version, that waits for review on the platform."""

    url: str
    opened_at: datetime
    attempt_id: int | None
    restores_id: int | None


class AgentStatus(View):
    agent: str
    checked: int
    unchecked: int
    unreviewed: dict[str, int]
    backfilled: dict[str, int]
    drafts_waiting: int
    not_judged: dict[str, str]
    last_round: datetime | None
    paused: Pause | None
    last_24_hours: dict[str, int]
    money_24_hours: figures.Spending
    caps: Caps
    held: figures.Held | None
    pending: list[Pending]
    problems: list[str]
    notes: list[str]


class DefectStatus(Tracked):
    state: Coarse
    dots: list[Dot]
    findings: int
    held_by_unchecked: bool
    not_live_since: datetime | None
    last_verdict: Verdict | None


class Status(View):
    conversations: dict[str, int]
    defects: list[DefectStatus]
    agents: list[AgentStatus]


def status(judge: Judge) -> Status:
    with judge.store.begin() as db:
        agents = of_each_agent(db, judge, names(judge))
        defects = [_defect(db, *found) for found in lately(db, *names(judge))]
    counts = {"checked": sum(one.checked for one in agents), "unchecked": sum(one.unchecked for one in agents)}
    return Status(conversations=counts, defects=defects, agents=agents)


def of_each_agent(db: Session, judge: Judge, agents: Sequence[str]) -> list[AgentStatus]:
    config, now = judge.config, judge.clock()
    ended, unreadable = last_ended(db, agents), rows_of(db, PositionRow, agents, PositionRow.lost > 0)
    counts, failed = _counts(db, agents), failed_exams(db, config, agents)
    found, backfilled = figures.findings_by_agent(db, agents), figures.findings_by_agent(db, agents, backfilled=True)
    drafts = Counter(db.exec(select(DraftRow.agent).where(is_waiting(judge))))
    today = queries.is_today(col(SpendRow.at), now)
    spent, bills = queries.spent(db, agents, today), queries.bills(db, agents, today)
    pauses, pending = rows_of(db, PauseRow, agents), queries.in_review_by_agent(db, agents)
    holds = figures.holds(db, map(config.agent, agents), now)
    problems, notes = _problems(db, judge, agents, ended, unreadable), _notes(db, judge, agents, ended)
    return [
        AgentStatus(
            agent=name,
            checked=counts[name]["checked"],
            unchecked=counts[name].total() - counts[name]["checked"] + sum(row.lost for row in unreadable[name]),
            unreviewed=found[name].that_are("unreviewed"),
            backfilled=backfilled[name].that_are("confirmed"),
            drafts_waiting=drafts[name],
            not_judged=dict.fromkeys(sorted(failed.get(name, ())), FAILED_EXAM)
            | (ended[name].not_judged if name in ended else {}),
            last_round=ended[name].ended_at if name in ended else None,
            paused=next(iter(pauses[name]), None),
            last_24_hours=spent[name]._asdict(),
            money_24_hours=figures.spending(config.prices, bills[name]),
            caps=config.agent(name).caps,
            held=holds.get(name),
            pending=[Pending.build(row) for row in pending[name]],
            problems=list(dict.fromkeys(map(judge.told, problems[name]))),
            notes=notes[name],
        )
        for name in agents
    ]


def _counts(db: Session, agents: Sequence[str], by: str = "status", *only: Any) -> dict[str, Counter[str]]:
    """Of conversations, by agent and another column."""
    group = col(ConversationRow.agent), getattr(ConversationRow, by)
    query = select(*group, func.count()).where(col(ConversationRow.agent).in_(agents), *only).group_by(*group)
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for agent, value, count in db.exec(query):
        found[agent][value] = count
    return found


def _problems(
    db: Session,
    judge: Judge,
    agents: Sequence[str],
    ended: dict[str, RoundRow],
    unreadable: dict[str, list[PositionRow]],
) -> dict[str, list[str]]:
    behind = _counts(db, agents, "reason", col(ConversationRow.status).in_(["queued", "unchecked"]))
    lasting, held_up = outages.told(db, agents), delivery.held_up(db, agents)
    found = {}
    for name in agents:
        reasons = sorted(behind[name].items())[:_REASONS_SHOWN]
        found[name] = [
            *judge.config_problems,
            *(ended[name].problems if name in ended else ()),
            *(problem for row in unreadable[name] for problem in row.problems),
            *(f"{count} unchecked: {why or 'still queued'}" for why, count in reasons),
            *(f"trouble with {named(one.part)} since {written(one.since, judge.config.zone)}" for one in lasting[name]),
        ]
        if name in held_up:
            found[name].append("nothing is published unattended until the judge's mail reaches the owner")
    return found


def _notes(db: Session, judge: Judge, agents: Sequence[str], ended: dict[str, RoundRow]) -> dict[str, list[str]]:
    own, has_note = col(PositionRow.agent).in_(ended), func.json_array_length(PositionRow.problems) > 0
    passed_over = select(PositionRow.agent, col(PositionRow.problems)).where(own, PositionRow.lost == 0, has_note)
    read = set(db.exec(select(PositionRow.agent, PositionRow.source).where(own).distinct()))
    found: dict[str, list[str]] = {name: [] for name in agents}
    for name, some in db.exec(passed_over.order_by(col(PositionRow.id))):
        found[name] += some
    for name in ended:
        if more := len(found[name][PROBLEMS_KEPT:]):
            found[name][PROBLEMS_KEPT:] = [f"{more} more were passed over; `judge read` names them all"]
        for source in judge.config.agent(name).sources:
            if isinstance(source, FilesSettings) and (name, source.identity) not in read:
                found[name].append(f"{source.path}: no file has been found there")
    for name in delivery.unconfirmed(db, agents):
        found[name].append("Resend accepts the mail, but a bounce would go unseen; give RESEND_API_KEY full access")
    return found


def _defect(db: Session, row: DefectRow, course: Course) -> DefectStatus:
    query = select(DotRow.dot).filter_by(defect_id=row.id).order_by(col(DotRow.round_id))
    return DefectStatus.build(
        row,
        boundary=str(row.subject),
        state=course.state.coarse,
        dots=db.exec(query).all(),
        findings=course.confirmed,
        held_by_unchecked=bool(course.dots) and course.dots[-1].unchecked,
        last_verdict=course.last_verdict,
    )
