"""The long numbers in a text, without what was written between their digits, as a listing keeps them."""

import re
import unicodedata
from collections.abc import Iterable

from connectors.whatsapp.parties import without_extra_digit

NUMBER = re.compile(r"\d(?:[ \u00a0\u2009\u202f().\-/\u2010-\u2015]{0,3}\d){6,}")
_ESCAPE = re.compile(r"\\u([0-9a-fA-F]{4})")


def digits_of(written: str) -> str:
    return without_extra_digit("".join(str(unicodedata.decimal(c)) for c in written if c.isdecimal()))


def numbers_in(texts: Iterable[str | None]) -> str:
    """Each follows a space, so that a search can ask for the start of one."""
    # A tool's arguments and results are often JSON, which may spell a dash or a space as an escape.
    text = _ESCAPE.sub(lambda found: chr(int(found[1], 16)), "\n".join(filter(None, texts)))
    return "".join(f" {digits}" for digits in dict.fromkeys(map(digits_of, NUMBER.findall(text))))
