"""The owner's language. Messages are English in the code, and each other language is one gettext file in catalogues/.

`say` words a sentence now. `in_english` words one that is stored, which pages and the API show as it is, and which
`retold` puts into a notice's language later.
"""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from string import Formatter
from typing import Any

from babel import Locale
from babel.messages import Catalog, mofile, pofile
from babel.numbers import get_decimal_symbol, get_group_symbol

ENGLISH = "en"
CATALOGUES = Path(__file__).with_name("catalogues")
STORED = "stored"
"""The flag of a catalogue's messages that come from `in_english`."""
_ALWAYS_STORED = ("doing", "mail")
_SENTENCES = ("reason", *_ALWAYS_STORED)
"""Placeholders that hold another sentence. Only a `reason` may be a vendor's."""
_HOLDS = {"count": r"\d[\d,]{0,20}", "name": r"\S+"} | dict.fromkeys(_SENTENCES, ".+")
_LONGEST_RETOLD = 2000

_language = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def spoken() -> str:
    return _language.get()


@contextmanager
def speaking(language: str) -> Iterator[None]:
    """A stored notice may name a language whose file has since gone."""
    token = _language.set(language if language == ENGLISH or language in languages() else ENGLISH)
    try:
        yield
    finally:
        _language.reset(token)


def say(message: str, /, **values: object) -> str:
    """A number with a format, as in `{count:,}` or `{share:.1%}`, is written as the language writes it."""
    return _Numbers().format(_translations(spoken()).gettext(message), **values)


def say_count(one: str, many: str, count: int, /, **values: object) -> str:
    return _Numbers().format(_translations(spoken()).ngettext(one, many, count), count=count, **values)


def number(count: int) -> str:
    return _Numbers().format_field(count, ",")


def translated(text: str) -> str:
    """A shipped boundary's rule. Any other text, such as the owner's own, stays as it is."""
    return text and _translations(spoken()).gettext(text)


def in_english(message: str, /, **values: object) -> str:
    return message.format(**values) if values else message


def in_english_count(one: str, many: str, count: int, /, **values: object) -> str:
    return (one if count == 1 else many).format(count=count, **values)


def retold(text: str) -> str:
    """What `in_english` wrote, or several such with "; " between. Words from anywhere else stay as they are."""
    if spoken() == ENGLISH or len(text) > _LONGEST_RETOLD:
        return text

    @cache
    def best(text: str) -> tuple[int, str]:
        """Several messages may fit, as a placeholder can swallow another's words. The one that explains most wins."""
        return max(_readings(text, best), key=lambda reading: reading[0], default=(0, text))

    return best(text)[1]


def _readings(text: str, best: Callable[[str], tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """Each with how many characters of the text are a message's own."""
    for pattern, message in _stored(spoken()):
        if found := pattern.fullmatch(text):
            parts = {name: best(part) if name in _SENTENCES else (0, part) for name, part in found.groupdict().items()}
            if any(name in _ALWAYS_STORED and not known for name, (known, _) in parts.items()):
                continue
            known = len(text) - sum(map(len, found.groups())) + sum(known for known, _ in parts.values())
            values = {name: words for name, (_, words) in parts.items()}
            if isinstance(message, str):
                yield known, say(message, **values)
            else:
                yield known, say_count(message[0], message[1], int(re.sub(r"\D", "", values.pop("count"))), **values)
    if "; " in text:
        clauses = [best(clause) for clause in text.split("; ")]
        yield sum(known for known, _ in clauses), "; ".join(words for _, words in clauses)


def asking_for(field: str) -> str:
    """A line for a model whose answer has a field that the owner will read."""
    return "" if spoken() == ENGLISH else f'\nWrite "{field}" in {Locale.parse(spoken()).english_name}.\n'


class _Numbers(Formatter):
    def format_field(self, value: Any, format_spec: str) -> str:
        if not format_spec or isinstance(value, str):
            return str(value)
        marks = {ord(","): get_group_symbol(spoken()), ord("."): get_decimal_symbol(spoken())}
        return format(value, format_spec).translate(marks)


@cache
def catalogue(language: str) -> Catalog:
    with (CATALOGUES / f"{language}.po").open("rb") as file:
        return pofile.read_po(file, locale=language)


@cache
def _translations(language: str) -> NullTranslations:
    if language == ENGLISH:
        return NullTranslations()
    mofile.write_mo(compiled := BytesIO(), catalogue(language))
    return GNUTranslations(BytesIO(compiled.getvalue()))


@cache
def _stored(language: str) -> list[tuple[re.Pattern[str], Any]]:
    """A clause that ends another sentence is taken off first. Then the longest wording is the likeliest."""
    ids = [message.id for message in catalogue(language) if STORED in message.flags]
    forms = [(form, one) for one in ids for form in ([one] if isinstance(one, str) else one)]
    forms.sort(key=lambda pair: (not pair[0].startswith("{reason}"), -len(pair[0])))
    return [(re.compile("".join(_pattern(form))), one) for form, one in forms]


def _pattern(message: str) -> Iterator[str]:
    for words, name, _, _ in Formatter().parse(message):
        yield re.escape(words)
        if name:
            yield f"(?P<{name}>{_HOLDS.get(name, '[^;]+')})"
