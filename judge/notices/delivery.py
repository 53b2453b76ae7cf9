"""Sending the mails that the outbox holds, and following each until it has arrived."""

import os
import uuid
from collections.abc import Collection, Sequence
from datetime import datetime, timedelta

import structlog
from sqlmodel import Session, col, func, select

from connectors.mailers.eml import EmlFolder
from connectors.mailers.resend_api import Fate, Resend
from connectors.protocols import ConnectorError, Letter, Mailer
from judge.config import Config
from judge.job import Job
from judge.notices import outbox, readers
from judge.records.delivery import Delivery
from judge.store.agents import among, is_last
from judge.store.tables.mail import MAIL, MailRow, NoticeRow
from judge.text import digest
from judge.wording import in_english

log = structlog.get_logger()

_QUEUED = (Delivery.UNSENT, Delivery.RETURNED)
_ARRIVED = (Delivery.DELIVERED, Delivery.UNCONFIRMED)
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
        for mail in _mails(db, job.agent, *_QUEUED):
            if not outbox.addresses(db, config, mail):
                outbox.drop(db, config, mail)
        mails = [(mail, outbox.addresses(db, config, mail)) for mail in _mails(db, job.agent, *_QUEUED)]
        urgent = {mail.id for mail in holding(db, job.agent)}
    mailer, sender = mailer_for(config), config.email.sender if config.email else readers.NOBODY
    for mail, to in mails:
        if readers.was_taken_out(config, mail.reader):
            continue
        if mail.addressed == digest(sender, to) and not _is_due(mail, job.now(), mail.id in urgent):
            job.problem(_stays(job, mail))
            continue
        if mail.delivery is Delivery.RETURNED:
            # Handing it over again is no proof yet that it arrives.
            job.problem(in_english("{mail} is being sent again: {reason}", mail=_named(job, mail), reason=mail.result))
        # Resend refuses a known key with another body, so a mended address makes a new key.
        letter = Letter(digest(mail.key, sender, to), sender, to, mail.subject, mail.text, mail.at, mail.html)
        try:
            mail.result, mail.sent_at, mail.addressed = mailer.send(letter), job.now(), digest(sender, to)
            mail.move(Delivery.ACCEPTED if isinstance(mailer, Resend) else Delivery.DELIVERED)
            log.info("mailed", subject=mail.subject, to=mail.result)
        except ConnectorError as error:
            mail.result = str(error)
            job.problem(_stays(job, mail))
        with job.begin() as db:
            db.add(mail)


def _is_due(mail: MailRow, now: datetime, is_urgent: bool) -> bool:
    """The pauses double: bounces harm the sender's name, and all of `email.to` get each copy."""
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
            job.problem(in_english("it is not known whether a mail arrived: {reason}", reason=error))
            return
        if fate is Fate.ARRIVED:
            mail.move(Delivery.DELIVERED)
        elif fate is Fate.UNKNOWABLE:
            mail.move(Delivery.UNCONFIRMED)
        elif fate is Fate.UNDER_WAY and job.now() - (mail.sent_at or mail.at) < _LONGEST_UNDER_WAY:
            if job.now() - (mail.sent_at or mail.at) > _USUALLY_UNDER_WAY:
                job.problem(
                    in_english(
                        "{mail} has not arrived yet: Resend reports `{name}`", mail=_named(job, mail), name=event
                    )
                )
            continue
        else:
            mail.move(Delivery.RETURNED)
            where = in_english("the address") if mail.reader else "`email.to`"
            mail.result = in_english(
                "it never arrived, and Resend reports `{name}`; check {reason} and Resend's suppressions",
                name=event,
                reason=where,
            )
            # Under the old key, Resend would answer as before and send nothing.
            mail.tried_at, mail.sent_at, mail.key = mail.sent_at, None, uuid.uuid4().hex
        with job.begin() as db:
            db.add(mail)


def holding(db: Session, agent: str) -> list[MailRow]:
    """The mails that unattended publishing waits for: a publish's own, and the newest if a copy of it came back."""
    newest = db.exec(select(func.max(MailRow.batch)).filter_by(agent=agent)).one()
    publishes = set(db.exec(select(NoticeRow.mail_id).filter_by(agent=agent, kind="published")))
    mails = _mails(db, agent, Delivery.ACCEPTED, *_QUEUED)
    awaited = [mail for mail in mails if mail.batch in publishes or (mail.batch == newest and mail.tried_at)]
    return [mail for mail in awaited if not _has_reached_an_owner(outbox.copies(db, mail.batch))]


def why_stuck(db: Session, agent: str) -> str | None:
    """If a mail has failed to leave, or has come back and no copy has arrived since."""
    again = in_english("a mail that came back has been sent again, and has not arrived yet")
    failed = [mail.result for mail in _mails(db, agent, *_QUEUED) if mail.result]
    failed += [again for mail in _mails(db, agent, Delivery.ACCEPTED) if mail.tried_at]
    return failed[0] if failed else None


def held_up(db: Session, agents: Collection[str]) -> set[str]:
    """Those whose publishing waits for a mail that has not left, or has come back."""
    under_way = (
        select(MailRow.agent).filter_by(channel=MAIL).where(col(MailRow.delivery).in_([Delivery.ACCEPTED, *_QUEUED]))
    )
    troubled = col(MailRow.tried_at).is_not(None) | col(MailRow.sent_at).is_(None)
    suspects = set(db.exec(under_way.where(col(MailRow.agent).in_(agents), troubled)))
    return {agent for agent in suspects if any(mail.tried_at or not mail.sent_at for mail in holding(db, agent))}


def _has_reached_an_owner(copies: Sequence[MailRow]) -> bool:
    """`email.to` stands in for the owners only where there are none."""
    owners = [copy for copy in copies if copy.reader and copy.delivery is not Delivery.DROPPED]
    return any(copy.delivery in _ARRIVED for copy in owners or copies)


def _named(job: Job, mail: MailRow) -> str:
    """So that one reader's trouble does not read as if nobody had been told."""
    with job.begin() as db:
        told = [copy.reader or "`email.to`" for copy in outbox.copies(db, mail.batch) if copy.delivery in _ARRIVED]
    name = mail.reader or "`email.to`"
    if told:
        return in_english("a mail to {name} (it has reached {readers})", name=name, readers=", ".join(told))
    return in_english("a mail to {name}", name=name) if mail.reader else in_english("a mail")


def _stays(job: Job, mail: MailRow) -> str:
    return in_english("{mail} stays in the outbox: {reason}", mail=_named(job, mail), reason=mail.result)


def unconfirmed(db: Session, agents: Collection[str]) -> set[str]:
    """Those whose last mail that was followed up could not be."""
    last = is_last(MailRow, MailRow.channel == MAIL, col(MailRow.delivery).in_(_ARRIVED))
    return set(
        db.exec(select(MailRow.agent).where(last, MailRow.delivery == Delivery.UNCONFIRMED), params=among(agents))
    )


def _mails(db: Session, agent: str, *states: Delivery) -> Sequence[MailRow]:
    query = select(MailRow).filter_by(agent=agent, channel=MAIL).where(col(MailRow.delivery).in_(states))
    return db.exec(query.order_by(col(MailRow.id))).all()
