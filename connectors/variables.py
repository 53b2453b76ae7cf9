"""`{{variables}}` in a prompt: listing them, filling them in, and reading them back out of a log."""

import re
from collections.abc import Mapping

_VARIABLE = re.compile(r"\{\{\s*([^{}\s][^{}]{0,200}?)\s*\}\}")


def names(template: str) -> set[str]:
    return set(_VARIABLE.findall(template))


def split(template: str) -> list[str]:
    """Its fixed texts, with a variable's name between each two."""
    return _VARIABLE.split(template)


def fill(template: str, variables: Mapping[str, str]) -> str:
    return _VARIABLE.sub(lambda found: variables.get(found[1], found[0]), template)


def match(template: str, logged: str) -> dict[str, str] | None:
    """The values that turn `template` into `logged`, white space aside, or None if none do."""
    first, *rest = _VARIABLE.split(" ".join(template.split()))
    text = " ".join(logged.split())
    if not rest:
        return {} if text == first else None
    if not text.startswith(first):
        return None
    values, at = {}, len(first)
    for name, literal in zip(rest[:-2:2], rest[1:-2:2], strict=True):
        end = text.find(literal, at)
        if end < 0:
            return None
        values[name], at = text[at:end], end + len(literal)
    name, last = rest[-2:]
    if not text[at:].endswith(last):
        return None
    return values | {name: text[at : len(text) - len(last)]}
