"""The digest: what happened since the last one, for owners who ask for it."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from sqlmodel import Session, col, func, select

from judge.clock import written
from judge.config import Config
from judge.job import Job
from judge.notices import outbox
from judge.notices.news import detail
from judge.records.notices import Block, Figure, Figures, Heading, Link, Notice, Paragraph, Tone
from judge.records.states import DefectState
from judge.store import queries
from judge.store.tables.core import ConversationRow, RoundRow
from judge.store.tables.mail import NoticeRow
from judge.text import one_line
from judge.tracking import figures
from judge.tracking.dots import GREENS_TO_SOLVE
from judge.wording import number, retold, say, say_count

_LISTED = 10


def sum_up(db: Session, job: Job, config: Config) -> None:
    email, now = config.email, job.now()
    if not email or not email.digest:
        return
    last = select(col(NoticeRow.body)).filter_by(agent=job.agent, kind="digest").order_by(col(NoticeRow.id).desc())
    previous = db.exec(last.limit(1)).first()
    first_round = select(RoundRow.started_at).filter_by(agent=job.agent).order_by(col(RoundRow.id)).limit(1)
    since = datetime.fromisoformat(str(previous.about)) if previous else db.exec(first_round).first() or now
    if since > now + email.digest:  # It was made while the clock ran ahead.
        since = now - email.digest
    # Rounds end at uneven times, and a digest that missed one by seconds would creep later each day.
    if now - since >= email.digest - min(config.judge.every, email.digest) / 2:
        outbox.add(db, job.agent, _notice(db, job, config, since, now, is_first=not previous))


def _notice(db: Session, job: Job, config: Config, since: datetime, now: datetime, is_first: bool) -> Notice:
    start = since - timedelta(microseconds=1) if is_first else since
    lately = (ConversationRow.agent == job.agent, ConversationRow.seen_at > start, ~queries.is_backfilled())
    states = dict(
        db.exec(select(ConversationRow.status, func.count()).where(*lately).group_by(ConversationRow.status)).all()
    )
    checked = states.pop("checked", 0)
    pending = queries.in_review(db, job.agent)
    unchecked, waiting = sum(states.values()), queries.decisions(db, job.agent)
    findings = figures.findings(db, job.agent, since=start).that_are("confirmed")
    in_all = figures.findings(db, job.agent)
    unreviewed = in_all.that_are("unreviewed")
    held = figures.held(db, job.agent, config.agent(job.agent).caps.publishes_per_day, now)
    blocks: list[Block] = [
        Paragraph(say("Since {time}.", time=written(since, config.zone)), small=True),
        Figures(
            [
                Figure(say("Checked"), number(checked), _conversations(checked)),
                Figure(say("Unchecked"), number(unchecked), _conversations(unchecked), "bad" if unchecked else "plain"),
            ]
        ),
    ]
    if not checked + unchecked:
        blocks.append(Paragraph(say("No conversation came in. If the agent had customers, check its sources.")))
    names = {defect.id: str(defect.subject) for defect in queries.defects(db, job.agent)}
    advice = Paragraph(say("If these keep coming back, pass them on to whoever runs the judge."))
    sections: dict[str, list[Block]] = {
        say("Problems in the last round"): [advice, *map(detail, job.problems)] if job.problems else [],
        say("Waiting for you"): [Link(names[row.defect_id], f"/decisions/{row.id}", False) for row in waiting],
        say("Waiting to be merged"): [
            Link(say("Since {time}", time=written(row.opened_at, config.zone)), str(row.url), False, outside=True)
            for row in pending
        ],
        say("Findings that need a look"): [
            Link(
                name,
                "/conversations?show=unreviewed",
                False,
                say_count("{count:,} unreviewed finding", "{count:,} unreviewed findings", count),
            )
            for name, count in unreviewed.items()
        ],
        say("Proved, and over the daily cap on publishes"): [
            Link(names[one], f"/defects/{one}", False, held.told(config.zone)) for one in held.defects
        ]
        if held
        else [],
        say("Changes to the prompt"): [
            Link(
                say("Version {version}, by {person}", version=entry.id, person=retold(entry.author)),
                f"/diary/{entry.id}",
                False,
                one_line(entry.reason if entry.origin else retold(entry.reason), 120),
            )
            for entry in queries.diary(db, job.agent)[1:]
            if entry.at > start and not entry.imported_before
        ],
        say("Defects"): list(_defects(db, job, start, findings, in_all)),
    }
    for heading, lines in sections.items():
        blocks += [Heading(heading), *lines[:_LISTED]] if lines else []
        blocks += (
            [Paragraph(say("And {count} more.", count=len(lines) - _LISTED), small=True)] if lines[_LISTED:] else []
        )
    money = figures.money_since(db, config.prices, job.agent, start)
    blocks += [
        Link(say("Open the dashboard"), "/"),
        Paragraph(say("Spent: {cost}.", cost=money.after(figures.cost_since(db, job.agent, start))), True),
    ]
    gist = say(
        "{findings} in {conversations}",
        findings=say_count("{count:,} finding", "{count:,} findings", sum(findings.values())),
        conversations=say_count("{count:,} checked conversation", "{count:,} checked conversations", checked),
    )
    title, headline = say("digest: {gist}", gist=gist), say("{agent} had {gist}.", agent=job.agent, gist=gist)
    tone: Tone = (
        "bad"
        if job.problems or unchecked or not checked
        else "waiting"
        if waiting or pending or unreviewed
        else "plain"
    )
    return Notice("digest", now.isoformat(), title, tone, say("Digest"), headline, blocks)


def _conversations(count: int) -> str:
    return say_count("conversation", "conversations", count)


def _defects(
    db: Session, job: Job, start: datetime, findings: dict[str, int], in_all: figures.Findings
) -> Iterator[Block]:
    for defect in queries.defects(db, job.agent):
        if not defect.closed_at or defect.closed_at > start:
            news = say_count("{count:,} new finding", "{count:,} new findings", findings.get(defect.boundary or "", 0))
            news += say(", {count:,} in all", count=in_all[defect.boundary]["confirmed"]) * bool(defect.boundary)
            state = {
                DefectState.OPEN: say("open"),
                DefectState.FIXED: say(
                    "fixed, with {greens} of {all} greens", greens=defect.greens, all=GREENS_TO_SOLVE
                ),
                DefectState.SOLVED: say("solved"),
                DefectState.DISMISSED: say("dismissed"),
            }[defect.state]
            yield Link(str(defect.subject), f"/defects/{defect.id}", button=False, note=f"{state}; {news}")
