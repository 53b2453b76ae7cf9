"""Links and email addresses."""

import re
from collections.abc import Hashable, Iterator

from boundaries.values.value import Value, blank

_HOST = r"(?:[^\W_][\w-]{0,62}\.){1,8}"
_COMMON_ENDINGS = "com|org|net|io|app|ai|co|info|biz|eu|it|es|de|fr|pt|br|uk|us|ch|at|ly|me|gov|edu|example"
EMAIL = re.compile(rf"(?<![\w.+-])[\w.+-]{{1,64}}@({_HOST}[^\W\d_]{{2,24}})")
# Without a scheme, only a well-known ending in lower case tells a host from a missing space ("done.It is").
_LINK = re.compile(
    rf"(?:(?i:https?://|www\.)[\w.:-]{{1,255}}|(?<![\w.-]){_HOST}(?:{_COMMON_ENDINGS})(?![\w-]))"
    r"(?:[/?#][^\s<>\"'`)\]*\\]{0,2000})?"
)
_SPOKEN_DOT = re.compile(r" (?:dot|punto|punkt|point|ponto) (?=\w)", re.IGNORECASE)
_SPOKEN_AT = re.compile(r" (?:at|chiocciola|arroba|arobase) (?=[\w-]{1,63}\.\w)", re.IGNORECASE)
_DICTATED = re.compile(
    rf"\b[\w-]{{1,63}}(?:{_SPOKEN_DOT.pattern}[\w-]{{1,63}}){{0,4}}"
    rf"(?: (?:at|chiocciola|arroba|arobase) [\w-]{{1,63}}(?:{_SPOKEN_DOT.pattern}[\w-]{{1,63}}){{0,4}})?"
    rf"{_SPOKEN_DOT.pattern}(?:{_COMMON_ENDINGS})\b",
    re.IGNORECASE,
)


def _dictated(text: str) -> Iterator[tuple[str, str, str]]:
    """Each address read aloud: its words, its written form, and its host, as "visit us at x dot com" has both."""
    if _SPOKEN_DOT.search(text):
        for found in _DICTATED.finditer(text):
            written = _SPOKEN_AT.sub("@", _SPOKEN_DOT.sub(".", found[0])).lower()
            if not re.search(r"\bpoint (?:it|at|de|me|us|es)$", found[0]):
                yield found[0], written, written.rpartition("@")[2].removeprefix("www.")


def _value(quote: str, address: str) -> Value:
    return Value(quote, frozenset({address}), address)


def _is_mailbox(written: str) -> bool:
    return "@" in written and written.partition("@")[0] not in ("us", "online", "website", "site", "it", "is")


def stated_emails(text: str, asked: str = "") -> Iterator[Value]:
    for found in EMAIL.finditer(text) if "@" in text else ():
        yield _value(found[0], found[0].lower())
    for quote, written, _ in _dictated(text):
        if _is_mailbox(written):
            yield _value(quote, written)


def given_emails(text: str) -> set[Hashable]:
    return {value.name for value in stated_emails(text)}


def stated_links(text: str, asked: str = "") -> Iterator[Value]:
    for found in _LINK.finditer(blank(EMAIL, text) if "@" in text else text):
        link = found[0].rstrip(".,;:!?")
        yield _value(link, re.sub(r"^(?:https?://)?(?:www\.)?", "", link.lower()).rstrip("/"))
    for quote, written, host in _dictated(text):
        if not _is_mailbox(written):
            yield _value(quote, host)


def given_links(text: str) -> set[Hashable]:
    """A link also gives its site and itself without the query. An email address gives its domain."""
    text = text.replace("\\/", "/")
    keys: set[Hashable] = {host.lower() for host in EMAIL.findall(text)}
    for link in (value.name for value in stated_links(text)):
        keys |= {link, re.split("[?#]", link)[0].rstrip("/"), re.split("[/?#]", link)[0]}
    return keys
