"""Storing notices, and gathering those that are not yet sent into one mail."""

import uuid
from datetime import datetime
from typing import get_args

from sqlmodel import Session, col, select

from judge.config import Config
from judge.notices import render
from judge.records.notices import Comparison, Exchange, Kind, Notice
from judge.store.tables.mail import MailRow, NoticeRow
from judge.text import no_cards, one_line
from judge.wording import say, speaking

_SHOWING_A_FINDING = ("worse", "published", "ready", "waiting", "pending", "question")


def has(db: Session, agent: str, kind: Kind, about: object) -> bool:
    return db.exec(select(NoticeRow.id).filter_by(agent=agent, key=f"{kind}:{about}")).first() is not None


def add(db: Session, agent: str, notice: Notice) -> None:
    if not has(db, agent, notice.kind, notice.about):
        row = NoticeRow(agent=agent, key=f"{notice.kind}:{notice.about}", kind=notice.kind, body=no_cards(notice))
        for block in notice.blocks:
            if isinstance(block, Exchange):
                row.conversation_id = block.conversation_id
            if isinstance(block, Exchange | Comparison) and block.case_digest:
                row.case_digest = block.case_digest
        db.add(row)


def gather(db: Session, config: Config, agent: str, now: datetime) -> None:
    if news := db.exec(select(NoticeRow).filter_by(agent=agent, mail_id=None)).all():
        db.add(mail := MailRow(agent=agent, key=uuid.uuid4().hex, at=now, subject="", text=""))
        db.flush()
        for row in news:
            row.mail_id = mail.id
        compose(db, config, mail)


def compose(db: Session, config: Config, mail: MailRow) -> None:
    query = select(col(NoticeRow.body)).filter_by(agent=mail.agent, mail_id=mail.id).order_by(col(NoticeRow.id))
    news = sorted(db.exec(query), key=lambda notice: get_args(Kind).index(notice.kind))
    # A finding that other news already shows needs only its first line.
    shown = {notice.subject for notice in news if notice.kind in _SHOWING_A_FINDING}
    brief = [notice.kind == "critical" and notice.subject in shown for notice in news]
    others = brief.count(False) - 1
    with speaking(news[0].language):
        more = " " + say("(and {count} more)", count=others) if others else ""
    mail.subject = one_line(f"[{mail.agent}] {news[0].title}", 200) + more
    texts, cards = zip(*(render.part(n, config, short) for n, short in zip(news, brief, strict=True)), strict=True)
    mail.text, mail.html = render.whole_text(texts), render.whole_html(cards, mail.agent, mail.subject, config)
