"""Posting what the outbox holds for one channel, in order."""

from collections.abc import Callable
from datetime import datetime, timedelta
from time import monotonic

import structlog
from sqlmodel import Session, col, select

from connectors.mailers.hook import NotTaken
from connectors.protocols import ConnectorError
from judge.clock import written
from judge.config import Config
from judge.job import Job
from judge.kinds.channels import ChannelSettings
from judge.notices.channels.channel import Channel, Post
from judge.notices.channels.slack import Slack
from judge.notices.channels.webhook import Webhook
from judge.records.delivery import Delivery
from judge.store.tables.mail import MailRow, NoticeRow
from judge.wording import ENGLISH, in_english, speaking

log = structlog.get_logger()

SECONDS_A_ROUND = 30.0
_TRIED_FOR = timedelta(days=3)
_LONGEST_PAUSE = timedelta(days=1)
_KINDS: dict[str, Callable[[ChannelSettings, Config], Channel]] = {"slack": Slack, "webhook": Webhook}


def channel_for(settings: ChannelSettings, config: Config) -> Channel:
    return _KINDS[settings.kind](settings, config)


def drop_unwanted(db: Session, config: Config, agent: str) -> None:
    """What is queued for a channel that has left the config, or no longer takes it."""
    queued = select(MailRow, col(NoticeRow.kind)).where(MailRow.agent == agent, MailRow.notice_id == NoticeRow.id)
    for row, kind in db.exec(queued.where(MailRow.delivery == Delivery.UNSENT)).all():
        if row.channel not in config.channels_of(agent, kind):
            row.move(Delivery.DROPPED)


def post_queued(job: Job, config: Config, settings: ChannelSettings) -> None:
    own = select(MailRow).filter_by(agent=job.agent, channel=settings.name)
    with job.begin() as db:
        queued = db.exec(own.filter_by(delivery=Delivery.UNSENT).order_by(col(MailRow.id))).all()
    channel, until = channel_for(settings, config), monotonic() + SECONDS_A_ROUND
    for row in queued:
        if why := _why_not_yet(job, config, settings, until) or _post(job, channel, row):
            job.problem(
                in_english("a notice for {channel} stays in the outbox: {reason}", channel=settings.name, reason=why)
            )
            return
    with job.begin() as db:
        last = last_tried(db, job.agent, settings.name, job.now())
    if last and last.delivery is Delivery.REFUSED:
        job.problem(_given_up(last))


def last_tried(db: Session, agent: str, channel: str, now: datetime) -> MailRow | None:
    """The post that tells how the channel is doing. An old refusal does not: the URL may have been mended since."""
    tried = select(MailRow).filter_by(agent=agent, channel=channel).where(col(MailRow.tried_at).is_not(None))
    last = db.exec(tried.order_by(col(MailRow.id).desc()).limit(1)).first()
    if not last or last.delivery is Delivery.DROPPED:
        return None
    return None if last.delivery is Delivery.REFUSED and now - (last.tried_at or last.at) >= _TRIED_FOR else last


def _why_not_yet(job: Job, config: Config, settings: ChannelSettings, until: float) -> str | None:
    with job.begin() as db:
        pause = _paused_until(db, settings.name, job.now())
    if pause:
        with speaking(ENGLISH):
            return in_english("it asked for a pause until {time}", time=written(pause, config.zone))
    return in_english("it is slow, so the next round goes on") if monotonic() > until else None


def _paused_until(db: Session, channel: str, now: datetime) -> datetime | None:
    """Whichever agent's post it answered so. A pause further off was noted while the clock ran ahead."""
    pauses = select(MailRow.not_before).filter_by(channel=channel)
    ahead = col(MailRow.not_before) > now, col(MailRow.not_before) <= now + _LONGEST_PAUSE
    return db.exec(pauses.where(*ahead).order_by(col(MailRow.not_before).desc()).limit(1)).first()


def _post(job: Job, channel: Channel, row: MailRow) -> str | None:
    """Why it stays, if it does. It is rendered now, so words that were forgotten meanwhile do not leave."""
    with job.begin() as db:
        notice = db.get_one(NoticeRow, row.notice_id).body
    was_tried, row.tried_at = row.tried_at is not None, job.now()
    try:
        channel.send(Post(row.key, row.agent, row.at, notice), job.now())
        row.result, row.sent_at = "", job.now()
        row.move(Delivery.DELIVERED)
        log.info("posted", channel=row.channel, kind=notice.kind)
    except ConnectorError as error:
        row.result = str(error)
        if isinstance(error, NotTaken) and error.retry_after:
            row.not_before = job.now() + error.retry_after
        if (isinstance(error, NotTaken) and error.for_good) or (was_tried and job.now() - row.at > _TRIED_FOR):
            row.move(Delivery.REFUSED)
            job.problem(_given_up(row))
    with job.begin() as db:
        db.add(row)
    return row.result if row.delivery is Delivery.UNSENT else None


def _given_up(row: MailRow) -> str:
    return in_english(
        "a notice for {channel} was given up, and went only by mail: {reason}", channel=row.channel, reason=row.result
    )
