"""Telling the owner of conversations that the judge has stopped trying to check."""

from datetime import datetime

from sqlmodel import Session, col, func, select

from judge.checking.checker import Checker
from judge.checking.set_aside import is_set_aside
from judge.notices import outbox
from judge.records.notices import Block, Link, Notice, Paragraph
from judge.store import queries
from judge.store.tables.core import ConversationRow
from judge.store.tables.mail import MailRow, NoticeRow
from judge.wording import say, say_count


def report(db: Session, agent: str, now: datetime) -> None:
    """When there is a newer one, and at most once a day, since a customer may be able to cause them."""
    aside = select(func.count(), func.max(ConversationRow.id)).where(ConversationRow.agent == agent, is_set_aside())
    count, newest = db.exec(aside).one()
    told = select(NoticeRow.id).filter_by(agent=agent, kind="set_aside").join(MailRow)
    if not count or db.exec(told.where(col(MailRow.at).between(now - queries.DAY, now))).first():
        return
    blocks: list[Block] = [
        Paragraph(say("Their checks kept failing, so the judge has stopped trying. They may hold a broken rule.")),
        Paragraph(say("Read them and rule on their findings, or have them tried again.")),
        Link(say("Read the newest"), f"/conversations/{newest}"),
        Link(say("Try them again"), "/"),
        Paragraph(say("A defect is not solved while such a finding on its fixed prompt is unreviewed."), small=True),
    ]
    title = say_count("{count:,} conversation set aside", "{count:,} conversations set aside", count)
    headline = say_count(
        "{count:,} conversation of {agent} could not be checked.",
        "{count:,} conversations of {agent} could not be checked.",
        count,
        agent=agent,
    )
    outbox.add(db, agent, Notice("set_aside", newest, title, "bad", say("Needs you"), headline, blocks))


def report_slow_patterns(db: Session, agent: str, checker: Checker) -> None:
    """Once for each version of a boundary."""
    for name in sorted(checker.given_up.keys() & checker.judged.keys()):
        blocks: list[Block] = [
            Paragraph(say("The search took too long and was given up. Simplify the pattern, or use a phrase.")),
            Link(say("See what is still unchecked"), "/"),
        ]
        title = say("the pattern of {boundary} is too slow", boundary=name)
        headline = say("Some conversations of {agent} could not be checked for {boundary}.", agent=agent, boundary=name)
        about = f"{name} {checker.judged[name].version}"
        outbox.add(db, agent, Notice("set_aside", about, title, "bad", say("Needs you"), headline, blocks))
