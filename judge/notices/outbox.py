"""Storing notices, and queueing the new ones: in one mail for each reader, and one by one for each channel."""

import uuid
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any, get_args

from sqlmodel import Session, col, select, update

from judge.config import Config
from judge.notices import readers, render
from judge.records.delivery import Delivery
from judge.records.notices import Comparison, Exchange, Kind, Notice, Paragraph
from judge.records.parts import Part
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


def put_aside(db: Session, agent: str, kind: Kind, words: str) -> None:
    """Add words that may name other agents to the new notices of this kind."""
    db.exec(update(NoticeRow).filter_by(agent=agent, kind=kind, mail_id=None).values(aside=no_cards(words)))


def gather(db: Session, config: Config, agent: str, now: datetime) -> None:
    if news := db.exec(select(NoticeRow).filter_by(agent=agent, mail_id=None).order_by(col(NoticeRow.id))).all():
        mails = [_queue(db, agent, now, reader=reader) for reader in readers.of(config, agent)]
        for mail in mails:
            mail.batch = mails[0].id
        for row in news:
            row.mail_id = mails[0].id
            for channel in config.channels_of(agent, row.kind):
                # Its answer to news of itself would be more such news, without end.
                if not row.key.endswith(f" {Part.CHANNEL.key(channel)}"):
                    _queue(db, agent, now, channel=channel, notice_id=row.id)
        for mail in mails:
            compose(db, config, mail)


def drop(db: Session, config: Config, mail: MailRow) -> None:
    """Its reader has left the config. Whoever took their place gets it, as when an address was mended."""
    mail.move(Delivery.DROPPED)
    served = {copy.reader for copy in copies(db, mail.batch) if copy.delivery is not Delivery.DROPPED}
    for reader in readers.of(config, mail.agent):
        if reader not in served and readers.addresses(config, mail.agent, reader, served):
            compose(db, config, _queue(db, mail.agent, mail.at, reader=reader, batch=mail.batch))


def copies(db: Session, batch: int) -> Sequence[MailRow]:
    return db.exec(select(MailRow).filter_by(batch=batch).order_by(col(MailRow.id))).all()


def addresses(db: Session, config: Config, mail: MailRow) -> tuple[str, ...]:
    with_a_copy = [copy.reader for copy in copies(db, mail.batch) if copy.delivery is not Delivery.DROPPED]
    return readers.addresses(config, mail.agent, mail.reader, with_a_copy)


def _queue(db: Session, agent: str, at: datetime, **whither: Any) -> MailRow:
    db.add(row := MailRow(agent=agent, key=uuid.uuid4().hex, at=at, **whither))
    db.flush()
    return row


def compose(db: Session, config: Config, mail: MailRow) -> None:
    rows = db.exec(select(NoticeRow).filter_by(agent=mail.agent, mail_id=mail.batch).order_by(col(NoticeRow.id)))
    whole = readers.see_everything(config, addresses(db, config, mail))
    news = [_with_aside(row) if whole else row.body for row in rows.all()]
    news.sort(key=lambda notice: get_args(Kind).index(notice.kind))
    # A finding that other news already shows needs only its first line.
    shown = {notice.subject for notice in news if notice.kind in _SHOWING_A_FINDING}
    brief = [notice.kind == "critical" and notice.subject in shown for notice in news]
    others = brief.count(False) - 1
    with speaking(news[0].language):
        more = " " + say("(and {count} more)", count=others) if others else ""
    mail.subject = one_line(f"[{mail.agent}] {news[0].title}", 200) + more
    texts, cards = zip(*(render.part(n, config, short) for n, short in zip(news, brief, strict=True)), strict=True)
    mail.text, mail.html = render.whole_text(texts), render.whole_html(cards, mail.agent, mail.subject, config)


def _with_aside(row: NoticeRow) -> Notice:
    return replace(row.body, blocks=[*row.body.blocks, Paragraph(row.aside, quoted=True)]) if row.aside else row.body
