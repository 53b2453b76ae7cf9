"""Finding what a `secret__` variable was filled with, and the ways in which that may be spelled."""

import html
import json
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from urllib.parse import quote, quote_plus

from connectors import variables

SECRET = "secret__"
Named = tuple[str, str]
"""A variable's name, and its value."""

_ASSIGNED = re.compile(
    rf"""(?<![\w{{])({SECRET}\w+)\\?["']?[ \t]*[:=][ \t]*"""
    r"""(?:"((?:[^"\\\n]|\\.)+)"|'([^'\n]+)'|(?:\\")?((?:Bearer )?[^\s"'\\,;&{}]+))""",
    re.IGNORECASE,
)
_KEY_LIKE = re.compile(r"(?<![\w+/@.-])(?=[\w+/.-]{0,200}\d)(?=[\w+/.-]{0,200}[A-Za-z]{2})\w[\w+/.-]{10,}\w=*(?![\w@])")
_CONTEXT_WORDS = 4


def is_secret(name: str) -> bool:
    """Also within an object, as in `crm.secret__token`."""
    return name.lower().startswith(SECRET) or f".{SECRET}" in name.lower()


def assigned(text: str) -> Iterator[Named]:
    """As in `secret__token=...`, or in JSON."""
    for found in _ASSIGNED.finditer(text) if SECRET in text.lower() else ():
        yield found[1], found[2] or found[3] or found[4].rstrip(".")


def filled_in(logged: str, templates: Sequence[str]) -> Iterator[Named]:
    """`templates` are the prompt's versions, newest first. The logged prompt may be none of them."""
    if not any(map(_places, templates)):
        return
    for template in templates:
        if (values := variables.match(template, logged)) is not None and not _places(template):
            if not values:
                return
        elif values is not None and all(len(value.split()) <= 2 for name, value in values.items() if is_secret(name)):
            yield from ((name, value) for name, value in values.items() if is_secret(name))
            return
    located = set()
    for name, pattern in dict.fromkeys(place for template in templates for place in _places(template)):
        for found in pattern.finditer(logged):
            if f"{{{{{name}}}}}" in found[1] or not any(found[1] in template for template in templates):
                located.add(name)
                yield name, found[1]
    # Even the words around it have changed. Rather lose an id than keep a key.
    for name in sorted({name for name, _ in _places(templates[0])} - located)[:1]:
        unknown = (key for key in _KEY_LIKE.findall(logged) if not any(key in template for template in templates))
        yield from ((name, key) for key in unknown if not is_secret(key))


@lru_cache(maxsize=256)
def _places(template: str) -> tuple[tuple[str, re.Pattern[str]], ...]:
    """For each secret, patterns that find its value by the words beside it."""
    places, parts = [], variables.split(template)
    for before, name, after in zip(parts[::2], parts[1::2], parts[2::2], strict=False):
        if is_secret(name):
            left = r"\s+".join(map(re.escape, before.split()[-_CONTEXT_WORDS:])) + r"\s*" * before[-1:].isspace()
            right = r"\s*" * after[:1].isspace() + r"\s+".join(map(re.escape, after.split()[:_CONTEXT_WORDS]))
            if before.strip() and after.strip():
                # Several words on a line, or a key in a block of lines.
                places.append((name, rf"{left}(\S[^\n]{{0,4000}}?|-----BEGIN[^{{]{{1,8000}}?){right}"))
            if len(before.strip()) >= 4:
                end = re.escape("".join(after[:1].split()))
                places.append((name, rf"{left}((?:Bearer |Basic )?\S+?)(?:{end}|[.,;\"')]*)(?!\S)"))
            elif len(after.strip()) >= 4:
                places.append((name, rf"(?<!\S){left}(\S+?){right}"))
    return tuple((name, re.compile(pattern)) for name, pattern in places)


def spellings(secret: str) -> set[str]:
    """As it is, in an address, in HTML, and in JSON, where some servers also escape a slash."""
    in_json = {json.dumps(secret, ensure_ascii=escaped)[1:-1] for escaped in (True, False)}
    in_json |= {form.replace("/", "\\/") for form in in_json}
    twice = {json.dumps(form)[1:-1] for form in in_json}
    return {secret, quote(secret), quote(secret, safe=""), quote_plus(secret), html.escape(secret), *in_json, *twice}
