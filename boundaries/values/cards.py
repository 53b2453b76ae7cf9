"""Finding card numbers, and hiding them from people, while order numbers and phone numbers stay readable."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise

from boundaries.values.spelled import InDigits, in_digits, may_be_in_a_number
from boundaries.values.value import CLOCK, DATE, blank

Span = tuple[int, int]
SHORTEST, _LONGEST, _SHOWN = 13, 19, 4

_GAP = r"(?:[\s.,_*/|·•‧¶\-‐-―−\u00ad\u200b-\u200f\u2060．－，、ー]|\\+[nrt]|&nbsp;|\b(?:u[hm]|er|dash|then|and)\b)"
_RUN, _SHORT_RUN = (re.compile(rf"\d(?:{_GAP}{{0,12}}\d){{{least - 1},}}", re.IGNORECASE) for least in (SHORTEST, 3))
_JOINING = {"uh", "um", "er", "dash", "then", "and", "n", "r", "t", "u", "a", "f", "nbsp", "e", "et", "y", "und"}
_GROUP = re.compile(r"\d+")
_ESCAPED_SPACE = re.compile(r"%20|\\+u(?:00a0|20[0-2][\da-f])", re.IGNORECASE)
# Dates, times, amounts, fractions, international phone numbers, IBANs, hashes, UUIDs, UPS's parcels, and lists.
_OTHER = re.compile(
    rf"(?=\d)(?:{DATE}|{CLOCK}|(?<![\d.])(?:0\.\d+|\d{{1,3}}\.\d{{5,14}}|[\d,]{{1,12}}\.\d\d)(?!\.?\d))"
    r"|(?<![\w+])\+\d(?:[ .-]?\d){6,13}(?![ .-]?\d)"
    r"|\b(?!CC)[A-Z]{2}\d\d(?: [A-Z\d]{4}){3,7}(?: \d{1,3})?\b"
    r"|\b(?=\d*[a-f])[\da-f]{20,}\b|\b[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}\b"
    r"|\b1Z[A-Z\d]{16}\b|\[\d{1,4}(?:, ?\d{1,4}){3,}\]|\b\d{4}(?:, ?\d{4}\b){5,}"
)
_IBAN = re.compile(r"\b[A-Za-z]{2}[0-9]{2}[A-Za-z0-9]{11,30}\b")
# A handset's IMEI, or as WhatsApp writes a mobile number of Germany, Mexico, Argentina, Brazil, Nigeria or Indonesia.
_MOBILE = re.compile(r"35\d{13}$|(?=\d{13}$)(?:491[5-7]|521|549|55\d\d9|234|628)")
_INDUSTRY = re.compile(r"2[2-7]|[3-6]")
"""No card begins with 20, as a time stamp does."""
_ISSUED = re.compile(r"(?:4|5[1-5]|2[2-7]|35|6)\d{15}|3[47]\d{13}")
_LABEL = re.compile(
    r"(?P<card>(?<![a-z])(?:cards?|pan|cc|visa|mastercard|amex|carta|carte|cartão|tarjeta)(?![a-z])|karte|cardn)"
    r"|order|ordine|pedido|commande|bestell|track|parcel|invoice|booking|ticket|serial|imei|iban|phone|call|\bref",
    re.IGNORECASE,
)
_REST = re.compile(
    r"(?:[\s,;|]{1,3}(?:exp\w*\W{1,3})?\d\d? ?[/-] ?\d{2,4}\b(?![/-]))?"
    r"(?:[\s,;|]{1,3}|.{0,60}?(?:cv[vc]2?|security.code)\D{1,12})(\d(?: ?\d){2,3})\b(?![/-])",
    re.IGNORECASE | re.DOTALL,
)


def without_cards(text: str) -> str:
    """Of each card only the last four digits stay, and nothing of its security code. The length stays too."""
    if not may_hold(text):
        return text
    spoken = in_digits(text)
    pieces, done = [], 0
    for start, end in sorted(_private(spoken)):
        start, end = max(spoken.origin(start), done), spoken.origin(end)
        pieces += [text[done:start], re.sub(r"[^\W_]", "•", text[start:end])]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def may_hold(text: str, digits: int = SHORTEST) -> bool:
    """A quick look for so many digits in a row, since most texts have none and reading words as numbers is slow."""
    tokens = text.split()
    # JSON may be one token of any size, which stays out of the cache.
    look = _cached if max(map(len, tokens), default=0) < 200 else _at_most
    return "0" * digits in "".join(map(look, tokens))


def _at_most(token: str) -> str:
    """A nought for each digit that it may stand for, and a bar where a number must end."""
    parts = (part for part in re.findall(r"\d+|[^\W\d_]+", token.lower()) if part not in _JOINING)
    return "".join("0" * len(part) if part.isdecimal() or may_be_in_a_number(part) else "|" for part in parts)


_cached = lru_cache(maxsize=32_768)(_at_most)


def numbers(spoken: InDigits) -> Iterator[str]:
    """The digits of each card."""
    for card in _cards(spoken):
        digits = "".join(plain_digits(spoken.text[start:end]) for start, end in card)
        issued = _ISSUED.match(digits)
        yield issued[0] if issued and is_valid(issued[0]) and len(digits) > 18 and not is_valid(digits) else digits


def runs(spoken: InDigits) -> Iterator[list[int]]:
    """For each run of digits that may be part of a card, where its digits stand."""
    text = _without_others(spoken.text) if _SHORT_RUN.search(spoken.text) else ""
    return ([at for at in range(*run.span()) if text[at].isdecimal()] for run in _SHORT_RUN.finditer(text))


def is_issued(digits: str) -> bool:
    """Whether it starts like the common cards, and is as long."""
    return _ISSUED.fullmatch(digits) is not None


def is_named(text: str) -> bool:
    """Whether it speaks of a card."""
    return any(found["card"] for found in _LABEL.finditer(text))


def plain_digits(digits: str) -> str:
    return digits if digits.isascii() else "".join(str(int(digit)) for digit in digits)


def _without_others(text: str) -> str:
    text = _ESCAPED_SPACE.sub(lambda space: " " * len(space[0]), text)
    return blank(_OTHER, _IBAN.sub(lambda found: "¦" * len(found[0]) if _is_iban(found[0]) else found[0], text))


def _is_iban(word: str) -> bool:
    """By its check digits, since any two letters may stand before a card."""
    return int("".join(str(int(sign, 36)) for sign in word[4:] + word[:4])) % 97 == 1


def _private(spoken: InDigits) -> Iterator[Span]:
    for card in _cards(spoken):
        left = _SHOWN
        for start, end in reversed(card):
            # A word cannot be shown by halves, and an unbroken run may end in the security code.
            is_whole = spoken.is_spelled(start, end) or (end - start > 16 and not is_valid(spoken.text[start:end]))
            shown = 0 if is_whole and end - start > left else min(left, end - start)
            left = max(0, left - (end - start))
            if start < end - shown:
                yield start, end - shown
        if code := _REST.match(spoken.text, card[-1][1]):
            yield code.span(1)


def _cards(spoken: InDigits) -> Iterator[Sequence[Span]]:
    """Each as its groups of digits. A run of digits may hold more than a card, such as its expiry date."""
    if not _RUN.search(_ESCAPED_SPACE.sub(" ", spoken.text)):
        return
    text = _without_others(spoken.text)
    for run in _RUN.finditer(text):
        groups = [found.span() for found in _GROUP.finditer(text, *run.span())]
        labels = [found.lastgroup or "other" for found in _LABEL.finditer(text, max(0, run.start() - 40), run.start())]
        label, first = labels[-1] if labels else None, 0
        while first < len(groups):
            ahead = groups[first : first + _LONGEST + 8]
            digits = [plain_digits(text[start : min(end, start + 30)]) for start, end in ahead]
            is_spelled = spoken.is_spelled(ahead[0][0], ahead[-1][1])
            if taken := _checked(digits, not first, is_spelled) or (not first and _shaped(digits, label, is_spelled)):
                yield ahead[:taken]
            first += taken or 1


def _checked(groups: Sequence[str], opens: bool, is_spelled: bool) -> int:
    """How many of the first groups make a number that could be charged."""
    fitting = []
    for count in range(1, len(groups) + 1):
        number, sizes = "".join(groups[:count]), [len(group) for group in groups[:count]]
        if len(number) > _LONGEST:
            break
        if len(number) < SHORTEST or not _INDUSTRY.match(number) or not is_valid(number):
            continue
        as_printed = set(sizes[:-1]) <= {4} or sizes[:2] in ([4, 6], [8, 8], [6, 13])
        is_alone = opens and count == len(groups) and sizes != [3, 7, 7]
        is_even = (is_spelled or len(set(sizes[:-1])) == 1) and (opens or is_issued(number))
        if (as_printed or is_alone or is_even) and not (count == 1 and _MOBILE.match(number)):
            # Three more digits after a common length are rather its security code.
            fitting.append((is_issued(number) or (is_alone and sizes[-1] < 3), count))
    if fitting:
        return max(fitting)[1]
    # With no gap before the expiry date or the security code.
    issued = _ISSUED.match(groups[0])
    return int(issued is not None and len(groups[0]) - issued.end() in (3, 4, 7, 8) and is_valid(issued[0]))


def _shaped(groups: Sequence[str], label: str | None, is_spelled: bool) -> int:
    """A misheard or mistyped card is as private as a valid one, unless it is called something else."""
    sizes = [len(group) for group in groups]
    starts_like_one = bool(_INDUSTRY.match(groups[0]))
    if label == "other" or (sizes[0] >= SHORTEST and not (starts_like_one or is_spelled)):
        return 0
    if sizes[:3] == [4, 6, 5] or sizes[:4] == [4, 4, 4, 4]:
        # Years, times and prices are listed in rising order.
        is_likely = starts_like_one and not all(one < other for one, other in pairwise(groups[:4]))
        return (3 if sizes[1] == 6 else 4) if is_likely or label or is_spelled else 0
    is_dictated = sum(sizes) >= 15 and (is_spelled or set(sizes) == {1})
    return len(groups) if is_dictated or (label == "card" and sum(sizes) <= _LONGEST + 7) else 0


def is_valid(digits: str) -> bool:
    """By Luhn's check digit."""
    doubled = (sum(divmod(int(digit) * (1 + place % 2), 10)) for place, digit in enumerate(reversed(digits)))
    return sum(doubled) % 10 == 0
