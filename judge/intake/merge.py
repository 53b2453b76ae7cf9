"""Merging what was just read with what is stored, so that no turn is checked, and no finding counted, twice."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import takewhile

from sqlmodel import Session, col, delete, select, update

from connectors.conversation import Conversation, Turn
from connectors.protocols import Batch
from judge.clock import Clock
from judge.intake import earlier, forgotten, identity, listings, times, traces
from judge.intake.threads import Thread, is_known
from judge.intake.times import Window, Windows
from judge.intake.versions import OVERRIDDEN, Versions
from judge.store import queries
from judge.store.tables.actions import RulingRow
from judge.store.tables.core import CheckRow, ConversationRow, FindingRow, RecordRow
from judge.store.tables.corrections import CorrectionRow
from judge.store.tables.mail import NoticeRow
from judge.store.tables.messages import MessageRow
from judge.store.tables.repair import CaseRow
from judge.store.upsert import add_missing
from judge.text import bounded, digest


@dataclass(frozen=True)
class Destination:
    """Whose conversations these are, and what is filled in where a source does not say."""

    agent: str
    channel: str | None
    versions: Versions
    now: Clock
    zone: tzinfo


def merged(db: Session, into: Destination, read: Conversation, batch: Batch) -> ConversationRow | None:
    """The row to store for a conversation that was read whole, or None if it brings nothing new."""
    if was_read(db, into, read) or forgotten.covers_conversation(db, into.agent, read):
        return None
    read, said = _with_short_names(read), [turn.identity for turn in read.turns]
    shared, row, kept = closest(db, into, read, batch.written_at)
    if row and row.digest == _content(into, read):
        return None
    if row and shared and read.nameless:
        read = read.model_copy(update={"id": row.source_id})
    if row and shared == len(said) and _answered(read.turns) <= _answered(kept[:shared]):
        return None
    if row and row.ending and not row.traits:
        # Its line was read before records were remembered, and is still in the log.
        add_missing(db, RecordRow, [{"key": _words(row.ending, queries.conversation_in(row))}])
    if read.swept and shared < len(kept) and _asked(read.turns) <= _asked(kept):
        return None
    if row is None or shared < len(kept):
        # It went another way after `shared` turns, as when a reply is regenerated. Both are kept.
        progress = {
            name: (version, min(done, shared)) for name, (version, done) in (row.progress if row else {}).items()
        }
        row = ConversationRow(agent=into.agent, source_id=read.id, progress=progress if shared else {})
    return _filled(row, into, read, kept[:shared], batch)


def repeated(db: Session, into: Destination, read: Conversation, batch: Batch) -> ConversationRow | None:
    """A row of its own for one that may be a copy. Its findings count, but its turns are no occasions."""
    if forgotten.covers_conversation(db, into.agent, read) or was_read_there(db, into, read):
        return None
    row = ConversationRow(agent=into.agent, source_id=read.id, counted=[number for number, _ in read.numbered()])
    return _filled(row, into, _with_short_names(read), (), batch)


def closest(db: Session, into: Destination, read: Conversation, written_at: datetime) -> earlier.Match:
    read = _with_short_names(read)
    return earlier.closest(db, into.agent, into.versions, read, _content(into, read), written_at)


def _filled(
    row: ConversationRow, into: Destination, read: Conversation, kept: Sequence[Turn], batch: Batch
) -> ConversationRow:
    windows = times.of_conversation(read, batch, not kept)
    _fill(row, into, read, [*kept, *[None] * (len(read.turns) - len(kept))], windows)
    row.traits = list(identity.traits_of(read))
    row.ending = next(reversed(identity.endings(into.agent, read)), None) if read.nameless else None
    return row


def remember(db: Session, into: Destination, read: Conversation, was_news: bool = True) -> None:
    """Once what `merged` gave is stored. A thread's earlier forms stay in the log, and must not pass for new."""
    record = _record(into, read)
    places = _places(into, read, record)[: 1 + was_news] if identity.is_doubtful(read) else ()
    add_missing(db, RecordRow, [{"key": key} for key in (record, *places)])


