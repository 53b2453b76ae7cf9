"""Sending what the outbox holds, and following each mail until it has arrived."""

import os
import uuid
from collections.abc import Sequence
from datetime import datetime, timedelta

import structlog
from sqlmodel import Session, col, select

from connectors.mailers.eml import EmlFolder
from connectors.mailers.resend_api import Fate, Resend
from connectors.protocols import ConnectorError, Letter, Mailer
from judge.config import Config
from judge.job import Job
from judge.records.delivery import Delivery
from judge.store.tables.mail import MailRow, NoticeRow
from judge.text import digest

log = structlog.get_logger()

_NOBODY = "owner@localhost"
_USUALLY_UNDER_WAY = timedelta(minutes=15)
_LONGEST_UNDER_WAY = timedelta(days=3)
_LONGEST_HOLD = timedelta(days=1)


def mailer_for(config: Config) -> Mailer:
    key = os.environ.get("RESEND_API_KEY", "").strip()
    if not key or not config.email:
        return EmlFolder(config.judge.data_dir / "outbox")
    return Resend(key, os.environ.get("RESEND_API_URL", "https://api.resend.com"))


def send(job: Job, config: Config) -> None:
    with job.begin() as db:
        mails = _mails(db, job.agent, Delivery.UNSENT, Delivery.RETURNED)
        urgent = {mail.id for mail in holding(db, job.agent)}
    mailer = mailer_for(config)
    sender, to = (config.email.sender, config.email.to) if config.email else (_NOBODY, (_NOBODY,))
    for mail in mails:
        if mail.addressed == digest(sender, to) and not _is_due(mail, job.now(), mail.id in urgent):
            job.problem(f"a mail stays in the outbox: {mail.result}")
            continue
        if mail.delivery is Delivery.RETURNED:
            # Handing it over again is no proof yet that it arrives.
            job.problem(f"a mail is being sent again: {mail.result}")
        # Resend refuses a known key with another body, so a mended address makes a new key.
        letter = Letter(digest(mail.key, sender, to), sender, to, mail.subject, mail.text, mail.at, mail.html)
        try:
            mail.result, mail.sent_at, mail.addressed = mailer.send(letter), job.now(), digest(sender, to)
            mail.move(Delivery.ACCEPTED if isinstance(mailer, Resend) else Delivery.DELIVERED)
            log.info("mailed", subject=mail.subject, to=mail.result)
        except ConnectorError as error:
            mail.result = str(error)
            job.problem(f"a mail stays in the outbox: {error}")
        with job.begin() as db:
            db.add(mail)


def _is_due(mail: MailRow, now: datetime, is_urgent: bool) -> bool:
    """The pauses double: bounces harm the sender's name, and the other recipients get each copy."""
    if not mail.tried_at:
        return True
    pause = mail.tried_at - mail.at
    return abs(now - mail.tried_at) >= (min(pause, _LONGEST_HOLD) if is_urgent else pause)


def follow_up(job: Job, config: Config) -> None:
    """Ask what became of each mail that was accepted. One that never arrived goes back into the outbox."""
    with job.begin() as db:
        mails = _mails(db, job.agent, Delivery.ACCEPTED)
    mailer = mailer_for(config)
    for mail in mails:
        try:
            fate, event = mailer.fate_of(mail.result) if isinstance(mailer, Resend) else (Fate.UNKNOWABLE, "")
        except ConnectorError as error:
            job.problem(f"it is not known whether a mail arrived: {error}")
            return
        if fate is Fate.ARRIVED:
            mail.move(Delivery.DELIVERED)
        elif fate is Fate.UNKNOWABLE:
            mail.move(Delivery.UNCONFIRMED)
        elif fate is Fate.UNDER_WAY and job.now() - (mail.sent_at or mail.at) < _LONGEST_UNDER_WAY:
            if job.now() - (mail.sent_at or mail.at) > _USUALLY_UNDER_WAY:
                job.problem(f"a mail has not arrived yet: Resend reports `{event}`")
            continue
        else:
            mail.move(Delivery.RETURNED)
            mail.result = f"it never arrived, and Resend reports `{event}`; check `email.to` and Resend's suppressions"
            # Under the old key, Resend would answer as before and send nothing.
            mail.tried_at, mail.sent_at, mail.key = mail.sent_at, None, uuid.uuid4().hex
        with job.begin() as db:
            db.add(mail)


def holding(db: Session, agent: str) -> list[MailRow]:
    """The mails that unattended publishing waits for: a publish's own, and the newest if a copy of it came back."""
    newest = _newest(db, agent, *Delivery)
    publishes = set(db.exec(select(NoticeRow.mail_id).filter_by(agent=agent, kind="published")))
    mails = _mails(db, agent, Delivery.UNSENT, Delivery.ACCEPTED, Delivery.RETURNED)
    return [mail for mail in mails if mail.id in publishes or (mail is newest and mail.tried_at)]


def is_unconfirmed(db: Session, agent: str) -> bool:
    """Whether the last mail that was followed up could not be."""
    last = _newest(db, agent, Delivery.DELIVERED, Delivery.UNCONFIRMED)
    return last is not None and last.delivery is Delivery.UNCONFIRMED


def _mails(db: Session, agent: str, *states: Delivery) -> Sequence[MailRow]:
    query = select(MailRow).where(MailRow.agent == agent, col(MailRow.delivery).in_(states))
    return db.exec(query.order_by(col(MailRow.id))).all()


def _newest(db: Session, agent: str, *states: Delivery) -> MailRow | None:
    query = select(MailRow).where(MailRow.agent == agent, col(MailRow.delivery).in_(states))
    return db.exec(query.order_by(col(MailRow.id).desc()).limit(1)).first()
