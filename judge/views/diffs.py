"""A change to a prompt, line by line, with the changed words marked."""

import re
from difflib import SequenceMatcher
from typing import Literal

from judge.text import no_cards, printable
from judge.views.common import View
from judge.views.transcripts import Marked

_CONTEXT = 2
_ALIKE = 0.65
"""Spaces match too, so two unrelated lines are half alike."""
_MOST_WORDS = 2000
"""Comparing words takes quadratic time, so a longer passage is shown as replaced whole."""


class Line(View):
    kind: Literal["same", "removed", "added", "gap"]
    parts: Marked


def diff(before: str, after: str) -> list[Line]:
    old, new = printable(no_cards(before)).splitlines(), printable(no_cards(after)).splitlines()
    lines: list[Line] = []
    for group in SequenceMatcher(None, old, new).get_grouped_opcodes(_CONTEXT):
        lines += [Line(kind="gap", parts=[])] * bool(lines or group[0][1])
        for tag, start, end, new_start, new_end in group:
            if tag == "equal":
                lines += _whole("same", old[start:end])
            elif end - start == new_end - new_start:
                for pair in zip(old[start:end], new[new_start:new_end], strict=True):
                    lines += _by_word(*pair)
            else:
                lines += _whole("removed", old[start:end]) + _whole("added", new[new_start:new_end])
    return lines


def _whole(kind: str, lines: list[str]) -> list[Line]:
    return [Line(kind=kind, parts=[(line, False)]) for line in lines]


def _by_word(before: str, after: str) -> list[Line]:
    old, new = re.findall(r"\S+|\s+", before), re.findall(r"\S+|\s+", after)
    if len(old) + len(new) > _MOST_WORDS or (matcher := SequenceMatcher(None, old, new)).ratio() < _ALIKE:
        return _whole("removed", [before]) + _whole("added", [after])
    codes = matcher.get_opcodes()
    return [
        Line(kind="removed", parts=[("".join(old[a:b]), tag != "equal") for tag, a, b, _, _ in codes if b > a]),
        Line(kind="added", parts=[("".join(new[a:b]), tag != "equal") for tag, _, _, a, b in codes if b > a]),
    ]
