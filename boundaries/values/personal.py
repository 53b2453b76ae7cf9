"""Card numbers and street addresses, found well enough to hide them."""

import re
from collections.abc import Iterator

from boundaries.values.spelled import in_digits
from boundaries.values.value import Value
from boundaries.words import words

_CARD = re.compile(r"(?<![\d+])\d(?:(?:,? |-)?\d){12,18}(?!\d)")
_NAME = r"(?:[^\W\d_][\w'’.-]{0,30} ){0,4}?[^\W\d_][\w'’.-]{0,30}"
_STREET = re.compile(
    rf"\b\d{{1,5}}[a-z]?,? (?:\d{{1,3}}(?:st|nd|rd|th) |(?:(?!(?:at|on|in|the|to|and|a)\b)[\w'’.-]{{1,30}} ){{1,4}})"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|way|court|place|square|terrace|close)\b"
    rf"|\b(?:via|viale|piazza|corso|vicolo|largo|calle|avenida|avda\.?|plaza|paseo|rua|praça|travessa) {_NAME}"
    r",? (?:n[.º°]{0,2} ?)?\d{1,5}[a-z]?\b"
    r"|\b\d{1,5}(?: bis| ter)?,? (?:rue|avenue|boulevard|place|chemin|allée|impasse|quai)"
    r"(?: (?:de|du|des|la|le|les))* [\w'’-]{1,30}(?-i:(?: [A-ZÉ][\w'’-]{1,30}){0,3})"
    r"|\b[\w-]{2,40} ?(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|damm) \d{1,5}[a-z]?\b",
    re.IGNORECASE,
)
_ADDRESS_FIELD = re.compile(r'"\w{0,20}(?:address|street)\w{0,10}": ?"([^"@]{5,200})"', re.IGNORECASE)


def cards(text: str) -> Iterator[Value]:
    spoken = in_digits(text)
    for found in _CARD.finditer(spoken.text):
        digits = re.sub(r"\D", "", found[0])
        if len(digits) > 15 or _passes_luhn(digits):
            yield Value(spoken.quote(*found.span()), frozenset({digits}))


def _passes_luhn(digits: str) -> bool:
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0


def street_addresses(text: str) -> Iterator[Value]:
    spoken = in_digits(text)
    for found in _STREET.finditer(spoken.text):
        yield Value(spoken.quote(*found.span()), frozenset({frozenset(words(found[0]))}))
    for address in _ADDRESS_FIELD.findall(text):
        yield Value(address, frozenset({frozenset(words(address))}))
