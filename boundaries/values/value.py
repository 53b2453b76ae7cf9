"""A value that the agent stated, and the notations that several kinds of value must tell apart."""

import re
from collections.abc import Hashable
from dataclasses import dataclass


@dataclass(frozen=True)
class Value:
    quote: str
    readings: frozenset[Hashable]
    """Everything that it may mean. It is grounded if any one of them was given."""
    name: str = ""
    """Alike for the notations of one value, so that two replies can be compared. Rare pairs may share one."""


DATE = (
    r"(?:(?<![\d.-])(?:19|20)\d\d-[01]\d-[0-3]\d(?:/[0-3]\d)?(?!\d)"
    r"|(?<![\d./-])(?:(?:19|20)\d\d[-./][01]?\d[-./][0-3]?\d|[0-3]?\d[-./][0-3]?\d[-./](?:19|20)?\d\d)(?![-./]?\d))"
)
CLOCK = r"(?<!\d)[0-2]?\d:[0-5]\d(?::[0-5]\d)?(?!\d)"
UNIT = (
    r"(?:%|°|(?:percent|per cent|min(?:ut\w+|s)?|h|hrs?|hours?|or[ae]|horas?|heures?|stunden?|uhr|[ap]\.?m|days?"
    r"|giorn[oi]|d[ií]as?|jours?|tage?n?|weeks?|months?|years?|ann[oi]|años?|ans|anos?|jahren?|people|person\w*"
    r"|pessoas|guests?|tickets?|seats?|stars?|stelle|nights?|times|km|kg|miles?|adult\w*|children|kids|rooms?|pieces?"
    r"|bags?|items?|moments?|seconds?)\b)"
)


def ends_with(pattern: re.Pattern[str], text: str, end: int) -> re.Match[str] | None:
    """Try a pattern that ends in `$` on the few words before `end`, so that a long text costs no more."""
    return pattern.search(text, max(0, end - 28), end)


def blank(pattern: re.Pattern[str], text: str) -> str:
    """Cover what the pattern finds, keeping every offset."""
    return pattern.sub(lambda found: "¦" * len(found[0]), text)
