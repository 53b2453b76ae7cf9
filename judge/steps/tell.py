"""Tell: gather the round's notices into one mail, and send what the outbox holds."""

import uuid

import structlog
from sqlmodel import Session, col, select

from connectors.protocols import ConnectorError, Letter, OutOfCredit
from judge.agent import Agent
from judge.mail import notices
from judge.store.tables import MailRow, NoticeRow
from judge.text import digest

log = structlog.get_logger()

_NOBODY = "owner@localhost"


def tell(agent: Agent) -> None:
    with agent.store.begin() as db:
        if isinstance(agent.meter.stopped, OutOfCredit):
            notices.out_of_credit(db, agent, str(agent.meter.stopped))
        _gather(db, agent)
        unsent = select(MailRow).where(MailRow.agent == agent.name, col(MailRow.sent_at).is_(None))
        mails = db.exec(unsent.order_by(col(MailRow.id))).all()
    email = agent.judge.config.email
    sender, to = (email.sender, email.to) if email else (_NOBODY, (_NOBODY,))
    for mail in mails:
        # Resend refuses a known key with another body, so a mended address makes a new key.
        letter = Letter(digest(mail.key, sender, to), sender, to, mail.subject, mail.text, mail.at)
        try:
            mail.result, mail.sent_at = agent.mailer.send(letter), agent.clock()
            log.info("mailed", subject=mail.subject, to=mail.result)
        except ConnectorError as error:
            mail.result = str(error)
            agent.problem(f"a mail stays in the outbox: {error}")
        with agent.store.begin() as db:
            db.add(mail)


def _gather(db: Session, agent: Agent) -> None:
    query = select(NoticeRow).where(NoticeRow.agent == agent.name, col(NoticeRow.mail_id).is_(None))
    news = sorted(db.exec(query), key=lambda notice: (notices.KINDS.index(notice.kind), notice.id))
    if not news:
        return
    # A finding that other news already shows needs only its first line.
    shown = {notice.boundary for notice in news if notice.kind in ("published", "ready", "waiting", "question")}
    brief = [notice for notice in news if notice.kind == "critical" and notice.boundary in shown]
    others = len(news) - len(brief) - 1
    more = f" (and {others} more)" if others else ""
    parts = (notice.text.partition("\n\n")[0] + "\n" if notice in brief else notice.text for notice in news)
    text = f"\n{'-' * 60}\n\n".join(parts)
    mail = MailRow(agent=agent.name, key=uuid.uuid4().hex, at=agent.clock(), subject=news[0].subject + more, text=text)
    db.add(mail)
    db.flush()
    for notice in news:
        notice.mail_id = mail.id
