"""What n8n's agent adds to the replies that it keeps in memory. The customer saw none of it."""

import json
import re
from contextlib import suppress

from connectors.traces.values import Table

_CALLING = re.compile(r"Calling (?:\S+ with input: [{\[\"].*|tools: [\w, -]+)", re.DOTALL)
_USED = "[Used tools: "
_STEP = re.compile(r"(?:; )?Tool: ([^,\n]{1,200}), Input: ")
_RESULT = ", Result: "
_MARK = re.compile(r"[][]|; Tool: [^,\n]{1,200}, Input: ")
_DECODER = json.JSONDecoder(strict=False)


def as_said(message: Table) -> list[Table]:
    """Newer versions make up words for each call. Older ones write the calls in front of the reply."""
    text = message["content"]
    if message["role"] != "assistant" or not isinstance(text, str):
        return [message]
    if message["tool_calls"] and _CALLING.fullmatch(text):
        return [message | {"content": ""}]
    if text.startswith(_USED):
        with suppress(ValueError, RecursionError):
            steps, end = _steps(text)
            return [*steps, message | {"content": text[end:].lstrip()}]
    return [message]


def _steps(text: str) -> tuple[list[Table], int]:
    """And where the reply starts. Raises ValueError for text that only looks like this."""
    steps: list[Table] = []
    at = len(_USED)
    while step := _STEP.match(text, at):
        end = _DECODER.raw_decode(text, step.end())[1]
        if not text.startswith(_RESULT, end):
            raise ValueError
        at = _end_of_result(text, start := end + len(_RESULT))
        steps.append(
            {"type": "tool_call", "name": step[1], "arguments": text[step.end() : end], "output": text[start:at]}
        )
    if not text.startswith("]", at):
        raise ValueError
    return steps, at + 1


def _end_of_result(text: str, at: int) -> int:
    """It is JSON or plain text, and either may hold brackets."""
    if text.startswith(("[{", '["', '{"'), at):
        at = _DECODER.raw_decode(text, at)[1]
    depth = 0
    for mark in _MARK.finditer(text, at):
        depth += {"[": 1, "]": -1}.get(mark[0], 0)
        if depth < 0 or len(mark[0]) > 1:
            return mark.start()
    raise ValueError
