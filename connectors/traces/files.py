"""JSON files of traces and conversations: one document, an array, or one record a line."""

import hashlib
import io
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from connectors.conversation import Conversation
from connectors.formats import lines
from connectors.formats.reader import LogFile, Piece
from connectors.protocols import Found, Problem
from connectors.traces.api_logs import GROUP
from connectors.traces.items import is_item
from connectors.traces.records import is_conversation, read_record
from connectors.traces.values import TOO_DEEP, decoded, fingerprint, label, table

MAX_DOCUMENT_BYTES = 64_000_000

# The first line may be a comment or a code fence, or have been cut by rotation.
_JSON = re.compile(
    rb'(?:\xef\xbb\xbf)?\s*+(?:(?:(?:```|//|#)[^\r\n]*[\r\n])?[\[\s]*\{\s*"|[^\r\n"]*+"[^\r\n]*\}[\r\n]+\{")'
)
_MARK = re.compile(
    rb'"(?:resourceSpans|resourceLogs|span_data|user_request|final_answer|parent_?Observation_?Id|observations'
    rb'|projectId|previous_response_id|gen_ai\.[\w.]+|(?:attributes\.)?openinference[\w.]*|span_kind)"\s*:'
    rb'|"object"\s*:\s*"(?:trace|response|chat\.completion)"|"type"\s*:\s*"(?:generation|function_call)"'
    rb'|"role"\s*:\s*"(?:user|assistant|model|system|developer)"'
    rb'|"(?:additional_kwargs|lc|contents|candidates|invocation_?id|chat_?history)"\s*:|"type"\s*:\s*"(?:human|ai)"',
    re.IGNORECASE,
)
_NOT_SPACE = re.compile(r"[^\s\ufeff]")
_UNNAMED = "\0"
_NEXT_DOCUMENT = re.compile(r"[\r\n]\{")


def recognises(head: bytes) -> bool:
    return bool(_MARK.search(head) and _JSON.match(head))


def read(file: LogFile) -> Iterator[Piece]:
    written_at = file.written_at

    def read_line(text: str, where: str) -> Sequence[Found]:
        name = hashlib.sha256(text.encode()).hexdigest()[:12]
        return read_record(lines.DECODER.decode(text), where, written_at, name)

    if file.offset or _has_a_record_a_line(file):
        yield from lines.read_lines(file, read_line)
    elif file.stream.seek(0, os.SEEK_END) > MAX_DOCUMENT_BYTES:
        message = f"larger than {MAX_DOCUMENT_BYTES:,} bytes; write one record a line, as `jq -c '.[]'` does"
        yield Piece([Problem(str(file.path), message)])
    else:
        yield from (Piece([found]) for found in _read_documents(file, written_at))


def _has_a_record_a_line(file: LogFile) -> bool:
    """A file with one message a line is read whole, like a document."""
    first, second = _opening(file)
    if first.startswith("["):
        return first.rstrip().endswith("]") and second.startswith("[")
    opening = first if first.startswith("{") else second
    is_indented = opening.strip() == "{" or (second[:1].isspace() and not first.rstrip().endswith("}"))
    return not (is_indented or _is_message(decoded(first)))


def _opening(file: LogFile) -> tuple[str, str]:
    """The first line that is not empty, and the start of the next."""
    file.stream.seek(0)
    text = io.TextIOWrapper(file.stream, encoding="utf-8-sig", errors="replace")
    try:
        filled = filter(str.strip, iter(lambda: text.readline(lines.MAX_LINE_CHARACTERS), ""))
        return next(filled, "").lstrip(), next(filled, "")[:80]
    finally:
        text.detach()


def _is_message(value: object) -> bool:
    return is_item(value) and "messages" not in table(value)


def _read_documents(file: LogFile, written_at: datetime) -> Iterator[Found]:
    """Several may follow each other, as when a script appends each one."""
    messages: defaultdict[str, list[object]] = defaultdict(list)
    for value, where in _values(file):
        if isinstance(value, Problem):
            yield value
        elif _is_message(value):
            messages[label(table(value), *GROUP)].append(value)
        elif isinstance(value, list) and not is_conversation(value):
            for number, entry in enumerate(value, 1):
                yield from read_record(entry, f"{where}, entry {number}", written_at)
        else:
            yield from map(_named, read_record(value, where, written_at, _UNNAMED))
    for name, said in messages.items():
        record = {"id": name, "messages": said} if name else said
        yield from map(_named, read_record(record, str(file.path), written_at, _UNNAMED))


def _named(found: Found) -> Found:
    """By its opening, so that a document that is saved again with more turns is the same conversation."""
    if not isinstance(found, Conversation) or found.id != _UNNAMED:
        return found
    return found.model_copy(update={"id": fingerprint(found.prompt, [turn.identity for turn in found.turns[:2]])})


def _values(file: LogFile) -> Iterator[tuple[object, str]]:
    file.stream.seek(0)
    at, line, where = 0, 1, str(file.path)
    try:
        text = file.stream.read().decode()
    except UnicodeDecodeError:
        yield Problem(where, lines.NOT_UTF8), where
        return
    counted = 0
    while start := _NOT_SPACE.search(text, at):
        line, counted = line + text.count("\n", counted, start.start()), start.start()
        where = f"{file.path}, line {line}" if at else where
        try:
            value, at = lines.DECODER.raw_decode(text, start.start())
            yield value, where
        except json.JSONDecodeError as error:
            # The next document starts in the first column.
            resumed = _NEXT_DOCUMENT.search(text, max(error.pos - 1, start.end()))
            yield _broken(file, error, is_last=not resumed and "\n" not in text[error.pos :].rstrip()), where
            at = resumed.start() if resumed else len(text)
        except (RecursionError, ValueError):
            yield Problem(where, f"{TOO_DEEP}, or holds a number that is too long"), where
            return


def _broken(file: LogFile, error: json.JSONDecodeError, is_last: bool) -> Problem:
    where = f"{file.path}, line {error.lineno}"
    if is_last and file.growing:
        return Problem(where, lines.INCOMPLETE, "later")
    return Problem(where, f"not valid JSON ({error.msg}, column {error.colno}); mend it, or save it again whole")
