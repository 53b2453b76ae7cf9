"""Threading single messages into conversations, in whatever order and however often they arrive."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from sqlmodel import Session, col, func, select, update

from connectors.conversation import Conversation, Turn
from connectors.message import Message
from judge.store.tables import LinkRow, MessageRow
from judge.text import digest


@dataclass(frozen=True)
class Thread:
    conversation: Conversation
    rows: Sequence[MessageRow]


def file(db: Session, agent: str, messages: Iterable[Message]) -> None:
    """Store each message in its thread. One that belongs to several threads joins them."""
    for message in messages:
        key = digest(message.id)
        row = db.exec(select(MessageRow).filter_by(agent=agent, key=key)).first()
        stored = Message.model_validate_json(row.body) if row else None
        latest = stored.updated(message) if stored else message
        if latest == stored:
            continue
        row = row or MessageRow(agent=agent, key=key)
        row.at, row.body, row.changed = latest.at, latest.model_dump_json(exclude_defaults=True), True
        db.add(row)
        db.flush()
        _link(db, row, latest)


def _link(db: Session, row: MessageRow, message: Message) -> None:
    always, near = ({digest(kind, key) for key in keys} for kind, keys in enumerate((message.links, message.near)))
    lately = (col(LinkRow.last) >= row.at - message.silence) & (col(LinkRow.first) <= row.at + message.silence)
    query = select(LinkRow).where(LinkRow.agent == row.agent, col(LinkRow.key).in_(always | near))
    links = db.exec(query.where(col(LinkRow.key).in_(always) | lately)).all()
    thread, *joined = sorted({link.thread for link in links} | ({row.thread} - {0})) or [row.id]
    for table in (MessageRow, LinkRow) if joined else ():
        db.exec(update(table).where(col(table.agent) == row.agent, col(table.thread).in_(joined)).values(thread=thread))
    row.thread = thread
    for link in links:
        link.first, link.last = min(link.first, row.at), max(link.last, row.at)
    for key in (always | near) - {link.key for link in links}:
        db.add(LinkRow(agent=row.agent, key=key, thread=thread, first=row.at, last=row.at))


def changed(db: Session, agent: str) -> Sequence[int]:
    """The threads with news, oldest first."""
    query = select(MessageRow.thread).filter_by(agent=agent, changed=True).group_by(col(MessageRow.thread))
    return db.exec(query.order_by(func.min(MessageRow.at), col(MessageRow.thread))).all()


def load(db: Session, agent: str, threads: Iterable[int]) -> Iterator[Thread]:
    for thread in threads:
        rows = db.exec(select(MessageRow).filter_by(agent=agent, thread=thread).order_by(col(MessageRow.id))).all()
        messages = sorted((Message.model_validate_json(row.body) for row in rows), key=lambda m: (m.at, m.order))
        conversation = Conversation(
            id=messages[0].conversation,
            turns=tuple(_turns(messages)),
            prompt=next((message.prompt for message in reversed(messages) if message.prompt), None),
            started_at=messages[0].at,
            channel=messages[0].channel,
            customer=next((message.customer for message in messages if message.customer), None),
        )
        yield Thread(conversation, rows)


def _turns(messages: Iterable[Message]) -> Iterator[Turn]:
    """An envelope is given once, since most repeat with every message and a model would be paid to read them."""
    given = {""}
    for turn in (message.turn for message in messages if message.is_turn):
        yield turn.model_copy(update={"envelope": ""}) if turn.envelope in given else turn
        given.add(turn.envelope)
