"""Which threads are ready to be read. Traces that name no conversation are first joined by the history they carry."""

from collections.abc import Iterator, Sequence
from datetime import timedelta
from typing import Any

from sqlalchemy import bindparam
from sqlmodel import Session, col, delete, func, select

from connectors.conversation import Turn
from connectors.message import Message
from connectors.traces.assembly import Assembled, assemble
from connectors.traces.history import canonical, gist
from judge.intake import threads
from judge.store.tables.messages import LinkRow, MessageRow
from judge.text import digest

_ENDING = "ends with "
_PREFIXES, _EXCHANGE, _COMPARED = 50, 2, 5
# Built once, since they run for every trace.
_CONTINUED = (
    select(LinkRow.key, LinkRow.thread)
    .where(LinkRow.agent == bindparam("agent"), col(LinkRow.key).in_(bindparam("keys")))
    .where(LinkRow.thread != bindparam("thread"))
    .where(col(LinkRow.first) <= bindparam("start"), col(LinkRow.last) >= bindparam("since"))
    .order_by(col(LinkRow.last).desc())
    .limit(_PREFIXES * 4)
)
_DROP_ENDINGS = (
    delete(LinkRow)
    .filter_by(agent=bindparam("agent"), thread=bindparam("thread"))
    .where(col(LinkRow.key).startswith(_ENDING))
)


def latest(db: Session) -> int:
    """What is filed from now on has a higher id."""
    return db.exec(select(func.max(MessageRow.id))).one() or 0


def ready(db: Session, agent: str, fresh_after: int | None = None) -> list[int]:
    """The threads with news, oldest first.

    A trace's root ends last, and may be alone in naming the conversation. So a nameless trace with no root waits
    for as long as spans come in after the message `fresh_after`.
    """
    fresh = set(() if fresh_after is None else threads.changed(db, agent, col(MessageRow.id) > fresh_after))
    waiting = set()
    for thread in threads.changed(db, agent, col(MessageRow.body).contains('"spans":')):
        messages, whole = threads.stored(db, agent, thread)
        spans = [span for message in messages for span in message.spans]
        if any(span.group for span in spans):
            continue
        if thread in fresh and all(span.parent for span in spans):
            waiting.add(thread)
        elif (trace := assemble(spans, whole)).has_text:
            _continue(db, agent, thread, trace, messages)
    return [thread for thread in threads.changed(db, agent) if thread not in waiting]


def read_elsewhere(db: Session, agent: str, thread: threads.Thread, is_new: Sequence[bool]) -> list[int]:
    """The new turns that another conversation has, because a trace with no name could not be joined to it."""
    spans = [span for message in thread.messages for span in message.spans]
    if not spans or any(span.group for span in spans):
        return []
    given = {gist(item.text) for span in spans for item in span.gave.items}
    read, day = thread.conversation, max(message.at for message in thread.messages).date()
    days, asked, repeated = [day + timedelta(step) for step in (0, -1, 1)], "", []
    for number, turn in read.numbered():
        asked = gist(turn.text) if turn.role == "user" else asked
        if turn.role != "agent" or not is_new[number - 1]:
            continue
        said, carried = (
            [digest(how, agent, read.customer, asked, gist(turn.text), on) for on in days] for how in (0, 1)
        )
        # Many customers get the same answer, so one that is given anew repeats only a history that lacked its trace.
        was_said, is_said = threads.is_known(db, *said), gist(turn.text) in given
        if (threads.is_known(db, *carried) and not was_said) if is_said else was_said:
            repeated = [place for place in range(1, number + 1) if is_new[place - 1]]
        threads.note(db, said[0] if is_said else carried[0])
    return repeated


def _continue(db: Session, agent: str, thread: int, trace: Assembled, messages: Sequence[Message]) -> None:
    """Join the thread that ends where this one's history does. Each can be continued once, as two can open alike."""
    start, end = min(message.at for message in messages), max(message.at for message in messages)
    endings = list(_endings(trace.conversation.turns, trace.conversation.customer))
    wanted = [key for pair in reversed(endings[: trace.carried][-_PREFIXES:]) for key in pair]
    among = {"agent": agent, "keys": wanted, "thread": thread, "start": start, "since": start - messages[0].silence}
    links = db.connection().execute(_CONTINUED, among)
    continued = min(links, key=lambda link: wanted.index(link.key), default=None)
    if earlier := continued.thread if continued else _windowed(db, among, trace):
        threads.join(db, agent, earlier, [thread])
        thread = earlier
    db.connection().execute(_DROP_ENDINGS, {"agent": agent, "thread": thread})
    last = _last_exchange(_speech(trace.conversation.turns), trace.conversation.customer)
    threads.add_links(db, agent, thread, (*endings[-1], last), start, end)


def _windowed(db: Session, among: dict[str, Any], trace: Assembled) -> int | None:
    """The only thread that ends in all of this one's history, which may open on a summary or a first message."""
    carried = _speech(trace.conversation.turns[: trace.carried])
    while carried and carried[-1][0] == "user":
        carried.pop()  # The new question.
    if len(carried) < _EXCHANGE:
        return None
    window = carried[1:] if len(carried) > _EXCHANGE else carried
    key = _last_exchange(carried, trace.conversation.customer)
    alike = {link.thread for link in db.connection().execute(_CONTINUED, among | {"keys": [key]})}
    others = threads.load(db, among["agent"], alike if len(alike) <= _COMPARED else ())
    fitting = [other.number for other in others if _speech(other.conversation.turns)[-len(window) :] == window]
    return fitting[0] if len(fitting) == 1 else None


def _speech(turns: Sequence[Turn]) -> list[tuple[str, str]]:
    return [(turn.role, gist(turn.text)) for turn in turns if turn.role != "tool" and turn.answered]


def _last_exchange(speech: Sequence[tuple[str, str]], customer: str | None) -> str:
    return _ENDING + digest("window", customer, speech[-_EXCHANGE:])


def _endings(turns: Sequence[Turn], customer: str | None) -> Iterator[tuple[str, str]]:
    """After each turn, two keys: for all so far, and for the words alone with the calls that follow the last."""
    exact = words = loose = digest(customer)
    for turn in turns:
        exact = digest(exact, turn.identity, turn.text)
        if turn.role == "tool":
            loose = digest(loose, turn.name, canonical(turn.arguments))
        elif turn.answered:
            words = loose = digest(words, turn.role, gist(turn.text))
        yield _ENDING + exact, _ENDING + loose
