"""Telling the owner, once, that a part of the judge has stopped working, and once that it works again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import tzinfo

from sqlmodel import Session, col, select

from connectors.protocols import OutOfCredit
from judge.clock import written
from judge.config import Config
from judge.job import Job, Part
from judge.notices import outbox
from judge.records.notices import Block, Command, Heading, Link, Notice, Paragraph
from judge.store.agents import rows_of
from judge.store.tables.core import RoundRow
from judge.store.tables.mail import NoticeRow, OutageRow
from judge.text import one_line
from judge.wording import retold, say, say_count

ROUNDS = 3
_LISTED = 5


def note_round(db: Session, job: Job, config: Config) -> None:
    meter, settings = job.meter, config.agent(job.agent)
    failing = {part: problem for part, problem in job.failing.items() if part not in job.worked}
    if meter.outage:
        failing[Part.CREDIT if isinstance(meter.outage, OutOfCredit) else Part.MODEL] = str(meter.outage)
    unused = [Part.MODEL, Part.CREDIT, Part.POLICY] * (not config.model)
    unused += [Part.REPLAYS] * (not settings.platform or settings.publish == "never")
    for outage in _of(db, job.agent):
        if outage.part in unused:
            db.delete(outage)

    def works(part: str) -> bool:
        """Not trying is not recovering."""
        if part in (Part.MODEL, Part.CREDIT):
            return bool(meter.answers) and not meter.outage
        if part == Part.REPLAYS:
            return part in job.worked
        if part in (Part.SETUP, Part.CONFIG):
            return True
        # A source that is down hides its files, and a model that is down hides the policy.
        is_hidden = any(part.startswith(f"{other} (") for other in failing) or (part == Part.POLICY and meter.outage)
        return not (is_hidden or job.stopping.is_set() or Part.ROUND in failing)

    note(db, job, failing, config.zone, works)


def note(db: Session, job: Job, failing: Mapping[str, str], zone: tzinfo, works: Callable[[str], bool]) -> None:
    """Count a round against each part that has failed, and has not worked since."""
    agent, now = job.agent, job.now()
    outages = {part: OutageRow(agent=agent, part=part, since=now) for part in failing}
    outages |= {row.part: row for row in _of(db, agent)}
    due, over = [], []
    for part, outage in outages.items():
        if part not in failing and works(part):
            over += [outage] * (outage.rounds >= ROUNDS)
            db.delete(outage)
        elif outage.rounds < ROUNDS and _has_own_mail(db, agent, part):
            outage.rounds = ROUNDS
            db.add(outage)
        # What needs the model is tried again each round. A round that does not ask it has lost nothing.
        elif outage.rounds < ROUNDS and (part in failing or not (job.stopping.is_set() or part == Part.MODEL)):
            # A broken edit does not pass by itself, and its author thinks that it is in force.
            outage.rounds = ROUNDS if part == Part.CONFIG else outage.rounds + 1
            db.add(outage)
            due += [outage] * (outage.rounds == ROUNDS)
    if due:
        problems = {outage.part: failing.get(outage.part) or _last_known(db, outage) for outage in due}
        outbox.add(db, agent, _notice(agent, due, problems, zone))
    if over:
        outbox.add(db, agent, _recovered(agent, over, zone))


def told(db: Session, agents: Collection[str]) -> dict[str, list[OutageRow]]:
    return rows_of(db, OutageRow, agents, OutageRow.rounds >= ROUNDS)


def _of(db: Session, agent: str) -> Sequence[OutageRow]:
    return db.exec(select(OutageRow).filter_by(agent=agent).order_by(col(OutageRow.id))).all()


def _has_own_mail(db: Session, agent: str, part: str) -> bool:
    stalled = select(NoticeRow.id).filter_by(agent=agent, kind="stalled", mail_id=None)
    return part == Part.CREDIT or (part == Part.REPLAYS and db.exec(stalled).first() is not None)


def _last_known(db: Session, outage: OutageRow) -> str:
    began = select(col(RoundRow.problems)).where(RoundRow.agent == outage.agent, RoundRow.started_at <= outage.since)
    problems = db.exec(began.order_by(col(RoundRow.id).desc()).limit(1)).first()
    reported = say("The round in which it began reported: {problems}", problems="; ".join(map(retold, problems or ())))
    return say("It failed when it was last tried.") + f" {reported}" * bool(problems)


def _recovered(agent: str, outages: list[OutageRow], zone: tzinfo) -> Notice:
    first = outages[0]
    blocks: list[Block] = [
        Paragraph(
            say(
                "The trouble with {part} began on {time}.",
                part=one_line(retold(one.part), 80),
                time=written(one.since, zone),
            )
        )
        for one in outages[:_LISTED]
    ]
    blocks += [Paragraph(say("What had to wait is taken up again.")), Link(say("See what is still unchecked"), "/")]
    title = say("working again: {part}", part=retold(first.part))
    headline = say("An outage of the judge for {agent} is over.", agent=agent)
    return Notice(
        "recovered", f"{first.since.isoformat()} {first.part}", title, "good", say("Recovered"), headline, blocks
    )


def _notice(agent: str, outages: list[OutageRow], problems: Mapping[str, str], zone: tzinfo) -> Notice:
    first = outages[0]
    blocks: list[Block] = [Paragraph(say("It has not worked since {time}.", time=written(first.since, zone)))]
    for outage in outages[:_LISTED]:
        blocks += [
            Heading(say("Trouble with {part}", part=one_line(retold(outage.part), 80))),
            Paragraph(one_line(retold(problems[outage.part]), 600)),
            Paragraph(_meanwhile(outage.part), True),
        ]
    if others := len(outages[_LISTED:]):
        blocks.append(Paragraph(say_count("And {count:,} other part.", "And {count:,} other parts.", others)))
    blocks += [
        Link(say("Open the dashboard"), "/"),
        Paragraph(say("The next mail about it comes when it works again. To test each part:"), small=True),
        Command("doctor"),
    ]
    title = say("the judge cannot work: trouble with {part}", part=retold(first.part))
    headline = say("The judge cannot do its work for {agent}.", agent=agent)
    return Notice("outage", f"{first.since.isoformat()} {first.part}", title, "bad", say("Needs you"), headline, blocks)


def _meanwhile(part: str) -> str:
    meanwhile: dict[str, str] = {
        Part.SETUP: say("Nothing is read, checked or fixed."),
        Part.CONFIG: say("Checks go on with the last good config, and nothing is published."),
        Part.ROUND: say("Rounds end early, so conversations may go unchecked."),
        Part.MODEL: say("Conversations that need the model stay queued."),
        Part.REPLAYS: say("Conversations are still checked, but no fix is tested and the suite does not run."),
        Part.PLATFORM: say("Conversations are still checked, but no fix is tested or published."),
        Part.POLICY: say("What is new in the prompt is not checked until then."),
        Part.FACTS: say("Findings that depend on them wait, and no fix is tested."),
    }
    return meanwhile.get(part, say("Its conversations are not read, and no defect turns green."))
