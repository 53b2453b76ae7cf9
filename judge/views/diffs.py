"""A change to a prompt, line by line, with the changed words marked."""

import re
from difflib import SequenceMatcher

from judge.text import printable
from judge.views.common import View

_CONTEXT = 2
_ALIKE = 0.65
"""Spaces match too, so two unrelated lines are half alike."""
_MOST_WORDS = 2000
"""Comparing words takes quadratic time, so a longer passage is shown as replaced whole."""


def diff(before: str, after: str) -> list[View]:
    """Lines of the kinds same, removed, added and gap. Each has `parts`: pairs of a text and whether it changed."""
    old, new = printable(before).splitlines(), printable(after).splitlines()
    lines: list[View] = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT):
        lines += [{"kind": "gap", "parts": []}] * bool(lines or group[0][1])
        for tag, start, end, new_start, new_end in group:
            if tag == "equal":
                lines += _whole("same", old[start:end])
            elif end - start == new_end - new_start:
                for pair in zip(old[start:end], new[new_start:new_end], strict=True):
                    lines += _by_word(*pair)
            else:
                lines += _whole("removed", old[start:end]) + _whole("added", new[new_start:new_end])
    return lines


def _whole(kind: str, lines: list[str]) -> list[View]:
    return [{"kind": kind, "parts": [(line, False)]} for line in lines]


def _by_word(before: str, after: str) -> list[View]:
    old, new = re.findall(r"\S+|\s+", before), re.findall(r"\S+|\s+", after)
    if len(old) + len(new) > _MOST_WORDS or (matcher := SequenceMatcher(None, old, new)).ratio() < _ALIKE:
        return _whole("removed", [before]) + _whole("added", [after])
    codes = matcher.get_opcodes()
    return [
        {"kind": "removed", "parts": [("".join(old[a:b]), tag != "equal") for tag, a, b, _, _ in codes if b > a]},
        {"kind": "added", "parts": [("".join(new[a:b]), tag != "equal") for tag, _, _, a, b in codes if b > a]},
    ]