def was_read(db: Session, into: Destination, read: Conversation) -> bool:
    endings = identity.endings(into.agent, read)[-1:] if read.nameless else ()
    return is_known(db, _record(into, read), *(_words(ending, read) for ending in endings))


def was_read_there(db: Session, into: Destination, read: Conversation) -> bool:
    return is_known(db, *_places(into, read, _record(into, read)))


def _places(into: Destination, read: Conversation, record: str) -> tuple[str, str]:
    """For this record in its place, and for any form of its thread there."""
    return digest(record, read.place), digest(into.agent, identity.name_of(read), identity.traits_of(read), read.place)


def _record(into: Destination, read: Conversation) -> str:
    turns = [(identity.said(turn), turn.answered, turn.failed) for turn in read.turns]
    held = turns, read.events, read.descriptions, read.unread
    return digest(into.agent, identity.name_of(read), held, identity.traits_of(read))


def _words(ending: str, read: Conversation) -> str:
    return forgotten.words_key(ending, *identity.traits_of(read)[:2])


def rethreaded(db: Session, into: Destination, thread: Thread) -> ConversationRow | None:
    """Store a thread that has news. Its turns have ids, and may have been inserted, edited or joined from another."""
    read = _with_short_names(thread.conversation)
    own = {"agent": into.agent, "thread": thread.number}
    filed = db.exec(select(MessageRow.conversation_id, MessageRow.backfilled_to).filter_by(**own)).all()
    rows = [db.get_one(ConversationRow, number) for number in sorted({number for number, _ in filed if number})]
    messages = update(MessageRow).filter_by(**own)
    if not (rows or read.turns) or [row.digest for row in rows] == [_content(into, read)]:
        db.exec(messages.values(changed=False))
        return None
    before = {turn.id: (row, n, turn) for row in rows for n, turn in queries.conversation_in(row).numbered()}
    # For each turn that is as it was: the progress of its old conversation, and its number there.
    same = {
        number: (was[0].progress, was[1])
        for number, turn in read.numbered()
        if (was := before.get(turn.id)) and _as_checked(was[2]) == _as_checked(turn)
    }
    row = rows[0] if rows else ConversationRow(agent=into.agent, source_id=read.id)
    # A call is checked again once its result is in, but is no second occasion.
    met = {n: before[t.id] for n, t in read.numbered() if n in same or (t.role == "tool" and t.id in before)}
    counted = {
        number
        for number, (was_in, old, _) in met.items()
        if old in was_in.counted or old <= min((done for _, done in was_in.progress.values()), default=0)
    }

    def still_checked(name: str, version: str) -> int:
        def holds(number: int) -> bool:
            progress, old = same.get(number, ({}, 0))
            return name in progress and progress[name][0] == version and old <= progress[name][1]

        return sum(1 for _ in takewhile(holds, range(1, len(read.turns) + 1)))

    row.progress = {name: (version, still_checked(name, version)) for name, (version, _) in row.progress.items()}
    row.counted = sorted(n for n in counted if n > min((done for _, done in row.progress.values()), default=0))
    if thread.trace and not rows:
        # A trace carries its history, which may be that of a conversation that has expired.
        shared, old, _ = earlier.most_alike(earlier.named(db, into.agent, read.id), read)
        if old and old.expired and shared == len(old.turn_digests):
            row.progress = old.progress
    row.backfilled_to = max(filter(None, (until for _, until in filed)), default=None)
    as_before = [before[turn.id][2] if turn.id in before else None for turn in read.turns]
    for number in traces.read_elsewhere(db, into.agent, thread, [not old for old in as_before]):
        # On no version, it is neither a relapse nor a green.
        turn = read.turns[number - 1]
        as_before[number - 1] = turn.model_copy(update={"at": turn.at or into.now(), "prompt_version": None})
        row.counted = [*row.counted, number]
    _fill(row, into, read, as_before, times.of_thread(thread.messages, into.zone, into.now()))
    listings.store(db, row)
    db.exec(messages.values(changed=False, conversation_id=row.id))
    if rows:
        places = {(before[t.id][0].id, before[t.id][1]): n for n, t in read.numbered() if t.id in before}
        _move(db, row, [old.id for old in rows], places)
    return row


