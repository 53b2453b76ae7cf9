"""Threading single messages into conversations, in whatever order and however often they arrive."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import product

from sqlalchemy import ColumnElement, bindparam, insert
from sqlmodel import Session, col, func, select, update

from connectors.conversation import Conversation, Turn
from connectors.message import Message
from connectors.traces import assembly
from judge.intake import forgotten, quotes
from judge.store.tables.core import RecordRow
from judge.store.tables.messages import LinkRow, MessageRow
from judge.text import digest

_WHOSE = "replies from a person's account (name it as the source's `agent` or `staff`)"
# These run for every message. Building a statement, or an object for a row, takes longer than running it.
_MESSAGE = select(MessageRow).filter_by(agent=bindparam("agent"), key=bindparam("key"))
_BODIES = (
    select(MessageRow.body)
    .filter_by(agent=bindparam("agent"), thread=bindparam("thread"))
    .order_by(col(MessageRow.id))
    .execution_options(yield_per=20)
)
_LATELY = (col(LinkRow.last) >= bindparam("since")) & (col(LinkRow.first) <= bindparam("until"))
_LINKS = select(LinkRow).where(
    LinkRow.agent == bindparam("agent"),
    col(LinkRow.key).in_(bindparam("keys")),
    col(LinkRow.key).in_(bindparam("always")) | _LATELY,
)
_RECORD, _ADD_RECORD = select(RecordRow.key).filter_by(key=bindparam("key")), insert(RecordRow)
_ADD_MESSAGE, _ADD_LINK = insert(MessageRow).returning(col(MessageRow.id)), insert(LinkRow)
_SET_MESSAGE, _SET_LINK = (update(table).filter_by(id=bindparam("row")) for table in (MessageRow, LinkRow))
_JOINS = [
    update(table).filter_by(agent=bindparam("whose"), thread=bindparam("other")) for table in (MessageRow, LinkRow)
]


@dataclass(frozen=True)
class Thread:
    number: int
    conversation: Conversation
    messages: Sequence[Message]
    trace: assembly.Assembled | None = None


def file(db: Session, agent: str, messages: Iterable[Message], written_after: datetime | None = None) -> None:
    """Store each message in its thread. One that belongs to several threads joins them."""
    run = db.connection().execute
    for message in messages:
        name = {"agent": agent, "key": digest(message.id)}
        row = run(_MESSAGE, name).first()
        known = [note(db, digest("mark", agent, mark)) for mark in message.marks]
        if any(known) and not row:
            continue
        whose = message.customer, message.conversation
        if (row and not row.body) or forgotten.covers(db, agent, *whose, message.at, message.clock):
            continue
        stored = Message.model_validate_json(row.body) if row else None
        latest = stored.updated(message) if stored else message
        if not stored and message.clock == "none":
            latest = message.model_copy(update={"written_after": written_after})
        if latest == stored:
            continue
        number = row.id if row else run(_ADD_MESSAGE, name | {"at": latest.at}).scalar_one()
        thread = _link(db, agent, latest, row.thread if row else 0, number)
        body = latest.model_dump_json(exclude_defaults=True)
        run(_SET_MESSAGE, {"row": number, "thread": thread, "at": latest.at, "body": body, "changed": True})


def is_known(db: Session, *keys: str) -> bool:
    return any(db.connection().execute(_RECORD, {"key": key}).first() for key in keys)


def note(db: Session, key: str) -> bool:
    """Whether it was known already."""
    if not (was_known := is_known(db, key)):
        db.connection().execute(_ADD_RECORD, {"key": key})
    return was_known


def _link(db: Session, agent: str, message: Message, was_in: int, number: int) -> int:
    """The message's thread: the oldest that it was in or is linked to, or else a new one with its own number."""
    run, at = db.connection().execute, message.at
    always, near = ({digest(kind, key) for key in keys} for kind, keys in enumerate((message.links, message.near)))
    lately = {"since": at - message.silence, "until": at + message.silence}
    links = run(_LINKS, {"agent": agent, "keys": [*always, *near], "always": [*always], **lately}).all()
    thread, *joined = sorted({link.thread for link in links} | ({was_in} - {0})) or [number]
    join(db, agent, thread, joined)
    for link in links:
        run(_SET_LINK, {"row": link.id, "first": min(link.first, at), "last": max(link.last, at)})
    add_links(db, agent, thread, (always | near) - {link.key for link in links}, at, at)
    return thread


