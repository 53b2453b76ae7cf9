"""What `judge status` shows: how much of each agent was checked, and every defect with all its dots."""

from datetime import datetime

from sqlmodel import Session, col, func, select

from judge.agent import Judge
from judge.clock import written
from judge.config import AgentSettings, Caps
from judge.intake.unread import PROBLEMS_KEPT
from judge.kinds.files import FilesSettings
from judge.notices import delivery, outages
from judge.records.evidence import Verdict
from judge.store import queries
from judge.store.tables.core import ConversationRow, DefectRow, DotRow, PositionRow
from judge.tracking import figures
from judge.tracking.dots import Dot
from judge.tracking.rules import rules_now
from judge.views.common import View, names
from judge.views.defects import Tracked
from judge.views.health import last_ended
from judge.views.judged import FAILED_EXAM
from judge.views.policy import drafts_waiting
from judge.views.standing import Coarse, Course, lately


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
        agents = [of_agent(db, judge, name) for name in names(judge)]
        defects = [_defect(db, *found) for name in names(judge) for found in lately(db, name)]
    counts = {"checked": sum(one.checked for one in agents), "unchecked": sum(one.unchecked for one in agents)}
    return Status(conversations=counts, defects=sorted(defects, key=lambda defect: defect.id), agents=agents)


def of_agent(db: Session, judge: Judge, name: str) -> AgentStatus:
    by_status = select(ConversationRow.status, func.count()).filter_by(agent=name).group_by(ConversationRow.status)
    counts = dict(db.exec(by_status).all())
    unreadable = db.exec(select(PositionRow).where(PositionRow.agent == name, PositionRow.lost > 0)).all()
    behind = select(ConversationRow.reason, func.count()).filter_by(agent=name)
    behind = behind.where(col(ConversationRow.status).in_(["queued", "unchecked"])).group_by(ConversationRow.reason)
    last = last_ended(db, name)
    found, caps = figures.findings(db, name), judge.config.agent(name).caps
    problems = [
        *judge.config_problems,
        *(last.problems if last else ()),
        *(problem for row in unreadable for problem in row.problems),
    ]
    problems += [f"{count} unchecked: {why or 'still queued'}" for why, count in db.exec(behind.limit(10))]
    problems += [
        f"trouble with {one.part} since {written(one.since, judge.config.zone)}" for one in outages.told(db, name)
    ]
    notes = _passed_over(db, judge.config.agent(name)) if last else []
    if any(mail.tried_at or not mail.sent_at for mail in delivery.holding(db, name)):
        problems.append("nothing is published unattended until the judge's mail reaches the owner")
    if delivery.is_unconfirmed(db, name):
        notes.append("Resend accepts the mail, but a bounce would go unseen; give RESEND_API_KEY full access")
    return AgentStatus(
        agent=name,
        checked=counts.pop("checked", 0),
        unchecked=sum(counts.values()) + sum(row.lost for row in unreadable),
        unreviewed=found.that_are("unreviewed"),
        backfilled=figures.findings(db, name, backfilled=True).that_are("confirmed"),
        drafts_waiting=drafts_waiting(db, judge, name),
        not_judged=dict.fromkeys(sorted(rules_now(db, judge.config, name).failed_exam), FAILED_EXAM)
        | (last.not_judged if last else {}),
        last_round=last and last.ended_at,
        paused=queries.pause(db, name),
        last_24_hours=queries.spent_today(db, name, judge.clock())._asdict(),
        money_24_hours=figures.spending_today(db, judge.config.prices, name, judge.clock()),
        caps=caps,
        held=figures.held(db, name, caps.publishes_per_day, judge.clock()),
        pending=[Pending.build(row) for row in queries.in_review(db, name)],
        problems=list(dict.fromkeys(map(judge.told, problems))),
        notes=notes,
    )


def _passed_over(db: Session, agent: AgentSettings) -> list[str]:
    rows = select(col(PositionRow.problems)).filter_by(agent=agent.name).order_by(col(PositionRow.id))
    has_note = func.json_array_length(PositionRow.problems) > 0
    notes = [note for some in db.exec(rows.filter_by(lost=0).where(has_note)) for note in some]
    if more := len(notes[PROBLEMS_KEPT:]):
        notes[PROBLEMS_KEPT:] = [f"{more} more were passed over; `judge read` names them all"]
    for source in agent.sources:
        if isinstance(source, FilesSettings) and db.exec(rows.filter_by(source=source.identity)).first() is None:
            notes.append(f"{source.path}: no file has been found there")
    return notes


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
