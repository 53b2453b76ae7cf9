"""The file format for mail: an mbox, or one mail as in an `.eml` file or a Maildir."""

import contextlib
import os
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from email.parser import BytesHeaderParser
from functools import lru_cache
from itertools import islice
from pathlib import Path

from connectors.email import mbox, mime
from connectors.email.mail import Mail, time_in
from connectors.email.office import SILENCE, Office
from connectors.formats.lines import INCOMPLETE
from connectors.formats.reader import LogFile, Piece, unrotated
from connectors.message import Message
from connectors.protocols import Problem

_HEAD_BYTES = 65_536
_NEIGHBOURS = 200
_USUAL_HEADERS = re.compile(r"(?im)^(from|to|date|subject|message-id|received|return-path|mime-version):")
_END_OF_HEADERS = re.compile(rb"\n\r?\n")
_NO_TIME = datetime.fromtimestamp(0, UTC)


def recognises(head: bytes) -> bool:
    lines = _start(head).replace("\r\n", "\n").replace("\r", "\n")
    headers = (lines.partition("\n")[2] if lines.startswith("From ") else lines).partition("\n\n")[0]
    usual = {name.lower() for name in _USUAL_HEADERS.findall(headers)}
    return bool(mbox.HEADER.match(headers)) and len(usual) >= 2 and "@" in lines


def read(file: LogFile) -> Iterator[Piece]:
    hints, descriptor = file.hints, file.stream.fileno()
    office = Office(hints.agent, hints.staff, hints.silence or SILENCE, hints.timezone)
    is_mbox = _start(os.pread(descriptor, _HEAD_BYTES, 0)).startswith("From ")
    if not file.offset and (problem := _unknown_agent(file, office, is_mbox)):
        yield Piece([problem])
        return
    stat = os.fstat(descriptor)
    labels = _labels(unrotated(file.path))
    roles: set[str] = set()
    for entry in mbox.entries(file.stream, file.offset, file.line, is_mbox):
        where = f"{file.path}, line {entry.line + 1}" if is_mbox else str(file.path)
        # Nothing marks the end of the last mail, so it is read again when the file grows.
        end = entry.end or (entry.start, entry.line)
        if not entry.end and (
            os.fstat(descriptor).st_size != stat.st_size or _is_cut_off(entry.raw, is_mbox, file.growing)
        ):
            yield Piece([Problem(where, INCOMPLETE, "later")], *end)
            return
        arrived = time_in(entry.date) or datetime.fromtimestamp(stat.st_mtime, UTC)
        found = office.read_bytes(entry.raw, arrived, where, labels)
        roles |= {item.role for item in found if isinstance(item, Message)}
        if is_mbox and not entry.end and not file.offset and roles == {"user"}:
            # Only for the log: an export often keeps sent mail in the next file.
            found = [*found, Problem(str(file.path), office.no_agent_mail("").message, "none")]
        yield Piece(found, *end)


def _start(head: bytes) -> str:
    return head.decode("latin-1").removeprefix(mbox.BOM).lstrip()


def _is_cut_off(raw: bytes, is_mbox: bool, growing: bool) -> bool:
    """A saved file may lack its last line end. In one that is known to grow, that is a write under way."""
    if not (headers := _END_OF_HEADERS.search(raw)):
        return growing or is_mbox or not raw.endswith(b"\n")
    if growing and headers.end() == len(raw):
        return True
    if raw.endswith(b"\n") or len(raw) > mime.MAX_MAIL_BYTES:
        return False
    if growing:
        return True
    with contextlib.suppress(Exception):  # Reading it will name the cause.
        return mime.parse(raw, _NO_TIME).unclosed
    return False


def _labels(path: Path) -> list[str]:
    """What the place of a file says of its mail."""
    if path.parent.name in ("cur", "new"):
        flags = re.search(r"[:;!_]2,(\w*)$", path.name)
        return [path.parent.parent.name.rpartition(".")[2], *(["\\Draft"] if flags and "D" in flags[1] else [])]
    # A folder is exported as `Drafts.mbox/mbox` or `Drafts/1.eml`, or as one file, `Drafts` or `Drafts.mbox`.
    return [path.parent.stem if path.name == "mbox" or path.suffix.lower() == ".eml" else path.stem]


def _unknown_agent(file: LogFile, office: Office, is_mbox: bool) -> Problem | None:
    """With a wrong address all mail would pass as customers', and nothing would be judged."""
    seen: Counter[str] = Counter()
    with contextlib.closing(mbox.entries(file.stream, 0, 0, is_mbox)) as entries:
        for entry in entries if office.agent else islice(entries, _NEIGHBOURS):
            mail = _headers(entry.raw)
            if office.is_named_in(mail):
                return None
            if len(seen) < 10_000:
                seen.update(person.address for person in mail.people("from", "to"))
    # One mail may have come through an alias, so those beside it are asked too.
    folder = file.path.parent
    if office.agent and not is_mbox and _is_named_near(folder, folder.stat().st_mtime_ns, office.agent):
        return None
    cause = f"no mail is from or to {', '.join(office.agent)}" if office.agent else "the agent's address is not given"
    commonest = ", ".join(address for address, _ in seen.most_common(5)) or "none"
    return Problem(str(file.path), f"{cause}; name it with --agent, or `agent` in the source. Seen here: {commonest}")


@lru_cache(maxsize=16)
def _is_named_near(folder: Path, changed_at: int, agent: tuple[str, ...]) -> bool:
    office = Office(agent)
    nearby = folder.parent.glob("[cn][ue][rw]/*") if folder.name in ("cur", "new") else folder.glob("*.[eE][mM][lL]")
    for path in islice(filter(Path.is_file, nearby), _NEIGHBOURS):
        with contextlib.suppress(OSError), path.open("rb") as stream:
            if office.is_named_in(_headers(_start(stream.read(_HEAD_BYTES)).encode("latin-1"))):
                return True
    return False


def _headers(raw: bytes) -> Mail:
    return Mail(mime.headers_of(BytesHeaderParser().parsebytes(raw[:_HEAD_BYTES])), (), _NO_TIME)