def add_links(db: Session, agent: str, thread: int, keys: Iterable[str], first: datetime, last: datetime) -> None:
    for key in keys:
        db.connection().execute(_ADD_LINK, {"agent": agent, "key": key, "thread": thread, "first": first, "last": last})


def join(db: Session, agent: str, thread: int, others: Sequence[int]) -> None:
    for other, statement in product(others, _JOINS):
        db.connection().execute(statement, {"whose": agent, "other": other, "thread": thread})


def changed(db: Session, agent: str, *only: ColumnElement[bool]) -> Sequence[int]:
    """The threads with news, oldest first."""
    query = select(MessageRow.thread).filter_by(agent=agent, changed=True).group_by(col(MessageRow.thread))
    return db.exec(query.where(*only).order_by(func.min(MessageRow.at), col(MessageRow.thread))).all()


def stored(db: Session, agent: str, thread: int) -> tuple[list[Message], bool]:
    """A thread's messages as they came, and whether those are all. Spans are read up to a limit."""
    messages: list[Message] = []
    spans = characters = 0
    with db.connection().execute(_BODIES, {"agent": agent, "thread": thread}) as rows:
        for (body,) in rows:
            if spans > assembly.MAX_SPANS or characters > assembly.MAX_CHARACTERS:
                return messages, False
            messages.append(message := Message.model_validate_json(body))
            spans += len(message.spans)
            characters += len(body) if message.spans else 0
    return messages, True


def load(db: Session, agent: str, threads: Iterable[int]) -> Iterator[Thread]:
    for thread in threads:
        messages, whole = stored(db, agent, thread)
        if messages[0].spans:
            trace = assembly.assemble((span for message in messages for span in message.spans), whole)
            yield Thread(thread, trace.conversation, messages, trace)
            continue
        messages.sort(key=lambda message: (message.at, message.order))
        messages = _with_writers(list(quotes.with_typed_words(messages)))
        conversation = Conversation(
            id=messages[0].conversation,
            turns=tuple(_turns(messages)),
            prompt=next((message.prompt for message in reversed(messages) if message.prompt), None),
            unread=tuple(dict.fromkeys(kind for message in messages for kind in message.unread)),
            has_gap=messages[0].follows,
            started_at=messages[0].at,
            channel=messages[0].channel,
            customer=next((message.customer for message in messages if message.customer), None),
        )
        yield Thread(thread, conversation, messages)


def _with_writers(messages: list[Message]) -> list[Message]:
    """Staff's words are not checked, so a guess that they are staff's must not make a conversation clean."""
    is_agent_known = any(message.role == "agent" and not message.by_guess for message in messages)

    def settled(message: Message) -> Message:
        if is_agent_known:
            return message.model_copy(update={"role": "staff"})
        is_doubtful = message.role == "staff" and message.is_turn
        return message.model_copy(update={"unread": (*message.unread, _WHOSE)}) if is_doubtful else message

    return [settled(message) if message.by_guess else message for message in messages]


def _turns(messages: Iterable[Message]) -> Iterator[Turn]:
    """An envelope is given once, since most repeat with every message and a model would be paid to read them."""
    given = {""}
    for turn in (message.turn for message in messages if message.is_turn):
        yield turn.model_copy(update={"envelope": ""}) if turn.envelope in given else turn
        given.add(turn.envelope)