def _move(db: Session, row: ConversationRow, old: list[int], places: dict[tuple[int, int], int]) -> None:
    """Findings follow their turns. Conversations that were joined into `row` hand over the rest, and go."""
    findings = db.exec(select(FindingRow).where(col(FindingRow.conversation_id).in_(old))).all()
    moved = []
    for finding in findings:
        if number := places.get((finding.conversation_id, finding.turn)):
            # Negative for a moment, since no two may have one place even while they swap.
            finding.conversation_id, finding.turn = row.id, -number
            moved.append(finding)
        else:
            db.delete(finding)
    db.flush()
    for finding in moved:
        finding.turn = -finding.turn
    if joined := old[1:]:
        for table in (CheckRow, CaseRow, CorrectionRow, NoticeRow, RulingRow):
            db.exec(update(table).where(col(table.conversation_id).in_(joined)).values(conversation_id=row.id))
        db.exec(delete(ConversationRow).where(col(ConversationRow.id).in_(joined)))


def _with_short_names(read: Conversation) -> Conversation:
    return read.model_copy(update={"id": bounded(read.id), "customer": read.customer and bounded(read.customer)})


def _content(into: Destination, read: Conversation) -> str:
    turns = [_as_checked(turn) for turn in read.turns]
    return digest(into.agent, read.id, turns, read.events, read.descriptions, *read.unread)


def _as_checked(turn: Turn) -> tuple[object, bool, bool]:
    return turn.identity, turn.answered, turn.failed


def _fill(
    row: ConversationRow, into: Destination, read: Conversation, before: Sequence[Turn | None], windows: Windows
) -> None:
    """Give each new turn a time and a prompt version. One that was read `before` keeps its own."""
    at, is_shown = windows[None].at, bool(read.prompt or read.template or read.overridden)
    version, values = (OVERRIDDEN, {}) if read.overridden else into.versions.ran_on(read.prompt, at, read.template)
    turns: list[Turn] = []
    window, since = windows[None], into.versions.live_since(version)
    # The prompt that a conversation shows is that of its end. It may have changed on the way.
    changed_at = since if since and since <= at else None
    for turn, old in zip(read.turns, before, strict=True):
        if turn.at:
            window = windows.get(turn.at) or Window(turn.at, turn.at)
        is_earlier = turn.at and changed_at and window.at < changed_at
        ran_on = into.versions.live_between(*window) if is_earlier or not is_shown else version
        is_exact = turn.at not in windows
        stamp = (old.at, old.prompt_version) if old else (window.at if turn.at else at, ran_on)
        turns.append(turn.model_copy(update={"at": turn.at if is_exact else stamp[0], "prompt_version": stamp[1]}))
    if not is_shown:
        version, _ = into.versions.ran_on(None, window.at)
    if read.started_at and read.started_at in windows:
        start = before[0].at if before and before[0] else windows[read.started_at].at
        read = read.model_copy(update={"started_at": start})
    stored = read.model_copy(
        update={
            "turns": tuple(turns),
            "prompt": read.prompt or into.versions.prompt(version),
            "variables": values | read.variables,
            "channel": read.channel or into.channel,
        }
    )
    if read.prompt and version and not read.overridden:
        began = read.started_at or (turns[0].at if turns and read.turns[0].at else None)
        row.shown_version, row.shown_at = (
            version,
            row.shown_at or began or (turns[0].at if any(before) else into.now()),
        )
    row.body, row.digest = stored.model_dump_json(exclude_defaults=True), _content(into, read)
    row.source_id, row.customer, row.at = read.id, read.customer, (turns[-1].at if turns else None) or at
    row.status, row.seen_at, row.expired, row.turn_digests = "queued", into.now(), False, []


def _answered(turns: tuple[Turn, ...]) -> int:
    return sum(turn.answered for turn in turns)


def _asked(turns: tuple[Turn, ...]) -> int:
    return sum(turn.role == "user" for turn in turns)
