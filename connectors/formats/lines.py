"""JSON Lines, whatever the lines mean. A broken line becomes a problem, and the next ones are still read."""

import io
import json
from collections.abc import Callable, Iterator, Sequence

from connectors.formats.reader import Found, LogFile, Piece
from connectors.protocols import Problem

MAX_LINE_CHARACTERS = 16_000_000

LineReader = Callable[[str, str], Sequence[Found]]
"""Takes a line's text and its place, as a person would name it. Raises ValueError with the cause."""


def read_lines(file: LogFile, read_line: LineReader) -> Iterator[Piece]:
    file.stream.seek(file.offset)
    # Bad bytes are kept, so that they spoil only their own line and offsets stay exact.
    text = io.TextIOWrapper(file.stream, encoding="utf-8", errors="surrogateescape", newline="")
    offset, number = file.offset, file.line
    try:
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
                    problem = Problem(where, "incomplete, so it was left for the next run", "later")
                    yield Piece([problem], offset - len(raw), number - 1)
            except RecursionError:
                yield Piece([Problem(where, "nested too deeply to be a conversation")], offset, number)
            except ValueError as error:
                yield Piece([Problem(where, str(error))], offset, number)
            if not ended:
                return
    finally:
        text.detach()


def _explain(error: json.JSONDecodeError | UnicodeDecodeError) -> str:
    if isinstance(error, UnicodeDecodeError):
        return "not UTF-8 text; save the file as UTF-8"
    return f"not valid JSON ({error.msg}, column {error.pos + 1}); write one whole conversation a line"
