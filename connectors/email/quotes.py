"""Taking the quotes out of plain text. Lost words of the agent hide a violation, so in doubt they stay."""

import re
from collections.abc import Sequence
from itertools import groupby

from connectors.email import quote_marks

_BLANKS = 20
_COMPARISON = re.compile(r">[=\d€$£]")


def without_quotes(text: str, *, by_agent: bool, is_reply: bool) -> str:
    lines = text.split("\n")
    if is_reply or not by_agent:
        lines = lines[: _unmarked_quote(lines, by_agent)]
    runs = [(marked, list(run)) for marked, run in groupby(lines, lambda line: line.startswith(">"))]
    kept: list[str] = []
    quoting = seam = False
    for place, (marked, run) in enumerate(runs):
        if not marked:
            start = _first_words(run, 0) if seam and kept and not kept[-1].strip() else 0
            kept += run[start:]
            continue
        announced = drop_announcement(kept) or any(map(quote_marks.tells_who_wrote, run[:3]))
        is_last = place + 1 == len(runs) or (place + 2 == len(runs) and not "".join(runs[-1][1]).strip())
        before = _last_words(kept, len(kept))
        seam = announced or quoting or not by_agent or _agent_quotes(run, before, is_reply, is_last)
        quoting |= announced or (seam and not before)
        if not seam:
            kept += run
    return "\n".join(kept).strip()


def unmarked_quote(text: str) -> str:
    """What stands in and below a quote with no ">", less the old mails' headers. Its author may have typed there."""
    lines = text.split("\n")
    place, kept = _unmarked_quote(lines, by_agent=False), list[str]()
    while place < len(lines):
        if span := _announcement(lines, place):
            del kept[len(kept) - (place - span[0]) :]
            place = span[1]
        else:
            kept.append("" if lines[place].startswith(">") else lines[place])
            place += 1
    return "\n".join(line for line in kept if line.strip() and not quote_marks.is_rule(line))


def without_signature(text: str) -> str:
    return re.split(r"(?m)^--[ \xa0]$", text, maxsplit=1)[0].strip()


def drop_announcement(lines: list[str]) -> bool:
    """Remove from the end of `lines` what announces a quote. False if nothing does."""
    end = _end_of_words(lines, len(lines))
    if length := quote_marks.attribution_length(lines[max(0, end - 3) : end]):
        del lines[end - length :]
        return True
    for start in range(max(0, end - 12), end):
        if start + quote_marks.header_block_length(lines, start) == end:
            del lines[_above_rule(lines, start) :]
            return True
    return False


def _agent_quotes(run: Sequence[str], before: str, is_reply: bool, is_last: bool) -> bool:
    """With no attribution, ">" may be the agent's own Markdown, or mean "more than"."""
    if quote_marks.tells_who_wrote(before):
        return True
    if not is_reply or before.endswith(":") or all(map(_COMPARISON.match, run)):
        return False
    return not before or is_last or any("?" in line for line in run)


def _unmarked_quote(lines: Sequence[str], by_agent: bool) -> int:
    """Where a quote with no ">" starts, as Outlook and Yahoo write it. It runs to the end of the mail."""
    end = 0
    for place in range(len(lines)):
        if place < end or not (span := _announcement(lines, place)):
            continue
        start, end = span
        # "Look for this mail:" brings in headers that the agent wrote itself.
        is_own = by_agent and _last_words(lines, start).endswith(":") and not quote_marks.is_banner(lines[start])
        following = _first_words(lines, end)
        if not is_own and not (following < len(lines) and lines[following].startswith(">")):
            return _above_rule(lines, start)
    return len(lines)


def _announcement(lines: Sequence[str], place: int) -> tuple[int, int] | None:
    """The span of the header block that starts at this line, or of the attribution that ends at it."""
    if lines[place].startswith(">"):
        return None
    if length := quote_marks.header_block_length(lines, place):
        return place, place + length
    start = place + 1 - quote_marks.attribution_length(lines[max(0, place - 2) : place + 1])
    is_sure = start <= place and quote_marks.is_surely_attribution(" ".join(lines[start : place + 1]))
    return (start, place + 1) if is_sure else None


def _above_rule(lines: Sequence[str], start: int) -> int:
    end = _end_of_words(lines, start)
    return end - 1 if end and quote_marks.is_rule(lines[end - 1]) else start


def _first_words(lines: Sequence[str], start: int) -> int:
    return next((place for place in range(start, len(lines)) if lines[place].strip()), len(lines))


def _end_of_words(lines: Sequence[str], end: int) -> int:
    """Just after the last line with words. The search is short, as a mail may be nothing but blank lines."""
    return next((place for place in range(end, max(0, end - _BLANKS), -1) if lines[place - 1].strip()), 0)


def _last_words(lines: Sequence[str], before: int) -> str:
    end = _end_of_words(lines, before)
    return lines[end - 1].strip() if end else ""
