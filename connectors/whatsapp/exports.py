"""Format: a chat that was exported from a phone, as `.txt` or `.zip`."""

import codecs
import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from datetime import timedelta
from itertools import islice
from pathlib import Path

from connectors.conversation import clock_of, in_utc
from connectors.formats.lines import NOT_UTF8
from connectors.formats.reader import Hints, LogFile, Piece
from connectors.formats.unknown import is_harmless
from connectors.message import Message
from connectors.protocols import Found, Problem
from connectors.whatsapp.archive import MAX_CHAT_BYTES, TOO_LARGE, chats_in
from connectors.whatsapp.chat import Chat, Entry, readings
from connectors.whatsapp.headers import header_of, person
from connectors.whatsapp.parties import CHANNEL, SILENCE, envelope
from connectors.whatsapp.placeholders import words_of

MAX_LINES = 1_000_000

_ZIP = b"PK\x03\x04"
_TITLE_LINES = 3
_LOG_LEVEL = re.compile(r"\b(?:DEBUG|INFO|WARN|WARNING|ERROR|CRITICAL)\b")
_AUTHORS_SHOWN = 10


def recognises(head: bytes) -> bool:
    return head.startswith(_ZIP) or _is_chat(head)


def _is_chat(head: bytes) -> bool:
    lines = [line for line in re.split("[\r\n]", head[:4096].decode(errors="replace")) if line.strip()]
    opening = next(filter(None, map(header_of, lines[: _TITLE_LINES + 1])), None)
    # A program's log has such lines too.
    return bool(opening and not _LOG_LEVEL.search(opening.author or opening.text[:40]))


def is_chat_under_a_banner(head: bytes) -> bool:
    """The longer the banner may be, the more it takes: two messages, and no line of a program's log."""
    if head.lstrip().startswith(b"{"):
        return False
    headers = filter(None, map(header_of, re.split("[\r\n]", head.decode(errors="replace"))))
    authors = list(islice((header.author for header in headers if header.author), _AUTHORS_SHOWN))
    return len(authors) > 1 and not any(map(_LOG_LEVEL.search, authors))


def read(file: LogFile) -> Iterator[Piece]:
    """Always from the start: a later line can settle the order of day and month, or show that a header was text."""
    try:
        chats = _chats(file)
    except ValueError as error:
        yield Piece([Problem(str(file.path), str(error))])
        return
    if not chats:
        # An office document among the attachments is a zip file too.
        message = "holds no WhatsApp chat as UTF-8 text; unpack it, and give the files in it"
        yield Piece([Problem(str(file.path), message, "passed" if is_harmless(file.path) else "lost")])
    for path, content in chats.items():
        first = (file.first_path or file.path) / path.relative_to(file.path)
        title = (first.parent if first.name == "_chat.txt" else first).stem
        yield from (Piece([found]) for found in _read_chat(path, title, content, file))


def _chats(file: LogFile) -> dict[Path, bytes]:
    file.stream.seek(0)
    if (head := file.stream.read(len(_ZIP))) == _ZIP:
        chats = chats_in(file.stream, lambda head: _is_chat(head) or is_chat_under_a_banner(head))
        return {Path(f"{file.path}/{name}"): chat for name, chat in chats.items()}
    if len(content := head + file.stream.read(MAX_CHAT_BYTES)) > MAX_CHAT_BYTES:
        raise ValueError(TOO_LARGE)
    return {file.path: content}


def _read_chat(path: Path, title: str, content: bytes, file: LogFile) -> Iterator[Found]:
    where, hints = str(path), file.hints
    if max(content.count(b"\n"), content.count(b"\r")) > MAX_LINES:
        yield Problem(where, f"has more than {MAX_LINES:,} lines; split it at the start of a message")
        return
    try:
        # A file that is still being written may end within a character, which this decoder holds back.
        text = codecs.getincrementaldecoder("utf-8-sig")().decode(content)
    except UnicodeDecodeError:
        yield Problem(where, NOT_UTF8)
        return
    chats = readings(text, set(map(person, (*hints.agent, *hints.staff))), hints.day_first)
    if not chats:
        yield Problem(where, "its first date is no real one; export the chat again")
    elif chats[0].entries:
        if len(chats) > 1:
            # A chat is older than its export, in any zone.
            latest = file.written_at.replace(tzinfo=None) + timedelta(days=1)
            chats = [chat for chat in chats if chat.entries[-1].at <= latest] or chats
        # Dates that lie close together are likelier. An early date is safer, since it says nothing about a later fix.
        chat = min(chats, key=lambda chat: (chat.entries[-1].at - chat.entries[0].at, chat.entries[0].at))
        if cause := _agent_unknown(chat, hints):
            yield Problem(where, cause)
            return
        yield from _doubts(where, chat, hints, ambiguous=len(chats) > 1)
        yield from _messages(chat, title, hints, ambiguous=len(chats) > 1)


