"""Working out an agent's report, for the mail, the page, the command and the API alike."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from datetime import date, datetime, time, timedelta, tzinfo
from functools import partial
from math import ceil

from sqlalchemy import ColumnElement
from sqlmodel import Session, and_, col, func, select

from boundaries.schema import Severity
from connectors.chunks import chunks
from judge.checking.policy import drafts
from judge.config import Config
from judge.records.report import Broken, Fix, Outcome, Period, Report, Waiting
from judge.records.states import DefectState, DraftState
from judge.records.subjects import Subject
from judge.store import queries
from judge.store.tables.core import CheckRow, ConversationRow, DefectRow, DiaryRow, FindingRow, PositionRow, RoundRow
from judge.store.tables.repair import AttemptRow
from judge.text import one_line
from judge.tracking.figures import doubted
from judge.tracking.rules import rules_now
from judge.tracking.subjects import rule_texts
from judge.wording import say, spoken, translated

WEEKS = 8
_DAY, _WEEK = timedelta(days=1), timedelta(days=7)
_WORST_FIRST: tuple[Severity | None, ...] = ("critical", "serious", "minor", None)

Naming = Callable[[Subject], str]
Findings = Callable[[str, datetime, datetime], ColumnElement[bool]]


def work_out(db: Session, config: Config, agent: str, since: date, until: date, now: datetime) -> Report:
    """Its rules are worded in the language that is being spoken."""
    zone, length, texts = config.zone, until - since + _DAY, rule_texts(db, config, [agent])[agent]
    start, end = _bounds(since, until, zone)
    defects, rules = list(queries.defects(db, agent)), rules_now(db, config, [agent])[agent]

    def named(subject: Subject) -> str:
        if subject.kind == "case":  # What a case expects may quote its conversation.
            return say("The agent handles a saved test conversation as it should.")
        return one_line(translated(texts.get(subject.name, "")), 400) or say("A rule that is no longer in use.")

    ends = [until - number * _WEEK for number in reversed(range(max(WEEKS, ceil(length / _WEEK))))]
    rounds = select(RoundRow).where(RoundRow.agent == agent, RoundRow.checked)
    last = db.exec(rounds.order_by(col(RoundRow.id).desc()).limit(1)).first()
    # With its boundaries named, the index on findings reaches as far as their time.
    broken = db.exec(select(FindingRow.boundary).filter_by(agent=agent).distinct()).all()
    findings = partial(_findings, agent, broken)
    return Report(
        agent=agent,
        language=spoken(),
        timezone=str(zone),
        made_at=now,
        period=_period(db, agent, findings, since, until, zone),
        before=_period(db, agent, findings, since - length, since - _DAY, zone),
        weeks=[_period(db, agent, findings, day - _WEEK + _DAY, day, zone) for day in ends],
        found=_found(db, findings, defects, start, end, named),
        fixed=list(_fixed(db, agent, start, end, named)),
        waiting=list(_waiting(db, agent, defects, named)),
        unreadable=db.exec(select(func.sum(PositionRow.lost)).where(PositionRow.agent == agent)).one() or 0,
        not_judged=sorted(named(Subject(name)) for name in {*rules.failed_exam, *(last.not_judged if last else ())}),
        has_outage=any(outage.rounds > 1 for outage in queries.stopping_work(db, agent)),
        # The weekly mail is written by a round that has checked, and not yet ended.
        last_round=(last.ended_at or last.started_at) if last else None,
    )


def _bounds(since: date, until: date, zone: tzinfo) -> tuple[datetime, datetime]:
    return datetime.combine(since, time(), zone), datetime.combine(until + _DAY, time(), zone)


def _findings(
    agent: str, boundaries: Sequence[str], status: str, start: datetime, end: datetime
) -> ColumnElement[bool]:
    own = FindingRow.agent == agent, col(FindingRow.boundary).in_(boundaries)
    return and_(*own, FindingRow.status == status, FindingRow.at >= start, FindingRow.at < end)


def _period(db: Session, agent: str, findings: Findings, since: date, until: date, zone: tzinfo) -> Period:
    """A conversation counts where it ends. A long thread also counts wherever it broke a rule."""
    start, end = _bounds(since, until, zone)
    own, status = col(ConversationRow.id), col(ConversationRow.status)
    flawed, suspect = (
        own.in_(select(FindingRow.conversation_id).where(findings(one, start, end)))
        for one in ("confirmed", "unreviewed")
    )
    counting = select(ConversationRow.status, func.count()).group_by(status)
    within = (ConversationRow.agent == agent, ConversationRow.at >= start, ConversationRow.at < end, ~flawed)
    with_defect = Counter(dict(db.exec(counting.where(flawed)).all()))
    others = Counter(dict(db.exec(counting.where(*within, status.in_(["checked", "queued", "unchecked"]))).all()))
    checked = select(ConversationRow.id).where(*within, status == "checked")
    doubts = select(CheckRow.id).where(CheckRow.conversation_id == own, func.json_array_length(CheckRow.unchecked) > 0)
    in_doubt = set(db.exec(checked.where(suspect)))
    for some in chunks(db.exec(checked.where(doubts.exists())).all()):
        in_doubt |= {number for number, boundaries in doubted(db, some).items() if boundaries}
    clean, both = others["checked"] - len(in_doubt), with_defect + others
    return Period(
        since=since,
        until=until,
        conversations=both.total(),
        checked=both["checked"],
        clean=clean,
        with_defect=with_defect.total(),
        in_doubt=len(in_doubt),
        unchecked=others.total() - others["checked"],
        share=clean / both.total() if both["checked"] else None,
    )


def _found(
    db: Session, findings: Findings, defects: list[DefectRow], start: datetime, end: datetime, named: Naming
) -> list[Broken]:
    severities = {defect.boundary: defect.severity for defect in defects}
    query = select(FindingRow.boundary, func.count(), func.count(col(FindingRow.conversation_id).distinct()))
    rows = db.exec(query.where(findings("confirmed", start, end)).group_by(FindingRow.boundary))
    found = [
        Broken(rule=named(Subject(name)), severity=severities.get(name), times=times, conversations=conversations)
        for name, times, conversations in rows
    ]
    return sorted(found, key=lambda one: (_WORST_FIRST.index(one.severity), -one.times, one.rule))


def _fixed(db: Session, agent: str, start: datetime, end: datetime, named: Naming) -> Iterator[Fix]:
    """A fix is followed in every report until the one in which its defect closes."""
    fixed = select(DefectRow, DiaryRow.at).join(DiaryRow).where(DefectRow.agent == agent, DiaryRow.at < end)
    for defect, at in db.exec(fixed.order_by(col(DiaryRow.at).desc(), col(DefectRow.id))):
        if not defect.closed_at or defect.closed_at >= start:
            yield Fix(rule=named(defect.subject), at=at, outcome=_outcome(defect))


def _outcome(defect: DefectRow) -> Outcome:
    if defect.state.is_closed:
        return Outcome.HELD if defect.state is DefectState.SOLVED else Outcome.CLOSED
    if defect.fix_removed:
        return Outcome.REMOVED
    if defect.not_live_since:
        return Outcome.NOT_LIVE
    return Outcome.CAME_BACK if defect.is_open else Outcome.HOLDING if defect.greens else Outcome.UNTRIED


def _waiting(db: Session, agent: str, defects: list[DefectRow], named: Naming) -> Iterator[Waiting]:
    rules, told = {defect.id: named(defect.subject) for defect in defects}, set()
    for one in queries.decisions(db, agent):
        told.add(one.defect_id)
        yield Waiting(
            rule=rules[one.defect_id], waits_for="approval" if one.attempt_id else "answer", since=one.opened_at
        )
    for request in queries.in_review(db, agent):
        if request.attempt_id:
            told.add(number := db.get_one(AttemptRow, request.attempt_id).defect_id)
            yield Waiting(rule=rules[number], waits_for="review", since=request.opened_at)
    for draft in drafts(db, agent):
        if draft.in_force and draft.state is DraftState.PROPOSED:
            # A model wrote it from conversations, and nobody has read it yet.
            yield Waiting(rule=say("A new rule, for a mistake that keeps coming up."), waits_for="proposal", since=None)
    for defect in defects:
        if defect.is_open and defect.id not in told and defect.repair != "declined":
            yield Waiting(rule=rules[defect.id], waits_for="fix", since=defect.opened_at)
