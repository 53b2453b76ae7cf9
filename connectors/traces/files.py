"""JSON files of traces and conversations: one document, an array, or one record a line."""

import hashlib
import io
import json
import os
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import replace
from itertools import islice

from connectors.conversation import Conversation
from connectors.formats import arrays, lines
from connectors.formats.reader import LogFile, Piece
from connectors.protocols import Found, Problem
from connectors.traces.entries import session_of
from connectors.traces.items import is_conversation, is_item
from connectors.traces.records import read_record, rows_of
from connectors.traces.shapes import Log
from connectors.traces.values import TOO_DEEP, camel, decoded, fingerprint, label, table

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
    rb'|"(?:additional_kwargs|lc|contents|candidates|invocation_?id|chat_?history)"\s*:|"(?:human|ai)(?:Message)?\\?"\s*[]:,}]'
    rb'|"type"\s*:\s*"(?:session\.|conversation[._]item|history_|input_audio_buffer\.|response\.done)',
    re.IGNORECASE,
)
# A Realtime event belongs to a session that an earlier line names, and a row with no id is known by its place.
_NEEDS_ITS_PAST = re.compile(rb'"(?:human|HumanMessage|event_?id|item_?id|previous_?item_?id)\\?"|_item_added"', re.I)
_ARRAY = re.compile(rb"(?:\xef\xbb\xbf)?\s*\[\s*\{")
_HEAD_BYTES = 65_536
_NOT_SPACE = re.compile(r"[^\s\ufeff]")
_UNNAMED = "\0"
_NEXT_DOCUMENT = re.compile(r"[\r\n]\{")


def recognises(head: bytes) -> bool:
    return bool(_MARK.search(head) and _JSON.match(head))


def read(file: LogFile) -> Iterator[Piece]:
    log = Log(file.name or str(file.path), file.written_at, file.hints)
    piece = Piece(())
    for piece in _pieces(file, log):
        yield piece
    if not file.offset and (doubt := log.inbox.doubt()):
        yield replace(piece, found=[Problem(str(file.path), doubt, "told")])


def _pieces(file: LogFile, log: Log) -> Iterator[Piece]:
    def read_line(text: str, where: str) -> Sequence[Found]:
        name = hashlib.sha256(text.encode()).hexdigest()[:12]
        return read_record(lines.DECODER.decode(text), where, log.written_at, name, log)

    if file.offset and _NEEDS_ITS_PAST.search(os.pread(file.stream.fileno(), _HEAD_BYTES, 0)):
        with closing(lines.read_lines(replace(file, offset=0, line=0), read_line)) as past:
            next((piece for piece in past if piece.end >= file.offset), None)
    if file.offset or _has_a_record_a_line(file):
        yield from lines.read_lines(file, read_line)
    elif _is_a_long_array(file):
        for entry, where in arrays.entries_of(file):
            yield Piece([entry] if isinstance(entry, Problem) else read_record(entry, where, log.written_at, log=log))
    elif file.stream.seek(0, os.SEEK_END) > MAX_DOCUMENT_BYTES:
        message = f"larger than {MAX_DOCUMENT_BYTES:,} bytes; write one record a line, as `jq -c '.[]'` does"
        yield Piece([Problem(str(file.path), message)])
    else:
        yield from (Piece([found]) for found in _read_documents(file, log))


def _has_a_record_a_line(file: LogFile) -> bool:
    """A file with one message a line is read whole, like a document."""
    first, second = _opening(file)
    if first.startswith("["):
        return first.rstrip().endswith("]") and second.startswith("[")
    opening = first if first.startswith("{") else second
    is_indented = opening.strip() in ("{", "[") or (second[:1].isspace() and not first.rstrip().endswith("}"))
    return not (is_indented or _is_message(decoded(first)))


def _is_a_long_array(file: LogFile) -> bool:
    """Of records. One of messages is a conversation, and is read whole."""
    head = os.pread(file.stream.fileno(), _HEAD_BYTES, 0)
    if file.stream.seek(0, os.SEEK_END) <= arrays.CHUNK_CHARACTERS or not _ARRAY.match(head):
        return False
    with closing(arrays.entries_of(file)) as entries:
        return not is_conversation([entry for entry, _ in islice(entries, 3)])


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


def _read_documents(file: LogFile, log: Log) -> Iterator[Found]:
    """Several may follow each other, as when a script appends each one."""
    messages: defaultdict[str, list[object]] = defaultdict(list)

    def read(value: object, where: str, name: str | None = _UNNAMED) -> Iterator[Found]:
        item = label(camel(value[0]), "itemid", "id") if isinstance(value, list) and value else ""
        return (_named(found, item) for found in read_record(value, where, log.written_at, name, log))

    for document, where in _values(file):
        value = rows_of(document)
        if isinstance(value, Problem):
            yield value
        elif _is_message(value):
            messages[session_of(table(value))].append(value)
        elif isinstance(value, list) and is_conversation(value) and all(session_of(table(each)) for each in value):
            for message in value:
                messages[session_of(table(message))].append(message)
        elif isinstance(value, list) and not is_conversation(value):
            for number, entry in enumerate(value, 1):
                yield from read(entry, f"{where}, entry {number}", None)
        else:
            yield from read(value, where)
    for name, said in messages.items():
        record = {"id": name, "messages": said} if name else said
        yield from read(record, str(file.path))


def _named(found: Found, item: str) -> Found:
    """By its opening, so that a document that is saved again with more turns is the same conversation."""
    if not isinstance(found, Conversation) or found.id != _UNNAMED:
        return found
    # A voice session's first item has an id from the moment it exists, which may be before its words.
    opening = [item] if item.startswith("item") else [found.prompt, [turn.identity for turn in found.turns[:2]]]
    return found.model_copy(update={"id": fingerprint(*opening)})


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