def _agent_unknown(chat: Chat, hints: Hints) -> str | None:
    authors = list(dict.fromkeys(entry.header.author or "" for entry in chat.entries))
    if set(map(person, authors)) & set(map(person, hints.agent)):
        return None
    listed = ", ".join(map(repr, authors[:_AUTHORS_SHOWN])) + " and more" * (len(authors) > _AUTHORS_SHOWN)
    named = " or ".join(map(repr, hints.agent))
    cause = f"no author is called {named}" if named else "an export does not say which author is the agent"
    return f"{cause}; set `agent` (--agent) to one of its authors: {listed}"


def _doubts(where: str, chat: Chat, hints: Hints, ambiguous: bool) -> Iterator[Problem]:
    if ambiguous:
        entry = next(entry for entry in chat.entries if entry.at != entry.header.at(not chat.day_first))
        message = (
            f"its dates are ambiguous: the order of day and month cannot be told from this file, so "
            f"{entry.at:%-d %B %Y} may be wrong; set `day_first` to true or false (--day-first or --month-first)"
        )
        yield Problem(where, message, "told")
    if hints.day_first not in (None, chat.day_first):
        order = "day" if chat.day_first else "month"
        yield Problem(where, f"its dates fit only with the {order} first, so `day_first` was not followed", "none")
    if chat.quoted:
        more = f", like {len(chat.quoted) - 1:,} more after it" * (len(chat.quoted) > 1)
        message = f"starts like a message but does not fit the chat's order, so it was read as quoted text{more}"
        yield Problem(f"{where}, line {chat.quoted[0]}", message, "told")


def _messages(chat: Chat, title: str, hints: Hints, ambiguous: bool) -> Iterator[Message]:
    agent, staff = set(map(person, hints.agent)), set(map(person, hints.staff))
    seen: Counter[object] = Counter()
    last: Message | None = None
    for entry, marks in zip(chat.entries, _marks(chat.entries, title, agent | staff), strict=True):
        header, author = entry.header, person(entry.header.author or "")
        if not (words := words_of("\n".join(entry.lines), header)):
            continue
        # The id leaves out all that another export of this chat may change: the text, the line and the file's name.
        stamp = (chat.customer or (title, words.text), header.date, header.time[:2], author)
        seen[stamp] += 1
        name = "export-" + hashlib.sha256(repr((stamp, seen[stamp])).encode()).hexdigest()[:24]
        at = in_utc(entry.at, hints.timezone)
        if last and at - last.at > (hints.silence or SILENCE):
            last = None
        other = header.at(not chat.day_first) if ambiguous else None
        last = Message(
            id=name,
            marks=marks,
            follows=last is not None,
            written_after=in_utc(other, hints.timezone) if other and other < entry.at else None,
            # The file's order holds, whatever its clock says.
            at=max(at, last.at) if last else at,
            order=last.order + 1 if last and at <= last.at else 0,
            clock=clock_of(at),
            by_phone=True,
            role="staff" if author in staff else "agent" if author in agent else "user",
            text=words.text,
            answered=words.answered,
            has_file=words.has_file,
            envelope="" if author in agent | staff else envelope(header.author or "", ""),
            # Words that one export showed are kept when a later one has lost them.
            revision=words.answered + bool(words.text) + words.edited,
            conversation=last.conversation if last else f"{title} {entry.at:%Y-%m-%d %H:%M}",
            links=last.links if last else (name,),
            channel=CHANNEL,
            customer=chat.customer,
        )
        yield last


def _marks(entries: Sequence[Entry], title: str, business: set[str]) -> Iterator[tuple[str, ...]]:
    """For each entry, digests of the chat up to it that do without the customer's name."""
    is_theirs = [person(entry.header.author or "") not in business for entry in entries]
    theirs, so_far, chain = [place for place, is_so in enumerate(is_theirs) if is_so], hashlib.sha256(), []
    for entry, is_so in zip(entries, is_theirs, strict=True):
        so_far.update(repr((entry.header.date, entry.header.time[:2], is_so, "".join(entry.lines).split())).encode())
        chain.append(so_far.hexdigest()[:24])
    for place in range(len(entries)):
        # Two chats can open alike, so it takes the customer's second message to tell one, or else the file's name.
        marks = [f"{place} {chain[max(place, second)]}" for second in theirs[1:2]]
        if not theirs or place < theirs[0]:
            marks.append(hashlib.sha256(f"{title} {chain[place]}".encode()).hexdigest()[:24])
        yield tuple(marks)
