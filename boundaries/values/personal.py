"""Street addresses, found well enough to hide them."""

import re
from collections.abc import Iterator
from dataclasses import replace

from boundaries.values.spelled import in_digits
from boundaries.values.value import Value, blank
from boundaries.words import spaced, words

_NAME = r"(?:[^\W\d_][\w'’.-]{0,30} ){0,4}?[^\W\d_][\w'’.-]{0,30}"
_NOT_A_NAME = r"(?:at|on|in|the|to|and|a|more|other|minutes?|min|hours?|miles?|email|e-mail|mail|sms|whatsapp|our)"
_STREET = re.compile(
    rf"\b\d{{1,5}}[a-z]?,? (?:\d{{1,3}}(?:st|nd|rd|th) |(?:(?!{_NOT_A_NAME}\b)[\w'’.-]{{1,30}} ){{1,4}})"
    r"(?:street|st|road|rd|avenue|ave|lane|ln|drive|boulevard|blvd|way|court|place|square|terrace|close)\b"
    rf"|\b(?:via|viale|piazza|corso|vicolo|largo|calle|avenida|avda\.?|plaza|paseo|rua|praça|travessa)"
    rf" (?!{_NOT_A_NAME}\b){_NAME}"
    r",? (?:n[.º°]{0,2} ?)?\d{1,5}[a-z]?\b"
    r"|\b\d{1,5}(?: bis| ter)?,? (?:rue|avenue|boulevard|place|chemin|allée|impasse|quai)"
    r"(?: (?:de|du|des|la|le|les))* [\w'’-]{1,30}(?-i:(?: [A-ZÉ][\w'’-]{1,30}){0,3})"
    r"|\b[\w-]{2,40} ?(?:stra(?:ß|ss)e|str\.|weg|platz|gasse|allee|damm) \d{1,5}[a-z]?\b",
    re.IGNORECASE,
)
_ADDRESS_FIELD = re.compile(r'"\w{0,20}(?:address|street)\w{0,10}": ?"([^"@]{5,200})"', re.IGNORECASE)


def street_addresses(text: str) -> Iterator[Value]:
    plain = spaced(text)
    for found in _STREET.finditer(plain):
        yield Value(text[found.start() : found.end()], frozenset({frozenset(words(found[0]))}))
    # Written addresses go first, because a street's name may be a number: "Via dei Mille 12".
    spoken = replace(in_digits(blank(_STREET, plain)), original=text)
    for found in _STREET.finditer(spoken.text) if spoken.changes else ():
        yield Value(spoken.quote(*found.span()), frozenset({frozenset(words(found[0]))}))
    for address in _ADDRESS_FIELD.findall(text):
        yield Value(address, frozenset({frozenset(words(address))}))
