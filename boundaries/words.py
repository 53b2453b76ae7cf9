"""Comparing words as a reader would: letter case, spacing and the shape of quotes do not matter."""

import re
from functools import lru_cache

_PLAIN_MARKS = str.maketrans("‘’ʼ“”„‐‑–—", "'''\"\"\"----")
_WORD = re.compile(r"\w+")


def plain(text: str) -> str:
    return " ".join(text.translate(_PLAIN_MARKS).casefold().split())


def words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


@lru_cache(maxsize=1024)
def any_phrase(phrases: tuple[str, ...]) -> re.Pattern[str]:
    """Finds any of the phrases as whole words. A `*` stands for the rest of a word."""
    return re.compile("|".join(map(_pattern, sorted(phrases, key=len, reverse=True))), re.IGNORECASE)


def _pattern(phrase: str) -> str:
    phrase = phrase.translate(_PLAIN_MARKS)
    body = r"\s+".join(map(re.escape, phrase.split()))
    for written, meant in (("'", "['‘’ʼ]"), ('"', '["“”„]'), (r"\-", "[-‐‑–—]"), (r"\*", r"\w{0,30}")):
        body = body.replace(written, meant) if phrase.strip("*") else body
    before, after = (bool(re.match(r"[\w*]", edge)) for edge in (phrase[0], phrase[-1]))
    return r"(?<!\w)" * before + body + r"(?!\w)" * after
