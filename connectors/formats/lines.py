"""JSON in a file, whatever it means: one value a line, or whole documents one after another."""

import codecs
import json
import re
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence

from connectors.formats.reader import LogFile, Piece, text_from
from connectors.protocols import Found, Problem

MAX_LINE_CHARACTERS = 16_000_000
NOT_UTF8 = "not UTF-8 text; save the file as UTF-8"
INCOMPLETE = "incomplete, so it was left for the next run"
DECODER = json.JSONDecoder(strict=False)
_NOT_SPACE = re.compile(r"\S")

LineReader = Callable[[str, str], Sequence[Found]]
"""Takes a line's text and its place, as a person would name it. Raises ValueError with the cause."""


def is_one_a_line(file: LogFile) -> bool:
    """By either of the first two lines, since one may be broken. A longer line is a document."""
    file.stream.seek(0)
    head = file.stream.read(MAX_LINE_CHARACTERS)
    start = head.removeprefix(codecs.BOM_UTF8).lstrip()
    lines = re.split(rb"[\r\n]+", start, maxsplit=2)[:2]
    if start.startswith(b"[") or (len(lines) == 1 and len(head) == MAX_LINE_CHARACTERS):
        return False
    return any(line.startswith(b"{") and line.rstrip().endswith(b"}") for line in lines)


def read_lines(file: LogFile, read_line: LineReader) -> Generator[Piece, None, None]:
    """A broken line becomes a problem, and the next ones are still read."""
    offset, number = file.offset, file.line
    with text_from(file.stream, file.offset) as text:
        while line := text.readline(MAX_LINE_CHARACTERS):
            number += 1
            where, raw = f"{file.path}, line {number}", line.encode(errors="surrogateescape")
            offset += len(raw)
            if len(line) == MAX_LINE_CHARACTERS:
                while line and not line.endswith(("\n", "\r")):
                    line = text.readline(MAX_LINE_CHARACTERS)
                    offset += len(line.encode(errors="surrogateescape"))
                message = f"longer than {MAX_LINE_CHARACTERS:,} characters; write one conversation a line"
                yield Piece([Problem(where, message)], offset, number)
                continue
            ended = line.endswith(("\n", "\r"))
            try:
                content = raw.decode("utf-8-sig").strip()
                yield Piece(read_line(content, where) if content else (), offset, number)
            except (json.JSONDecodeError, UnicodeDecodeError) as error:
                if ended:
                    yield Piece([Problem(where, _explain(error))], offset, number)
                else:
                    problem = Problem(where, INCOMPLETE, "later")
                    yield Piece([problem], offset - len(raw), number - 1)
            except RecursionError:
                yield Piece([Problem(where, "nested too deeply to be a conversation")], offset, number)
            except ValueError as error:
                yield Piece([Problem(where, str(error))], offset, number)
            if not ended:
                return


def _explain(error: json.JSONDecodeError | UnicodeDecodeError) -> str:
    if isinstance(error, UnicodeDecodeError):
        return NOT_UTF8
    return f"not valid JSON ({error.msg}, column {error.pos + 1}); write one whole conversation a line"


def json_values(text: str) -> Iterator[object]:
    """Several may follow each other, as when a script appends each answer."""
    at = 0
    while start := _NOT_SPACE.search(text, at):
        value, at = DECODER.raw_decode(text, start.start())
        yield value


def read_documents(file: LogFile, read: Callable[[object, str], Iterable[Piece]]) -> Iterator[Piece]:
    """The whole file, up to the first document that is broken. `read` takes a value and its place."""
    where = str(file.path)
    file.stream.seek(0)
    try:
        for value in json_values(file.stream.read().decode("utf-8-sig")):
            yield from read(value, where)
    except UnicodeDecodeError:
        yield Piece([Problem(where, NOT_UTF8)])
    except json.JSONDecodeError as error:
        yield Piece([Problem(f"{where}, line {error.lineno}", f"not valid JSON ({error.msg}); save it again, whole")])
    except (RecursionError, ValueError):
        yield Piece([Problem(where, "nested too deeply, or holds a number that is too long; save it again")])
