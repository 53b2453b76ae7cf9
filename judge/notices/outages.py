"""Counting the rounds in which a part has failed, so that the owner is told once, and once when it works again."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import tzinfo

from sqlmodel import Session, col, select

from connectors.protocols import OutOfCredit
from judge.config import Config
from judge.job import Job
from judge.notices import delivery, outage_news, outbox
from judge.notices.channels.posting import last_tried
from judge.records.delivery import Delivery
from judge.records.parts import Part
from judge.store.agents import rows_of
from judge.store.tables.core import RoundRow
from judge.store.tables.mail import NoticeRow, OutageRow
from judge.wording import retold, say

ROUNDS = 3


def note_round(db: Session, job: Job, config: Config) -> None:
    meter, settings = job.meter, config.agent(job.agent)
    failing = {part: problem for part, problem in job.failing.items() if part not in job.worked}
    if meter.outage:
        failing[Part.CREDIT if isinstance(meter.outage, OutOfCredit) else Part.MODEL] = str(meter.outage)
    unused = [Part.MODEL, Part.CREDIT, Part.POLICY] * (not config.model)
    unused += [Part.REPLAYS] * (not settings.platform or settings.publish == "never")
    ways = _ways_of_telling(db, job, config)
    failing |= {part: problem for part, problem in ways.items() if problem}
    for outage in _of(db, job.agent):
        if outage.part in unused or (Part.of(outage.part).only_tells and outage.part not in ways):
            db.delete(outage)

    def works(part: str) -> bool:
        """Not trying is not recovering."""
        if part in (Part.MODEL, Part.CREDIT):
            return bool(meter.answers) and not meter.outage
        if part == Part.REPLAYS:
            return part in job.worked
        if part in (Part.SETUP, Part.CONFIG, *ways):
            return True
        # A source that is down hides its files, and a model that is down hides the policy.
        is_hidden = any(part.startswith(f"{other} (") for other in failing) or (part == Part.POLICY and meter.outage)
        return not (is_hidden or job.stopping.is_set() or Part.ROUND in failing)

    note(db, job, failing, config.zone, works)


def _ways_of_telling(db: Session, job: Job, config: Config) -> dict[str, str | None]:
    """Why each failed when it was last tried, if it did. Trouble with the mail can be told only through a channel."""
    posts = {name: last_tried(db, job.agent, name, job.now()) for name in config.channels_of(job.agent)}
    ways = {
        Part.CHANNEL.key(name): None if post.delivery is Delivery.DELIVERED else post.result
        for name, post in posts.items()
        if post
    }
    return ways | ({Part.MAIL: delivery.why_stuck(db, job.agent)} if config.channels_of(job.agent, "outage") else {})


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
        outbox.add(db, agent, outage_news.began(agent, due, problems, zone))
    if over:
        outbox.add(db, agent, outage_news.ended(agent, over, zone))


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
